package dev.chiaro.internal.x86;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Instructions are chosen differently for constant operands and for some pairs of primitives. Each
 * such choice gives what {@link Primitive#evaluate} does, at the edges.
 */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class PatternsTest {
  private static final int[] INTS = {
    0,
    1,
    -1,
    2,
    3,
    7,
    -7,
    8,
    16,
    24,
    31,
    33,
    641,
    1000,
    0x12345678,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE
  };
  private static final float[] FLOATS = {
    0f,
    -0f,
    1f,
    -1f,
    2.5f,
    126f,
    0x1p31f,
    -3e9f,
    3e38f,
    Float.MIN_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };

  private final IrModule module = new IrModule(PointerMode.OPAQUE);
  private final LlvmUtil out = new LlvmUtil(module);
  private final IrValue x = input("x", Type.Scalar.FLOAT);
  private final IrValue y = input("y", Type.Scalar.FLOAT);
  private final IrValue i = input("i", Type.Scalar.INT);
  private int outputs;

  static Stream<Primitive> binary() {
    return Stream.of(Primitive.values())
        .filter(
            p ->
                p.arity() == 2
                    && (p.operand(1) == Type.Scalar.INT || p.operand(1) == Type.Scalar.FLOAT));
  }

  @ParameterizedTest
  @MethodSource("binary")
  void withAConstantOnEitherSide(Primitive primitive) {
    for (Constant constant : constants(primitive.operand(1))) {
      output(out.op(primitive, primitive.operand(0) == Type.Scalar.INT ? i : x, constant));
    }
    for (Constant constant : constants(primitive.operand(0))) {
      output(out.op(primitive, constant, primitive.operand(1) == Type.Scalar.INT ? i : x));
    }
    check();
  }

  @Test
  void selectsThatLookLikeMinimaAndMaxima() {
    List<IrValue> others = new ArrayList<>(constants(Type.Scalar.FLOAT));
    others.add(y);
    for (IrValue other : others) {
      for (Primitive compare : List.of(Primitive.FLT, Primitive.FLE)) {
        for (IrValue test : List.of(out.op(compare, x, other), out.op(compare, other, x))) {
          output(out.op(Primitive.SELECT, test, x, other));
          output(out.op(Primitive.SELECT, test, other, x));
          output(out.op(Primitive.BAND, out.op(Primitive.NOT, test), out.op(Primitive.FEQ, y, y)));
        }
      }
    }
    check();
  }

  @Test
  void conversionsThatNeedNoSaturation() {
    for (Constant bound : constants(Type.Scalar.FLOAT)) {
      IrValue below = out.op(Primitive.FLT, x, bound);
      output(
          out.op(
              Primitive.SELECT, below, out.op(Primitive.FTOI, x), Constant.of(Integer.MIN_VALUE)));
      for (Constant low : constants(Type.Scalar.FLOAT)) {
        IrValue raised = out.op(Primitive.SELECT, out.op(Primitive.FLE, low, x), x, low);
        IrValue bits =
            out.op(Primitive.MIN, out.op(Primitive.BITS, raised), Constant.of(bound.bits()));
        output(out.op(Primitive.FTOI, out.op(Primitive.FROMBITS, bits)));
      }
    }
    check();
  }

  @Test
  void tablesThatArePackedInAWord() {
    IrValue either =
        out.op(
            Primitive.SELECT,
            out.op(Primitive.FLT, x, y),
            Constant.of(0x7d1f03c5),
            Constant.of(-77777777));
    for (IrValue word : List.of(Constant.of(0x4d73f1c5), either)) {
      for (int spacing = 1; spacing <= 3; spacing++) {
        IrValue entry = out.op(Primitive.SHL, word, out.op(Primitive.SHL, i, Constant.of(spacing)));
        output(out.op(Primitive.FROMBITS, out.op(Primitive.AND, entry, Constant.of(3 << 30))));
        output(out.op(Primitive.ITOF, out.op(Primitive.ASHR, entry, Constant.of(28))));
      }
    }
    check();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8, 9, 16, 17, 32, 33, 48, 64, 65, 100})
  void constantArraysOfEachLength(int length) {
    Root table =
        module.table(
            "table", IntStream.range(0, length).mapToObj(k -> Constant.of(k * k + 1)).toList());
    IrValue index =
        out.op(Primitive.REM, out.op(Primitive.AND, i, Constant.of(0xffffff)), Constant.of(length));
    output(out.opLoad(out.gep(TypedPointer.to(table), index)));
    check();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8, 11, 16, 21})
  void rowsOfCallsThatDifferInAConstant(int count) {
    LlvmUtil callee = new LlvmUtil(module);
    IrValue n = callee.parameter(Type.Scalar.INT);
    IrValue scaled =
        callee.op(
            Primitive.FMUL, callee.parameter(Type.Scalar.FLOAT), callee.op(Primitive.ITOF, n));
    IrValue isOdd =
        callee.op(Primitive.EQ, callee.op(Primitive.AND, n, Constant.of(1)), Constant.of(1));
    IrValue isLess = callee.op(Primitive.FLT, scaled, Constant.of(4f));
    callee.opReturn(List.of(scaled, callee.op(Primitive.BAND, isOdd, isLess), n));
    module.put(
        callee.finish(
            "f",
            Function.Kind.PLAIN,
            List.of(Type.Scalar.FLOAT, Type.Scalar.BOOL, Type.Scalar.INT)));
    IntStream.range(0, count)
        .mapToObj(k -> out.opCall(module.function("f"), List.of(Constant.of(k), x)))
        .toList()
        .forEach(results -> results.forEach(this::output));
    check();
  }

  private static List<Constant> constants(Type.Scalar type) {
    return type == Type.Scalar.INT
        ? IntStream.of(INTS).mapToObj(Constant::of).toList()
        : IntStream.range(0, FLOATS.length).mapToObj(k -> Constant.of(FLOATS[k])).toList();
  }

  private IrValue input(String name, Type.Scalar type) {
    return out.opLoad(type, module.root(name, Space.INPUT, type));
  }

  private void output(IrValue value) {
    IrValue shown =
        value.type() == Type.Scalar.BOOL
            ? out.op(Primitive.SELECT, value, Constant.of(5), Constant.of(9))
            : value;
    out.opStore(TypedPointer.to(module.root("out" + outputs++, Space.OUTPUT, shown.type())), shown);
  }

  /** The inputs are the first three roots, and the two floats meet in every pair. */
  private void check() {
    module.put(out.finish("main", Function.Kind.ENTRY, List.of()));
    Runs.assertAsInterpreted(
        module,
        FLOATS.length * FLOATS.length,
        (k, point) ->
            k == 2
                ? INTS[point % INTS.length] + point / INTS.length / 2
                : Float.floatToRawIntBits(
                    FLOATS[k == 0 ? point % FLOATS.length : point / FLOATS.length]),
        "a pattern");
  }
}
