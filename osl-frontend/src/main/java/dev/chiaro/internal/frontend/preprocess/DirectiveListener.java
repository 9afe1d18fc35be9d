package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import java.nio.file.Path;

/** Hears what the preprocessor does, and may give it text that is not yet on disk. */
public interface DirectiveListener {
  /** An include is sought at this path, which need not exist. */
  default void sought(Path path) {}

  /** Reads an included file. */
  default SourceFile read(Path path) {
    return SourceFile.read(path, Includes.MAX_FILE_MEBIBYTES);
  }

  default void included(Span operand, Header header) {}

  default void macroDefined(Token name) {}

  default void macroUndefined(Token name) {}
}
