package dev.chiaro.internal.optix.emulator;

import static java.lang.Double.doubleToLongBits;
import static java.lang.Double.longBitsToDouble;

/**
 * The instructions that work on registers alone, by their whole mnemonic. A register holds its bits
 * with zeros above them, and a predicate 0 or 1.
 */
final class PtxArithmetic {
  /** An instruction's result. Operands that it lacks hold anything. */
  @FunctionalInterface
  interface Operation {
    long apply(long a, long b, long c);
  }

  /** The one NaN that a GPU's float instructions give. */
  private static final long NAN = 0x7fffffffL;

  private static final long WORD = 0xffffffffL;

  private PtxArithmetic() {}

  /**
   * A float instruction with no rounding is unknown here, as an assembler may fuse those and so
   * change their results.
   */
  static Operation of(String mnemonic) {
    return switch (mnemonic) {
      case "mov.b32", "mov.u32", "mov.f32", "cvt.u32.u64", "cvt.u64.u32" -> (a, _, _) -> a & WORD;
      case "mov.b64", "mov.u64", "mov.f64" -> (a, _, _) -> a;
      case "mov.pred" -> (a, _, _) -> truth(a != 0);
      case "selp.b32", "selp.f32" -> (a, b, c) -> (c != 0 ? a : b) & WORD;
      case "selp.b64" -> (a, b, c) -> c != 0 ? a : b;

      case "add.rn.f32" -> (a, b, _) -> bits(real(a) + real(b));
      case "sub.rn.f32" -> (a, b, _) -> bits(real(a) - real(b));
      case "mul.rn.f32" -> (a, b, _) -> bits(real(a) * real(b));
      case "div.rn.f32" -> (a, b, _) -> bits(real(a) / real(b));
      case "fma.rn.f32" -> (a, b, c) -> bits(Math.fma(real(a), real(b), real(c)));
      case "sqrt.rn.f32" -> (a, _, _) -> bits((float) Math.sqrt(real(a)));
      case "neg.f32" -> (a, _, _) -> bits(-real(a));
      case "abs.f32" -> (a, _, _) -> bits(Math.abs(real(a)));
      case "cvt.rmi.f32.f32" -> (a, _, _) -> bits((float) Math.floor(real(a)));
      case "cvt.rn.f32.s32" -> (a, _, _) -> bits((float) (int) a);
      case "cvt.rzi.s32.f32" -> (a, _, _) -> (int) real(a) & WORD;

      case "cvt.f64.f32" -> (a, _, _) -> doubleToLongBits(real(a));
      case "cvt.rn.f64.s32" -> (a, _, _) -> doubleToLongBits((int) a);
      case "cvt.rn.f32.f64" -> (a, _, _) -> bits((float) longBitsToDouble(a));
      case "add.rn.f64" -> (a, b, _) -> doubleToLongBits(longBitsToDouble(a) + longBitsToDouble(b));
      case "div.rn.f64" -> (a, b, _) -> doubleToLongBits(longBitsToDouble(a) / longBitsToDouble(b));
      case "add.s32", "add.u32" -> (a, b, _) -> (a + b) & WORD;
      case "add.s64" -> (a, b, _) -> a + b;
      case "sub.s32" -> (a, b, _) -> (a - b) & WORD;
      case "mul.lo.s32" -> (a, b, _) -> (a * b) & WORD;
      case "mul.wide.u32" -> (a, b, _) -> (a & WORD) * (b & WORD);
      case "div.s32" -> (a, b, _) -> ((int) a / signedDivisor(a, b)) & WORD;
      case "rem.s32" -> (a, b, _) -> ((int) a % signedDivisor(a, b)) & WORD;
      case "div.u32" -> (a, b, _) -> (a & WORD) / (divisor(b) & WORD);
      case "rem.u32" -> (a, b, _) -> (a & WORD) % (divisor(b) & WORD);
      case "min.u32" -> (a, b, _) -> Math.min(a & WORD, b & WORD);
      case "min.s32" -> (a, b, _) -> Math.min((int) a, (int) b) & WORD;
      case "max.s32" -> (a, b, _) -> Math.max((int) a, (int) b) & WORD;

      case "and.b32", "and.pred" -> (a, b, _) -> a & b & WORD;
      case "or.b32", "or.pred" -> (a, b, _) -> (a | b) & WORD;
      case "xor.b32" -> (a, b, _) -> (a ^ b) & WORD;
      case "not.pred" -> (a, _, _) -> a ^ 1;
      case "shl.b32" -> (a, b, _) -> (a << clamped(b)) & WORD;
      case "shr.u32" -> (a, b, _) -> (a & WORD) >> clamped(b);
      case "shr.s32" -> (a, b, _) -> ((long) (int) a >> clamped(b)) & WORD;
      case "shf.l.wrap.b32" -> (a, b, c) -> ((b << 32 | (a & WORD)) << (c & 31)) >>> 32;

      case "setp.eq.f32" -> (a, b, _) -> truth(real(a) == real(b));
      case "setp.lt.f32" -> (a, b, _) -> truth(real(a) < real(b));
      case "setp.le.f32" -> (a, b, _) -> truth(real(a) <= real(b));
      case "setp.eq.s32", "setp.eq.b32" -> (a, b, _) -> truth((int) a == (int) b);
      case "setp.ne.b32" -> (a, b, _) -> truth((int) a != (int) b);
      case "setp.lt.s32" -> (a, b, _) -> truth((int) a < (int) b);
      case "setp.le.s32" -> (a, b, _) -> truth((int) a <= (int) b);
      case "setp.le.u32" -> (a, b, _) -> truth((a & WORD) <= (b & WORD));
      case "setp.eq.b64" -> (a, b, _) -> truth(a == b);
      case "setp.le.u64" -> (a, b, _) -> truth(Long.compareUnsigned(a, b) <= 0);
      default -> throw new PtxFault("the instruction '" + mnemonic + "' is unknown");
    };
  }

  private static float real(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static long bits(float value) {
    return Float.isNaN(value) ? NAN : Float.floatToRawIntBits(value) & WORD;
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }

  private static long clamped(long count) {
    return Math.min(count & WORD, Integer.SIZE);
  }

  private static int divisor(long b) {
    if ((int) b == 0) {
      throw new PtxFault("a division by zero gives a value that depends on the machine");
    }
    return (int) b;
  }

  private static int signedDivisor(long a, long b) {
    if ((int) a == Integer.MIN_VALUE && (int) b == -1) {
      throw new PtxFault("a division overflows");
    }
    return divisor(b);
  }
}
