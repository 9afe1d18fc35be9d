package dev.chiaro.internal.cli;

import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Compiles OSL source in memory for the commands that shade, and prints its warnings. */
public record Sources(List<Path> includes, PrintStream err) {
  public Master compile(Path file) {
    return compile(SourceFile.read(file, 64));
  }

  public Master compile(SourceFile source) {
    throw new UnsupportedOperationException();
  }
}
