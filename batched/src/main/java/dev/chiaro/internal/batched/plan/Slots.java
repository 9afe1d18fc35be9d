package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The slots of a whole module. Column slots start with the lasting ones: the cells of roots, and
 * the links that steps point at other columns. Temporary columns follow. There is no recursion, so
 * nothing needs a stack.
 */
public final class Slots {
  private final List<Root> roots = new ArrayList<>();
  private final Map<Root, Integer> bases = new HashMap<>();
  private final Map<String, Integer> links = new HashMap<>();
  private final Map<Integer, Integer> constants = new HashMap<>();
  private final List<Extern> externs;
  private final Map<Extern, Integer> externIndices = new HashMap<>();
  private int[] scalars = new int[64];
  private int scalarCount;

  /** Slot 0 of each table is the link for accesses at a computed address. */
  private int lasting = 1;

  private int floatEnd;
  private int intEnd;

  static final int COMPUTED = 0;

  Slots(IrModule module) {
    externs = module.externs();
    externs.forEach(extern -> externIndices.put(extern, externIndices.size()));
    for (Root root : module.roots()) {
      if (isTemporary(root)) {
        continue;
      }
      roots.add(root);
      int cells = root.layout().cells();
      if (isWide(root)) {
        bases.put(root, lasting);
        lasting += cells;
      } else {
        int base = newScalars(cells);
        bases.put(root, base);
        for (int cell = 0; cell < root.contents().size(); cell++) {
          scalars[base + cell] = root.contents().get(cell).bits();
        }
      }
    }
    for (Function function : module.functions()) {
      links.put(function.name(), lasting);
      lasting += function.parameters().size() + function.results().size();
    }
    floatEnd = lasting;
    intEnd = lasting;
  }

  public static boolean isWide(Root root) {
    return root.layout().cell(0) instanceof Type.Wide;
  }

  /** Whether the root is one wide local, which has a column only while it is in use. */
  static boolean isTemporary(Root root) {
    return root.space() == Space.LOCAL && root.layout() instanceof Type.Wide;
  }

  /** The roots with lasting slots. */
  public List<Root> roots() {
    return roots;
  }

  /** The slot of the root's first cell: a column if it is wide, and otherwise a scalar. */
  public int base(Root root) {
    return Objects.requireNonNull(bases.get(root));
  }

  /** The link of a function's parameter, or counting on, of its result. */
  public int link(Function function, int position) {
    return Objects.requireNonNull(links.get(function.name())) + position;
  }

  public int firstTemporary() {
    return lasting;
  }

  public int end(boolean floats) {
    return floats ? floatEnd : intEnd;
  }

  /** The scalars as each thread starts with them. */
  public int[] initialScalars() {
    return Arrays.copyOf(scalars, scalarCount);
  }

  public List<Extern> externs() {
    return externs;
  }

  int index(Extern extern) {
    return Objects.requireNonNull(externIndices.get(extern));
  }

  int constant(int bits) {
    Integer known = constants.get(bits);
    if (known != null) {
      return known;
    }
    int slot = newScalars(1);
    scalars[slot] = bits;
    constants.put(bits, slot);
    return slot;
  }

  int newScalars(int count) {
    scalarCount += count;
    if (scalarCount > scalars.length) {
      scalars = Arrays.copyOf(scalars, 2 * scalarCount);
    }
    return scalarCount - count;
  }

  void use(boolean floats, int slot) {
    if (floats) {
      floatEnd = Math.max(floatEnd, slot + 1);
    } else {
      intEnd = Math.max(intEnd, slot + 1);
    }
  }
}
