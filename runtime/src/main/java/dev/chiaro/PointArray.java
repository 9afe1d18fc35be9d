package dev.chiaro;

import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import dev.chiaro.internal.runtime.backend.DeviceExecutor.Repeat;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says where a host keeps one value for each point. It refers to the host's memory and copies none.
 * Ints and closures lie in int arrays.
 */
public final class PointArray {
  /** A GPU gets repeating values as a table, unless that is longer than this. */
  private static final int LONGEST_TABLE = 1 << 16;

  /** One of the host's arrays. Java's arrays of primitives have no common type but Object. */
  private sealed interface Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Floats(float[] array) implements Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Ints(int[] array) implements Source {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Texts(String[] array) implements Source {}

  private record Bytes(MemorySegment memory) implements Source {}

  private record DeviceBytes(long address, long bytes) implements Source {}

  /** Where a component lies, in elements, which for a segment are bytes. */
  private record Part(Source source, ColumnLink.Steps steps) {}

  /** One for each component, or else that of the first. */
  private final List<Part> parts;

  /** From one component to the next, or 0 if each has its own part. */
  private final long componentStride;

  private PointArray(List<Part> parts, long componentStride) {
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("needs an array");
    }
    this.parts = parts;
    this.componentStride = componentStride;
  }

  private PointArray(Source source, long offset, long stride, long componentStride) {
    this(List.of(new Part(source, new ColumnLink.Steps(offset, stride))), componentStride);
    if (offset < 0 || stride < 0) {
      throw new IllegalArgumentException("needs no negative offset or stride");
    }
  }

  private static <T> PointArray separate(T[] components, Function<T, Source> source) {
    List<Part> parts = new ArrayList<>();
    for (T component : components) {
      parts.add(new Part(source.apply(component), new ColumnLink.Steps(0, 1)));
    }
    return new PointArray(parts, 0);
  }

  /** An array for each component, indexed by point. This is the quickest form. */
  public static PointArray of(float[]... components) {
    return separate(components, Floats::new);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(int[]... components) {
    return separate(components, Ints::new);
  }

  /** An array for each component, indexed by point. */
  public static PointArray of(String[]... components) {
    return separate(components, Texts::new);
  }

  /**
   * Component {@code c} of point {@code p} is at {@code offset + p * stride + c}. With stride 0,
   * all points share one value.
   */
  public static PointArray interleaved(float[] array, int offset, int stride) {
    return new PointArray(new Floats(array), offset, stride, 1);
  }

  /** The same for ints and closures. */
  public static PointArray interleaved(int[] array, int offset, int stride) {
    return new PointArray(new Ints(array), offset, stride, 1);
  }

  /**
   * The same in a segment, of floats, ints or closures. Both distances are bytes, and need no
   * alignment.
   */
  public static PointArray interleaved(MemorySegment memory, long offset, long stride) {
    return strided(memory, offset, stride, Float.BYTES);
  }

  /**
   * Component {@code c} of point {@code p} is at the byte {@code offset + p * stride + c *
   * componentStride}.
   */
  public static PointArray strided(
      MemorySegment memory, long offset, long stride, long componentStride) {
    if (componentStride < Float.BYTES) {
      throw new IllegalArgumentException("components must be at least four bytes apart");
    }
    return new PointArray(new Bytes(memory), offset, stride, componentStride);
  }

  /**
   * The same in the memory of the GPU, for {@link Backend#CUDA} and {@link Backend#OPTIX}, which
   * then copy nothing to or from the host. It holds floats or ints, and cannot be indexed.
   *
   * @param address a {@code CUdeviceptr} of the device's primary context, with so many bytes after
   *     it. It and both strides are multiples of 4
   */
  public static PointArray onDevice(long address, long bytes, int stride, long componentStride) {
    if (address == 0
        || componentStride < Float.BYTES
        || (address | stride | componentStride) % Float.BYTES != 0) {
      throw new IllegalArgumentException("needs an address and strides that are multiples of four");
    }
    return new PointArray(new DeviceBytes(address, bytes), 0, stride, componentStride);
  }

  /**
   * Takes each component from the first component of another, so that each may lie in its own way.
   */
  public static PointArray join(PointArray... components) {
    List<Part> parts = new ArrayList<>();
    for (PointArray component : components) {
      parts.add(component.parts.getFirst());
    }
    return new PointArray(parts, 0);
  }

  /**
   * The same values, of which point {@code p} has the one at {@code index[p]}. So points can share
   * the matrix of their instance, and a batch can be any subset of a renderer's paths.
   */
  public PointArray indexedBy(int[] index) {
    return reordered(index, 0, 0);
  }

  /**
   * The same values, of which point {@code p} has the one at {@code p / run % period}. So a grid
   * needs only a row, {@code repeating(1, width)}, and a column, {@code repeating(width, height)}.
   */
  public PointArray repeating(int run, int period) {
    if (run < 1 || period < 1) {
      throw new IllegalArgumentException("the run and the period must be at least 1");
    }
    return reordered(null, run, period);
  }

  private PointArray reordered(int @Nullable [] index, int run, int period) {
    List<Part> reordered = new ArrayList<>();
    for (Part part : parts) {
      ColumnLink.Steps steps = part.steps;
      if (index != null && part.source instanceof DeviceBytes) {
        throw new IllegalStateException("values on the device cannot be indexed");
      }
      if (steps.index() != null || steps.run() > 0) {
        throw new IllegalStateException("these values are already indexed or repeated");
      }
      reordered.add(
          new Part(
              part.source,
              new ColumnLink.Steps(steps.start(), steps.stride(), index, run, period)));
    }
    return new PointArray(reordered, componentStride);
  }

  /** Throws unless this can hold the type, and returns for how many points it has room. */
  int room(DataType type, String subject) {
    int components = type.components();
    boolean suits = componentStride > 0 || parts.size() == components;
    long room = Integer.MAX_VALUE;
    for (int component = 0; suits && component < components; component++) {
      Part part = part(component);
      Source source = part.source;
      long stride = part.steps.stride();
      boolean isRaw = source instanceof Bytes || source instanceof DeviceBytes;
      int size = isRaw ? Float.BYTES : 1;
      suits =
          (stride == 0 || stride >= (componentStride == size ? (long) components * size : size))
              && source instanceof Texts == type.holdsStrings()
              && (isRaw || source instanceof Floats == type.holdsFloats());
      long spare = length(source) - part.steps.start() - size + 1;
      long values = spare <= 0 ? 0 : stride == 0 ? Integer.MAX_VALUE : Math.ceilDiv(spare, stride);
      room = Math.min(room, part.steps.points(values));
    }
    if (!suits) {
      throw new IllegalArgumentException(
          subject + " is a " + type + ", which these arrays do not suit");
    }
    return (int) room;
  }

  private Part part(int component) {
    Part part = parts.get(componentStride > 0 ? 0 : component);
    return new Part(part.source, part.steps.shifted(component * componentStride));
  }

  private static long length(Source source) {
    return switch (source) {
      case Floats floats -> floats.array().length;
      case Ints ints -> ints.array().length;
      case Texts texts -> texts.array().length;
      case Bytes bytes -> bytes.memory().byteSize();
      case DeviceBytes device -> device.bytes();
    };
  }

  /** Ties a component to a back end's column. */
  ColumnLink link(int component, Buffer column) {
    Part part = part(component);
    return switch (part.source) {
      case Floats floats -> new ColumnLink.Floats(floats.array(), part.steps, (FloatBuffer) column);
      case Ints ints -> new ColumnLink.Ints(ints.array(), part.steps, (IntBuffer) column);
      case Texts texts -> new ColumnLink.Texts(texts.array(), part.steps, (IntBuffer) column);
      case Bytes bytes -> new ColumnLink.Bytes(bytes.memory(), part.steps, column);
      case DeviceBytes _ ->
          throw new IllegalStateException(
              "an array lies on the GPU, but the group runs on the processor");
    };
  }

  /** Where a component lies on the device, or null if it is the host's. */
  DeviceExecutor.@Nullable OnDevice placeOnDevice(int component) {
    Part part = part(component);
    ColumnLink.Steps steps = part.steps;
    return part.source instanceof DeviceBytes device
        ? new DeviceExecutor.OnDevice(
            device.address() + steps.start(),
            (int) steps.stride(),
            new Repeat(steps.run(), steps.period()))
        : null;
  }

  /** How a GPU deals out the values of {@link #unrepeated}. */
  Repeat repeat(int component) {
    ColumnLink.Steps steps = part(component).steps;
    if (steps.stride() == 0) {
      return Repeat.CONSTANT;
    }
    return steps.period() > LONGEST_TABLE ? Repeat.NONE : new Repeat(steps.run(), steps.period());
  }

  /** One component, as far as {@link #repeat} leaves it to the host. */
  PointArray unrepeated(int component) {
    Part part = part(component);
    ColumnLink.Steps plain = new ColumnLink.Steps(part.steps.start(), part.steps.stride());
    return new PointArray(
        List.of(repeat(component).run() == 0 ? part : new Part(part.source, plain)), 0);
  }
}
