package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.BlockService.Access;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** Builds accesses of the thread's own block, for code that runs one point at a time. */
record OwnBlock(LlvmUtil out) {
  IrValue get(int word, Type type) {
    return out.opInvoke(Access.COLUMN.of(List.of(Type.scalarOf(type))), List.of(Constant.of(word)))
        .getFirst();
  }

  void put(int word, IrValue value) {
    put(Constant.of(word), List.of(value));
  }

  /** Writes words in a row. */
  void put(IrValue start, List<IrValue> values) {
    for (int i = 0; i < values.size(); i++) {
      IrValue value = values.get(i);
      var _ =
          out.opInvoke(
              Access.PUT.of(List.of(Type.scalarOf(value.type()))),
              List.of(out.op(Primitive.ADD, start, Constant.of(i)), value));
    }
  }

  /** The words of a closure's arguments, as {@link BlockPlan} orders them. */
  List<IrValue> arguments(List<IrValue> cells, String flagged) {
    List<IrValue> words = new ArrayList<>();
    IrValue flag = null;
    for (IrValue cell : cells) {
      if (cell.type() != Type.Scalar.STRING) {
        words.add(cell);
      } else if (flag == null) {
        flag = out.op(Primitive.STREQ, cell, Constant.of(flagged));
      }
    }
    words.add(ScalarOps.toInt(out, flag == null ? Constant.FALSE : flag));
    return words;
  }
}
