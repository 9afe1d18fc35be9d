package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The function that one layer is being lowered to, and the storage of its symbols. */
public final class CodeFrame {
  /** Longer arrays are kept in memory, and copied by a loop. */
  private static final int LONGEST_UNROLLED = 64;

  /** Longer arrays are kept in memory if they are written at an index that may vary. */
  private static final int LONGEST_SELECTED = 4;

  private final LlvmUtil builder;
  private final Tables tables;
  private final GroupSpec group;
  private final int layerIndex;
  private final Master master;
  private final SymbolUses uses;
  private final @Nullable Storage[] storage;
  private @Nullable BitSet differentiated;

  public CodeFrame(
      LlvmUtil builder, Tables tables, GroupSpec group, int layerIndex, SymbolUses uses) {
    this.builder = builder;
    this.tables = tables;
    this.group = group;
    this.layerIndex = layerIndex;
    this.master = group.layer(layerIndex).master();
    this.uses = uses;
    this.storage = new Storage[master.symbols().size()];
  }

  /** The frame of code that belongs to no group. */
  public static CodeFrame alone(LlvmUtil builder, Tables tables, Master master) {
    Layer layer = new Layer(ByteString.EMPTY, master, Map.of(), List.of(), Set.of());
    GroupSpec group =
        new GroupSpec(
            ByteString.EMPTY, List.of(layer), List.of(), Set.of(), LoweringOptions.DEFAULT);
    return new CodeFrame(builder, tables, group, 0, SymbolUses.of(master));
  }

  public LlvmUtil builder() {
    return builder;
  }

  public Tables tables() {
    return tables;
  }

  public GroupSpec group() {
    return group;
  }

  public int layerIndex() {
    return layerIndex;
  }

  public Master master() {
    return master;
  }

  public SymbolUses uses() {
    return uses;
  }

  /** Says where a parameter or global is kept, before any op that names it is lowered. */
  public void bind(int symbol, Storage place) {
    storage[symbol] = place;
  }

  public Storage storage(int symbol) {
    Storage place = storage[symbol];
    if (place == null) {
      int table = uses.constantTable(symbol);
      Symbol source = master.symbol(table >= 0 ? table : symbol);
      OslType type = source.defaultType();
      place =
          source.kind() == SymbolKind.CONST
              ? new FixedStorage(this, type, cells(source.values(), type))
              : allocate(symbol, type);
      storage[symbol] = place;
    }
    return place;
  }

  /** New storage that ops may write. What it holds at first is not defined. */
  public Storage allocate(int symbol, OslType type) {
    return needsMemory(symbol, type)
        ? new MemoryStorage(this, type, tables.local(ScalarOps.typeOf(type), type.componentCount()))
        : new VariableStorage(this, type);
  }

  /** Zeroes the locals that are kept in memory. The others start at zero by themselves. */
  public void clearLocals() {
    for (int symbol = 0; symbol < storage.length; symbol++) {
      Symbol local = master.symbol(symbol);
      if (isLocal(symbol) && needsMemory(symbol, local.type())) {
        fill(storage(symbol), Constant.zero(ScalarOps.typeOf(local.type())));
      }
    }
  }

  /** Whether the symbol is a local or temporary with cells of its own. */
  public boolean isLocal(int symbol) {
    SymbolKind kind = master.symbol(symbol).kind();
    return (kind == SymbolKind.LOCAL || kind == SymbolKind.TEMP)
        && master.symbol(symbol).type().componentCount() > 0
        && uses.constantTable(symbol) < 0;
  }

  /** Sets every cell to one value. */
  public void fill(Storage target, IrValue value) {
    List<IrValue> element = Collections.nCopies(target.type().base().components(), value);
    forEachIndex(Math.max(1, target.type().arrayLength()), index -> target.setAt(index, element));
  }

  /** Copies as many elements as both have, of one scalar type. */
  public void copy(Storage from, Storage to) {
    if (!from.type().isArray()) {
      to.setAll(from.getAll());
      return;
    }
    int width = to.type().base().components();
    int length = Math.min(from.type().arrayLength(), to.type().arrayLength());
    forEachIndex(length, index -> to.setAt(index, from.getAt(index, width)));
  }

  /** OSO values as the cells of a type. */
  public static List<IrValue> cells(Values values, OslType type) {
    return ScalarOps.constants(values, ScalarOps.typeOf(type), type.componentCount());
  }

  boolean isDifferentiated(int symbol) {
    if (differentiated == null) {
      differentiated = DerivativeDemand.of(this);
    }
    return differentiated.get(symbol);
  }

  /** The symbol's variables, without making storage for a symbol that has none yet. */
  List<Variable> variablesInUse(int symbol) {
    Storage place = storage[symbol];
    return place == null ? List.of() : place.variables();
  }

  private boolean needsMemory(int symbol, OslType type) {
    return type.arrayLength()
        > (uses.isWrittenAtVaryingIndex(symbol) ? LONGEST_SELECTED : LONGEST_UNROLLED);
  }

  /** Storage of a length that gets a loop is never in variables, so the loop carries none. */
  private void forEachIndex(int length, Consumer<IrValue> action) {
    if (length <= LONGEST_UNROLLED) {
      for (int i = 0; i < length; i++) {
        action.accept(Constant.of(i));
      }
      return;
    }
    builder.opLoop(
        List.of(),
        List.of(ScalarOps.INT_ZERO),
        List.of(),
        (loop, counter) -> {
          action.accept(counter.getFirst());
          IrValue next = builder.op(Primitive.ADD, counter.getFirst(), ScalarOps.INT_ONE);
          IrValue more = builder.op(Primitive.LT, next, Constant.of(length));
          builder.opUnless(more, () -> builder.opExit(loop));
          builder.opRepeat(loop, List.of(next));
        });
  }
}
