package dev.chiaro.internal.cli.regression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The text file of a case's values: a line that names the format, and a line for each result. */
final class StoredValues {
  /** The points, which are few, so that people can read the file and its changes. */
  static final Grid GRID = Grid.ofPixels(4, 4);

  private static final String FORMAT = "chiaro-values 1";
  private static final int MOST_MEBIBYTES = 64;

  /** Digits without a point or an exponent are an int, which must be equal. */
  private static final Pattern FLOAT =
      Pattern.compile("[-+]?([0-9]+\\.[0-9]*|\\.[0-9]+|[0-9]+(?=[eE]))([eE][-+]?[0-9]+)?");

  private StoredValues() {}

  static byte[] encode(List<String> lines) {
    return (FORMAT + "\n" + lines.stream().map(line -> line + "\n").collect(Collectors.joining()))
        .getBytes(UTF_8);
  }

  /**
   * Describes each line that differs from the file's.
   *
   * @throws DiagnosticException if the file is unreadable, or of another format
   */
  static List<String> differences(Path file, List<String> found, Tolerance tolerance) {
    List<String> stored = SourceFile.read(file, MOST_MEBIBYTES).bytes().toString().lines().toList();
    if (stored.isEmpty() || !stored.getFirst().strip().equals(FORMAT)) {
      throw new DiagnosticException(file + ":1: the file must start with '" + FORMAT + "'");
    }
    List<String> differences = new ArrayList<>();
    for (int line = 1; line < Math.max(stored.size(), found.size() + 1); line++) {
      String was = line < stored.size() ? stored.get(line).strip() : "";
      String is = line <= found.size() ? found.get(line - 1).strip() : "";
      if (!agree(was.split(" ", -1), is.split(" ", -1), tolerance)) {
        differences.add("%s:%s: expected '%s', but got '%s'".formatted(file, line + 1, was, is));
      }
    }
    return differences;
  }

  private static boolean agree(String[] stored, String[] found, Tolerance tolerance) {
    return stored.length == found.length
        && IntStream.range(0, stored.length)
            .allMatch(
                i ->
                    stored[i].equals(found[i])
                        || (FLOAT.matcher(stored[i]).matches()
                            && FLOAT.matcher(found[i]).matches()
                            && tolerance.allows(
                                Float.parseFloat(stored[i]), Float.parseFloat(found[i]))));
  }
}
