package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.chiaro.internal.batched.WideBackend;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.optix.GpuBackend;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.x86.MachineBackend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each back end's code for each primitive gives {@link Primitive#evaluate}'s bits at the edges. */
@Tag("gpu")
class PrimitivesTest {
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

  static Stream<Primitive> primitives() {
    return EnumSet.range(Primitive.FADD, Primitive.FTOI).stream()
        .filter(primitive -> primitive != Primitive.STREQ);
  }

  @ParameterizedTest
  @MethodSource("primitives")
  void allBackEndsFollowTheDefinition(Primitive primitive) {
    IrModule module = module(primitive);
    boolean givesFloat = module.roots().getLast().layout() == Type.Scalar.FLOAT;
    // Kernels of one shape are shared, so this back end meets the edges in C2's code.
    Backend warm = new WideBackend(KernelTier.FUSED, Kernels.NATIVE_BITS);
    WarmKernelsTest.assertWarms(
        warm.compile(module).newExecutor(extern -> (_, _, _) -> {}, new CancelFlag()));
    List<Backend> backends =
        List.of(
            new ScalarBackend(),
            new MachineBackend(1),
            new MachineBackend(MachineBackend.WIDE),
            new WideBackend(KernelTier.LOOPS, 256),
            new WideBackend(KernelTier.FUSED, 128),
            new WideBackend(KernelTier.FUSED, 256),
            new WideBackend(KernelTier.FUSED, 512),
            warm,
            GpuBackend.of(Api.CUDA),
            GpuBackend.of(Api.OPTIX));
    for (Backend backend : backends) {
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
            expected, actual, "back end " + backends.indexOf(backend) + ", row " + row);
      }
    }
  }

  /** Bools pass to and from the host as ints. */
  private static IrModule module(Primitive primitive) {
    IrModule module = new IrModule(PointerMode.OPAQUE);
    LlvmUtil builder = new LlvmUtil(module, null);
    List<Value> operands = new ArrayList<>();
    for (int i = 0; i < primitive.arity(); i++) {
      boolean isBool = operand(primitive, i) == Type.Scalar.BOOL;
      Type type = isBool ? Type.Scalar.INT : operand(primitive, i);
      Value input = builder.opLoad(type, module.root(INPUTS.get(i), Space.INPUT, type));
      operands.add(isBool ? builder.op(Primitive.EQ, input, Constant.of(1)) : input);
    }
    Value result = builder.op(primitive, operands);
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
