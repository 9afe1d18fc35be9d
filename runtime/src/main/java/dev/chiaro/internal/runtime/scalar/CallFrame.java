package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import java.util.List;

/** One thread's state, as generated code sees it. */
public final class CallFrame {
  /** Scratch memory and tables, then the values that pass between methods. */
  public final float[] floats;

  public final int[] ints;

  /** The host's columns, by cell. */
  public final float[][] floatColumns;

  public final int[][] intColumns;
  public final int[] arguments;
  public final int[] results;
  public final CancelFlag cancellation;
  public int point;
  private final Service[] services;
  private final List<BulkCall> bulkCalls;

  CallFrame(FrameLayout layout, Columns columns, Linker linker, CancelFlag cancellation) {
    this.cancellation = cancellation;
    floats = new float[layout.cells()];
    ints = new int[layout.cells()];
    floatColumns = new float[layout.columns()][];
    intColumns = new int[layout.columns()][];
    for (Root root : layout.roots()) {
      int base = layout.base(root);
      for (int cell = 0; cell < root.contents().size(); cell++) {
        floats[base + cell] = root.contents().get(cell).asFloat();
        ints[base + cell] = root.contents().get(cell).bits();
      }
      for (int cell = 0; root.space().isInterface() && cell < root.layout().cells(); cell++) {
        if (root.layout().cell(cell) == Type.Scalar.FLOAT) {
          floatColumns[base + cell] = columns.floats(root.name(), cell).array();
        } else {
          intColumns[base + cell] = columns.ints(root.name(), cell).array();
        }
      }
    }
    bulkCalls = layout.bulkCalls();
    services = layout.externs().stream().map(linker::link).toArray(Service[]::new);
    arguments = new int[Extern.widest(layout.externs())];
    results = new int[arguments.length];
  }

  public void invoke(int extern) {
    services[extern].call(point, arguments, results);
  }

  public void invokeInBulk(int call) {
    bulkCalls.get(call).run(this);
  }
}
