package dev.chiaro.internal.optix.ptx;

import static dev.chiaro.internal.optix.ptx.PtxText.Kind.INT;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.LONG;
import static dev.chiaro.internal.optix.ptx.PtxText.Kind.PREDICATE;
import static dev.chiaro.internal.optix.ptx.PtxText.at;
import static dev.chiaro.internal.optix.ptx.StateSpaces.GLOBAL;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.optix.lower.Intrinsic;
import dev.chiaro.internal.optix.ptx.PtxText.Operand;
import java.util.List;
import java.util.Set;

/**
 * Writes the intrinsics. One that finds no room sets a bit of the stop word, and stores nothing.
 *
 * @param label starts the names of any labels that the code needs
 */
record IntrinsicCode(PtxText code, StateSpaces spaces, String label) {
  /** The register with the point's index, which functions that reach the context are given. */
  static final Operand INDEX = new Operand(INT, "%index");

  private static final String CONTEXT = MemoryArea.CONTEXT.register();
  private static final String JOURNAL = MemoryArea.JOURNAL.register();

  static Set<MemoryArea> areas(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case JOURNAL, POOL -> Set.of(MemoryArea.CONTEXT, MemoryArea.JOURNAL);
      case LOW_HALF -> Set.of();
      case ATLAS -> Set.of(MemoryArea.CONTEXT);
    };
  }

  List<Operand> write(Intrinsic intrinsic, Extern extern, List<Operand> arguments) {
    List<Type> values = List.copyOf(extern.parameters().subList(1, arguments.size()));
    return switch (intrinsic) {
      case JOURNAL -> record(values, arguments);
      case POOL -> node(values, arguments);
      case LOW_HALF -> List.of(code.value(INT, "cvt.u32.u64", arguments.getFirst()));
      case ATLAS -> {
        Operand atlas = code.global(context(LONG, Abi.CONTEXT_ATLAS));
        Operand word = code.element(atlas, arguments.getFirst(), Integer.BYTES);
        yield List.of(code.load(INT, StateSpaces.READ_ONLY, at(word, 0)));
      }
    };
  }

  private Operand context(PtxText.Kind kind, int offset) {
    return code.load(kind, spaces.of(MemoryArea.CONTEXT), at(CONTEXT, offset));
  }

  private List<Operand> record(List<Type> values, List<Operand> arguments) {
    int bytes = ByteLayout.ofRecord(Abi.RECORD_VALUES, values);
    Operand start = code.value(LONG, "atom.global.add.u64", at(JOURNAL, Abi.JOURNAL_USED), bytes);
    Operand capacity =
        code.value(LONG, "cvt.u64.u32", code.load(INT, GLOBAL, at(JOURNAL, Abi.JOURNAL_CAPACITY)));
    Operand fits =
        code.value(PREDICATE, "setp.le.u64", code.value(LONG, "add.s64", start, bytes), capacity);
    stopUnless(fits, Abi.JOURNAL_FULL);
    Operand record =
        code.value(
            LONG, "add.s64", code.value(LONG, "add.s64", JOURNAL, Abi.JOURNAL_RECORDS), start);
    code.store(GLOBAL, at(record, Abi.RECORD_POINT), INDEX);
    code.store(GLOBAL, at(record, Abi.RECORD_POOL_USED), context(INT, Abi.CONTEXT_POOL_USED));
    fill(GLOBAL, record, ByteLayout.offsets(Abi.RECORD_VALUES, values), arguments);
    code.label(label + "_end");
    return List.of();
  }

  private List<Operand> node(List<Type> values, List<Operand> arguments) {
    Operand closure = code.value(INT, "mov.b32", 0);
    Operand start = context(INT, Abi.CONTEXT_POOL_USED);
    Operand end = code.value(INT, "add.s32", start, ByteLayout.ofRecord(Abi.NODE_VALUES, values));
    Operand fits = code.value(PREDICATE, "setp.le.u32", end, context(INT, Abi.CONTEXT_POOL_BYTES));
    stopUnless(fits, Abi.POOL_FULL);
    code.store(spaces.of(MemoryArea.CONTEXT), at(CONTEXT, Abi.CONTEXT_POOL_USED), end);
    Operand node =
        code.value(
            LONG,
            "add.s64",
            context(LONG, Abi.CONTEXT_POOL),
            code.value(LONG, "cvt.u64.u32", start));
    fill(spaces.buffers(), node, ByteLayout.offsets(Abi.NODE_VALUES, values), arguments);
    code.move(closure, start);
    code.label(label + "_end");
    return List.of(closure);
  }

  private void stopUnless(Operand fits, int reason) {
    code.op("@" + fits + " bra", label + "_fits");
    code.value(INT, "atom.global.or.b32", at(JOURNAL, Abi.JOURNAL_STOP), reason);
    code.op("bra", label + "_end");
    code.label(label + "_fits");
  }

  private void fill(String space, Operand address, int[] offsets, List<Operand> kindAndValues) {
    for (int i = 0; i < kindAndValues.size(); i++) {
      code.store(space, at(address, i == 0 ? 0 : offsets[i - 1]), kindAndValues.get(i));
    }
  }
}
