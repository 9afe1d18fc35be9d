package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.Lookup;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.service.SpaceOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Matrix arithmetic, and transformations by a matrix or between named spaces. */
final class Matrices {
  private static final Constant COMMON = Constant.of(ServiceOp.COMMON_SPACE);
  private static final List<IrValue> IDENTITY = ScalarOps.spread(ScalarOps.ONE, 16);

  private Matrices() {}

  /** Division multiplies by the inverse. */
  static List<IrValue> productOrQuotient(BuiltinArguments call) {
    Site site = call.site();
    boolean divides = call.name().equals("div");
    if (!site.type(2).isMatrix()) {
      IrValue number = call.site().number(2);
      IrValue factor = divides ? call.apply("osl_div", ScalarOps.ONE, number) : number;
      return scale(call, call.matrix(1), factor);
    }
    List<IrValue> right = divides ? call.run("matrix_inverse", call.matrix(2)) : call.matrix(2);
    if (!site.type(1).isMatrix()) {
      return scale(call, right, call.site().number(1));
    }
    return divides
        ? call.run("matrix_product", call.matrix(1), right)
        : product(call, call.matrix(1), right);
  }

  private static List<IrValue> product(
      BuiltinArguments call, List<IrValue> left, List<IrValue> right) {
    if (left.equals(IDENTITY)) {
      return right;
    }
    return right.equals(IDENTITY) ? left : call.run("matrix_product", left, right);
  }

  private static List<IrValue> scale(BuiltinArguments call, List<IrValue> matrix, IrValue factor) {
    if (factor.equals(ScalarOps.ZERO)) {
      return Collections.nCopies(matrix.size(), factor);
    }
    IrValue plain = ScalarOps.detach(call.builder(), factor);
    List<IrValue> result = new ArrayList<>(matrix.size());
    for (IrValue cell : matrix) {
      result.add(call.builder().op(Primitive.FMUL, cell, plain));
    }
    return result;
  }

  /** The matrix between the spaces that operands 1 and 2 name. */
  static Lookup betweenSpaces(BuiltinArguments call) {
    return between(call, space(call, 1), space(call, 2));
  }

  /** Writes the matrix, and returns whether it was found. */
  static List<IrValue> getMatrix(BuiltinArguments call) {
    Lookup matrix = betweenSpaces(call);
    call.site().write(3, matrix.values());
    return List.of(ScalarOps.toInt(call.builder(), matrix.found()));
  }

  /** Takes a triple from the space that operand 1 names, by a function of the library. */
  static List<IrValue> tripleFromSpace(
      BuiltinArguments call, String function, List<IrValue> triple) {
    return apply(call, function, between(call, space(call, 1), COMMON), triple);
  }

  static List<IrValue> matrixFromSpace(BuiltinArguments call, List<IrValue> cells) {
    return product(call, between(call, space(call, 1), COMMON).values(), cells);
  }

  static List<IrValue> transform(BuiltinArguments call) {
    int last = call.site().argCount() - 1;
    Lookup matrix;
    if (!call.site().type(1).isString()) {
      matrix = new Lookup(Constant.TRUE, call.matrix(1));
    } else {
      matrix = between(call, last == 2 ? COMMON : space(call, 1), space(call, last - 1));
    }
    return apply(call, "osl_" + call.name(), matrix, call.triple(last));
  }

  private static List<IrValue> apply(
      BuiltinArguments call, String function, Lookup matrix, List<IrValue> triple) {
    if (matrix.values().equals(IDENTITY)) {
      return triple;
    }
    List<IrValue> moved = call.run(function, matrix.values(), triple);
    return ScalarOps.select(call.builder(), matrix.found(), moved, triple);
  }

  private static IrValue space(BuiltinArguments call, int arg) {
    return call.typed(arg, OslType.STRING);
  }

  private static Lookup between(BuiltinArguments call, IrValue from, IrValue to) {
    return new SpaceOps(call.site()).between(from, to);
  }
}
