package dev.chiaro.internal.frontend.lower.op;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import java.util.ArrayList;
import java.util.List;

/** Small steps on IR scalars that many ops share. */
public final class Scalars {
  public static final Constant ZERO = Constant.of(0f);
  public static final Constant ONE = Constant.of(1f);
  public static final Constant INT_ZERO = Constant.of(0);
  public static final Constant INT_ONE = Constant.of(1);

  private Scalars() {}

  /** The IR type of each component. */
  public static Type.Scalar typeOf(OslType type) {
    if (type.base().isFloatBased()) {
      return Type.Scalar.FLOAT;
    }
    return type.base() == BaseType.STRING ? Type.Scalar.STRING : Type.Scalar.INT;
  }

  public static boolean areConstant(List<? extends Value> values) {
    for (Value value : values) {
      if (!(value instanceof Constant)) {
        return false;
      }
    }
    return true;
  }

  /** A bool as the int 0 or 1. */
  public static Value toInt(LlvmUtil builder, Value bool) {
    return builder.op(Primitive.SELECT, bool, INT_ONE, INT_ZERO);
  }

  /** An int or a float as a float. */
  public static Value toFloat(LlvmUtil builder, Value number) {
    return number.type() == Type.Scalar.INT ? builder.op(Primitive.ITOF, number) : number;
  }

  /** Whether a scalar is other than zero, NaN, the empty string or the null closure. */
  public static Value truth(LlvmUtil builder, Value value) {
    if (value.type() == Type.Scalar.FLOAT) {
      return builder.op(Primitive.FLT, ZERO, builder.op(Primitive.FABS, value));
    }
    return builder.op(
        Primitive.NOT, equal(builder, value, Constant.zero(Type.scalarOf(value.type()))));
  }

  /** Compares two scalars of one type. NaN equals nothing. */
  public static Value equal(LlvmUtil builder, Value a, Value b) {
    return switch (Type.scalarOf(a.type())) {
      case FLOAT -> builder.op(Primitive.FEQ, a, b);
      case STRING -> builder.op(Primitive.STREQ, a, b);
      default -> builder.op(Primitive.EQ, a, b);
    };
  }

  /** Any scalar without its derivatives. */
  public static Value detach(LlvmUtil builder, Value value) {
    return value.type() == Type.Scalar.FLOAT
        ? builder.op(Primitive.DUAL, value, ZERO, ZERO)
        : value;
  }

  public static List<Value> detach(LlvmUtil builder, List<Value> values) {
    List<Value> detached = new ArrayList<>(values.size());
    for (Value value : values) {
      detached.add(detach(builder, value));
    }
    return detached;
  }

  /** The int nearest to {@code index} from 0 to {@code length - 1}. */
  public static Value clampIndex(LlvmUtil builder, Value index, int length) {
    Value low = builder.op(Primitive.MAX, index, INT_ZERO);
    return length == 1 ? INT_ZERO : builder.op(Primitive.MIN, low, Constant.of(length - 1));
  }
}
