package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.SceneOps;
import java.util.Collections;
import java.util.List;

/**
 * The arithmetic operators and their kin. The folds here may change a result (0 * NaN is 0), so
 * they are made at every optimisation level, and as in the reference only for a whole operand.
 */
final class Arithmetic {
  private Arithmetic() {}

  /** Lowers {@code add}, {@code sub}, {@code mul}, {@code div} and {@code neg}. */
  static List<IrValue> operator(BuiltinArguments call) {
    OslType type = call.site().type(0);
    if (type.isClosure()) {
      return List.of(closure(call));
    }
    if (type.isInt()) {
      return List.of(integer(call));
    }
    if (type.isMatrix() && (call.name().equals("mul") || call.name().equals("div"))) {
      return Matrices.productOrQuotient(call);
    }
    return switch (call.name()) {
      case "add" -> add(call);
      case "sub" -> subtract(call);
      case "mul" -> multiply(call, 1, 2);
      case "div" -> divide(call);
      default -> call.each(Primitive.FNEG, 1);
    };
  }

  private static IrValue closure(BuiltinArguments call) {
    Site site = call.site();
    if (call.name().equals("add")) {
      IrValue a = call.typed(1, OslType.CLOSURE);
      return SceneOps.addClosures(call.builder(), a, call.typed(2, OslType.CLOSURE));
    }
    int closure = site.type(1).isClosure() ? 1 : 2;
    if (call.name().equals("neg")) {
      IrValue negated = call.typed(1, OslType.CLOSURE);
      return SceneOps.scaleClosure(call.builder(), negated, List.of(Constant.of(-1f)));
    }
    if (!call.name().equals("mul")) {
      throw site.error("'" + call.name() + "' cannot make a closure");
    }
    int weight = 3 - closure;
    if (call.isAll(weight, 0)) {
      return ScalarOps.INT_ZERO;
    }
    IrValue handle = call.typed(closure, OslType.CLOSURE);
    if (call.isAll(weight, 1) || handle.equals(ScalarOps.INT_ZERO)) {
      return handle;
    }
    List<IrValue> scale = site.floats(weight, site.type(weight).isTriple() ? 3 : 1);
    return SceneOps.scaleClosure(call.builder(), handle, scale);
  }

  private static IrValue integer(BuiltinArguments call) {
    if (call.name().equals("neg")) {
      return call.builder().op(Primitive.SUB, ScalarOps.INT_ZERO, call.typed(1, OslType.INT));
    }
    Primitive primitive =
        switch (call.name()) {
          case "add" -> Primitive.ADD;
          case "sub" -> Primitive.SUB;
          case "mul" -> Primitive.MUL;
          default -> Primitive.DIV;
        };
    if (primitive == Primitive.MUL && (call.isAll(1, 0) || call.isAll(2, 0))) {
      return ScalarOps.INT_ZERO;
    }
    return onInts(call, primitive);
  }

  private static IrValue onInts(BuiltinArguments call, Primitive primitive) {
    return call.builder().op(primitive, call.typed(1, OslType.INT), call.typed(2, OslType.INT));
  }

  private static List<IrValue> add(BuiltinArguments call) {
    if (call.isAll(1, 0)) {
      return call.widened(2);
    }
    return call.isAll(2, 0) ? call.widened(1) : call.each(Primitive.FADD, 1, 2);
  }

  private static List<IrValue> subtract(BuiltinArguments call) {
    if (call.isAll(2, 0)) {
      return call.widened(1);
    }
    return call.sameSymbol(1, 2) ? zeros(call) : call.each(Primitive.FSUB, 1, 2);
  }

  /** The product of two operands. A zero leaves the other unread, and its layer unbuilt. */
  static List<IrValue> multiply(BuiltinArguments call, int a, int b) {
    if (call.site().awaitsLayer(a) && call.isAll(b, 0)) {
      return call.widened(b);
    }
    if (call.isAll(a, 0)) {
      return call.widened(a);
    }
    return call.isAll(b, 0) ? call.widened(b) : call.each(Primitive.FMUL, a, b);
  }

  /** Only a divisor that is not a constant has its quotient checked. */
  private static List<IrValue> divide(BuiltinArguments call) {
    if (call.isAll(2, 0)) {
      return zeros(call);
    }
    return hasNoZeroDivisor(call)
        ? call.each(Primitive.FDIV, 1, 2)
        : call.byComponent("osl_div", 2);
  }

  private static boolean hasNoZeroDivisor(BuiltinArguments call) {
    if (!call.site().isConstant(2)) {
      return false;
    }
    for (IrValue divisor : call.widened(2)) {
      if (((Constant) divisor).asFloat() == 0) {
        return false;
      }
    }
    return true;
  }

  static List<IrValue> remainder(BuiltinArguments call) {
    if (call.site().type(0).isInt()) {
      return List.of(onInts(call, Primitive.REM));
    }
    return call.byComponent(hasNoZeroDivisor(call) ? "exact_fmod" : "osl_fmod", 2);
  }

  /** Lowers {@code min}, {@code max}, {@code clamp} and {@code abs}. */
  static List<IrValue> ordering(BuiltinArguments call) {
    String name = call.name().equals("fabs") ? "abs" : call.name();
    if (!call.site().type(0).isInt()) {
      return call.byComponent("osl_" + name, call.site().argCount() - 1);
    }
    LlvmUtil builder = call.builder();
    IrValue x = call.typed(1, OslType.INT);
    return List.of(
        switch (name) {
          case "min" -> onInts(call, Primitive.MIN);
          case "max" -> onInts(call, Primitive.MAX);
          case "abs" ->
              builder.op(Primitive.MAX, x, builder.op(Primitive.SUB, ScalarOps.INT_ZERO, x));
          default -> {
            IrValue capped = builder.op(Primitive.MIN, x, call.typed(3, OslType.INT));
            yield builder.op(Primitive.MAX, capped, call.typed(2, OslType.INT));
          }
        });
  }

  static List<IrValue> power(BuiltinArguments call) {
    if (call.isAll(2, 0)) {
      return Collections.nCopies(call.width(), ScalarOps.ONE);
    }
    if (call.isAll(2, 1)) {
      return call.widened(1);
    }
    if (call.isAll(1, 0)) {
      return zeros(call);
    }
    if (!call.site().isConstant(1) && !call.site().type(2).isTriple()) {
      if (call.isAll(2, 2)) {
        return call.each(Primitive.FMUL, 1, 1);
      }
      if (call.isAll(2, 0.5f)) {
        return call.byComponent("osl_sqrt", 1);
      }
      if (call.isAll(2, -0.5f)) {
        return call.byComponent("osl_inversesqrt", 1);
      }
      if (call.isAll(2, 1 / 3f)) {
        return call.byComponent("osl_cbrt", 1);
      }
    }
    boolean varies = !call.site().isConstant(1) || !call.site().isConstant(2);
    return call.byComponent(
        varies && call.site().isDifferentiated(0) ? "stepped_pow" : "osl_pow", 2);
  }

  private static List<IrValue> zeros(BuiltinArguments call) {
    return Collections.nCopies(call.width(), ScalarOps.ZERO);
  }
}
