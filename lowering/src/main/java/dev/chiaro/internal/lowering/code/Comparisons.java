package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.op.OpSite;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/** The six comparison ops. Triples and matrices are equal if all their components are. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * Lowers the op if it is a comparison.
   *
   * @param unordered whether NaN makes every comparison true, as in shaders; if not it makes all
   *     but {@code neq} false
   */
  public static boolean lower(OpSite site, boolean unordered) {
    String name = site.op().name();
    switch (name) {
      case "eq", "neq", "lt", "le", "gt", "ge" -> {}
      default -> {
        return false;
      }
    }
    LlvmUtil builder = site.builder();
    int count = Math.max(site.type(1).componentCount(), site.type(2).componentCount());
    boolean floats = site.type(1).base().isFloatBased() || site.type(2).base().isFloatBased();
    List<Value> a = floats ? ScalarOps.floats(site, 1, count) : site.read(1);
    List<Value> b = floats ? ScalarOps.floats(site, 2, count) : site.read(2);
    boolean isEquality = name.equals("eq") || name.equals("neq");
    Type type = a.getFirst().type();
    if (!type.equals(b.getFirst().type())
        || a.size() != b.size()
        || (type == Type.Scalar.STRING && !isEquality)) {
      throw site.error(
          "'" + name + "' cannot compare a " + site.type(1) + " and a " + site.type(2));
    }
    Primitive combine = name.equals("neq") ? Primitive.BOR : Primitive.BAND;
    Value result = Constant.of(combine == Primitive.BAND);
    for (int i = 0; i < count; i++) {
      result = builder.op(combine, result, compare(builder, name, a.get(i), b.get(i), unordered));
    }
    site.write(0, ScalarOps.toInt(builder, result));
    return true;
  }

  private static Value compare(LlvmUtil builder, String name, Value a, Value b, boolean unordered) {
    boolean floats = a.type() == Type.Scalar.FLOAT;
    Primitive less = floats ? Primitive.FLT : Primitive.LT;
    Primitive atMost = floats ? Primitive.FLE : Primitive.LE;
    if (name.equals("neq")) {
      return builder.op(Primitive.NOT, ScalarOps.equal(builder, a, b));
    }
    if (floats && unordered) {
      Value opposite =
          switch (name) {
            case "lt" -> builder.op(atMost, b, a);
            case "le" -> builder.op(less, b, a);
            case "gt" -> builder.op(atMost, a, b);
            case "ge" -> builder.op(less, a, b);
            default -> builder.op(Primitive.BOR, builder.op(less, a, b), builder.op(less, b, a));
          };
      return builder.op(Primitive.NOT, opposite);
    }
    return switch (name) {
      case "lt" -> builder.op(less, a, b);
      case "le" -> builder.op(atMost, a, b);
      case "gt" -> builder.op(less, b, a);
      case "ge" -> builder.op(atMost, b, a);
      default -> ScalarOps.equal(builder, a, b);
    };
  }
}
