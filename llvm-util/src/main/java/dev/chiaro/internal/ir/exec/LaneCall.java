package dev.chiaro.internal.ir.exec;

/** The calls that several points make at one place in the code. Values are raw bits. */
public interface LaneCall {
  int count();

  /** The index in the run of the {@code i}th point that calls. They rise. */
  int point(int i);

  /** Whether all calls are known to agree on all arguments. */
  boolean isUniform();

  int argument(int i, int position);

  /** Sets a result, which is zero until then. */
  void result(int i, int position, int bits);
}
