package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns arithmetic on a table that is packed in a word, as the gradients of noise are, into one
 * look-up. {@code word << (index << k)} depends on the low {@code 5 - k} bits of the index alone,
 * and so does whatever is computed from it and constants.
 */
record SmallTables(StepBuilder code, SelectedValues values) {
  private static final int DEEPEST = 3;
  private static final int TOP_BYTE = 0xff000000;

  /** Returns null if the primitive is no such function, or no instruction can look it up. */
  Temp @Nullable [] lookUp(Instruction.Compute last) {
    List<Instruction.Compute> chain = new ArrayList<>();
    Instruction.Compute step = last;
    while (step.primitive() != Primitive.SHL || !isTable(step.operands().getFirst())) {
      chain.addFirst(step);
      boolean isUnary = step.operands().size() == 1 && !step.primitive().isLaneOperation();
      boolean hasConstant =
          step.operands().size() == 2 && Patterns.constant(step.operands().getLast()) != null;
      step = Patterns.definition(step.operands().getFirst());
      if (step == null || chain.size() > DEEPEST || !(isUnary || hasConstant)) {
        return null;
      }
    }
    List<IrValue> place = Patterns.match(step.operands().getLast(), Primitive.SHL);
    if (place.isEmpty()
        || !(place.getFirst() instanceof Register index)
        || !(Patterns.is(place.getLast(), 1) || Patterns.is(place.getLast(), 2))) {
      return null;
    }
    int spacing = bitsOf(place.getLast());
    List<IrValue> choice = Patterns.match(step.operands().getFirst(), Primitive.SELECT);
    if (choice.isEmpty()) {
      return lookUp(bitsOf(step.operands().getFirst()), spacing, chain, index);
    }
    // Where each lane has its own table, shifting those takes fewer instructions than looking in
    // both.
    if (values.of(step.operands().getFirst())[0].isFixed) {
      return null;
    }
    Temp[] yes = lookUp(bitsOf(choice.get(1)), spacing, chain, index);
    Temp[] no = lookUp(bitsOf(choice.get(2)), spacing, chain, index);
    return yes == null || no == null
        ? null
        : new Bools(code).blend(values.vector(choice.getFirst()), yes, no);
  }

  /** Whether a value is a constant, or one of two. */
  private static boolean isTable(IrValue value) {
    List<IrValue> choice = Patterns.match(value, Primitive.SELECT);
    return choice.isEmpty()
        ? Patterns.constant(value) != null
        : Patterns.constant(choice.get(1)) != null && Patterns.constant(choice.get(2)) != null;
  }

  private Temp @Nullable [] lookUp(
      int word, int spacing, List<Instruction.Compute> chain, Register index) {
    int[] table = new int[Integer.SIZE >> spacing];
    for (int i = 0; i < table.length; i++) {
      table[i] = word << (i << spacing);
      for (Instruction.Compute next : chain) {
        table[i] = next.primitive().evaluate(table[i], bitsOf(next.operands().getLast()), 0);
      }
    }
    if (values.of(index)[0].kind != code.vector) {
      return new Temp[] {load(table, index)};
    }
    return table.length <= code.lanesAVector
        ? code.each(Opcode.VPERMD, values.vector(index), code.wide(code.table(table)))
        : topBytes(table, index);
  }

  private static int bitsOf(IrValue value) {
    Constant constant = Patterns.constant(value);
    return constant == null ? 0 : constant.bits();
  }

  /** A table of eight is repeated, so that one index serves both sizes. */
  private Temp load(int[] table, Register index) {
    int[] sixteen = new int[16];
    for (int i = 0; i < sixteen.length; i++) {
      sixteen[i] = table[i % table.length];
    }
    Temp[] low = values.copy(index, SelectedValues.Form.TABLE_INDEX);
    if (low == null) {
      Temp masked = code.general(Opcode.AND_BY, sixteen.length - 1, values.general(index));
      low = values.keep(index, SelectedValues.Form.TABLE_INDEX, masked);
    }
    return code.load(
        Temp.Kind.LANE, PendingAddress.at(code.pool.table(sixteen)).indexed(low[0], 2));
  }

  /** Sixteen entries fit a shuffle of bytes if each has only its top byte. */
  private Temp @Nullable [] topBytes(int[] table, Register index) {
    int[] bytes = new int[Temp.Kind.XMM.bytes / Integer.BYTES];
    for (int i = 0; i < table.length; i++) {
      if ((table[i] & ~TOP_BYTE) != 0) {
        return null;
      }
      bytes[i / 4] |= table[i] >>> 24 << (Byte.SIZE * (i % 4));
    }
    Temp[] control = values.copy(index, SelectedValues.Form.TABLE_INDEX);
    if (control == null) {
      // A byte whose top bit is set asks for zero.
      Temp[] raised =
          code.each(Opcode.VPSLLD, 24, code.each(Opcode.VPAND, values.vector(index), 15));
      control =
          values.keep(
              index, SelectedValues.Form.TABLE_INDEX, code.each(Opcode.VPOR, raised, 0x808080));
    }
    return code.each(Opcode.VPSHUFB, code.wide(code.table(bytes)), control);
  }
}
