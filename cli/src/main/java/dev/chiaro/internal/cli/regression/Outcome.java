package dev.chiaro.internal.cli.regression;

import java.time.Duration;
import java.util.List;

/**
 * What became of one case on one back end.
 *
 * @param details the lines that tell why it failed, or what was written
 */
public record Outcome(
    ShaderCase tested, String backend, Verdict verdict, List<String> details, Duration time) {
  /** From the best to the worst. */
  public enum Verdict {
    PASSED,
    UPDATED,
    /** A result differs from the stored one, or none is stored. */
    FAILED,
    /** It did not compile or run, or a file could not be read or written. */
    BROKEN
  }

  public boolean isGood() {
    return verdict == Verdict.PASSED || verdict == Verdict.UPDATED;
  }
}
