package dev.chiaro.internal.cli.regression;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A shader or a group to test.
 *
 * @param name its path below the folder that was given
 */
public record ShaderCase(Path file, Path name) {
  private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(osl|oslgroup)");

  /**
   * A file as it is, or the sources and groups in and below a folder, in the order of their names.
   *
   * @throws DiagnosticException if there is none
   */
  public static List<ShaderCase> allIn(Path given) {
    if (Files.isRegularFile(given)) {
      return List.of(new ShaderCase(given, Objects.requireNonNull(given.getFileName())));
    } else if (!Files.isDirectory(given)) {
      throw new DiagnosticException("cannot read \"" + given + "\": no such file or folder");
    }
    List<ShaderCase> cases;
    try (Stream<Path> walk = Files.walk(given.toRealPath())) {
      Path root = given.toRealPath();
      cases =
          walk.filter(Files::isRegularFile)
              .map(root::relativize)
              .filter(name -> SOURCE.matcher(name.toString()).matches() && !isHidden(name))
              .sorted()
              .map(name -> new ShaderCase(given.resolve(name), name))
              .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new DiagnosticException("cannot list \"" + given + "\": " + e.getMessage());
    }
    if (cases.isEmpty()) {
      throw new DiagnosticException("\"" + given + "\" holds no .osl or .oslgroup file");
    }
    return cases;
  }

  private static boolean isHidden(Path name) {
    return IntStream.range(0, name.getNameCount())
        .anyMatch(i -> name.getName(i).toString().startsWith("."));
  }

  /** Where its result of that kind is stored, such as {@code expected/wood.osl.png}. */
  Path stored(String extension) {
    return file.resolveSibling("expected").resolve(file.getFileName() + "." + extension);
  }
}
