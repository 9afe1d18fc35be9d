package dev.chiaro.internal.ir.exec;

/** A service that can also serve many points in one call, if they agree on the arguments. */
public interface WideService extends Service {
  /**
   * Makes the call for the first {@code count} of {@code lanes}, which rise. Lane 0 is the point
   * {@code origin}. Result {@code r} is a column indexed by lane, {@code floats[r]} or {@code
   * ints[r]}, in which true is -1. It is zero at those lanes, and must not change at others.
   */
  void call(int origin, int[] lanes, int count, int[] arguments, float[][] floats, int[][] ints);
}
