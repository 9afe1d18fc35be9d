package dev.chiaro.internal.runtime.closure;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * When a sum or a product of closures needs no node: the empty closure adds nothing, a weight of 0
 * empties a closure, and one of 1 leaves it. Shaders can test for the empty closure, so every back
 * end goes by this rule.
 *
 * @param applies a bool
 * @param result the closure if it does
 */
public record ClosureShortcut(IrValue applies, IrValue result) {
  private static final Constant EMPTY = Constant.of(0);

  public static ClosureShortcut of(LlvmUtil out, Extern extern, List<IrValue> operands) {
    IrValue first = operands.getFirst();
    IrValue isEmpty = out.op(Primitive.EQ, first, EMPTY);
    if (ServiceOp.CLOSURE_ADD.is(extern)) {
      IrValue second = operands.getLast();
      return new ClosureShortcut(
          out.op(Primitive.BOR, isEmpty, out.op(Primitive.EQ, second, EMPTY)),
          out.op(Primitive.SELECT, isEmpty, second, first));
    }
    IrValue isBlack = isGrey(out, operands, 0);
    return new ClosureShortcut(
        out.op(Primitive.BOR, out.op(Primitive.BOR, isBlack, isGrey(out, operands, 1)), isEmpty),
        out.op(Primitive.SELECT, isBlack, EMPTY, first));
  }

  private static IrValue isGrey(LlvmUtil out, List<IrValue> operands, float level) {
    IrValue all = Constant.TRUE;
    for (IrValue weight : new LinkedHashSet<>(operands.subList(1, operands.size()))) {
      all = out.op(Primitive.BAND, all, out.op(Primitive.FEQ, weight, Constant.of(level)));
    }
    return all;
  }

  /** The closure, with the node built only where it is needed. */
  public List<IrValue> orElse(LlvmUtil out, Supplier<List<IrValue>> node) {
    return out.opIf(
        applies,
        List.of(Type.Scalar.INT),
        label -> out.opExit(label, List.of(result)),
        label -> out.opExit(label, node.get()));
  }
}
