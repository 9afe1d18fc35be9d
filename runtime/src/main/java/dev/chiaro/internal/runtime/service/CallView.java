package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.LaneService;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A service that shows a host the arguments of its callers, one caller at a time. */
abstract class CallView extends LaneService {
  final HostPoints points;
  private @Nullable LaneCall current;
  private int caller;

  CallView(HostPoints points, int results) {
    super(results);
    this.points = points;
  }

  /** Hands the current call to the host. */
  abstract void ask();

  @Override
  public final void call(LaneCall call) {
    current = call;
    caller = 0;
    ask();
  }

  public final int count() {
    return Objects.requireNonNull(current).count();
  }

  /** Makes the {@code i}th caller the one that the other methods are about. */
  final void turnTo(int i) {
    caller = Objects.checkIndex(i, count());
  }

  public final int shadingPoint() {
    return points.index(Objects.requireNonNull(current).point(caller));
  }

  public final float time() {
    return points.time(Objects.requireNonNull(current).point(caller));
  }

  final int bits(int position) {
    return Objects.requireNonNull(current).argument(caller, position);
  }

  final float number(int position) {
    return Float.intBitsToFloat(bits(position));
  }

  final String text(int position) {
    return HostText.of(bits(position));
  }

  final void result(int position, int bits) {
    Objects.requireNonNull(current).result(caller, position, bits);
  }
}
