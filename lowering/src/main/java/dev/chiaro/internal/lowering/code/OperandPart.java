package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/** The cells of an operand that an op touches: all, or one element or component. */
public record OperandPart(Storage storage, IrValue index, int width) {
  public static OperandPart of(Site site, int arg) {
    Storage storage = site.storage(arg);
    OslType type = storage.type();
    String name = site.op().name();
    if (name.equals(arg == 0 ? "aassign" : "aref") && arg <= 1) {
      return new OperandPart(
          storage, clamped(site, arg + 1, type.arrayLength()), type.base().components());
    }
    if (name.equals(arg == 0 ? "compassign" : "compref") && arg <= 1) {
      return new OperandPart(storage, clamped(site, arg + 1, 3), 1);
    }
    if (name.equals(arg == 0 ? "mxcompassign" : "mxcompref") && arg <= 1) {
      LlvmUtil builder = site.builder();
      IrValue row = builder.op(Primitive.MUL, clamped(site, arg + 1, 4), Constant.of(4));
      return new OperandPart(storage, builder.op(Primitive.ADD, row, clamped(site, arg + 2, 4)), 1);
    }
    return new OperandPart(storage, ScalarOps.INT_ZERO, type.componentCount());
  }

  private static IrValue clamped(Site site, int arg, int length) {
    return ScalarOps.clampIndex(site.builder(), site.scalar(arg), length);
  }

  public List<IrValue> get() {
    return storage.getAt(index, width);
  }
}
