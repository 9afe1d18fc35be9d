package dev.chiaro.internal.cli.chiaro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that sends a subcommand's text to a file instead of standard output. */
final class Destination {
  @Option(
      names = "-o",
      paramLabel = "OUT",
      description = "The file to write (default: standard output).")
  private @Nullable Path file;

  @Nullable Path file() {
    return file;
  }

  /** Declares the file, if there is one, before the work. */
  void declareIn(CommandFiles files) {
    if (file != null) {
      files.output(file, "the code");
    }
  }

  void write(String text, PrintStream out) {
    if (file != null) {
      OutputFile.write(file, text.getBytes(UTF_8));
    } else {
      out.writeBytes(text.getBytes(UTF_8));
    }
  }
}
