package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import java.util.List;

/**
 * A call of a service with too many operands for one method to move. Its registers live in the
 * frame, and a loop moves them.
 */
final class BulkCall {
  private static final int MOST_INLINE_OPERANDS = 400;

  private final int extern;
  private final List<IrValue> arguments;
  private final List<Register> results;
  private final int[] argumentCells;
  private final int[] resultCells;

  BulkCall(Instruction.Invoke invoke, int extern, MethodPlan plan) {
    this.extern = extern;
    arguments = invoke.arguments();
    results = invoke.results();
    argumentCells =
        arguments.stream()
            .mapToInt(each -> each instanceof Register r ? plan.cell(r) : -1)
            .toArray();
    resultCells = results.stream().mapToInt(plan::cell).toArray();
  }

  static boolean isNeededFor(Instruction instruction) {
    return instruction instanceof Instruction.Invoke invoke
        && invoke.arguments().size() + invoke.results().size() > MOST_INLINE_OPERANDS;
  }

  void run(CallFrame frame) {
    for (int i = 0; i < argumentCells.length; i++) {
      if (arguments.get(i) instanceof Constant constant) {
        frame.arguments[i] = constant.bits();
      } else if (arguments.get(i).type() == Type.Scalar.FLOAT) {
        frame.arguments[i] = Float.floatToRawIntBits(frame.floats[argumentCells[i]]);
      } else {
        frame.arguments[i] = frame.ints[argumentCells[i]];
      }
    }
    frame.invoke(extern);
    for (int i = 0; i < resultCells.length; i++) {
      if (results.get(i).type() == Type.Scalar.FLOAT) {
        frame.floats[resultCells[i]] = Float.intBitsToFloat(frame.results[i]);
      } else {
        frame.ints[resultCells[i]] = frame.results[i];
      }
    }
  }
}
