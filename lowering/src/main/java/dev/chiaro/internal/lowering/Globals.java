package dev.chiaro.internal.lowering;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The shader globals of one module. Those that no layer writes are read from the input roots. The
 * others live in group roots, which the entry function fills and in the end hands back.
 */
record Globals(IrModule module, Set<GlobalRoots> written) {
  /** One component of a global. */
  record Cell(GlobalRoots global, int component) {}

  boolean isWritten(GlobalRoots global) {
    return written.contains(global);
  }

  /** The group root of a global that is written. */
  Root current(GlobalRoots global) {
    Type layout = new Type.Array(scalar(global), global.type().components());
    return module.root("global." + global.oslName(), Space.GROUP, layout);
  }

  List<IrValue> read(LlvmUtil builder, GlobalRoots global) {
    List<IrValue> cells = new ArrayList<>(3);
    for (int i = 0; i < global.type().components(); i++) {
      cells.add(
          isWritten(global)
              ? builder.opLoad(Tables.cell(builder, current(global), Constant.of(i)))
              : input(builder, new Cell(global, i)));
    }
    return cells;
  }

  /** The value that the host gave. */
  IrValue input(LlvmUtil builder, Cell cell) {
    GlobalRoots global = cell.global();
    if (global == GlobalRoots.CI) {
      return ScalarOps.INT_ZERO;
    }
    IrValue value = load(builder, global, global.input(cell.component()));
    if (!global.hasDerivatives()) {
      return value;
    }
    IrValue dx = load(builder, global, global.inputDx(cell.component()));
    IrValue dy = load(builder, global, global.inputDy(cell.component()));
    return builder.op(Primitive.DUAL, value, dx, dy);
  }

  void begin(LlvmUtil builder) {
    for (GlobalRoots global : written) {
      for (int i = 0; i < global.type().components(); i++) {
        IrValue value = input(builder, new Cell(global, i));
        builder.opStore(Tables.cell(builder, current(global), Constant.of(i)), value);
      }
    }
  }

  /** Writes the derivatives of what an output root holds to the two roots beside it. */
  static void storeDerivatives(LlvmUtil builder, Root output, List<IrValue> cells) {
    for (Primitive along : List.of(Primitive.DX, Primitive.DY)) {
      String name = along == Primitive.DX ? Roots.dx(output.name()) : Roots.dy(output.name());
      TypedPointer root =
          TypedPointer.to(builder.module().root(name, Space.OUTPUT, output.layout()));
      for (int i = 0; i < cells.size(); i++) {
        builder.opStore(builder.gepCell(root, i), builder.op(along, cells.get(i)));
      }
    }
  }

  void end(LlvmUtil builder, Set<String> differentiated) {
    for (GlobalRoots global : written) {
      List<IrValue> cells = read(builder, global);
      for (int i = 0; i < cells.size(); i++) {
        Root output = module.root(global.output(i), Space.OUTPUT, scalar(global));
        builder.opStore(scalar(global), output, cells.get(i));
        if (differentiated.contains(output.name())) {
          storeDerivatives(builder, output, List.of(cells.get(i)));
        }
      }
    }
  }

  private IrValue load(LlvmUtil builder, GlobalRoots global, String name) {
    return builder.opLoad(scalar(global), module.root(name, Space.INPUT, scalar(global)));
  }

  private static Type.Scalar scalar(GlobalRoots global) {
    return global.type().isFloatBased() ? Type.Scalar.FLOAT : Type.Scalar.INT;
  }
}
