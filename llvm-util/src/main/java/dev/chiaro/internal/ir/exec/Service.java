package dev.chiaro.internal.ir.exec;

/** The host's implementation of an external. */
@FunctionalInterface
public interface Service {
  /**
   * Makes one call. A wide back end interleaves the calls of different points, so any state must be
   * kept by point. Values are raw bits. The arrays belong to the caller and may be longer than the
   * signature; every result must be written.
   *
   * @param point the point's index in the run; it means nothing to a pure or stable external
   */
  void call(int point, int[] arguments, int[] results);

  /**
   * Whether the last call showed that, for the rest of the run, all points would get its results
   * for its arguments, with no other effect. A back end may then leave those calls out.
   */
  default boolean isSettled() {
    return false;
  }
}
