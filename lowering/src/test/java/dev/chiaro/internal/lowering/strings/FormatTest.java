package dev.chiaro.internal.lowering.strings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
  private static String apply(String format, Function<Conversion, Object> argument) {
    return new Format(ByteString.of(format))
        .apply(1, (_, conversion, out) -> out.append(argument.apply(conversion).toString()))
        .toString();
  }

  @ParameterizedTest
  @CsvSource({
    "%g, 0, 0",
    "%g, -0.0, -0",
    "%g, 100000, 100000",
    "%g, 1000000, 1e+06",
    "%g, 999999.5, 1e+06",
    "%g, 0.0001, 0.0001",
    "%g, 0.00001, 1e-05",
    "%.9g, 0.1, 0.100000001",
    "%#g, 1, 1.00000",
    "%.0f, 0.5, 0",
    "%.0f, 1.5, 2",
    "%#.0f, 2, 2.",
    "%f, 1e10, 10000000000.000000",
    "%08.2f, -1.5, -0001.50",
    "%+.1e, 9.96, +1.0e+01",
    "%E, 0, 0.000000E+00",
    "[%-6g], 1.5, [1.5   ]",
    "[%05g], Infinity, [  inf]",
    "%g, NaN, nan",
    "%d, 2, 2.000000"
  })
  void floatsFollowC(String format, float value, String expected) {
    assertEquals(expected, apply(format, conversion -> conversion.format(value)));
  }

  @ParameterizedTest
  @CsvSource({
    "%d, -2147483648, -2147483648",
    "%05d, -3, -0003",
    "[%4.2i], 3, [  03]",
    "%x, -1, ffffffff",
    "%#X, 255, 0XFF",
    "%#o, 8, 010",
    "%u, -1, 4294967295",
    "%+ld%%, 4, +4%",
    "%g, 7, 7"
  })
  void intsFollowC(String format, int value, String expected) {
    assertEquals(expected, apply(format, conversion -> conversion.format(value)));
  }

  @Test
  void stringsArePaddedAndCut() {
    assertEquals(
        "[   ab]", apply("[%5.2s]", conversion -> conversion.format(ByteString.of("abc"))));
    assertEquals("[abc  ]", apply("[%-5s]", conversion -> conversion.format(ByteString.of("abc"))));
  }

  @Test
  void conversionsWithoutArgumentsPrintNothing() {
    assertEquals("1  %", apply("%d %d %", conversion -> conversion.format(1)));
  }
}
