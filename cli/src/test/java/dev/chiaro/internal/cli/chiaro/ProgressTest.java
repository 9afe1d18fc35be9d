package dev.chiaro.internal.cli.chiaro;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | 5 | ] 0%",
        "0.25 | 10 | ] 25%, 30 s left",
        "0.5 | 125 | ] 50%, 2 min 5 s left",
        "0.125 | 600 | ] 12%, 1 h 10 min left"
      })
  void theBarSaysHowLongIsLeft(double fraction, double seconds, String end) {
    String bar = Progress.bar(fraction, seconds);
    assertTrue(bar.endsWith(end), bar);
  }
}
