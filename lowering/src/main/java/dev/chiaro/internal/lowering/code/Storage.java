package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Where one symbol's scalars, its cells, are kept in one function. */
public abstract class Storage {
  protected final CodeFrame frame;
  private final OslType type;

  protected Storage(CodeFrame frame, OslType type) {
    this.frame = frame;
    this.type = type;
  }

  /** The type, which is never an unsized array. */
  public final OslType type() {
    return type;
  }

  public abstract IrValue get(int cell);

  public abstract void set(int cell, IrValue value);

  public List<IrValue> getAll() {
    int count = type.componentCount();
    if (count == 1) {
      return List.of(get(0));
    }
    IrValue[] cells = new IrValue[count];
    for (int i = 0; i < count; i++) {
      cells[i] = get(i);
    }
    return Arrays.asList(cells);
  }

  /** Sets the first cells. */
  public final void setAll(List<? extends IrValue> values) {
    for (int i = 0; i < values.size(); i++) {
      set(i, values.get(i));
    }
  }

  /** The {@code width} cells that start at {@code index * width}. The index must be in range. */
  public List<IrValue> getAt(IrValue index, int width) {
    List<IrValue> all = index instanceof Constant ? List.of() : getAll();
    List<IrValue> cells = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      cells.add(
          index instanceof Constant constant
              ? get(constant.bits() * width + i)
              : frame.tables().choose(frame.builder(), index, ScalarOps.column(all, i, width)));
    }
    return cells;
  }

  /** The reverse of {@link #getAt}. */
  public void setAt(IrValue index, List<IrValue> values) {
    int width = values.size();
    if (index instanceof Constant constant) {
      for (int i = 0; i < width; i++) {
        set(constant.bits() * width + i, values.get(i));
      }
      return;
    }
    LlvmUtil builder = frame.builder();
    for (int place = 0; place < type.componentCount() / width; place++) {
      IrValue here = builder.op(Primitive.EQ, index, Constant.of(place));
      for (int i = 0; i < width; i++) {
        int cell = place * width + i;
        set(cell, builder.op(Primitive.SELECT, here, values.get(i), get(cell)));
      }
    }
  }

  /** Whether every cell is known here. Asking builds nothing. */
  public boolean isConstant() {
    return false;
  }

  /** Whether a read may run an earlier layer. */
  public boolean awaitsLayer() {
    return false;
  }

  /** The builder's variables that hold the cells, if any do. */
  public List<Variable> variables() {
    return List.of();
  }
}
