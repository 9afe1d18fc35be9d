package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.ShadeOp.Comparison;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/** The six comparison ops. Triples and matrices are equal if all their components are. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * Lowers a comparison.
   *
   * @param unordered whether NaN makes every comparison true, as in shaders; if not it makes all
   *     but {@code neq} false
   */
  public static void lower(Site site, Comparison op, boolean unordered) {
    LlvmUtil builder = site.builder();
    int count = Math.max(site.type(1).componentCount(), site.type(2).componentCount());
    boolean floats = site.type(1).base().isFloatBased() || site.type(2).base().isFloatBased();
    List<IrValue> a = floats ? site.floats(1, count) : site.read(1);
    List<IrValue> b = floats ? site.floats(2, count) : site.read(2);
    boolean isEquality = op == Comparison.EQ || op == Comparison.NEQ;
    Type type = a.getFirst().type();
    if (!type.equals(b.getFirst().type())
        || a.size() != b.size()
        || (type == Type.Scalar.STRING && !isEquality)) {
      throw site.error(
          "'" + site.op().name() + "' cannot compare a " + site.type(1) + " and a " + site.type(2));
    }
    Primitive combine = op == Comparison.NEQ ? Primitive.BOR : Primitive.BAND;
    IrValue result = Constant.of(combine == Primitive.BAND);
    for (int i = 0; i < count; i++) {
      result = builder.op(combine, result, compare(builder, op, a.get(i), b.get(i), unordered));
    }
    site.write(0, ScalarOps.toInt(builder, result));
  }

  private static IrValue compare(
      LlvmUtil builder, Comparison op, IrValue a, IrValue b, boolean unordered) {
    boolean floats = a.type() == Type.Scalar.FLOAT;
    Primitive less = floats ? Primitive.FLT : Primitive.LT;
    Primitive atMost = floats ? Primitive.FLE : Primitive.LE;
    if (floats && unordered) {
      IrValue opposite =
          switch (op) {
            case LT -> builder.op(atMost, b, a);
            case LE -> builder.op(less, b, a);
            case GT -> builder.op(atMost, a, b);
            case GE -> builder.op(less, a, b);
            case EQ -> builder.op(Primitive.BOR, builder.op(less, a, b), builder.op(less, b, a));
            case NEQ -> ScalarOps.equal(builder, a, b);
          };
      return builder.op(Primitive.NOT, opposite);
    }
    return switch (op) {
      case LT -> builder.op(less, a, b);
      case LE -> builder.op(atMost, a, b);
      case GT -> builder.op(less, b, a);
      case GE -> builder.op(atMost, b, a);
      case EQ -> ScalarOps.equal(builder, a, b);
      case NEQ -> builder.op(Primitive.NOT, ScalarOps.equal(builder, a, b));
    };
  }
}
