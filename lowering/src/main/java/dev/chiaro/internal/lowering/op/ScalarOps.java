package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Small steps on IR scalars that many ops share. */
public final class ScalarOps {
  public static final Constant ZERO = Constant.of(0f);
  public static final Constant ONE = Constant.of(1f);
  public static final Constant INT_ZERO = Constant.of(0);
  public static final Constant INT_ONE = Constant.of(1);

  private ScalarOps() {}

  /** The IR type of each component. */
  public static Type.Scalar typeOf(OslType type) {
    if (type.base().isFloatBased()) {
      return Type.Scalar.FLOAT;
    }
    return type.base() == BaseType.STRING ? Type.Scalar.STRING : Type.Scalar.INT;
  }

  public static boolean areConstant(List<? extends IrValue> values) {
    for (IrValue value : values) {
      if (!(value instanceof Constant)) {
        return false;
      }
    }
    return true;
  }

  /** The IR form of OSO values, cut or padded with zeros to {@code count} of the given type. */
  public static List<IrValue> constants(Values values, Type.Scalar type, int count) {
    List<IrValue> constants = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      constants.add(i < values.size() ? constant(values, i) : Constant.zero(type));
    }
    return constants;
  }

  private static Constant constant(Values values, int index) {
    if (values instanceof Values.Floats) {
      return Constant.of(values.floatAt(index));
    }
    return values instanceof Values.Ints
        ? Constant.of(values.intAt(index))
        : Constant.of(values.stringAt(index));
  }

  /** A float as every component of a triple, or as the diagonal of a matrix. */
  public static List<IrValue> spread(IrValue number, int count) {
    if (count != BaseType.MATRIX.components()) {
      return Collections.nCopies(count, number);
    }
    List<IrValue> cells = new ArrayList<>(Collections.nCopies(count, ZERO));
    for (int i = 0; i < 4; i++) {
      cells.set(5 * i, number);
    }
    return cells;
  }

  /** Every {@code stride}th value, starting at {@code first}. */
  public static List<IrValue> column(List<IrValue> values, int first, int stride) {
    List<IrValue> column = new ArrayList<>(values.size() / stride);
    for (int i = first; i < values.size(); i += stride) {
      column.add(values.get(i));
    }
    return column;
  }

  public static List<IrValue> join(List<IrValue> first, List<IrValue> second) {
    List<IrValue> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  public static List<IrValue> select(
      LlvmUtil builder, IrValue condition, List<IrValue> yes, List<IrValue> no) {
    List<IrValue> chosen = new ArrayList<>(yes.size());
    for (int i = 0; i < yes.size(); i++) {
      chosen.add(builder.op(Primitive.SELECT, condition, yes.get(i), no.get(i)));
    }
    return chosen;
  }

  /** A bool as the int 0 or 1. */
  public static IrValue toInt(LlvmUtil builder, IrValue bool) {
    return builder.op(Primitive.SELECT, bool, INT_ONE, INT_ZERO);
  }

  /** An int or a float as a float. */
  public static IrValue toFloat(LlvmUtil builder, IrValue number) {
    return number.type() == Type.Scalar.INT ? builder.op(Primitive.ITOF, number) : number;
  }

  /** Whether a scalar is other than zero, NaN, the empty string or the null closure. */
  public static IrValue truth(LlvmUtil builder, IrValue value) {
    if (value.type() == Type.Scalar.FLOAT) {
      return builder.op(Primitive.FLT, ZERO, builder.op(Primitive.FABS, value));
    }
    return builder.op(
        Primitive.NOT, equal(builder, value, Constant.zero(Type.scalarOf(value.type()))));
  }

  /** Compares two scalars of one type. NaN equals nothing. */
  public static IrValue equal(LlvmUtil builder, IrValue a, IrValue b) {
    return switch (Type.scalarOf(a.type())) {
      case FLOAT -> builder.op(Primitive.FEQ, a, b);
      case STRING -> builder.op(Primitive.STREQ, a, b);
      default -> builder.op(Primitive.EQ, a, b);
    };
  }

  /** Any scalar without its derivatives. */
  public static IrValue detach(LlvmUtil builder, IrValue value) {
    return value.type() == Type.Scalar.FLOAT
        ? builder.op(Primitive.DUAL, value, ZERO, ZERO)
        : value;
  }

  public static List<IrValue> detach(LlvmUtil builder, List<IrValue> values) {
    List<IrValue> detached = new ArrayList<>(values.size());
    for (IrValue value : values) {
      detached.add(detach(builder, value));
    }
    return detached;
  }

  /** The int nearest to {@code index} from 0 to {@code length - 1}. */
  public static IrValue clampIndex(LlvmUtil builder, IrValue index, int length) {
    IrValue low = builder.op(Primitive.MAX, index, INT_ZERO);
    return length == 1 ? INT_ZERO : builder.op(Primitive.MIN, low, Constant.of(length - 1));
  }
}
