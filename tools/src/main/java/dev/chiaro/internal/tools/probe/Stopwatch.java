package dev.chiaro.internal.tools.probe;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.batched.WideBackend;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.LaneService;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.GroupSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Times each line on the wide back end, and counts its lanes. A mark stands wherever the line or
 * the set of lanes may change. It is two calls in a row, and the time between them, which is what a
 * call costs, is taken off the line that has ended.
 */
final class Stopwatch extends Instrument {
  private static final int EXIT = -1;

  /** The code of one layer at one line and depth of branching; with no place, the layer's entry. */
  record Spot(int layer, @Nullable SourceLine place, int depth) {}

  /** What was measured at a spot. Times are the least of any pass, and lanes are those of all. */
  static final class Tally {
    final Spot spot;
    private long activeLanes;
    private long allLanes;
    private long gross;
    private long overhead;
    private long leastGross = Long.MAX_VALUE;
    private long leastOverhead = Long.MAX_VALUE;

    Tally(Spot spot) {
      this.spot = spot;
    }

    boolean ran() {
      return allLanes > 0;
    }

    double laneUse() {
      return activeLanes / (double) allLanes;
    }

    long nanos() {
      return Math.max(0, leastGross - leastOverhead);
    }
  }

  private final Map<Spot, Integer> numbers = new HashMap<>();
  private final List<Tally> tallies = new ArrayList<>();
  private final Map<Integer, SourceMap.Stretch> lastMarked = new HashMap<>();

  private final Deque<Tally> callers = new ArrayDeque<>();

  /** Between layers, time goes to a tally that is never reported. */
  private Tally current = new Tally(new Spot(-1, null, 0));

  private Tally ended = current;
  private long since;
  private long points;
  private int batchSize;
  private int lastNumber;
  private int lastHalf;
  private int lastLane;

  Stopwatch(GroupSpec group) {
    super(group);
  }

  /** All kernels stay on the plain loops, since a mix of tiers would skew the shares. */
  ShaderGroup compile(ShaderGroup.Builder builder, int level) {
    IrModule module = lower(level);
    IdleCode.remove(module);
    LaneService listener =
        new LaneService(0) {
          @Override
          public void call(LaneCall call) {
            pass(call);
          }
        };
    return compile(
        builder, module, new WideBackend(KernelTier.LOOPS, Kernels.NATIVE_BITS), listener);
  }

  @Override
  public void enterLayer(CodeFrame frame) {
    mark(frame, number(new Spot(frame.layerIndex(), null, 0)));
  }

  @Override
  public void exitLayer(CodeFrame frame) {
    mark(frame, EXIT);
  }

  @Override
  public void before(Site site) {
    SourceMap.Stretch stretch = map(site.frame()).stretch(site.index());
    if (!stretch.equals(lastMarked.put(site.layerIndex(), stretch))) {
      mark(site.frame(), number(new Spot(site.layerIndex(), stretch.place(), stretch.depth())));
    }
  }

  private int number(Spot spot) {
    return numbers.computeIfAbsent(
        spot,
        _ -> {
          tallies.add(new Tally(spot));
          return tallies.size() - 1;
        });
  }

  private void mark(CodeFrame frame, int number) {
    call(frame.builder(), number, List.of(Constant.of(0)));
    call(frame.builder(), number, List.of(Constant.of(1)));
  }

  @Override
  void runBatch(Executor executor, int count) {
    batchSize = count;
    points += count;
    lastHalf = 1;
    lastLane = Integer.MAX_VALUE;
    executor.run(count);
  }

  /** The driver makes one call for each run of busy lanes. */
  private void pass(LaneCall call) {
    int number = call.argument(0, 0);
    int half = call.argument(0, 1);
    int count = call.count();
    boolean isFirst = number != lastNumber || half != lastHalf || call.point(0) <= lastLane;
    lastNumber = number;
    lastHalf = half;
    lastLane = call.point(count - 1);
    long now = System.nanoTime();
    if (isFirst && half == 0) {
      ended = current;
      ended.gross += now - since;
      switchTo(number);
    } else if (isFirst) {
      ended.overhead += now - since;
    }
    since = now;
    if (half == 0 && number != EXIT) {
      current.activeLanes += count;
      current.allLanes += isFirst ? batchSize : 0;
    }
  }

  /** A layer may run in the middle of a later one's line, which goes on when it ends. */
  private void switchTo(int number) {
    Tally next = number == EXIT ? callers.pop() : tallies.get(number);
    if (number != EXIT && next.spot.place() == null) {
      callers.push(current);
    }
    current = next;
  }

  /** Ends one pass over the points, and returns how many there were. */
  long endPass() {
    for (Tally tally : tallies) {
      tally.leastGross = Math.min(tally.leastGross, tally.gross);
      tally.leastOverhead = Math.min(tally.leastOverhead, tally.overhead);
      tally.gross = 0;
      tally.overhead = 0;
    }
    long shaded = points;
    points = 0;
    return shaded;
  }

  List<Tally> tallies() {
    return tallies.stream().filter(Tally::ran).toList();
  }
}
