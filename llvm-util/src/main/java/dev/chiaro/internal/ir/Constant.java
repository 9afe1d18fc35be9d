package dev.chiaro.internal.ir;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Type.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * A scalar known at compile time, as its raw bits.
 *
 * @param pin what keeps the id of a string from being used again
 */
public record Constant(Scalar type, int bits, Strings.@Nullable Pin pin) implements IrValue {
  public static final Constant TRUE = new Constant(Scalar.BOOL, 1);
  public static final Constant FALSE = new Constant(Scalar.BOOL, 0);

  /** The id of a string must be borrowed by someone during this call. */
  public Constant(Scalar type, int bits) {
    this(type, bits, type == Scalar.STRING && bits != 0 ? Strings.pin(Strings.get(bits)) : null);
  }

  public static Constant of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Constant of(int value) {
    return new Constant(Scalar.INT, value);
  }

  public static Constant of(float value) {
    return new Constant(Scalar.FLOAT, Float.floatToRawIntBits(value));
  }

  /** The string that holds the text in UTF-8. */
  public static Constant of(String text) {
    return of(ByteString.of(text));
  }

  public static Constant of(ByteString value) {
    Strings.Pin pin = Strings.pin(value);
    return new Constant(Scalar.STRING, pin.id(), pin);
  }

  /** False, 0, 0.0 or the empty string. */
  public static Constant zero(Scalar type) {
    return new Constant(type, 0);
  }

  public float asFloat() {
    return Float.intBitsToFloat(bits);
  }

  public ByteString asString() {
    return Strings.get(bits);
  }

  // Written out because the generated forms are slow until the JIT has compiled them.
  @Override
  public boolean equals(Object other) {
    return other instanceof Constant that && type == that.type && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return bits;
  }
}
