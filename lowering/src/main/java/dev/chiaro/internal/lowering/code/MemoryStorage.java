package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.List;

/** Cells in a root that is an array of them. */
public final class MemoryStorage extends Storage {
  private final Root root;

  public MemoryStorage(CodeFrame frame, OslType type, Root root) {
    super(frame, type);
    this.root = root;
  }

  @Override
  public IrValue get(int cell) {
    return frame.builder().opLoad(address(Constant.of(cell)));
  }

  @Override
  public void set(int cell, IrValue value) {
    frame.builder().opStore(address(Constant.of(cell)), value);
  }

  @Override
  public List<IrValue> getAt(IrValue index, int width) {
    List<IrValue> cells = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      cells.add(frame.builder().opLoad(address(index, width, i)));
    }
    return cells;
  }

  @Override
  public void setAt(IrValue index, List<IrValue> values) {
    for (int i = 0; i < values.size(); i++) {
      frame.builder().opStore(address(index, values.size(), i), values.get(i));
    }
  }

  private TypedPointer address(IrValue index, int width, int offset) {
    IrValue start = frame.builder().op(Primitive.MUL, index, Constant.of(width));
    return address(frame.builder().op(Primitive.ADD, start, Constant.of(offset)));
  }

  private TypedPointer address(IrValue cell) {
    return Tables.cell(frame.builder(), root, cell);
  }
}
