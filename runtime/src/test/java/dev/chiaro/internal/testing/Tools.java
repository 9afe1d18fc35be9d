package dev.chiaro.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs other people's programs. A test whose tool is missing is skipped, and says so. */
public final class Tools {
  private static final Path CUDA =
      Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"));

  private Tools() {}

  /** A program that {@code .ci/run} installs. With {@code CHIARO_CI=1} it must be there. */
  public static Path packaged(String name) {
    Stream<Path> candidates =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name));
    Optional<Path> found = candidates.filter(Files::isExecutable).findFirst();
    if (found.isEmpty() && "1".equals(System.getenv("CHIARO_CI"))) {
      fail(name + " is not installed, and CI must have it");
    }
    return found.orElseGet(() -> skip(name));
  }

  /**
   * A file of the CUDA toolkit, which CI may lack: the first that exists of these paths, such as
   * {@code bin/ptxas}, under {@code CUDA_HOME} or else {@code /usr/local/cuda}.
   */
  public static Path cuda(String... paths) {
    return Stream.of(paths)
        .map(CUDA::resolve)
        .filter(Files::exists)
        .findFirst()
        .orElseGet(() -> skip("the CUDA toolkit's " + paths[0]));
  }

  public static boolean hasCuda(String path) {
    return Files.exists(CUDA.resolve(path));
  }

  /** Runs a program that must succeed, and gives its two streams as one. */
  public static String run(Path tool, Object... arguments) {
    ProcessBuilder builder = new ProcessBuilder(tool.toString()).redirectErrorStream(true);
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      String text = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, process.onExit().join().exitValue(), builder.command() + "\n" + text);
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path skip(String tool) {
    String reason = "skipped: " + tool + " is not installed";
    System.err.println(reason);
    return abort(reason);
  }
}
