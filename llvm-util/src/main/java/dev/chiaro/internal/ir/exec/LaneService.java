package dev.chiaro.internal.ir.exec;

import java.util.Arrays;

/** A service that a wide back end calls once for many points. It serves one thread. */
public abstract class LaneService implements Service {
  private final Single single = new Single();
  private final int resultCount;

  protected LaneService(int resultCount) {
    this.resultCount = resultCount;
  }

  public abstract void call(LaneCall call);

  @Override
  public final void call(int point, int[] arguments, int[] results) {
    single.point = point;
    single.arguments = arguments;
    single.results = results;
    Arrays.fill(results, 0, resultCount, 0);
    call(single);
  }

  private static final class Single implements LaneCall {
    int point;
    int[] arguments = {};
    int[] results = {};

    @Override
    public int count() {
      return 1;
    }

    @Override
    public int point(int i) {
      return point;
    }

    @Override
    public boolean isUniform() {
      return true;
    }

    @Override
    public int argument(int i, int position) {
      return arguments[position];
    }

    @Override
    public void result(int i, int position, int bits) {
      results[position] = bits;
    }
  }
}
