package dev.chiaro.internal.ir.verify;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import java.util.List;

/** A broken rule. The code that catches it knows the instruction, and adds that as the place. */
final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Violation(String reason) {
    super(reason, null, false, false);
  }

  static void require(boolean rule, String reason) {
    if (!rule) {
      throw new Violation(reason);
    }
  }

  static void requireType(String what, Type found, Type wanted) {
    if (!found.equals(wanted)) {
      throw new Violation(what + " is " + found + ", not " + wanted + mistake(found, wanted));
    }
  }

  static void requireTypes(
      String what, List<? extends IrValue> found, List<? extends Type> wanted) {
    if (found.size() != wanted.size()) {
      throw new Violation(
          "the number of " + what + "s is " + found.size() + ", not " + wanted.size());
    }
    for (int i = 0; i < found.size(); i++) {
      requireType(what + " " + (i + 1), found.get(i).type(), wanted.get(i));
    }
  }

  static boolean hasLanes(Type type) {
    return type instanceof Type.Scalar || type instanceof Type.Wide || type instanceof Type.Mask;
  }

  /** Names a common confusion of element types, which an opaque pointer cannot reveal. */
  private static String mistake(Type found, Type wanted) {
    if (found instanceof Type.Pointer a && wanted instanceof Type.Pointer b) {
      return a.space() == b.space() ? "" : ": wrong address space";
    }
    if (!hasLanes(found) || !hasLanes(wanted)) {
      return "";
    }
    List<Type.Scalar> scalars = List.of(Type.scalarOf(found), Type.scalarOf(wanted));
    if (scalars.contains(Type.Scalar.STRING) && scalars.contains(Type.Scalar.INT)) {
      return ": a string is not an integer";
    }
    if (found instanceof Type.Scalar != wanted instanceof Type.Scalar) {
      return ": uniform is not wide";
    }
    boolean boolAndMask =
        found instanceof Type.Mask != wanted instanceof Type.Mask
            && scalars.get(0) == scalars.get(1);
    return boolAndMask ? ": a wide bool is not a mask" : "";
  }
}
