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
        // Every lane makes a store, and an idle one's goes to the padding.
        code.scatter(
            block,
            new Bools(code).blend(values.vector(mask), cells, sink),
            2,
            values.storedWide(call.arguments().getLast()),
            PendingAddress.inWorkspace(workspace.staging));
      }
      for (Register result : call.results()) {
        values.defineLoaded(result, code.gather(block, cells, 2, values.vector(mask)));
        block = block.plus(Integer.BYTES);
      }
      return;
    }
    PendingAddress place =
        block.indexed(generals.choose(values.general(index), last, Condition.ABOVE), 2);
    if (access.writes()) {
      store(call.arguments().getLast(), place, mask);
    }
    for (Register result : call.results()) {
      values.load(result, place);
      place = place.plus(Integer.BYTES);
    }
  }

  private void store(IrValue value, PendingAddress place, @Nullable IrValue mask) {
    if (mask == null) {
      code.store(place, values.stored(value));
      return;
    }
    Temp[] words = values.storedWide(value);
    Temp[] lanes = values.vector(mask);
    code.store(
        place,
        lanes[0].equals(wholeMask)
            ? words
            : new Bools(code).blend(lanes, words, code.loadWide(place)));
  }
}
