package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.analysis.Families;
import dev.chiaro.internal.x86.allocate.FrameSlots;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Does one of the {@link Families} in scalar code all at once: the callee's body is chosen for
 * vectors, with a lane for each call. So one point's noise hashes all its corners together.
 */
final class PackedCalls {
  private static final int FEWEST = 3;
  private static final int MOST = 16;

  private final StepBuilder code;
  private final SelectedValues inner;
  private final VectorPrimitives vectors;
  private final int count;

  /** The values that are constant in each call, though not the same in all. */
  private final Map<IrValue, int[]> byLane = new HashMap<>();

  private PackedCalls(StepBuilder outer, Function callee, int count) {
    this.count = count;
    code = new StepBuilder(outer, count);
    inner = new SelectedValues(code, callee, true);
    vectors = new VectorPrimitives(code, inner);
  }

  /** The calls from an instruction on that are worth packing, or none. */
  static List<Instruction.Call> at(List<Instruction> instructions, int from, IrModule module) {
    List<Instruction.Call> family = Families.at(instructions, from, module);
    return family.size() < FEWEST ? List.of() : family.subList(0, Math.min(family.size(), MOST));
  }

  /** Defines the results of the calls, which pass through slots of the frame. */
  static void select(
      List<Instruction.Call> family,
      Function callee,
      StepBuilder code,
      SelectedValues values,
      FrameSlots frame) {
    PackedCalls packed = new PackedCalls(code, callee, family.size());
    for (int i = 0; i < callee.parameters().size(); i++) {
      packed.bind(callee.parameters().get(i).register(), family, i, values);
    }
    for (Instruction instruction : callee.body().instructions()) {
      packed.compute((Instruction.Compute) instruction);
    }
    List<IrValue> given = callee.body().end().values();
    for (int i = 0; i < given.size(); i++) {
      Temp[] parts = packed.inner.vector(given.get(i));
      Type type = given.get(i).type();
      for (int part = 0; part < parts.length; part++) {
        Temp whole =
            type == Type.Scalar.BOOL
                ? code.each(Opcode.VPSRLD, 31, new Temp[] {parts[part]})[0]
                : parts[part];
        Memory slot = frame.fresh(Temp.Kind.YMM.bytes);
        Temp[] lanes = packed.code.unpack(whole, slot, code.kindOf(type));
        for (int lane = 0;
            lane < lanes.length && part * lanes.length + lane < family.size();
            lane++) {
          values.define(family.get(part * lanes.length + lane).results().get(i), lanes[lane]);
        }
      }
    }
  }

  private void bind(
      Register parameter, List<Instruction.Call> family, int index, SelectedValues outer) {
    IrValue first = family.getFirst().operands().get(index);
    if (first instanceof Constant) {
      int[] bits = new int[count];
      Arrays.setAll(bits, call -> ((Constant) family.get(call).operands().get(index)).bits());
      defineByLane(parameter, bits);
    } else {
      inner.define(parameter, inner.splat(outer.vector(first)[0]));
    }
  }

  private void compute(Instruction.Compute compute) {
    List<IrValue> operands = compute.operands();
    int[][] known = new int[3][count];
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) instanceof Constant constant) {
        Arrays.fill(known[i], constant.bits());
      } else if (byLane.containsKey(operands.get(i))) {
        known[i] = byLane.get(operands.get(i));
      } else {
        inner.define(compute.result(), vectors.select(compute));
        return;
      }
    }
    int[] bits = new int[count];
    Arrays.setAll(
        bits, call -> compute.primitive().evaluate(known[0][call], known[1][call], known[2][call]));
    defineByLane(compute.result(), bits);
  }

  private void defineByLane(Register register, int[] bits) {
    byLane.put(register, bits);
    int sign = register.type() == Type.Scalar.BOOL ? -1 : 1;
    Temp[] parts = new Temp[code.parts];
    for (int part = 0; part < parts.length; part++) {
      int first = part * code.lanesAVector;
      int[] words = new int[code.lanesAVector];
      Arrays.setAll(words, lane -> sign * bits[Math.min(first + lane, count - 1)]);
      parts[part] = code.table(words);
    }
    inner.define(register, parts);
  }
}
