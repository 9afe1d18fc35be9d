package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/** Cells that never change. */
public final class FixedStorage extends Storage {
  private final List<Value> cells;

  public FixedStorage(CodeFrame frame, OslType type, List<Value> cells) {
    super(frame, type);
    this.cells = cells;
  }

  @Override
  public Value get(int cell) {
    return cells.get(cell);
  }

  @Override
  public List<Value> getAll() {
    return cells;
  }

  @Override
  public void set(int cell, Value value) {
    throw new IllegalStateException("a write to a symbol that no op is marked as writing");
  }

  @Override
  public boolean isConstant() {
    return ScalarOps.areConstant(cells);
  }
}
