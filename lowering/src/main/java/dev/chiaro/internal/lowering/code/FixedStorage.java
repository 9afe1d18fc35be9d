package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/** Cells that never change. */
public final class FixedStorage extends Storage {
  private final List<IrValue> cells;

  public FixedStorage(CodeFrame frame, OslType type, List<IrValue> cells) {
    super(frame, type);
    this.cells = cells;
  }

  @Override
  public IrValue get(int cell) {
    return cells.get(cell);
  }

  @Override
  public List<IrValue> getAll() {
    return cells;
  }

  @Override
  public void set(int cell, IrValue value) {
    throw new IllegalStateException("a write to a symbol that no op is marked as writing");
  }

  @Override
  public boolean isConstant() {
    return ScalarOps.areConstant(cells);
  }
}
