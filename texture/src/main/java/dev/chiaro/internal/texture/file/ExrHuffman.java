package dev.chiaro.internal.texture.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;

/**
 * OpenEXR's Huffman code for 16-bit values. The lengths of the codes come first. Codes are
 * canonical, with the longest numbered from zero, and the last symbol repeats the value before it.
 */
final class ExrHuffman {
  private static final int HEADER = 20;
  private static final int SYMBOLS = (1 << Short.SIZE) + 1;
  private static final int LENGTH_BITS = 6;

  /** A greater length stands for a run of symbols that have no code. */
  private static final int LONGEST = 58;

  private static final int LONG_RUN = 63;

  /** Codes of up to this length are found by one look-up. */
  private static final int QUICK_BITS = 10;

  private final ByteBuffer in;
  private long bit = HEADER * Byte.SIZE;

  /** For each length: its least code, and its symbols in order. */
  private final long[] firstCode = new long[LONGEST + 1];

  private final int[][] symbols = new int[LONGEST + 1][];

  /** By the next bits: a symbol above its length, or 0 if its code is longer. */
  private final int[] quick = new int[1 << QUICK_BITS];

  private ExrHuffman(ByteBuffer in) {
    this.in = in;
  }

  static ShortBuffer decode(ByteBuffer stored, int count) throws IOException {
    short[] values = new short[count];
    if (count > 0) {
      int least = stored.getInt(0);
      int repeat = stored.getInt(4);
      if (least < 0 || least > repeat || repeat >= SYMBOLS) {
        throw new IOException("it is damaged");
      }
      ExrHuffman code = new ExrHuffman(stored);
      code.readTable(least, repeat);
      code.readValues(values, repeat);
    }
    return ShortBuffer.wrap(values);
  }

  private void readTable(int least, int most) {
    byte[] lengths = new byte[most + 1];
    int[] counts = new int[LONGEST + 1];
    for (int symbol = least; symbol <= most; ) {
      int length = take(LENGTH_BITS);
      if (length > LONGEST) {
        symbol += length - LONGEST + 1 + (length == LONG_RUN ? take(Byte.SIZE) : 0);
      } else {
        lengths[symbol++] = (byte) length;
        counts[length]++;
      }
    }
    bit = Math.ceilDiv(bit, Byte.SIZE) * Byte.SIZE;
    long next = 0;
    for (int length = LONGEST; length > 0; length--) {
      firstCode[length] = next;
      symbols[length] = new int[counts[length]];
      next = (next + counts[length]) >> 1;
    }
    for (int symbol = most; symbol >= least; symbol--) {
      int length = lengths[symbol];
      if (length > 0) {
        symbols[length][--counts[length]] = symbol;
      }
      if (length > 0 && length <= QUICK_BITS) {
        int start = (int) (firstCode[length] + counts[length]) << (QUICK_BITS - length);
        Arrays.fill(
            quick, start, start + (1 << (QUICK_BITS - length)), symbol << LENGTH_BITS | length);
      }
    }
  }

  private void readValues(short[] values, int repeat) throws IOException {
    for (int at = 0; at < values.length; ) {
      int symbol = readSymbol();
      if (symbol == repeat) {
        int end = at + take(Byte.SIZE);
        Arrays.fill(values, at, end, values[at - 1]);
        at = end;
      } else {
        values[at++] = (short) symbol;
      }
      if (bit > (long) in.limit() * Byte.SIZE) {
        throw new IOException("it is damaged");
      }
    }
  }

  private int readSymbol() throws IOException {
    int start = take(QUICK_BITS);
    if (quick[start] != 0) {
      bit -= QUICK_BITS - (quick[start] & ((1 << LENGTH_BITS) - 1));
      return quick[start] >> LENGTH_BITS;
    }
    long code = start;
    for (int length = QUICK_BITS + 1; length <= LONGEST; length++) {
      code = code << 1 | take(1);
      long index = code - firstCode[length];
      if (index >= 0 && index < symbols[length].length) {
        return symbols[length][(int) index];
      }
    }
    throw new IOException("it is damaged");
  }

  /** Up to 16 bits, the highest first. Past the end they are zero. */
  private int take(int count) {
    int at = (int) (bit >> 3);
    int window = 0;
    for (int i = at; i < at + 3; i++) {
      window = window << Byte.SIZE | (i < in.limit() ? in.get(i) & 0xff : 0);
    }
    int taken = (window >> (24 - (int) (bit & 7) - count)) & ((1 << count) - 1);
    bit += count;
    return taken;
  }
}
