package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.testing.Pictures;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The first level of an image file, as OpenImageIO reads it. */
public record DumpedPixels(int width, List<List<Float>> values) {
  private static final Pattern PIXEL =
      Pattern.compile("Pixel \\((\\d+), \\d+\\): (?:.*\\((.*)\\)|(.*))");

  /** {@code arguments} are {@code oiiotool}'s, and end in the file. */
  public static DumpedPixels of(Desk desk, String arguments) {
    List<MatchResult> found =
        PIXEL
            .matcher(Pictures.oiiotool(desk.folder(), "--dumpdata " + arguments))
            .results()
            .toList();
    return new DumpedPixels(
        Integer.parseInt(found.getLast().group(1)) + 1,
        found.stream()
            .map(pixel -> Objects.requireNonNullElse(pixel.group(2), pixel.group(3)))
            .map(text -> Stream.of(text.split(" ", 0)).map(Float::valueOf).toList())
            .toList());
  }

  public void assertAt(int x, int y, double tolerance, double... expected) {
    assertArrayEquals(expected, at(y * width + x), tolerance, "at " + x + ", " + y);
  }

  public void assertNear(DumpedPixels other, double tolerance) {
    assertEquals(values.size(), other.values.size());
    for (int i = 0; i < values.size(); i++) {
      assertArrayEquals(at(i), other.at(i), tolerance, "at " + i % width + ", " + i / width);
    }
  }

  private double[] at(int pixel) {
    return values.get(pixel).stream().mapToDouble(Float::doubleValue).toArray();
  }
}
