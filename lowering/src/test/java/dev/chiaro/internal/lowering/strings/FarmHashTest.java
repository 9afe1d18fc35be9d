package dev.chiaro.internal.lowering.strings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.bytes.ByteString;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FarmHashTest {
  /**
   * The reference's {@code hash(string)} on each side of every length at which the method changes.
   */
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "1, -1226869277",
    "3, -997204885",
    "4, 1559114386",
    "7, 1761622794",
    "8, -642176992",
    "16, 1703020894",
    "17, 1307720218",
    "32, -521070148",
    "33, 299505072",
    "64, 493428877",
    "65, 963874727",
    "96, -849258604",
    "97, 1736668209",
    "256, -1541095486",
    "257, 81163078",
    "600, -1378203029"
  })
  void lowHalfIsWhatShadersExpect(int length, int expected) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) {
      text.append((char) ('a' + i * 7 % 26));
    }
    assertEquals(expected, (int) FarmHash.of(ByteString.of(text.toString())));
  }
}
