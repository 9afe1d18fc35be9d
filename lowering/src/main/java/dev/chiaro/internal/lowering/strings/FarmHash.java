package dev.chiaro.internal.lowering.strings;

import static java.lang.Long.rotateRight;

import dev.chiaro.internal.bytes.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The 64-bit hash of an OSL string: Geoff Pike's FarmHash (MIT licence) in its portable "xo" form,
 * but 0 for the empty string. Shaders seed patterns with it, so every bit shows in pictures.
 */
@SuppressWarnings("ConstantOverflow") // A hash wraps around by design.
public final class FarmHash {
  private static final long K0 = 0xc3a5c85c97cb3127L;
  private static final long K1 = 0xb492b66fbe98f273L;
  private static final long K2 = 0x9ae16a3b2f90404fL;
  private static final long SEED = 81;
  private static final int BLOCK = 64;

  private final ByteBuffer bytes;
  private final int length;

  // The state that the two forms for long strings carry from block to block.
  private long x;
  private long y;
  private long z;
  private final long[] v = new long[2];
  private final long[] w = new long[2];

  private FarmHash(ByteString text) {
    bytes = ByteBuffer.wrap(text.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    length = text.length();
  }

  public static long of(ByteString text) {
    return text.isEmpty() ? 0 : new FarmHash(text).hash();
  }

  private long hash() {
    if (length <= 16) {
      return upTo16();
    }
    if (length <= 32) {
      long mul = K2 + 2L * length;
      return span(0, length, mul, 0, 0) * mul;
    }
    if (length <= 64) {
      long mul = K2 - 30 + 2L * length;
      return (span(length - 32, length, mul, 0, 0) * mul + span(0, 32, K2 - 30, 0, 0)) * mul;
    }
    if (length <= 96) {
      long mul = K2 - 114 + 2L * length;
      long first = span(0, 32, K2 - 114, 0, 0);
      long second = span(32, 64, mul, 0, 0);
      long third = span(length - 32, length, mul, first, second);
      return (third * 9 + (first >>> 17) + (second >>> 21)) * mul;
    }
    return length <= 256 ? upTo256() : longest();
  }

  private long upTo16() {
    long mul = K2 + 2L * length;
    if (length >= 8) {
      long head = word(0) + K2;
      long tail = word(length - 8);
      return pair(rotateRight(tail, 37) * mul + head, (rotateRight(head, 25) + tail) * mul, mul);
    }
    if (length >= 4) {
      long head = Integer.toUnsignedLong(bytes.getInt(0));
      return pair(length + (head << 3), Integer.toUnsignedLong(bytes.getInt(length - 4)), mul);
    }
    long front = octet(0) + (octet(length >> 1) << 8);
    long back = length + (octet(length - 1) << 2);
    return shiftMix((front * K2) ^ (back * K0)) * K2;
  }

  /** Mixes the first and the last 16 bytes of a range. */
  private long span(int from, int to, long mul, long seed0, long seed1) {
    long a = word(from) * K1;
    long b = word(from + 8);
    long c = word(to - 8) * mul;
    long left = rotateRight(a + b, 43) + rotateRight(c, 30) + word(to - 16) * K2 + seed0;
    long right = a + rotateRight(b + K2, 18) + c + seed1;
    return shiftMix(cross(left, right, mul));
  }

  private long upTo256() {
    y = SEED * K1 + 113;
    z = shiftMix(y * K2 + 113) * K2;
    x = SEED * K2 + word(0);
    for (int at = 0; at + BLOCK < length; at += BLOCK) {
      round(at, K1, 1);
    }
    long mul = K1 + ((z & 0xff) << 1);
    w[0] += (length - 1) % BLOCK;
    v[0] += w[0];
    w[0] += v[0];
    round(length - BLOCK, mul, 9);
    return pair(pair(v[0], w[0], mul) + shiftMix(y) * K0 + z, pair(v[1], w[1], mul) + x, mul);
  }

  private void round(int at, long mul, int boost) {
    long nextZ = (rotateRight(x + y + v[0] + word(at + 8), 37) * mul) ^ (w[1] * boost);
    y = rotateRight(y + v[1] + word(at + 48), 42) * mul + v[0] * boost + word(at + 40);
    x = rotateRight(z + w[0], 33) * mul;
    z = nextZ;
    absorb(v, at, v[1] * mul, z + w[0]);
    absorb(w, at + 32, x + w[1], y + word(at + 16));
  }

  private long longest() {
    y = 113;
    z = shiftMix(y * K2) * K2;
    v[0] = SEED;
    long u = SEED - z;
    x = SEED * K2;
    long mul = K2 + (u & 0x82);
    for (int at = 0; at + BLOCK < length; at += BLOCK) {
      u = longRound(at, u, mul);
    }
    int last = length - BLOCK;
    v[0] = rotateRight(v[0], 20);
    v[1] = rotateRight(v[1], 28);
    w[0] += (length - 1) % BLOCK;
    u = u * 9 + y;
    y += u;
    x = (rotateRight(y - x + v[0] + word(last + 8), 37) * mul) ^ (w[1] * 9);
    y = rotateRight(y ^ v[1] ^ word(last + 48), 42) * mul + v[0] + word(last + 40);
    z = rotateRight(z + w[0], 33) * mul;
    absorb(v, last, v[1] * mul, x + w[0]);
    absorb(w, last + 32, z + w[1], y + word(last + 16));
    long left = pair(v[0] + x, w[0] ^ y, mul) + z - u;
    long right = (rotateRight(cross(v[1] + y, w[1] + z, K2), 30) * K2) ^ x;
    return rotateRight(cross(left, right, K2), 31) * K2;
  }

  /** Takes in one block, and returns the next {@code u}. */
  private long longRound(int at, long u, long mul) {
    long[] in = new long[8];
    for (int i = 0; i < in.length; i++) {
      in[i] = word(at + 8 * i);
    }
    x = rotateRight(x + in[0] + in[1], 26) * 9;
    w[0] = ((w[0] + in[6]) ^ x) * 9 + in[4];
    w[1] += in[7];
    long mixed = rotateRight((z + in[3]) * mul, 32) + w[1];
    w[1] += mixed + in[5] + in[6];
    z = rotateRight(y + in[2], 29);
    v[0] = rotateRight(v[0] + in[4], 33) + in[2];
    v[1] = rotateRight(v[1] + in[5] + in[1], 30) + in[3] + w[0];
    x += in[1];
    y = u + in[7] + v[0];
    v[0] += x - y;
    w[0] += v[1];
    w[1] += x - y;
    x += w[1];
    w[1] = rotateRight(w[1], 34);
    return mixed * 9 + in[0] + in[6];
  }

  /** Sets {@code state} from 32 bytes and two seeds. */
  private void absorb(long[] state, int at, long seed0, long seed1) {
    long head = seed0 + word(at);
    long sum = head + word(at + 8) + word(at + 16);
    state[0] = sum + word(at + 24);
    state[1] = rotateRight(seed1 + head + word(at + 24), 21) + rotateRight(sum, 44) + head;
  }

  private static long pair(long a, long b, long mul) {
    return shiftMix(cross(a, b, mul)) * mul;
  }

  private static long cross(long a, long b, long mul) {
    return (b ^ shiftMix((a ^ b) * mul)) * mul;
  }

  private static long shiftMix(long value) {
    return value ^ (value >>> 47);
  }

  private long word(int at) {
    return bytes.getLong(at);
  }

  private long octet(int at) {
    return Byte.toUnsignedLong(bytes.get(at));
  }
}
