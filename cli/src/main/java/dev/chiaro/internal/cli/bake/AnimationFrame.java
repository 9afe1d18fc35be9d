package dev.chiaro.internal.cli.bake;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A moment to bake.
 *
 * @param number what stands for {@code ####} in a file's name; null if it is not of a range
 */
public record AnimationFrame(@Nullable Integer number, float time) {
  private static final int MOST = 100_000;
  private static final Pattern RANGE =
      Pattern.compile("(-?\\d{1,7})(?:-(-?\\d{1,7})(?:x([1-9]\\d{0,6}))?)?");

  /** Reads a list such as {@code 1-24,30-40x2}. Time is counted in frames. */
  public static List<AnimationFrame> parse(String text) {
    Set<Integer> numbers = new LinkedHashSet<>();
    for (String part : text.split(",", -1)) {
      Matcher range = RANGE.matcher(part.strip());
      if (!range.matches() || last(range) < Integer.parseInt(range.group(1))) {
        throw new DiagnosticException(
            "--frames needs frames or rising ranges, such as 1-24 or 1,10-20x2, not '"
                + text
                + "'");
      }
      int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      for (int number = Integer.parseInt(range.group(1)); number <= last(range); number += step) {
        if (numbers.add(number) && numbers.size() > MOST) {
          throw new DiagnosticException(
              "--frames " + text + " passes the limit of " + MOST + " frames");
        }
      }
    }
    return numbers.stream().map(number -> new AnimationFrame(number, (float) number)).toList();
  }

  private static int last(Matcher range) {
    return Integer.parseInt(range.group(range.group(2) == null ? 1 : 2));
  }
}
