package dev.chiaro.internal.batched;

import dev.chiaro.internal.batched.driver.Batch;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.batched.plan.Plan;
import dev.chiaro.internal.batched.plan.Slots;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;

/** One thread's columns for a plan. Kernels work directly on those that the host sees. */
final class WideExecutor implements Executor {
  private final Plan plan;
  private final Kernels kernels;
  private final Columns columns;
  private final Batch batch;
  private final Root[] uniforms;

  WideExecutor(
      Plan plan,
      Kernels kernels,
      int lanes,
      Columns columns,
      ThreadMemory.Lease arrays,
      Linker linker,
      CancelFlag cancellation) {
    this.plan = plan;
    this.kernels = kernels;
    this.columns = columns;
    Slots slots = plan.slots();
    batch =
        new Batch(
            slots.end(true),
            slots.end(false),
            slots.initialScalars(),
            lanes,
            slots.externs(),
            linker,
            cancellation);
    uniforms =
        slots.roots().stream().filter(root -> root.space() == Space.UNIFORM).toArray(Root[]::new);
    for (Root root : slots.roots()) {
      if (Slots.isWide(root)) {
        attach(root, slots.base(root), arrays);
      }
    }
    batch.ints[plan.mask()] = arrays.ints();
    for (int slot = slots.firstTemporary(); slot < batch.floats.length; slot++) {
      batch.floats[slot] = arrays.floats();
    }
    for (int slot = slots.firstTemporary(); slot < batch.ints.length; slot++) {
      batch.ints[slot] = arrays.ints();
    }
  }

  private void attach(Root root, int base, ThreadMemory.Lease arrays) {
    boolean shared = root.space().isInterface();
    for (int cell = 0; cell < root.layout().cells(); cell++) {
      Type.Scalar type = Type.scalarOf(root.layout().cell(cell));
      if (type == Type.Scalar.FLOAT) {
        batch.floats[base + cell] =
            shared ? columns.floats(root.name(), cell).array() : arrays.floats();
      } else if (shared && type == Type.Scalar.BOOL) {
        throw new IrException(
            "'" + root.name() + "': the wide back end shares no bools with its host");
      } else {
        batch.ints[base + cell] = shared ? columns.ints(root.name(), cell).array() : arrays.ints();
      }
    }
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public void run(int count) {
    for (Root root : uniforms) {
      int base = plan.slots().base(root);
      for (int cell = 0; cell < root.layout().cells(); cell++) {
        batch.scalars[base + cell] = columns.bits(root.name(), cell, 0);
      }
    }
    if (count > 0) {
      batch.start(count, kernels.hasFused(), batch.ints[plan.mask()]);
      plan.entry().run(batch);
    }
  }
}
