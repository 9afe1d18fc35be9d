package dev.chiaro.internal.batched.kernel;

/** The superclass of generated Vector API kernels. */
public abstract class FusedKernel {
  protected FusedKernel() {}

  /** Runs the lanes in a range whose ends are multiples of {@code step}, the vector's length. */
  public abstract void run(
      float[][] floats, int[][] ints, int[] scalars, int[] ports, int from, int to, int step);
}
