package dev.chiaro.internal.texture;

import dev.chiaro.internal.ir.exec.ColumnService;

/** Gathers the 2 x 2 texels that the library's {@code image_texels} asks for. */
final class TexelService implements ColumnService {
  private static final int IMAGE = 0;
  private static final int LEVEL = 1;
  private static final int FIRST = 2;
  private static final int LEFT = 3;
  private static final int TOP = 5;

  private final Handles handles;

  TexelService(Handles handles) {
    this.handles = handles;
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    Plane plane = handles.plane(in[IMAGE], in[LEVEL]);
    int first = in[FIRST];
    int fault = 0;
    for (int corner = 0; corner < 4; corner++) {
      int x = in[LEFT + (corner & 1)];
      int y = in[TOP + (corner >> 1)];
      Tile tile = plane.tileAt(x, y);
      int index = tile.index(x, y);
      fault |= tile == Tile.BROKEN ? 1 : 0;
      out[4 * corner + 1] = Float.floatToRawIntBits(tile.get(index, first));
      out[4 * corner + 2] = Float.floatToRawIntBits(tile.get(index, first + 1));
      out[4 * corner + 3] = Float.floatToRawIntBits(tile.get(index, first + 2));
      out[4 * corner + 4] = Float.floatToRawIntBits(tile.get(index, first + 3));
    }
    out[0] = fault;
  }

  /** Neighbouring lanes mostly agree on the plane, so they go in runs that do. */
  @Override
  public void call(int[] active, int from, int to, int[][] in, float[][] floats, int[][] ints) {
    int[] images = in[IMAGE];
    int[] levels = in[LEVEL];
    int[] firsts = in[FIRST];
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      if (active[start] != 0) {
        while (end < to
            && active[end] != 0
            && images[end] == images[start]
            && levels[end] == levels[start]
            && firsts[end] == firsts[start]) {
          end++;
        }
        run(start, end, in, floats, ints[0]);
      }
    }
  }

  private void run(int start, int end, int[][] in, float[][] floats, int[] faults) {
    Plane plane = handles.plane(in[IMAGE][start], in[LEVEL][start]);
    boolean anyFault = false;
    for (int corner = 0; corner < 4; corner++) {
      anyFault |= gather(plane, corner, start, end, in, floats);
    }
    for (int lane = start; lane < end; lane++) {
      faults[lane] = anyFault && hasFault(plane, in, lane) ? 1 : 0;
    }
  }

  private static boolean gather(
      Plane plane, int corner, int start, int end, int[][] in, float[][] floats) {
    int first = in[FIRST][start];
    int[] xs = in[LEFT + (corner & 1)];
    int[] ys = in[TOP + (corner >> 1)];
    float[] red = floats[4 * corner + 1];
    float[] green = floats[4 * corner + 2];
    float[] blue = floats[4 * corner + 3];
    float[] alpha = floats[4 * corner + 4];
    boolean anyFault = false;
    for (int lane = start; lane < end; lane++) {
      Tile tile = plane.tileAt(xs[lane], ys[lane]);
      int index = tile.index(xs[lane], ys[lane]);
      anyFault |= tile == Tile.BROKEN;
      red[lane] = tile.get(index, first);
      green[lane] = tile.get(index, first + 1);
      blue[lane] = tile.get(index, first + 2);
      alpha[lane] = tile.get(index, first + 3);
    }
    return anyFault;
  }

  private static boolean hasFault(Plane plane, int[][] in, int lane) {
    boolean fault = false;
    for (int corner = 0; corner < 4; corner++) {
      int x = in[LEFT + (corner & 1)][lane];
      fault |= plane.tileAt(x, in[TOP + (corner >> 1)][lane]) == Tile.BROKEN;
    }
    return fault;
  }
}
