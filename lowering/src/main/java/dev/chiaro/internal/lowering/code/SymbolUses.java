package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.ShadeOp;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * How a master uses its symbols, whatever its parameters are.
 *
 * <p>Liveness is kept as spans of op indices, which is enough for structured code. A full write
 * <em>covers</em> the reads that follow it in its own region. A value lives from the covering write
 * to the read, or to the end of any loop that holds the read but not the write. A parameter, and a
 * local with a read that nothing covers, lives everywhere.
 */
public final class SymbolUses {
  private static final int NONE = -1;
  private static final int VARIOUS = -2;

  /** By the master's identity. An analysis does not change once it is made. */
  private static final AtomicReferenceArray<@Nullable SoftReference<SymbolUses>> RECENT =
      new AtomicReferenceArray<>(1024);

  /** Ops {@code first} to {@code last}. The value is dead once the op {@code owner} is lowered. */
  private record Life(int first, int last, int owner) {}

  private static final class Facts {
    final List<Life> lives = new ArrayList<>(1);
    boolean everywhere;
    boolean read;
    boolean writtenInMain;
    boolean writtenAtVaryingIndex;
    int writes;
    int firstWrite = NONE;
    int cover = NONE;
    int constant = NONE;
  }

  private record Undo(Facts facts, int cover) {}

  private final Master master;
  private final Facts[] facts;
  private final Set<String> opNames = new HashSet<>();
  private final BitSet returnsEarly = new BitSet();
  private final Map<Integer, List<Integer>> deaths = new HashMap<>();
  private final List<Undo> trail = new ArrayList<>();
  private final List<Integer> openLoops = new ArrayList<>();
  private final Set<GlobalRoots> writtenGlobals = EnumSet.noneOf(GlobalRoots.class);

  /** A scene's groups share their masters, so the analysis of a recent one is used again. */
  @SuppressWarnings("ReferenceEquality") // Comparing contents would cost as much as the analysis.
  public static SymbolUses of(Master master) {
    int slot = System.identityHashCode(master) & (RECENT.length() - 1);
    SoftReference<SymbolUses> kept = RECENT.get(slot);
    SymbolUses uses = kept == null ? null : kept.get();
    if (uses == null || uses.master != master) {
      uses = new SymbolUses(master);
      RECENT.set(slot, new SoftReference<>(uses));
    }
    return uses;
  }

  private SymbolUses(Master master) {
    this.master = master;
    facts = new Facts[master.symbols().size()];
    for (int i = 0; i < facts.length; i++) {
      SymbolKind kind = master.symbol(i).kind();
      facts[i] = new Facts();
      facts[i].everywhere = kind != SymbolKind.LOCAL && kind != SymbolKind.TEMP;
    }
    for (Symbol symbol : master.symbols()) {
      if (symbol.hasInitOps()) {
        region(symbol.init().begin(), symbol.init().end(), NONE);
      }
    }
    region(master.main().begin(), master.main().end(), NONE);
    for (int i = 0; i < facts.length; i++) {
      summarize(i);
    }
  }

  public boolean isRead(int symbol) {
    return facts[symbol].read;
  }

  /** How many ops write the symbol, init ops included. */
  public int writes(int symbol) {
    return facts[symbol].writes;
  }

  public boolean isWrittenInMain(int symbol) {
    return facts[symbol].writtenInMain;
  }

  public boolean hasOp(String name) {
    return opNames.contains(name);
  }

  public Set<GlobalRoots> writtenGlobals() {
    return Collections.unmodifiableSet(writtenGlobals);
  }

  boolean isWrittenAtVaryingIndex(int symbol) {
    return facts[symbol].writtenAtVaryingIndex;
  }

  /** The constant symbol that a local array equals wherever it is read, or a negative number. */
  int constantTable(int symbol) {
    return facts[symbol].everywhere ? NONE : facts[symbol].constant;
  }

  /** Whether the {@code functioncall} at this index has a {@code return} before its end. */
  boolean returnsEarly(int op) {
    return returnsEarly.get(op);
  }

  /** The symbols that are dead once the op, and all that it holds, has run. */
  List<Integer> deadAfter(int op) {
    return deaths.getOrDefault(op, List.of());
  }

  /** Whether the op's only work is a result that nothing reads. */
  boolean isUseless(int index) {
    Op op = master.ops().get(index);
    if (op.argCount() == 0 || !op.writes(0) || ShadeOp.hasEffect(op)) {
      return false;
    }
    for (int i = 1; i < op.argCount(); i++) {
      if (op.writes(i)) {
        return false;
      }
    }
    return deadAfter(index).contains(op.arg(0));
  }

  /** The symbols that the loop writes and whose values may pass from one turn to another. */
  Set<Integer> carriedBy(Op loop) {
    Set<Integer> written = new TreeSet<>();
    for (Op op : master.ops().subList(loop.jump(0), loop.jump(3))) {
      for (int i = 0; i < op.argCount(); i++) {
        if (op.writes(i) && livesAcross(facts[op.arg(i)], loop.jump(0))) {
          written.add(op.arg(i));
        }
      }
    }
    return written;
  }

  private static boolean livesAcross(Facts symbol, int head) {
    if (symbol.everywhere) {
      return true;
    }
    int low = 0;
    int high = symbol.lives.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (symbol.lives.get(middle).first() < head) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > 0 && symbol.lives.get(low - 1).last() >= head;
  }

  private void summarize(int symbol) {
    Facts of = facts[symbol];
    if (!of.everywhere) {
      for (Life life : of.lives) {
        deaths.computeIfAbsent(life.owner(), _ -> new ArrayList<>(2)).add(symbol);
      }
    }
    if (of.writes > 0 && master.symbol(symbol).kind() == SymbolKind.GLOBAL) {
      GlobalRoots global = GlobalRoots.named(master.symbol(symbol).name());
      if (global != null) {
        writtenGlobals.add(global);
      }
    }
  }

  /** Scans code that may not run, or not to its end. {@code call} is the enclosing function. */
  private void region(int begin, int end, int call) {
    int mark = trail.size();
    scan(begin, end, call);
    undo(mark);
  }

  private void undo(int mark) {
    while (trail.size() > mark) {
      Undo undo = trail.removeLast();
      undo.facts().cover = undo.cover();
    }
  }

  private void scan(int begin, int end, int call) {
    for (int index = begin; index < end; ) {
      Op op = master.ops().get(index);
      opNames.add(op.name());
      if (op.isLoop()) {
        loop(index, op, call);
      } else if (op.name().equals("if")) {
        read(op.arg(0), index, index);
        region(index + 1, op.jump(0), call);
        region(op.jump(0), op.jump(1), call);
      } else if (op.name().equals("functioncall")) {
        int mark = trail.size();
        boolean endsInReturn = endsInOwnReturn(index, op);
        scan(index + 1, op.jump(0) - (endsInReturn ? 1 : 0), index);
        if (returnsEarly(index)) {
          undo(mark);
        }
      } else if (op.name().equals("return") && call != NONE) {
        returnsEarly.set(call);
      } else {
        operands(index, op);
      }
      index = op.jumps().isEmpty() ? index + 1 : op.jumps().getLast();
    }
  }

  private boolean endsInOwnReturn(int index, Op call) {
    int last = call.jump(0) - 1;
    int at = index + 1;
    while (at < last) {
      List<Integer> jumps = master.ops().get(at).jumps();
      at = jumps.isEmpty() ? at + 1 : jumps.getLast();
    }
    return at == last && master.ops().get(last).name().equals("return");
  }

  private void loop(int index, Op op, int call) {
    scan(index + 1, op.jump(0), call);
    openLoops.add(index);
    int mark = trail.size();
    scan(op.jump(0), op.jump(1), call);
    read(op.arg(0), op.jump(3) - 1, index);
    undo(mark);
    region(op.jump(1), op.jump(2), call);
    region(op.jump(2), op.jump(3), call);
    openLoops.removeLast();
  }

  private void operands(int index, Op op) {
    for (int i = 0; i < op.argCount(); i++) {
      if (op.reads(i)) {
        read(op.arg(i), index, index);
      }
    }
    for (int i = 0; i < op.argCount(); i++) {
      if (op.writes(i)) {
        write(index, op, i);
      }
    }
  }

  private void read(int symbol, int last, int owner) {
    Facts of = facts[symbol];
    of.read = true;
    // A compiler's temporary is written on every path, such as both sides of a ?:.
    boolean temporary = master.symbol(symbol).kind() == SymbolKind.TEMP;
    int source = of.cover == NONE && temporary ? of.firstWrite : of.cover;
    of.everywhere |= source == NONE;
    if (of.everywhere) {
      return;
    }
    Life life = new Life(source, last, owner);
    for (int depth = openLoops.size() - 1; depth >= 0; depth--) {
      int loop = openLoops.get(depth);
      Op op = master.ops().get(loop);
      if (op.jump(0) <= source) {
        break;
      }
      life = new Life(source, op.jump(3) - 1, loop);
    }
    add(of, life);
  }

  private void write(int index, Op op, int position) {
    Facts of = facts[op.arg(position)];
    of.writes++;
    of.writtenInMain |= index >= master.main().begin() && index < master.main().end();
    if (of.firstWrite == NONE) {
      of.firstWrite = index;
    }
    if (op.name().equals("aassign") && op.argCount() > 1) {
      of.writtenAtVaryingIndex |= master.symbol(op.arg(1)).kind() != SymbolKind.CONST;
    }
    boolean full = isFull(op, position);
    int constant = full && isConstantCopy(op) ? op.arg(1) : VARIOUS;
    of.constant = of.constant == NONE || of.constant == constant ? constant : VARIOUS;
    if (!of.everywhere) {
      add(of, new Life(index, index, index));
      if (full) {
        trail.add(new Undo(of, of.cover));
        of.cover = index;
      }
    }
  }

  /** Whether a write surely replaces the whole symbol. A service may leave an output alone. */
  private boolean isFull(Op op, int position) {
    OslType type = master.symbol(op.arg(position)).type();
    return switch (op.name()) {
      case "compassign", "mxcompassign", "aassign" -> false;
      case "sincos" -> true;
      case "assign", "arraycopy" ->
          op.argCount() == 2
              && !type.isUnsizedArray()
              && master.symbol(op.arg(1)).type().arrayLength() >= type.arrayLength();
      default -> position == 0 && !type.isArray();
    };
  }

  private boolean isConstantCopy(Op op) {
    OslType type = master.symbol(op.arg(0)).type();
    return type.isArray()
        && master.symbol(op.arg(1)).kind() == SymbolKind.CONST
        && master.symbol(op.arg(1)).type().equals(type);
  }

  private static void add(Facts of, Life life) {
    Life merged = life;
    while (!of.lives.isEmpty() && of.lives.getLast().last() >= merged.first()) {
      Life before = of.lives.removeLast();
      // If both lives end at the same op, the one whose owner encloses the other's outlasts it.
      boolean outlasts =
          before.last() > merged.last()
              || (before.last() == merged.last() && before.owner() < merged.owner());
      Life later = outlasts ? before : merged;
      merged = new Life(Math.min(before.first(), merged.first()), later.last(), later.owner());
    }
    of.lives.add(merged);
  }
}
