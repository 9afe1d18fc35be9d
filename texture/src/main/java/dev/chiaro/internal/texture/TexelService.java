package dev.chiaro.internal.texture;

import dev.chiaro.internal.runtime.image.AtlasSource;
import dev.chiaro.internal.runtime.image.TexelSource;
import dev.chiaro.internal.texture.file.SampleFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the 2 x 2 texels that the library's {@code image_texels} asks for, for one thread.
 *
 * <p>For many lanes, it first gathers the texels as the words that they are stored in, and then
 * unpacks whole columns in loops that HotSpot vectorises.
 */
final class TexelService implements TexelSource {
  private static final int IMAGE = 0;
  private static final int LEVEL = 1;
  private static final int FIRST = 2;
  private static final int LEFT = 3;
  private static final int TOP = 5;
  private static final int CORNERS = 4;
  private static final int CHANNELS = 4;

  /** Fewer lanes than this do not repay the loops over columns. */
  private static final int SHORTEST_RUN = 4;

  private final Handles handles;
  private final Traffic traffic;

  /** For each corner, a column for each word of its texel. */
  private int[][] words = new int[CORNERS * CHANNELS][0];

  /** The lanes whose texels do not all lie in one tile. */
  private int[] strays = {};

  private final int[] laneArguments = new int[TOP + 2];
  private final int[] laneResults = new int[1 + CORNERS * CHANNELS];

  private @Nullable TexelMirror mirror;

  TexelService(Handles handles, Traffic traffic) {
    this.traffic = traffic;
    this.handles = handles;
  }

  @Override
  public void mirrorTo(ByteBuffer window) {
    mirror = new TexelMirror(window);
  }

  @Override
  public AtlasSource atlas() {
    return new Atlas.Source(handles);
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    traffic.requests.increment();
    Handles.Image image = handles.image(in[IMAGE]);
    Plane plane = image.plane(in[LEVEL]);
    int first = in[FIRST];
    int fault = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
      int x = in[LEFT + (corner & 1)];
      int y = in[TOP + (corner >> 1)];
      Tile tile = plane.tileAt(x, y);
      int index = tile.index(x, y);
      fault |= tile == Tile.BROKEN ? 1 : 0;
      if (mirror != null && tile != Tile.BROKEN) {
        mirror.missed(in[IMAGE], image, in[LEVEL], x, y, tile);
      }
      out[CHANNELS * corner + 1] = Float.floatToRawIntBits(tile.get(index, first));
      out[CHANNELS * corner + 2] = Float.floatToRawIntBits(tile.get(index, first + 1));
      out[CHANNELS * corner + 3] = Float.floatToRawIntBits(tile.get(index, first + 2));
      out[CHANNELS * corner + 4] = Float.floatToRawIntBits(tile.get(index, first + 3));
    }
    out[0] = fault;
  }

  /** Lanes go in runs that agree on the image and its first channel. */
  @Override
  public void call(int[] active, int from, int to, int[][] in, float[][] floats, int[][] ints) {
    if (strays.length < to) {
      strays = new int[active.length];
      words = new int[words.length][active.length];
    }
    int[] images = in[IMAGE];
    int[] firsts = in[FIRST];
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      if (active[start] != 0) {
        int image = images[start];
        int first = firsts[start];
        while (end < to && (((images[end] ^ image) | (firsts[end] ^ first)) & active[end]) == 0) {
          end++;
        }
        run(active, start, end, in, floats, ints[0]);
      }
    }
  }

  private void run(int[] active, int start, int end, int[][] in, float[][] floats, int[] faults) {
    int first = in[FIRST][start];
    Handles.Image image = handles.image(in[IMAGE][start]);
    int count = 0;
    if (end - start >= SHORTEST_RUN && first >= 0 && first < image.channels()) {
      count = gather(image, first, active, start, end, in);
      for (int result = 0; result < CORNERS * CHANNELS; result++) {
        if (first + result % CHANNELS < image.channels()) {
          unpack(image.format(), result, floats[1 + result], start, end);
        } else {
          Arrays.fill(floats[1 + result], start, end, 0);
        }
      }
    } else {
      for (int lane = start; lane < end; lane++) {
        strays[count] = lane;
        count += active[lane] & 1;
      }
    }
    // The faults may share an argument's column, so they wait until each lane has been read.
    int clean = start;
    for (int i = 0; i < count; i++) {
      int fault = stray(strays[i], in, floats);
      Arrays.fill(faults, clean, strays[i], 0);
      faults[strays[i]] = fault;
      clean = strays[i] + 1;
    }
    Arrays.fill(faults, clean, end, 0);
  }

  /** Returns how many lanes it left as strays. */
  private int gather(Handles.Image image, int first, int[] active, int start, int end, int[][] in) {
    int[] levels = in[LEVEL];
    int[] lefts = in[LEFT];
    int[] rights = in[LEFT + 1];
    int[] tops = in[TOP];
    int[] bottoms = in[TOP + 1];
    int size = image.format().bytes();
    int wordCount = Math.ceilDiv(Math.min(CHANNELS, image.channels() - first) * size, 4);
    int count = 0;
    int asked = 0;
    for (int lane = start; lane < end; lane++) {
      if (active[lane] != 0) {
        asked++;
        int x = lefts[lane];
        int y = tops[lane];
        Tile tile = image.plane(levels[lane]).tileAt(x, y);
        if (rights[lane] == x + 1 && bottoms[lane] == y + 1 && tile.holdsSquareAt(x, y)) {
          int at = (tile.index(x, y) + first) * size;
          copyWords(tile, at, size, 0, lane);
          for (int word = 1; word < wordCount; word++) {
            copyWords(tile, at + 4 * word, size, word, lane);
          }
        } else {
          strays[count++] = lane;
        }
      }
    }
    // The strays are counted as they are served.
    traffic.requests.add(asked - count);
    return count;
  }

  private void copyWords(Tile tile, int at, int size, int word, int lane) {
    int across = tile.channels * size;
    int down = tile.width * across;
    words[word][lane] = tile.word(at);
    words[CHANNELS + word][lane] = tile.word(at + across);
    words[2 * CHANNELS + word][lane] = tile.word(at + down);
    words[3 * CHANNELS + word][lane] = tile.word(at + down + across);
  }

  private void unpack(SampleFormat format, int result, float[] out, int start, int end) {
    int channel = result % CHANNELS;
    int[] column = words[result - channel + channel * format.bytes() / 4];
    int shift = 8 * (channel * format.bytes() % 4);
    switch (format) {
      case UINT8 -> unpackWhole(column, shift, 0xff, out, start, end);
      case UINT16 -> unpackWhole(column, shift, 0xffff, out, start, end);
      case HALF -> unpackHalf(column, shift, out, start, end);
      case FLOAT -> unpackFloat(column, out, start, end);
    }
  }

  private static void unpackWhole(int[] in, int shift, int white, float[] out, int from, int to) {
    float divisor = (float) white;
    for (int lane = from; lane < to; lane++) {
      out[lane] = (float) ((in[lane] >> shift) & white) / divisor;
    }
  }

  private static void unpackHalf(int[] in, int shift, float[] out, int from, int to) {
    for (int lane = from; lane < to; lane++) {
      out[lane] = Float.float16ToFloat((short) (in[lane] >> shift));
    }
  }

  private static void unpackFloat(int[] in, float[] out, int from, int to) {
    for (int lane = from; lane < to; lane++) {
      out[lane] = Float.intBitsToFloat(in[lane]);
    }
  }

  private int stray(int lane, int[][] in, float[][] floats) {
    for (int i = 0; i < laneArguments.length; i++) {
      laneArguments[i] = in[i][lane];
    }
    call(lane, laneArguments, laneResults);
    for (int i = 1; i < laneResults.length; i++) {
      floats[i][lane] = Float.intBitsToFloat(laneResults[i]);
    }
    return laneResults[0];
  }
}
