package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.BlockService;
import dev.chiaro.internal.ir.exec.BlockService.Access;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loads and stores of a {@link BlockService}. Each clamps its index, and the block's padding
 * covers the words that follow.
 *
 * @param wholeMask the mask of all lanes in use, if this is the entry
 */
record BlockAccesses(
    StepBuilder code,
    SelectedValues values,
    GeneralPrimitives generals,
    VectorPrimitives vectors,
    Workspace workspace,
    @Nullable Temp wholeMask) {

  void invoke(Instruction.Invoke call) {
    Access access = Access.of(call.extern());
    boolean isShared = access == Access.SHARED;
    int pointer =
        isShared
            ? Workspace.SHARED_BLOCK
            : access.isByPoint() ? Workspace.OWN_COLUMNS : Workspace.OWN_BLOCK;
    PendingAddress block = PendingAddress.behind(workspace.blocks + pointer);
    int lastAt = workspace.blocks + (isShared ? Workspace.SHARED_LAST : Workspace.OWN_LAST);
    Temp last = code.load(Temp.Kind.GENERAL, PendingAddress.inWorkspace(lastAt));
    IrValue index = call.arguments().getFirst();
    IrValue mask = call.mask();
    if (mask != null && (index.type() instanceof Type.Wide || !access.isByPoint())) {
      Temp[] safe = code.each(Opcode.VPMINUD, values.wide(index), values.splat(last));
      Temp[] cells = access.isByPoint() ? code.each(Opcode.VPADDD, safe, code.series(1)) : safe;
      if (access.writes()) {
        Temp[] sink = values.splat(code.general(Opcode.ADD_BY, 1, last));
        scatter(call, block, vectors.blend(values.vector(mask), cells, sink));
      } else {
        gather(call.results(), block, cells, values.vector(mask));
      }
      return;
    }
    PendingAddress place =
        block.indexed(generals.choose(values.general(index), last, Condition.ABOVE), 2);
    if (access.writes()) {
      store(call.arguments().getLast(), place, mask);
    }
    for (Register result : call.results()) {
      values.define(
          result,
          mask == null
              ? new Temp[] {code.load(SelectedValues.kindOf(result.type()), place)}
              : code.loadWide(place));
      place = place.plus(Integer.BYTES);
    }
  }

  private void store(IrValue value, PendingAddress place, @Nullable IrValue mask) {
    if (mask == null) {
      code.store(place, values.usual(List.of(value)));
      return;
    }
    Temp[] words = values.wide(value);
    Temp[] lanes = values.vector(mask);
    code.store(
        place,
        lanes[0].equals(wholeMask) ? words : vectors.blend(lanes, words, code.loadWide(place)));
  }

  private void gather(List<Register> results, PendingAddress block, Temp[] cells, Temp[] mask) {
    for (int word = 0; word < results.size(); word++) {
      Temp[] parts = new Temp[code.parts];
      for (int part = 0; part < parts.length; part++) {
        parts[part] = Temp.of(Temp.Kind.VECTOR);
        PendingAddress place = block.plus(Integer.BYTES * word).indexed(cells[part], 2);
        code.steps.add(place.access(new Temp[] {parts[part]}, mask[part]));
      }
      values.define(results.get(word), parts);
    }
  }

  /** Every lane makes a store, and an idle one's goes to the padding. */
  private void scatter(Instruction.Invoke call, PendingAddress block, Temp[] cells) {
    Temp[] words = values.wide(call.arguments().getLast());
    PendingAddress staged = PendingAddress.inWorkspace(workspace.staging);
    for (int part = 0; part < code.parts; part++) {
      code.store(staged, cells[part], words[part]);
      for (int at = 0; at < Temp.Kind.VECTOR.bytes; at += Integer.BYTES) {
        Temp cell = code.load(Temp.Kind.GENERAL, staged.plus(at));
        Temp word = code.load(Temp.Kind.GENERAL, staged.plus(Temp.Kind.VECTOR.bytes + at));
        code.store(block.indexed(cell, 2), word);
      }
    }
  }
}
