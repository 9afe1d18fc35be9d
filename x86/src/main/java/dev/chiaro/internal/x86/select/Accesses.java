package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.IntRange;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads and stores. Every index is proved or clamped here, whatever the IR promises. */
final class Accesses {
  /** Permuting up to so many vectors of a shared array is quicker than a gather. */
  private static final int MOST_PERMUTED = 4;

  /** An address, whose index counts words, and the bytes from one cell of its root to the next. */
  private record Pointer(Root root, PendingAddress place, int cellBytes, Type layout) {}

  private final StepBuilder code;
  private final SelectedValues values;
  private final GeneralPrimitives generals;
  private final Bools bools;
  private final Workspace workspace;
  private final Map<IrValue, Pointer> pointers = new HashMap<>();

  /** The mask of all lanes in use, in the entry. The other lanes' cells belong to no point. */
  @Nullable Temp wholeMask;

  Accesses(
      StepBuilder code, SelectedValues values, GeneralPrimitives generals, Workspace workspace) {
    this.code = code;
    this.values = values;
    this.generals = generals;
    bools = new Bools(code);
    this.workspace = workspace;
  }

  private Pointer pointer(IrValue value) {
    Pointer known = pointers.get(value);
    if (known != null) {
      return known;
    }
    Root root = (Root) value;
    Memory start;
    if (root.space() == Space.CONSTANT) {
      int[] contents = new int[root.contents().size()];
      Arrays.setAll(contents, cell -> root.contents().get(cell).bits());
      start = code.pool.table(contents);
    } else {
      int base = Workspace.hasColumns(root) ? Registers.CURSOR : Registers.WORKSPACE;
      start = Memory.at(base, workspace.offset(root));
    }
    Pointer pointer =
        new Pointer(root, PendingAddress.at(start), workspace.cellBytes(root), root.layout());
    pointers.put(root, pointer);
    return pointer;
  }

  void gep(Instruction.Gep gep) {
    Pointer base = pointer(gep.base());
    Type.Aggregate aggregate = gep.aggregate();
    int last = aggregate.length() - 1;
    int member = gep.index() instanceof Constant index ? Math.clamp(index.bits(), 0, last) : 0;
    PendingAddress place = base.place.plus(aggregate.offset(member) * base.cellBytes);
    if (!(gep.index() instanceof Constant)) {
      Temp index = values.general(gep.index());
      if (!IntRange.of(gep.index()).isWithin(0, last)) {
        index = generals.choose(index, code.constant(Temp.Kind.GENERAL, last), Condition.ABOVE);
      }
      int words = aggregate.member(0).cells() * base.cellBytes / Integer.BYTES;
      index = words == 1 ? index : code.general(Opcode.IMUL_BY, words, index);
      Temp outer = place.index();
      place = place.indexed(outer == null ? index : code.general(Opcode.ADD, 0, outer, index), 2);
    }
    pointers.put(
        gep.result(), new Pointer(base.root, place, base.cellBytes, aggregate.member(member)));
  }

  Temp[] load(Instruction.Load load) {
    Pointer from = pointer(load.pointer());
    PendingAddress place = from.place;
    boolean isWide = !(load.element() instanceof Type.Scalar);
    Temp.Kind kind = isWide ? code.vector : code.kindOf(load.element());
    if (place.index() != null || !from.root.space().isReadOnly()) {
      return isWide ? code.loadWide(place) : new Temp[] {code.load(kind, place)};
    }
    Temp[] parts = new Temp[isWide ? code.parts : 1];
    for (int part = 0; part < parts.length; part++) {
      parts[part] =
          Temp.lying(kind, Memory.at(place.base(), place.offset() + part * kind.bytes), kind.bytes);
    }
    return parts;
  }

  void store(Instruction.Store store) {
    PendingAddress place = pointer(store.pointer()).place;
    Temp[] value =
        store.element() == Type.Scalar.FLOAT
            ? values.of(store.value())
            : values.stored(store.value());
    Temp[] mask = store.mask() == null ? null : values.vector(store.mask());
    // A masked store is slow on some processors, and these cells are the thread's own.
    boolean blends = mask != null && !mask[0].equals(wholeMask);
    code.store(
        place, mask != null && blends ? bools.blend(mask, value, code.loadWide(place)) : value);
  }

  Temp[] gather(Instruction.Gather gather) {
    Pointer array = pointer(gather.pointer());
    int length = ((Type.Array) array.layout).length();
    boolean isShared = !(gather.element() instanceof Type.Wide);
    Temp[] index = values.vector(gather.index());
    Temp[] words =
        isShared && length <= MOST_PERMUTED * code.lanesAVector
            ? permute(array.place, length, index)
            : code.gather(
                array.place, offsets(array, index, isShared), 0, values.vector(gather.mask()));
    return gather.element() == Type.Scalar.BOOL
        ? code.each(Opcode.VPSUBD, code.constant(words, 0), words)
        : words;
  }

  /** Looks up a vector's elements at once. The index's next bits choose between such results. */
  private Temp[] permute(PendingAddress first, int length, Temp[] index) {
    if (length <= code.lanesAVector) {
      return code.each(Opcode.VPERMD, index, code.wide(code.load(code.vector, first)));
    }
    int half = Integer.highestOneBit(length - 1);
    Temp[] lower = permute(first, half, index);
    Temp[] upper = permute(first.plus(Integer.BYTES * half), length - half, index);
    Temp[] isUpper = code.each(Opcode.VPSLLD, Integer.numberOfLeadingZeros(half), index);
    return bools.bySign(isUpper, upper, lower);
  }

  /** For each lane, the bytes from the array's fixed address to its cell. */
  private Temp[] offsets(Pointer array, Temp[] index, boolean isShared) {
    Temp[] clamped = code.each(Opcode.VPMINUD, index, ((Type.Array) array.layout).length() - 1);
    Temp[] offsets =
        Integer.bitCount(array.cellBytes) == 1
            ? code.each(Opcode.VPSLLD, Integer.numberOfTrailingZeros(array.cellBytes), clamped)
            : code.each(Opcode.VPMULLD, clamped, array.cellBytes);
    Temp outer = array.place.index();
    if (outer != null) {
      offsets =
          code.each(Opcode.VPADDD, offsets, values.splat(code.general(Opcode.SHL_BY, 2, outer)));
    }
    return isShared ? offsets : code.each(Opcode.VPADDD, offsets, code.series(Integer.BYTES));
  }

  /** Every lane makes a store, and an idle one's goes to the sink. */
  void scatter(Instruction.Scatter scatter) {
    Pointer array = pointer(scatter.pointer());
    Temp[] offsets = offsets(array, values.vector(scatter.index()), false);
    Temp[] targets =
        bools.blend(
            values.vector(scatter.mask()),
            code.each(Opcode.VPADDD, offsets, array.place.offset()),
            code.constant(offsets, workspace.sink));
    code.scatter(
        PendingAddress.at(Memory.at(array.place.base(), 0)),
        targets,
        0,
        values.storedWide(scatter.value()),
        PendingAddress.inWorkspace(workspace.staging));
  }
}
