package dev.chiaro.internal.testing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Checks that a back end's code for a primitive gives {@link Primitive#evaluate}'s bits at the
 * edges.
 */
public final class PrimitiveEdges {
  /** The {@code MethodSource} of the primitives to check. */
  public static final String ALL = "dev.chiaro.internal.testing.PrimitiveEdges#primitives";

  /** The operands are shader globals, as a GPU has a place for no other input. */
  private static final List<String> INPUTS = List.of("u", "v", "time");

  private static final int[] INTS = {
    0, 1, -1, 2, 5, -7, 31, 32, 33, 0x12345678, 1 << 24 | 1, Integer.MIN_VALUE, Integer.MAX_VALUE
  };
  private static final float[] FLOATS = {
    0f,
    -0f,
    1f,
    -1f,
    0.5f,
    -0.5f,
    2.5f,
    -0.99999994f,
    8388607.5f,
    -8388607.5f,
    8388609f,
    3e9f,
    -3e38f,
    3e38f,
    Float.MIN_VALUE,
    -Float.MIN_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };

  private PrimitiveEdges() {}

  public static Stream<Primitive> primitives() {
    return Stream.of(Primitive.values())
        .filter(
            primitive ->
                primitive != Primitive.STREQ
                    && !primitive.isDerivativeMarker()
                    && !primitive.isLaneOperation());
  }

  public static void check(Primitive primitive, Engine... backends) {
    IrModule module = module(primitive);
    boolean givesFloat = module.roots().getLast().layout() == Type.Scalar.FLOAT;

    for (Engine backend : backends) {
      Executor executor =
          backend.compile(module).newExecutor(extern -> (_, _, _) -> {}, new CancelFlag());
      for (int row = 0; row < FLOATS.length; row++) {
        int[] expected = new int[FLOATS.length];
        for (int point = 0; point < expected.length; point++) {
          int[] picks = {row, point, row + point};
          int[] bits = new int[picks.length];
          for (int i = 0; i < primitive.arity(); i++) {
            bits[i] = edge(operand(primitive, i), picks[i]);
            executor.columns().setBits(INPUTS.get(i), 0, point, bits[i]);
          }
          expected[point] = canonical(primitive.evaluate(bits[0], bits[1], bits[2]), givesFloat);
        }
        executor.run(expected.length);
        int[] actual = new int[expected.length];
        Arrays.setAll(
            actual, point -> canonical(executor.columns().bits("out", 0, point), givesFloat));
        assertArrayEquals(
            expected, actual, "back end " + List.of(backends).indexOf(backend) + ", row " + row);
      }
    }
  }

  /** Bools pass to and from the host as ints. */
  public static IrModule module(Primitive primitive) {
    IrModule module = new IrModule(PointerMode.OPAQUE);
    LlvmUtil builder = new LlvmUtil(module, null);
    List<IrValue> operands = new ArrayList<>();
    for (int i = 0; i < primitive.arity(); i++) {
      boolean isBool = operand(primitive, i) == Type.Scalar.BOOL;
      Type type = isBool ? Type.Scalar.INT : operand(primitive, i);
      IrValue input = builder.opLoad(type, module.root(INPUTS.get(i), Space.INPUT, type));
      operands.add(isBool ? builder.op(Primitive.EQ, input, Constant.of(1)) : input);
    }
    IrValue result = builder.op(primitive, operands);
    if (result.type() == Type.Scalar.BOOL) {
      result = builder.op(Primitive.SELECT, result, Constant.of(1), Constant.of(0));
    }
    builder.opStore(TypedPointer.to(module.root("out", Space.OUTPUT, result.type())), result);
    builder.opReturn(List.of());
    module.put(builder.finish("main", Function.Kind.ENTRY, List.of()));
    return module;
  }

  private static Type.Scalar operand(Primitive primitive, int index) {
    return Objects.requireNonNullElse(primitive.operand(index), Type.Scalar.FLOAT);
  }

  private static int edge(Type.Scalar type, int pick) {
    return switch (type) {
      case FLOAT -> Float.floatToRawIntBits(FLOATS[pick % FLOATS.length]);
      case INT -> INTS[pick % INTS.length];
      default -> pick % 2;
    };
  }

  private static int canonical(int bits, boolean isFloat) {
    return isFloat ? Float.floatToIntBits(Float.intBitsToFloat(bits)) : bits;
  }
}
