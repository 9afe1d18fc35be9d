package dev.chiaro.internal.runtime.closure;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import dev.chiaro.ClosureType;
import dev.chiaro.Closures;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.strings.Quota;
import dev.chiaro.internal.runtime.service.HostText;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Holds the nodes of one thread's closures, as the records of a {@link RecordService}. In shaders a
 * closure is the index of its node. A host's handle also has the number of the call that made it,
 * so that a stale one is noticed.
 */
public final class ClosureArena implements Closures {
  /** Nodes are shared, so a few can stand for a vast sum. These limit the cost of walking one. */
  public static final int MOST_PARTS = 1 << 16;

  public static final int DEEPEST = 64;

  private static final int INDEX_BITS = 24;
  private static final int CALLS = (1 << (Integer.SIZE - 1 - INDEX_BITS)) - 1;

  /** Keeps the records of vectors on whole cache lines. */
  public static final int FIRST = 16;

  /** A right operand and its weight, which wait while the left one is walked. */
  private static final int WAITING_CELLS = 4;

  /** Contexts start at different numbers, so that one's handles are mostly refused by another. */
  private static final AtomicInteger ARENAS = new AtomicInteger();

  private final ClosureCatalog catalog;
  private final Quota quota = new Quota("closures");
  private IntBuffer cells = IntBuffer.wrap(new int[] {FIRST, 0});
  private int call = Math.floorMod(53 * ARENAS.getAndIncrement(), CALLS) + 1;
  private int[] waiting = new int[16 * WAITING_CELLS];
  private int top;

  /** Kept reachable because closures may hold the ids of its string constants, which it pins. */
  @SuppressWarnings("unused")
  private @Nullable IrModule code;

  public ClosureArena(ClosureCatalog catalog) {
    this.catalog = catalog;
  }

  /** The service behind an external that appends records of this many cells. */
  public RecordService appender(int size) {
    return new RecordService() {
      @Override
      public void call(int point, int[] in, int[] out) {
        out[0] = append(in[0], in, 1, size - 1);
      }

      @Override
      public IntBuffer reserve(int count) {
        return ClosureArena.this.reserve(count);
      }
    };
  }

  /** The service of {@code CLOSURE_ADD} or {@code CLOSURE_MUL}, where no shortcut applies. */
  public Service combiner(boolean adds) {
    return (_, in, out) ->
        out[0] = append(adds ? ClosureCatalog.SUM : ClosureCatalog.PRODUCT, in, 0, adds ? 2 : 4);
  }

  private IntBuffer reserve(int count) {
    int used = cells.get(RecordService.TOP);
    if (count > cells.get(RecordService.LIMIT) - used) {
      quota.require((long) Integer.BYTES * used + (long) Integer.BYTES * count);
      int limit = Math.max(1 << 10, Integer.highestOneBit(used + count - 1) << 1);
      IntBuffer larger = ThreadMemory.direct(Integer.BYTES * limit).asIntBuffer();
      cells =
          larger.put(0, cells, 0, Math.min(used, cells.limit())).put(RecordService.LIMIT, limit);
    }
    return cells;
  }

  int append(int kind, int[] fields, int from, int count) {
    IntBuffer room = reserve(1 + count);
    int node = room.get(RecordService.TOP);
    room.put(RecordService.TOP, node + 1 + count).put(node, RecordService.header(kind, 1));
    for (int i = 0; i < count; i++) {
      room.put(node + 1 + i, fields[from + i]);
    }
    return node;
  }

  private int kind(int node) {
    return RecordService.kind(cells.get(node));
  }

  private int field(int node, int index) {
    return cells.get(node + RecordService.stride(cells.get(node)) * (1 + index));
  }

  /** What a host knows a shader's closure by. */
  public int handle(int node) {
    return node == 0 ? 0 : call << INDEX_BITS | node;
  }

  private int node(int handle) {
    int node = handle & ((1 << INDEX_BITS) - 1);
    if (handle != 0 && (handle >>> INDEX_BITS != call || node >= cells.get(RecordService.TOP))) {
      throw new IllegalStateException("the closure is not one that this context's last call made");
    }
    return node;
  }

  /** Throws a {@link DiagnosticException} if a shader's closure is past the limits. */
  public void check(int node) {
    int bottom = top;
    postpone(node, 0, 0, 0);
    for (int parts = 0; top > bottom; ) {
      top -= WAITING_CELLS;
      int next = waiting[top];
      int depth = waiting[top + 1];
      if (next == 0) {
        continue;
      }
      if (++parts > MOST_PARTS || depth > DEEPEST) {
        top = bottom;
        throw new DiagnosticException(
            depth > DEEPEST
                ? "closures nest deeper than the limit of " + DEEPEST
                : "a closure has more than the limit of " + MOST_PARTS + " parts");
      }
      if (kind(next) > ClosureCatalog.PRODUCT) {
        for (int cell : catalog.layout(kind(next)).nested) {
          postpone(field(next, cell), depth + 1, 0, 0);
        }
      } else {
        postpone(field(next, 0), depth, 0, 0);
        postpone(kind(next) == ClosureCatalog.SUM ? field(next, 1) : 0, depth, 0, 0);
      }
    }
  }

  @Override
  public void walk(int closure, Visitor visitor) {
    int bottom = top;
    try {
      descend(node(closure), 1, 1, 1, visitor);
      while (top > bottom) {
        top -= WAITING_CELLS;
        descend(waiting[top], waitingWeight(1), waitingWeight(2), waitingWeight(3), visitor);
      }
    } finally {
      top = bottom;
    }
  }

  /** Visits the leftmost component, and leaves the rest waiting. */
  private void descend(int node, float red, float green, float blue, Visitor visitor) {
    while (node != 0 && kind(node) <= ClosureCatalog.PRODUCT) {
      if (kind(node) == ClosureCatalog.SUM) {
        postpone(
            field(node, 1),
            floatToRawIntBits(red),
            floatToRawIntBits(green),
            floatToRawIntBits(blue));
      } else {
        red *= intBitsToFloat(field(node, 1));
        green *= intBitsToFloat(field(node, 2));
        blue *= intBitsToFloat(field(node, 3));
      }
      node = field(node, 0);
    }
    if (node != 0) {
      visitor.component(handle(node), red, green, blue);
    }
  }

  private void postpone(int node, int a, int b, int c) {
    if (top == waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * top);
    }
    waiting[top] = node;
    waiting[top + 1] = a;
    waiting[top + 2] = b;
    waiting[top + 3] = c;
    top += WAITING_CELLS;
  }

  private float waitingWeight(int cell) {
    return intBitsToFloat(waiting[top + cell]);
  }

  @Override
  public ClosureType type(int component) {
    return catalog.layout(kind(node(component))).type;
  }

  @Override
  public float getFloat(int component, int parameter, int index) {
    return intBitsToFloat(getInt(component, parameter, index));
  }

  @Override
  public int getInt(int component, int parameter, int index) {
    int node = node(component);
    return field(node, catalog.layout(kind(node)).cell(parameter, index));
  }

  @Override
  public String getString(int component, int parameter, int index) {
    return HostText.of(getInt(component, parameter, index));
  }

  @Override
  public int getClosure(int component, int parameter, int index) {
    return handle(getInt(component, parameter, index));
  }

  public boolean isEmpty() {
    return cells.get(RecordService.TOP) == FIRST;
  }

  /** Drops the nodes. */
  public void clear() {
    cells.put(RecordService.TOP, FIRST);
  }

  /** Makes all handles so far stale. */
  public void beginCall(IrModule code) {
    this.code = code;
    call = call % CALLS + 1;
  }
}
