package dev.chiaro.internal.texture.file;

import dev.chiaro.internal.texture.file.ExrHeader.Channel;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The lossy channels of a {@link DwaChunk}. As in JPEG, they are cosine transforms of 8 x 8 blocks,
 * and colour is kept as luma and two chromas. The coefficients are half floats.
 */
final class DwaBlocks {
  private static final int SIDE = 8;
  private static final int CELLS = SIDE * SIDE;

  /** A coefficient with this high byte is a run of zeros, and alone it ends the block. */
  private static final int RUN = 0xff00;

  /** The cell of each coefficient, in the zigzag order that they are stored in. */
  private static final int[] ZIGZAG =
      IntStream.range(0, CELLS)
          .boxed()
          .sorted(
              Comparator.<Integer>comparingInt(cell -> cell / SIDE + cell % SIDE)
                  .thenComparingInt(cell -> (cell / SIDE + cell % SIDE) % 2 == 0 ? -cell : cell))
          .mapToInt(Integer::intValue)
          .toArray();

  /** Each frequency's wave over a row. */
  private static final float[] WAVES = new float[CELLS];

  /** From a stored half to the half of its light: a power of 2.2 up to 1, and then exponential. */
  private static final short[] TO_LIGHT = new short[1 << Short.SIZE];

  static {
    for (int i = 0; i < CELLS; i++) {
      int frequency = i / SIDE;
      double wave = StrictMath.cos((2 * (i % SIDE) + 1) * frequency * Math.PI / (2 * SIDE));
      WAVES[i] = (float) (wave * (frequency == 0 ? Math.sqrt(0.125) : 0.5));
    }
    int sign = 1 << (Short.SIZE - 1);
    for (int bits = 1; Float.isFinite(Float.float16ToFloat((short) bits)); bits++) {
      float stored = Float.float16ToFloat((short) bits);
      double light = stored <= 1 ? StrictMath.pow(stored, 2.2) : StrictMath.exp(2.2 * (stored - 1));
      TO_LIGHT[bits] = Float.floatToFloat16((float) light);
      TO_LIGHT[bits | sign] = (short) (TO_LIGHT[bits] | sign);
    }
  }

  private final PixelArea size;
  private final ShortBuffer ac;
  private final ShortBuffer dc;
  private final ByteBuffer lines;
  private final float[] rows = new float[CELLS];

  /** Takes the first coefficient of each block from {@code dc}, and the others from {@code ac}. */
  DwaBlocks(PixelArea size, ShortBuffer ac, ShortBuffer dc, ByteBuffer lines) {
    this.size = size;
    this.ac = ac;
    this.dc = dc;
    this.lines = lines;
  }

  /** Decodes the next channel, or the next red, green and blue, into the chunk's lines. */
  void decode(List<Channel> channels) {
    int across = Math.ceilDiv(size.width(), SIDE);
    int count = across * Math.ceilDiv(size.height(), SIDE);
    float[][] blocks = new float[channels.size()][CELLS];
    for (int block = 0; block < count; block++) {
      for (int i = 0; i < blocks.length; i++) {
        expand(dc.get(dc.position() + i * count + block), blocks[i]);
      }
      if (blocks.length == 3) {
        toColor(blocks[0], blocks[1], blocks[2]);
      }
      for (int i = 0; i < blocks.length; i++) {
        boolean isBent = blocks.length == 3 || !channels.get(i).isLinear();
        store(blocks[i], channels.get(i), isBent, block % across * SIDE, block / across * SIDE);
      }
    }
    dc.position(dc.position() + blocks.length * count);
  }

  /** Most coefficients are zero, so each of the others adds its wave, first along and then down. */
  private void expand(short first, float[] block) {
    Arrays.fill(rows, 0);
    int rowCount = addWave(0, first);
    for (int place = 1; place < CELLS; ) {
      int code = Short.toUnsignedInt(ac.get());
      if (code >= RUN) {
        place += code == RUN ? CELLS : code - RUN;
      } else {
        rowCount = Math.max(rowCount, addWave(ZIGZAG[place++], (short) code));
      }
    }
    Arrays.fill(block, 0);
    for (int row = 0; row < rowCount; row++) {
      for (int y = 0; y < SIDE; y++) {
        float weight = WAVES[row * SIDE + y];
        for (int x = 0; x < SIDE; x++) {
          block[y * SIDE + x] += weight * rows[row * SIDE + x];
        }
      }
    }
  }

  /** Returns how many rows reach down to the cell. */
  private int addWave(int cell, short half) {
    float amount = Float.float16ToFloat(half);
    int row = cell / SIDE;
    for (int x = 0; x < SIDE; x++) {
      rows[row * SIDE + x] += amount * WAVES[cell % SIDE * SIDE + x];
    }
    return row + 1;
  }

  /** The factors are Rec.709's, rounded as the format rounds them. */
  private static void toColor(float[] first, float[] second, float[] third) {
    for (int i = 0; i < CELLS; i++) {
      float luma = first[i];
      float blueness = second[i];
      first[i] = luma + 1.5747f * third[i];
      second[i] = luma - 0.1873f * blueness - 0.4682f * third[i];
      third[i] = luma + 1.8556f * blueness;
    }
  }

  private void store(float[] block, Channel channel, boolean isBent, int left, int top) {
    int lineBytes = lines.limit() / size.height();
    for (int y = 0; y < Math.min(SIDE, size.height() - top); y++) {
      int at = (top + y) * lineBytes + channel.offset() * size.width() + left * channel.bytes();
      for (int x = 0; x < Math.min(SIDE, size.width() - left); x++) {
        short stored = Float.floatToFloat16(block[y * SIDE + x]);
        short half = isBent ? TO_LIGHT[Short.toUnsignedInt(stored)] : stored;
        if (channel.type() == ExrHeader.HALF) {
          lines.putShort(at + 2 * x, half);
        } else {
          lines.putFloat(at + 4 * x, Float.float16ToFloat(half));
        }
      }
    }
  }
}
