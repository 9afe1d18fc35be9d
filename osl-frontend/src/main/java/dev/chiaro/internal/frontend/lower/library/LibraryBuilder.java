package dev.chiaro.internal.frontend.lower.library;

import dev.chiaro.internal.frontend.compile.LibraryCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.lower.op.Library;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The build step that makes {@link Library#RESOURCE}. */
public final class LibraryBuilder {
  private LibraryBuilder() {}

  /** Takes the library's main file, and the root of the folder of classes to write into. */
  public static void main(String[] arguments) throws IOException {
    SourceFile source = SourceFile.read(Path.of(arguments[0]), 1);
    String text = new LibraryLowering(LibraryCompiler.compile(source, List.of())).text();
    Path folder = Path.of(arguments[1], Library.class.getPackageName().replace('.', '/'));
    Files.createDirectories(folder);
    Files.writeString(folder.resolve(Library.RESOURCE), text, StandardCharsets.ISO_8859_1);
  }
}
