package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import java.util.BitSet;

/**
 * Says which calls are worth a test of whether all lanes agree on their discrete arguments.
 * Neighbouring points mostly lie in one cell of a noise, one tile of an image or one object, and
 * the work that depends on that alone is then done once.
 */
final class Coherence {
  /** About what the test costs, with the branches that the processor guesses wrong. */
  private static final int WORTH_TESTING = 32;

  private static final int COST_OF_INVOKE = 16;

  private Coherence() {}

  static boolean isDiscrete(Type type) {
    return type == Type.Scalar.INT || type == Type.Scalar.STRING;
  }

  /** Whether a straight-line function computes much from its discrete parameters alone. */
  static boolean pays(Function callee) {
    BitSet discrete = new BitSet();
    for (Function.Parameter parameter : callee.parameters()) {
      discrete.set(parameter.register().id(), isDiscrete(parameter.register().type()));
    }
    int saved = 0;
    for (Instruction instruction : callee.body().instructions()) {
      boolean isInvoke =
          instruction instanceof Instruction.Invoke call && call.extern().effect().isUniform();
      if (!isInvoke && !(instruction instanceof Instruction.Compute)) {
        return false;
      }
      boolean isDerived = true;
      for (IrValue operand : instruction.operands()) {
        isDerived &= !(operand instanceof Register register) || discrete.get(register.id());
      }
      if (isDerived) {
        instruction.results().forEach(result -> discrete.set(result.id()));
        saved += isInvoke ? COST_OF_INVOKE : 1;
      }
    }
    return saved > WORTH_TESTING;
  }
}
