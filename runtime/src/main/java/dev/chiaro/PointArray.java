package dev.chiaro;

import dev.chiaro.internal.runtime.service.HostText;
import java.util.Arrays;

/**
 * Says where a host keeps one value for each point. It refers to the host's arrays and copies none.
 * Ints and closures lie in int arrays.
 */
public final class PointArray {
  /** For each component a {@code float[]}, an {@code int[]} or a {@code String[]}. */
  private final Object[] arrays;

  private final int offset;
  private final int stride;

  /** Whether there is one array, in which the components follow each other. */
  private final boolean interleaved;

  private PointArray(Object[] arrays, int offset, int stride, boolean interleaved) {
    if (arrays.length == 0 || offset < 0 || stride < 0) {
      throw new IllegalArgumentException("needs an array, and no negative offset or stride");
    }
    this.arrays = arrays.clone();
    this.offset = offset;
    this.stride = stride;
    this.interleaved = interleaved;
  }

  /** An array for each component, indexed by point. This is the quickest form. */
  public static PointArray of(float[]... components) {
    return new PointArray(components, 0, 1, false);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(int[]... components) {
    return new PointArray(components, 0, 1, false);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(String[]... components) {
    return new PointArray(components, 0, 1, false);
  }

  /**
   * Component {@code c} of point {@code p} is at {@code offset + p * stride + c}. With stride 0,
   * all points share one value.
   */
  public static PointArray interleaved(float[] array, int offset, int stride) {
    return new PointArray(new float[][] {array}, offset, stride, true);
  }

  /** The same for ints and closures. */
  public static PointArray interleaved(int[] array, int offset, int stride) {
    return new PointArray(new int[][] {array}, offset, stride, true);
  }

  /** Throws unless this can hold the type, and returns for how many points it has room. */
  int room(DataType type, String subject) {
    boolean suits =
        type.holdsFloats()
            ? arrays instanceof float[][]
            : type.holdsStrings() ? arrays instanceof String[][] : arrays instanceof int[][];
    int components = type.components();
    if (!suits || (interleaved ? stride > 0 && stride < components : arrays.length != components)) {
      throw new IllegalArgumentException(
          subject + " is a " + type + ", which these arrays do not suit");
    }
    int room = Integer.MAX_VALUE;
    for (int component = 0; component < components; component++) {
      long spare =
          (long) java.lang.reflect.Array.getLength(array(component)) - offset - shift(component);
      room =
          Math.min(room, spare <= 0 ? 0 : stride == 0 ? room : (int) Math.ceilDiv(spare, stride));
    }
    return room;
  }

  private Object array(int component) {
    return arrays[interleaved ? 0 : component];
  }

  private int shift(int component) {
    return interleaved ? component : 0;
  }

  /**
   * Ties a component to a back end's column: a {@code float[]} for floats, else an {@code int[]}.
   */
  Link link(int component, Object column) {
    return new Link(array(component), offset + shift(component), stride, column);
  }

  /** Copies one component of a batch between the host and a column. */
  static final class Link {
    /** Below this, a loop is quicker than setting up a bulk copy. */
    private static final int BULK = 8;

    private final Object array;
    private final int start;
    private final int stride;
    private final Object column;

    private Link(Object array, int start, int stride, Object column) {
      this.array = array;
      this.start = start;
      this.stride = stride;
      this.column = column;
    }

    void copyIn(int first, int count) {
      int at = start + first * stride;
      if (stride == 1 && count >= BULK) {
        System.arraycopy(array, at, column, 0, count);
      } else if (array instanceof float[] floats) {
        float[] lanes = (float[]) column;
        if (stride == 0) {
          Arrays.fill(lanes, 0, count, floats[at]);
          return;
        }
        for (int lane = 0; lane < count; lane++) {
          lanes[lane] = floats[at + lane * stride];
        }
      } else {
        int[] ints = (int[]) array;
        int[] lanes = (int[]) column;
        for (int lane = 0; lane < count; lane++) {
          lanes[lane] = ints[at + lane * stride];
        }
      }
    }

    void copyOut(int first, int count) {
      int at = start + first * stride;
      if (array instanceof String[] strings) {
        int[] lanes = (int[]) column;
        for (int lane = 0; lane < count; lane++) {
          strings[at + lane] = HostText.of(lanes[lane]);
        }
      } else if (stride == 1 && count >= BULK) {
        System.arraycopy(column, 0, array, at, count);
      } else if (array instanceof float[] floats) {
        float[] lanes = (float[]) column;
        for (int lane = 0; lane < count; lane++) {
          floats[at + lane * stride] = lanes[lane];
        }
      } else {
        int[] ints = (int[]) array;
        int[] lanes = (int[]) column;
        for (int lane = 0; lane < count; lane++) {
          ints[at + lane * stride] = lanes[lane];
        }
      }
    }
  }
}
