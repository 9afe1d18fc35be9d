package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** {@code mix} and {@code select}, which leave unread what they have no use for. */
final class Blends {
  private static final int FROM = 1;
  private static final int TO = 2;
  private static final int AMOUNT = 3;

  private Blends() {}

  static List<IrValue> mix(BuiltinArguments call) {
    if (call.isAll(AMOUNT, 0) || call.sameSymbol(FROM, TO)) {
      return call.widened(FROM);
    }
    if (call.isAll(AMOUNT, 1)) {
      return call.widened(TO);
    }
    Site site = call.site();
    if (site.isConstant(AMOUNT) || (!site.awaitsLayer(FROM) && !site.awaitsLayer(TO))) {
      return blend(call);
    }
    // A layer that has no weight at this point is not run.
    LlvmUtil builder = call.builder();
    List<IrValue> amount = site.read(AMOUNT);
    return builder.opBlock(
        BuiltinArguments.floatTypes(call.width()),
        done -> {
          if (site.awaitsLayer(TO) && !site.isConstant(TO)) {
            IrValue none = areAll(builder, amount, ScalarOps.ZERO);
            builder.opWhen(none, () -> builder.opExit(done, call.widened(FROM)));
          }
          if (site.awaitsLayer(FROM) && !site.isConstant(FROM)) {
            IrValue all = areAll(builder, amount, ScalarOps.ONE);
            builder.opWhen(all, () -> builder.opExit(done, call.widened(TO)));
          }
          builder.opExit(done, blend(call));
        });
  }

  private static List<IrValue> blend(BuiltinArguments call) {
    return call.isAll(FROM, 0)
        ? Arithmetic.multiply(call, TO, AMOUNT)
        : call.byComponent("osl_mix", AMOUNT);
  }

  private static IrValue areAll(LlvmUtil builder, List<IrValue> values, IrValue number) {
    IrValue all = Constant.TRUE;
    for (IrValue value : values) {
      IrValue same = builder.op(Primitive.FEQ, ScalarOps.toFloat(builder, value), number);
      all = builder.op(Primitive.BAND, all, same);
    }
    return all;
  }

  static List<IrValue> select(BuiltinArguments call) {
    LlvmUtil builder = call.builder();
    List<IrValue> conditions = new ArrayList<>(call.width());
    for (IrValue flag :
        call.site().type(AMOUNT).isInt()
            ? Collections.nCopies(call.width(), call.site().scalar(AMOUNT))
            : call.widened(AMOUNT)) {
      IrValue zero = Constant.zero(Type.scalarOf(flag.type()));
      conditions.add(ScalarOps.equal(builder, flag, zero));
    }
    if (Collections.frequency(conditions, Constant.TRUE) == conditions.size()) {
      return call.widened(FROM);
    }
    if (Collections.frequency(conditions, Constant.FALSE) == conditions.size()) {
      return call.widened(TO);
    }
    List<IrValue> from = call.widened(FROM);
    List<IrValue> to = call.widened(TO);
    List<IrValue> result = new ArrayList<>(from.size());
    for (int i = 0; i < from.size(); i++) {
      result.add(builder.op(Primitive.SELECT, conditions.get(i), from.get(i), to.get(i)));
    }
    return result;
  }
}
