package dev.chiaro.internal.cli;

import dev.chiaro.Statistics;
import dev.chiaro.internal.bytes.Conversion;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** The text of {@code --runstats}. */
public final class RunStatistics {
  private static final Conversion SECONDS = new Conversion("", 0, 4, 'f');

  private RunStatistics() {}

  /** A line for each stage, whose names are padded to a width. */
  public static String times(Map<String, Duration> stages, int width) {
    StringBuilder text = new StringBuilder();
    stages.forEach(
        (stage, time) ->
            text.append(stage)
                .repeat(' ', width - stage.length())
                .append(": ")
                .append(SECONDS.format(time.toNanos() * 1e-9f))
                .append("s\n"));
    return text.toString();
  }

  public static String of(Statistics reached) {
    String text =
        "\nCompiling the group, within the setup:\n"
            + times(reached.compileTimes(), "lowering ".length()).indent(2)
            + "Tier reached: "
            + reached.tier().name().toLowerCase(Locale.ROOT)
            + "\n";
    if (reached.kernels() == 0) {
      return text;
    }
    return text
        + "Vector width: "
        + (reached.vectorBits() == 0 ? "none" : reached.vectorBits() + " bits")
        + "\n"
        + "Kernels fused: "
        + reached.fusedKernels()
        + " of "
        + reached.kernels()
        + "\n";
  }
}
