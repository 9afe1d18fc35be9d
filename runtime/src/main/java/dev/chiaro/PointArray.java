package dev.chiaro;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Says where a host keeps one value for each point. It refers to the host's arrays and copies none.
 * Ints and closures lie in int arrays.
 */
public final class PointArray {
  /** One of the host's arrays. Java's arrays of primitives have no common type but Object. */
  private sealed interface Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Floats(float[] array) implements Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Ints(int[] array) implements Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Texts(String[] array) implements Source {}

  private final List<? extends Source> arrays;
  private final int offset;
  private final int stride;

  /** Whether there is one array, in which the components follow each other. */
  private final boolean interleaved;

  private PointArray(List<? extends Source> arrays, int offset, int stride, boolean interleaved) {
    if (arrays.isEmpty() || offset < 0 || stride < 0) {
      throw new IllegalArgumentException("needs an array, and no negative offset or stride");
    }
    this.arrays = arrays;
    this.offset = offset;
    this.stride = stride;
    this.interleaved = interleaved;
  }

  /** An array for each component, indexed by point. This is the quickest form. */
  public static PointArray of(float[]... components) {
    return new PointArray(Stream.of(components).map(Floats::new).toList(), 0, 1, false);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(int[]... components) {
    return new PointArray(Stream.of(components).map(Ints::new).toList(), 0, 1, false);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(String[]... components) {
    return new PointArray(Stream.of(components).map(Texts::new).toList(), 0, 1, false);
  }

  /**
   * Component {@code c} of point {@code p} is at {@code offset + p * stride + c}. With stride 0,
   * all points share one value.
   */
  public static PointArray interleaved(float[] array, int offset, int stride) {
    return new PointArray(List.of(new Floats(array)), offset, stride, true);
  }

  /** The same for ints and closures. */
  public static PointArray interleaved(int[] array, int offset, int stride) {
    return new PointArray(List.of(new Ints(array)), offset, stride, true);
  }

  /** Throws unless this can hold the type, and returns for how many points it has room. */
  int room(DataType type, String subject) {
    boolean suits =
        switch (arrays.getFirst()) {
          case Floats _ -> type.holdsFloats();
          case Texts _ -> type.holdsStrings();
          case Ints _ -> !type.holdsFloats() && !type.holdsStrings();
        };
    int components = type.components();
    if (!suits || (interleaved ? stride > 0 && stride < components : arrays.size() != components)) {
      throw new IllegalArgumentException(
          subject + " is a " + type + ", which these arrays do not suit");
    }
    int room = Integer.MAX_VALUE;
    for (int component = 0; component < components; component++) {
      long spare = (long) length(component) - offset - shift(component);
      room =
          Math.min(room, spare <= 0 ? 0 : stride == 0 ? room : (int) Math.ceilDiv(spare, stride));
    }
    return room;
  }

  private Source array(int component) {
    return arrays.get(interleaved ? 0 : component);
  }

  private int length(int component) {
    return switch (array(component)) {
      case Floats floats -> floats.array().length;
      case Ints ints -> ints.array().length;
      case Texts texts -> texts.array().length;
    };
  }

  private int shift(int component) {
    return interleaved ? component : 0;
  }

  /** Ties a component to a back end's column, which one of the two gives. */
  Link link(int component, Supplier<FloatBuffer> floatColumn, Supplier<IntBuffer> intColumn) {
    int start = offset + shift(component);
    return switch (array(component)) {
      case Floats floats -> new Link.Floats(floats.array(), start, stride, floatColumn.get());
      case Ints ints -> new Link.Ints(ints.array(), start, stride, intColumn.get());
      case Texts texts -> new Link.Texts(texts.array(), intColumn.get());
    };
  }
}
