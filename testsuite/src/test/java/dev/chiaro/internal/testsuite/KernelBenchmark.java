package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.batched.kernel.Kernel;
import dev.chiaro.internal.batched.kernel.KernelMemory;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.batched.kernel.ShapeBuilder;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The cost of one kernel of 32 like operations on a full batch, in each tier. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class KernelBenchmark {
  private static final int OPERATIONS = 32;

  @Param({"FADD", "FMA", "FDIV", "MUL", "ROTL"})
  public Primitive primitive;

  @Param({"LOOPS", "FUSED"})
  public KernelTier tier;

  private final KernelMemory workspace = new KernelMemory(3, 3, new int[0]);
  private Kernel kernel;
  private int[] ports;

  @Setup
  public void prepare() {
    for (int slot = 0; slot < 3; slot++) {
      workspace.floats[slot] = new float[KernelMemory.MOST_LANES];
      workspace.ints[slot] = new int[KernelMemory.MOST_LANES];
      Arrays.fill(workspace.floats[slot], 1.01f);
      Arrays.fill(workspace.ints[slot], 3);
    }
    Type.Scalar type = primitive.operand(0);
    ShapeBuilder shape = new ShapeBuilder();
    int operand = shape.read(type, 1);
    int value = shape.read(type, 0);
    for (int i = 0; i < OPERATIONS; i++) {
      value = shape.apply(type, primitive, value, operand, primitive.arity() > 2 ? operand : value);
    }
    shape.write(2, value);
    kernel = Kernels.of(tier, Kernels.NATIVE_BITS).get(shape.shape());
    ports = shape.ports();
  }

  @Benchmark
  @OperationsPerInvocation(OPERATIONS)
  public void operation() {
    kernel.run(workspace, ports, 0, KernelMemory.MOST_LANES);
  }
}
