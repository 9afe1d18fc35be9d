package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.List;

/**
 * LLVM's types for ours. Memory is laid out as C would: a bool is an {@code i32}, and a wide value
 * an array, since a vector would be padded and aligned to a power of two.
 */
final class LlvmTypes {
  private LlvmTypes() {}

  static String value(Type type) {
    Scalar scalar = Type.scalarOf(type);
    return like(type, scalar == Scalar.BOOL ? "i1" : cell(scalar));
  }

  /** The type of a value as it is loaded and stored. */
  static String stored(Type type) {
    return like(type, cell(Type.scalarOf(type)));
  }

  /** The element, in as many lanes as {@code shape} has. */
  static String like(Type shape, String element) {
    return shape instanceof Scalar ? element : "<" + lanes(shape) + " x " + element + ">";
  }

  static int lanes(Type type) {
    return switch (type) {
      case Type.Wide wide -> wide.lanes();
      case Type.Mask mask -> mask.lanes();
      default -> 1;
    };
  }

  static String memory(Type layout) {
    return switch (layout) {
      case Type.Wide wide -> "[" + wide.lanes() + " x " + cell(wide.element()) + "]";
      case Type.Array array -> "[" + array.length() + " x " + memory(array.element()) + "]";
      case Type.Struct struct -> struct(struct.fields().stream().map(LlvmTypes::memory).toList());
      default -> cell((Scalar) layout);
    };
  }

  static String struct(List<String> fields) {
    return fields.isEmpty() ? "{}" : "{ " + String.join(", ", fields) + " }";
  }

  private static String cell(Scalar scalar) {
    return switch (scalar) {
      case BOOL, INT -> "i32";
      case FLOAT -> "float";
      case STRING -> "i64";
    };
  }

  /** How a stored value's type is spelt in the name of an intrinsic. */
  static String mangled(Type type) {
    String element = cell(Type.scalarOf(type)).replace("float", "f32");
    return type instanceof Scalar ? element : "v" + lanes(type) + element;
  }

  static int alignment(Type layout) {
    return switch (layout) {
      case Type.Array array -> alignment(array.element());
      case Type.Struct struct ->
          struct.fields().stream().mapToInt(LlvmTypes::alignment).max().orElse(1);
      default -> Type.scalarOf(layout) == Scalar.STRING ? Long.BYTES : Integer.BYTES;
    };
  }

  static long bytes(Type layout) {
    if (layout instanceof Type.Struct struct) {
      long size = 0;
      for (Type field : struct.fields()) {
        size = aligned(size, field) + bytes(field);
      }
      return aligned(size, struct);
    }
    return layout instanceof Type.Array array
        ? array.length() * bytes(array.element())
        : (long) lanes(layout) * alignment(layout);
  }

  private static long aligned(long offset, Type layout) {
    int alignment = alignment(layout);
    return Math.ceilDiv(offset, alignment) * alignment;
  }
}
