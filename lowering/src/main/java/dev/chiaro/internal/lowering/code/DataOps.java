package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** The ops that copy, convert, build and index values, and those on the bits of ints. */
public final class DataOps {
  private DataOps() {}

  public static void lower(Site site, ShadeOp.Data op) {
    LlvmUtil builder = site.builder();
    switch (op) {
      case ASSIGN, ARRAYCOPY -> assign(site);

      case ARRAYLENGTH -> site.write(0, Constant.of(site.type(1).arrayLength()));
      case AREF -> {
        if (site.type(1).elementType().isStruct()) {
          return; // The fields have ops of their own.
        }
        OslType element = site.type(1).elementType();
        IrValue index = index(site, 1, 2, site.type(1).arrayLength());
        List<IrValue> cells = site.storage(1).getAt(index, element.componentCount());
        site.write(0, convert(site, cells, site.type(0)));
      }
      case AASSIGN -> {
        IrValue index = index(site, 0, 1, site.type(0).arrayLength());
        put(site, index, convert(site, site.read(2), site.type(0).elementType()));
      }
      case COMPREF -> site.write(0, site.storage(1).getAt(componentIndex(site, 1, 2), 1));
      case COMPASSIGN -> put(site, componentIndex(site, 0, 1), site.floats(2, 1));
      case MXCOMPREF -> site.write(0, site.storage(1).getAt(cellIndex(site, 1), 1));
      case MXCOMPASSIGN -> {
        IrValue cell = site.dialect().matrixCell(site, site.number(3));
        put(site, cellIndex(site, 0), List.of(cell));
      }
      case BITAND -> bitwise(site, Primitive.AND, Primitive.BAND);
      case BITOR -> bitwise(site, Primitive.OR, Primitive.BOR);
      case XOR -> integer(site, Primitive.XOR);
      case SHL -> integer(site, Primitive.SHL);
      case SHR -> integer(site, Primitive.ASHR);
      case COMPL -> site.write(0, builder.op(Primitive.XOR, intAt(site, 1), Constant.of(-1)));
      case AND -> logical(site, Primitive.BAND);
      case OR -> logical(site, Primitive.BOR);
    }
  }

  /** A triple or matrix from the numbers that start at operand {@code first}. */
  public static List<IrValue> construct(Site site, int first) {
    OslType type = site.type(0);
    if (site.argCount() == first + 1) {
      return convert(site, site.read(first), type);
    }
    List<IrValue> cells = new ArrayList<>(type.componentCount());
    for (int i = 0; i < type.componentCount(); i++) {
      IrValue cell = site.number(first + i);
      cells.add(type.isMatrix() ? site.dialect().matrixCell(site, cell) : cell);
    }
    return cells;
  }

  /** Lowers an op on two ints. */
  public static void integer(Site site, Primitive primitive) {
    site.write(0, site.builder().op(primitive, intAt(site, 1), intAt(site, 2)));
  }

  private static IrValue intAt(Site site, int arg) {
    if (!site.type(arg).isInt()) {
      throw site.error("'" + site.op().name() + "' needs an int, not a " + site.type(arg));
    }
    return site.scalar(arg);
  }

  private static void assign(Site site) {
    OslType to = site.type(0);
    OslType from = site.type(1);
    if (to.componentCount() == 0 || site.frame().uses().constantTable(site.op().arg(0)) >= 0) {
      return;
    }
    if (!to.isArray()) {
      site.write(0, convert(site, site.read(1), to));
    } else if (from.isArray()
        && ScalarOps.typeOf(from) == ScalarOps.typeOf(to)
        && from.base().components() == to.base().components()) {
      site.frame().copy(site.storage(1), site.writable(0, List.of()));
    } else {
      int width = from.base().components();
      int length =
          Math.min(to.arrayLength(), from.isArray() ? from.arrayLength() : to.arrayLength());
      for (int i = 0; i < length; i++) {
        List<IrValue> element = site.storage(1).getAt(Constant.of(from.isArray() ? i : 0), width);
        put(site, Constant.of(i), convert(site, element, to.elementType()));
      }
    }
  }

  private static List<IrValue> convert(Site site, List<IrValue> cells, OslType to) {
    Type from = cells.getFirst().type();
    Type.Scalar scalar = ScalarOps.typeOf(to);
    if (from == scalar && cells.size() == to.componentCount()) {
      return cells;
    }
    if (cells.size() != 1 || from == Type.Scalar.STRING || scalar == Type.Scalar.STRING) {
      throw site.error("'" + site.op().name() + "' cannot make a " + to + " of its operand");
    }
    if (scalar == Type.Scalar.INT) {
      return List.of(
          to.isInt() ? site.dialect().toInt(site, cells.getFirst()) : ScalarOps.INT_ZERO);
    }
    IrValue number = ScalarOps.toFloat(site.builder(), cells.getFirst());
    return ScalarOps.spread(
        to.isMatrix() ? site.dialect().matrixCell(site, number) : number, to.componentCount());
  }

  private static void put(Site site, IrValue index, List<IrValue> cells) {
    site.writable(0, cells).setAt(index, cells);
  }

  private static IrValue componentIndex(Site site, int triple, int arg) {
    return index(site, triple, arg, site.type(triple).isTriple() ? 3 : 0);
  }

  private static IrValue cellIndex(Site site, int matrix) {
    int side = site.type(matrix).isMatrix() ? 4 : 0;
    IrValue row = index(site, matrix, matrix + 1, side);
    IrValue column = index(site, matrix, matrix + 2, side);
    IrValue start = site.builder().op(Primitive.MUL, row, Constant.of(side));
    return site.builder().op(Primitive.ADD, start, column);
  }

  /** The operand {@code arg}, checked and clamped as an index into the operand {@code into}. */
  private static IrValue index(Site site, int into, int arg, int length) {
    if (length == 0) {
      throw site.error("'" + site.op().name() + "' cannot index a " + site.type(into));
    }
    IrValue index = intAt(site, arg);
    if (index instanceof Constant constant && constant.bits() >= 0 && constant.bits() < length) {
      return index;
    }
    site.dialect().checkIndex(site, into, index, length);
    return ScalarOps.clampIndex(site.builder(), index, length);
  }

  /** The results of comparisons are combined as bools, which is cheaper on vectors. */
  private static void bitwise(Site site, Primitive onInts, Primitive onBools) {
    if (isZeroOrOne(intAt(site, 1)) && isZeroOrOne(intAt(site, 2))) {
      logical(site, onBools);
    } else {
      integer(site, onInts);
    }
  }

  private static boolean isZeroOrOne(IrValue value) {
    if (value instanceof Register register
        && register.definition() instanceof Instruction.Compute compute
        && compute.primitive() == Primitive.SELECT) {
      return isBit(compute.operands().get(1)) && isBit(compute.operands().get(2));
    }
    return isBit(value);
  }

  private static boolean isBit(IrValue value) {
    return value.equals(ScalarOps.INT_ZERO) || value.equals(ScalarOps.INT_ONE);
  }

  private static void logical(Site site, Primitive primitive) {
    LlvmUtil builder = site.builder();
    IrValue a = ScalarOps.truth(builder, site.scalar(1));
    IrValue b = ScalarOps.truth(builder, site.scalar(2));
    site.write(0, ScalarOps.toInt(builder, builder.op(primitive, a, b)));
  }
}
