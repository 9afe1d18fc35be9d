package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds <em>families</em>: calls in a row of one function of straight-line arithmetic, which differ
 * only in constant arguments. The corners of a noise's cell are one.
 */
public final class Families {
  private Families() {}

  /** The family that starts at an instruction, or none. */
  public static List<Instruction.Call> at(
      List<Instruction> instructions, int from, IrModule module) {
    if (!(instructions.get(from) instanceof Instruction.Call first)) {
      return List.of();
    }
    List<Instruction.Call> family = new ArrayList<>();
    for (int i = from; i < instructions.size(); i++) {
      if (!(instructions.get(i) instanceof Instruction.Call call && areSiblings(first, call))) {
        break;
      }
      family.add(call);
    }
    return family.size() > 1 && isArithmetic(module.function(first.callee())) ? family : List.of();
  }

  private static boolean areSiblings(Instruction.Call a, Instruction.Call b) {
    if (!a.callee().equals(b.callee())) {
      return false;
    }
    for (int i = 0; i < a.operands().size(); i++) {
      IrValue first = a.operands().get(i);
      IrValue second = b.operands().get(i);
      if (!first.equals(second) && !(first instanceof Constant && second instanceof Constant)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isArithmetic(Function function) {
    for (Instruction instruction : function.body().instructions()) {
      if (!(instruction instanceof Instruction.Compute compute
          && compute.result().type() instanceof Type.Scalar)) {
        return false;
      }
    }
    return function.kind() == Function.Kind.PLAIN && !function.takesPointers();
  }
}
