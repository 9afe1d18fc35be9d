package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Opcode;

/** Sets the flags by a scalar bool. */
record Conditions(StepBuilder code, SelectedValues values) {
  /** Returns the condition that holds if the bool is true. */
  Condition test(IrValue bool) {
    Instruction.Compute compute = Patterns.definition(bool);
    if (compute == null) {
      return testWord(bool);
    }
    IrValue a = compute.operands().getFirst();
    IrValue b = compute.operands().getLast();
    return switch (compute.primitive()) {
      case NOT -> test(a).negated();
      case EQ, STREQ -> ints(a, b, Condition.EQUAL, Condition.EQUAL);
      case LT -> ints(a, b, Condition.LESS, Condition.GREATER);
      case LE -> ints(a, b, Condition.NOT_GREATER, Condition.NOT_LESS);
      // NaN sets the flags as for below, so the operands change places.
      case FLT -> floats(b, a, Condition.ABOVE);
      case FLE -> floats(b, a, Condition.NOT_BELOW);
      case ANY -> any(values.vector(a));
      default -> testWord(bool);
    };
  }

  private Condition ints(IrValue a, IrValue b, Condition inOrder, Condition swapped) {
    boolean swaps = a instanceof Constant;
    code.compareInts(values.general(swaps ? b : a), values.general(swaps ? a : b));
    return swaps ? swapped : inOrder;
  }

  private Condition floats(IrValue a, IrValue b, Condition condition) {
    code.compare(Opcode.VUCOMISS, 0, values.vector(a)[0], values.vector(b)[0]);
    return condition;
  }

  private Condition any(Temp[] mask) {
    new Bools(code).test(mask);
    return Condition.NOT_EQUAL;
  }

  private Condition testWord(IrValue bool) {
    Temp word = values.general(bool);
    code.compare(Opcode.TEST, 0, word, word);
    return Condition.NOT_EQUAL;
  }
}
