package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.ir.Type;
import java.util.List;

/** Lays types out as C does. A string is its 8-byte hash, and any other scalar takes 4 bytes. */
public final class ByteLayout {
  private ByteLayout() {}

  public static int of(Type type) {
    return switch (type) {
      case Type.Array array -> array.length() * of(array.element());
      case Type.Struct struct -> align(end(0, struct.fields()), alignment(type));
      default -> alignment(type);
    };
  }

  /** Where a member starts. */
  static int offset(Type.Aggregate aggregate, int index) {
    return switch (aggregate) {
      case Type.Array array -> index * of(array.element());
      case Type.Struct struct -> offsets(0, struct.fields())[index];
    };
  }

  /** Where each of some values starts, if they follow a head of {@code start} bytes. */
  public static int[] offsets(int start, List<Type> values) {
    int[] offsets = new int[values.size()];
    int at = start;
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = align(at, alignment(values.get(i)));
      at = offsets[i] + of(values.get(i));
    }
    return offsets;
  }

  /** The size of a record or a node with such a head and such values. */
  public static int ofRecord(int start, List<Type> values) {
    return align(end(start, values), Long.BYTES);
  }

  static int alignment(Type type) {
    return switch (type) {
      case Type.Array array -> alignment(array.element());
      case Type.Struct struct ->
          struct.fields().stream().mapToInt(ByteLayout::alignment).max().orElse(Integer.BYTES);
      default -> type == Type.Scalar.STRING ? Long.BYTES : Integer.BYTES;
    };
  }

  public static int align(int offset, int alignment) {
    return Math.ceilDiv(offset, alignment) * alignment;
  }

  private static int end(int start, List<Type> values) {
    return values.isEmpty()
        ? start
        : offsets(start, values)[values.size() - 1] + of(values.getLast());
  }
}
