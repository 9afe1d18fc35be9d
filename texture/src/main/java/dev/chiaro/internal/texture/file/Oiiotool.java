package dev.chiaro.internal.texture.file;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs the machine's {@code oiiotool} on one file, in a temporary folder. The file is linked there
 * under a plain name, since the tool reads patterns and expressions into the names that it is
 * given.
 */
final class Oiiotool implements AutoCloseable {
  private static final int MOST_MINUTES = 10;

  @FunctionalInterface
  interface Listener {
    void line(String text) throws IOException;
  }

  private final String kind;
  private final Path folder;
  private final String input;

  /**
   * {@code kind} is what people call the format, and {@code extension} what the tool knows it by.
   */
  Oiiotool(Path file, String kind, String extension) throws IOException {
    this.kind = kind;
    folder = Files.createTempDirectory("chiaro-");
    input = "input." + extension;
    Files.createSymbolicLink(folder.resolve(input), file.toAbsolutePath());
  }

  /** What to call the file in the arguments. */
  String input() {
    return input;
  }

  /** Where the tool's output of that name is, until this is closed. */
  Path output(String name) {
    return folder.resolve(name);
  }

  void run(List<String> arguments, Listener listener) throws IOException {
    Path errors = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder("oiiotool").directory(folder.toFile()).redirectError(errors.toFile());
    builder.command().addAll(arguments);
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new IOException(
          kind
              + " files need OpenImageIO's oiiotool on PATH: install Debian's openimageio-tools or conda-forge's openimageio",
          e);
    }
    CompletableFuture<Process> limit = process.onExit().orTimeout(MOST_MINUTES, TimeUnit.MINUTES);
    var _ = limit.whenComplete((_, _) -> process.toHandle().destroyForcibly());
    try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        listener.line(line);
      }
      if (process.onExit().join().exitValue() != 0) {
        String said =
            new String(Files.readAllBytes(errors), StandardCharsets.UTF_8)
                .lines()
                .findFirst()
                .orElse("it stopped");
        throw new IOException(
            limit.isCompletedExceptionally()
                ? "OpenImageIO takes more than the limit of " + MOST_MINUTES + " minutes to read it"
                : "OpenImageIO cannot read it as "
                    + kind
                    + ": "
                    + said.replaceFirst("oiiotool ERROR: [^:]*: ", ""));
      }
    } finally {
      process.destroyForcibly();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
