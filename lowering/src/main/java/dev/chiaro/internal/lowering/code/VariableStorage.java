package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** Cells in SSA variables, which start at zero. */
final class VariableStorage extends Storage {
  private final List<Variable> cells;

  VariableStorage(CodeFrame frame, OslType type) {
    super(frame, type);
    cells = new ArrayList<>(type.componentCount());
    for (int i = 0; i < type.componentCount(); i++) {
      cells.add(frame.builder().declare(ScalarOps.typeOf(type)));
    }
  }

  @Override
  public IrValue get(int cell) {
    return frame.builder().get(cells.get(cell));
  }

  @Override
  public void set(int cell, IrValue value) {
    frame.builder().set(cells.get(cell), value);
  }

  @Override
  public boolean isConstant() {
    return ScalarOps.areConstant(getAll());
  }

  @Override
  public List<Variable> variables() {
    return cells;
  }
}
