package dev.chiaro.internal.frontend.oso;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Spells floats as C's {@code %g} does. */
public final class FloatText {
  private FloatText() {}

  /** Returns {@code value} with at most {@code digits} significant digits. */
  public static String general(float value, int digits) {
    if (Float.isNaN(value)) {
      return "nan";
    }
    if (Math.copySign(1f, value) < 0) {
      return "-" + general(-value, digits);
    }
    if (Float.isInfinite(value)) {
      return "inf";
    }
    if (value < Math.pow(10, digits) && value == Math.rint(value)) {
      return Long.toString((long) value);
    }
    BigDecimal rounded =
        new BigDecimal(value)
            .round(new MathContext(digits, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= -4 && exponent < digits) {
      return rounded.toPlainString();
    }
    return rounded.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}
