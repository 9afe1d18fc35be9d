package dev.chiaro.internal.batched.driver;

/** A node of the driver's program. It holds no state, so threads share it. */
public interface Step {
  int NEXT = 0;

  /** Gives {@link #NEXT}, or the code of a jump that is still on its way out. */
  int run(Batch batch);
}
