package dev.chiaro.internal.bytes;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * One {@code %} directive of a C format. A letter that does not suit the value gives way to {@code
 * d}, {@code f} or {@code s}.
 *
 * @param precision negative if there is none
 */
public record Conversion(String flags, int width, int precision, char letter) {
  /** {@code %g}. */
  public static final Conversion GENERAL = new Conversion("", 0, -1, 'g');

  private static final int DEFAULT_PRECISION = 6;

  /** {@code %g} with that many significant digits. */
  public static Conversion general(int digits) {
    return new Conversion("", 0, digits, 'g');
  }

  public ByteString format(ByteString value) {
    boolean cut = precision >= 0 && precision < value.length();
    return ByteString.ofLatin1(
        pad("", (cut ? value.substring(0, precision) : value).latin1(), false));
  }

  public String format(int value) {
    String digits =
        switch (letter) {
          case 'o' -> Integer.toOctalString(value);
          case 'x', 'X' -> Integer.toHexString(value);
          case 'u' -> Integer.toUnsignedString(value);
          default -> Long.toString(Math.abs((long) value));
        };
    if (precision == 0 && value == 0) {
      digits = "";
    }
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    String prefix =
        switch (letter) {
          case 'o' -> has('#') && !digits.startsWith("0") ? "0" : "";
          case 'x', 'X' -> has('#') && value != 0 ? "0x" : "";
          case 'u' -> "";
          default -> sign(value < 0);
        };
    return cased(pad(prefix, digits, precision < 0));
  }

  public String format(float value) {
    // Which NaN an operation gives differs between processors, so none is shown with its sign.
    String sign = sign(Float.floatToIntBits(value) < 0);
    if (!Float.isFinite(value)) {
      return cased(pad(sign, Float.isNaN(value) ? "nan" : "inf", false));
    }
    BigDecimal exact = new BigDecimal(Math.abs(value));
    int places = precision < 0 ? DEFAULT_PRECISION : precision;
    String digits =
        switch (letter) {
          case 'e', 'E' -> scientific(exact, places, false);
          case 'g', 'G' -> shortest(exact, Math.max(1, places));
          default -> fixed(exact, places, false);
        };
    return cased(pad(sign, digits, true));
  }

  private String shortest(BigDecimal value, int significant) {
    if (value.scale() == 0 && value.precision() <= significant && !has('#')) {
      return value.toPlainString();
    }
    int exponent = exponent(round(value, significant));
    return exponent < -4 || exponent >= significant
        ? scientific(value, significant - 1, !has('#'))
        : fixed(value, significant - 1 - exponent, !has('#'));
  }

  private String scientific(BigDecimal value, int places, boolean trim) {
    BigDecimal rounded = round(value, places + 1);
    int exponent = exponent(rounded);
    return fixed(rounded.scaleByPowerOfTen(-exponent), places, trim)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private String fixed(BigDecimal value, int places, boolean trim) {
    BigDecimal rounded = value.setScale(places, RoundingMode.HALF_EVEN);
    String digits = (trim ? rounded.stripTrailingZeros() : rounded).toPlainString();
    return places == 0 && has('#') ? digits + "." : digits;
  }

  private static BigDecimal round(BigDecimal value, int significant) {
    return value.round(new MathContext(significant, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  private String sign(boolean negative) {
    if (negative) {
      return "-";
    }
    return has('+') ? "+" : has(' ') ? " " : "";
  }

  private String pad(String prefix, String body, boolean zerosAllowed) {
    int room = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(room);
    }
    return zerosAllowed && has('0')
        ? prefix + "0".repeat(room) + body
        : " ".repeat(room) + prefix + body;
  }

  private String cased(String text) {
    return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
