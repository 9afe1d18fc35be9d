package dev.chiaro.internal.testsuite;

import dev.chiaro.RendererServices;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Many different groups in one process, shaded in turn on one thread. {@code ci/bench --scene} runs
 * it. It times a warming process, which JMH is not made for.
 */
public final class SceneBenchmark {
  /** Gives 150 layers. */
  private static final int PATTERNS = 38;

  private static final double SECOND = 1e9;
  private static final double MEBIBYTE = 1 << 20;

  private SceneBenchmark() {}

  /** The arguments are the number of groups, and the seconds to shade them for. */
  public static void main(String[] args) {
    int count = Integer.parseInt(args[0]);
    long duration = (long) (Integer.parseInt(args[1]) * SECOND);
    Patch patch = new Patch(64);
    List<ShaderGroup> groups = new ArrayList<>();

    long start = System.nanoTime();
    ShadingSystem system = Networks.system().build();
    ShadingContext context = system.newContext(new RendererServices() {});
    for (int seed = 0; seed < count; seed++) {
      groups.add(Networks.build(system, Networks.of(PATTERNS, seed)));
      patch.bind(context.use(groups.getLast()), "last").shade(0, 1);
    }
    double firstPixel = (System.nanoTime() - start) / SECOND;

    // Each pass's nanoseconds for a point.
    List<Double> passes = new ArrayList<>();
    for (long end = System.nanoTime() + duration; passes.isEmpty() || System.nanoTime() < end; ) {
      start = System.nanoTime();
      groups.forEach(group -> context.use(group).shade(0, patch.points));
      passes.add((System.nanoTime() - start) / ((double) count * patch.points));
    }
    List<Double> late =
        passes.subList(passes.size() * 3 / 4, passes.size()).stream().sorted().toList();

    System.out.println(
        "| Groups | First pixel of all, s | First pass, ns a point | Last passes | Heap, MiB |");
    System.out.printf(
        Locale.ROOT,
        "| %d | %.1f | %.0f | %.0f | %.0f |%n",
        count,
        firstPixel,
        passes.getFirst(),
        late.get(late.size() / 2),
        heapBytes(List.of(groups, context)) / MEBIBYTE);
  }

  private static long heapBytes(Object held) {
    try {
      ManagementFactory.getMemoryMXBean().gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    } finally {
      Reference.reachabilityFence(held);
    }
  }
}
