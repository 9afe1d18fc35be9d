package dev.chiaro.internal.texture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.testing.Pictures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that share a small cache stay within it, and shade what a large one gives. */
class TextureBudgetTest {
  private static final long BUDGET = 1 << 20;
  private static final int THREADS = 4;
  private static final int BATCHES = 3;

  @TempDir Path folder;

  /** Tiled TIFF, and OpenEXR that loads whole. Each set takes over ten times the budget. */
  @ParameterizedTest
  @ValueSource(strings = {"-otex @%d.tx", "-o:fileformatname=openexr @%d.tx"})
  void theBudgetHolds(String output) throws Exception {
    StringBuilder files = new StringBuilder("-d float --compression none");
    for (int file = 0; file < 3; file++) {
      files.append(" --pattern noise:type=uniform:seed=%d 512x512 4 ".formatted(file));
      files.append(output.formatted(file));
    }
    Pictures.oiiotool(folder, files.toString());

    ShadingSystem roomy = system("texture:max_memory_MB=1024");
    List<List<Float>> expected = shade(roomy, new AtomicLong(), 512);
    assertTrue(cache(roomy).bytesHeld() > 10 * BUDGET);
    assertTrue(expected.getFirst().stream().distinct().count() > 1000);

    AtomicLong peak = new AtomicLong();
    assertEquals(expected, shade(system("texture:max_memory_MB=1"), peak, 512));
    assertTrue(peak.get() > BUDGET / 2 && peak.get() <= BUDGET, peak + " bytes");
  }

  /** The tiles of the levels that are made are spilled. Those that do not fit are made again. */
  @Test
  void theSpillFileStaysWithinItsBound() throws Exception {
    for (int file = 0; file < 3; file++) {
      Pictures.oiiotool(
          folder,
          "-d float --pattern noise:seed=%1$d 512x512 4 -o:fileformatname=tiff @%1$d.tx"
              .formatted(file));
    }
    ShadingSystem roomy = system("texture:max_memory_MB=1");
    List<List<Float>> expected = shade(roomy, new AtomicLong(), 32);
    assertTrue(cache(roomy).bytesSpilled() > BUDGET);

    ShadingSystem tight = system("texture:max_memory_MB=1,texture:max_spill_MB=0.5");
    assertEquals(expected, shade(tight, new AtomicLong(), 32));
    long spilled = cache(tight).bytesSpilled();
    assertTrue(spilled > BUDGET / 4 && spilled <= BUDGET / 2, spilled + " bytes");
  }

  private ShadingSystem system(String options) {
    return ShadingSystem.builder().imagePath(folder).options(options).build();
  }

  private static ImageCache cache(ShadingSystem system) {
    return (ImageCache) Internals.get().services(system).images().store();
  }

  private static List<List<Float>> shade(ShadingSystem system, AtomicLong peak, int points)
      throws Exception {
    Shader shader =
        new OslCompiler()
            .compile(
                "test.osl",
                """
            shader test(output float f = 0) {
                vector at = hashnoise(u);
                string name = format("%d.tx", (int)(at[2] * 2.999));
                f = texture(name, at[0], at[1], .003 * at[0], 0, 0, .003 * at[0]);
            }
            """);
    ShaderGroup group = system.newGroup("test").layer("a", shader).output("a", "f").build();
    List<Callable<List<Float>>> workers =
        IntStream.range(0, THREADS)
            .<Callable<List<Float>>>mapToObj(
                thread -> () -> work(group, thread, cache(system), peak, points))
            .toList();
    List<List<Float>> results = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
      for (Future<List<Float>> result : pool.invokeAll(workers)) {
        results.add(result.get());
      }
    }
    return results;
  }

  private static List<Float> work(
      ShaderGroup group, int thread, ImageCache cache, AtomicLong peak, int points) {
    float[] u = new float[BATCHES * points];
    float[] f = new float[u.length];
    ShadingContext context =
        group.newContext(new RendererServices() {}).onReport(report -> fail(report.text()));
    context.input(Global.U, PointArray.of(u)).output("a", "f", PointArray.of(f));
    for (int point = 0; point < u.length; point++) {
      u[point] = (float) (point * THREADS + thread);
    }
    for (int batch = 0; batch < BATCHES; batch++) {
      context.shade(batch * points, points);
      peak.accumulateAndGet(cache.bytesHeld(), Math::max);
    }
    return IntStream.range(0, f.length).mapToObj(point -> f[point]).toList();
  }
}
