package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.RendererServices;
import dev.chiaro.internal.cli.BackendKind;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.Images;
import dev.chiaro.internal.texture.ImageCache;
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

    Images roomy = new Images(new ImageSettings(1L << 30, true, false, List.of(folder)));
    List<List<Float>> expected = shade(roomy, new AtomicLong());
    assertTrue(((ImageCache) roomy.store()).bytesHeld() > 10 * BUDGET);
    assertTrue(expected.getFirst().stream().distinct().count() > 1000);

    AtomicLong peak = new AtomicLong();
    assertEquals(
        expected, shade(new Images(new ImageSettings(BUDGET, true, false, List.of(folder))), peak));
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
    ShadingOptions options = new ShadingOptions();
    options.setImageFolders(List.of(folder));
    options.setAll("texture:max_memory_MB=1");
    Images roomy = new Images(options.images());
    List<List<Float>> expected = shade(roomy, new AtomicLong());
    assertTrue(((ImageCache) roomy.store()).bytesSpilled() > BUDGET);

    options.setAll("texture:max_spill_MB=0.5");
    Images tight = new Images(options.images());
    assertEquals(expected, shade(tight, new AtomicLong()));
    long spilled = ((ImageCache) tight.store()).bytesSpilled();
    assertTrue(spilled > BUDGET / 4 && spilled <= BUDGET / 2, spilled + " bytes");
  }

  private static List<List<Float>> shade(Images images, AtomicLong peak) throws Exception {
    GroupBuilder builder = Samples.newGroup();
    builder.addLayer(
        Samples.compile(
            """
            shader test(output float f = 0) {
                vector at = hashnoise(u);
                string name = format("%d.tx", (int)(at[2] * 2.999));
                f = texture(name, at[0], at[1], .003 * at[0], 0, 0, .003 * at[0]);
            }
            """),
        "",
        List.of());
    builder.addOutput(builder.find("f").getFirst());
    CompiledGroup group =
        CompiledGroup.compile(
            builder.build(), 2, BackendKind.WIDE.create(), new PointClouds(), images);
    List<Callable<List<Float>>> workers =
        IntStream.range(0, THREADS)
            .<Callable<List<Float>>>mapToObj(thread -> () -> work(group, thread, images, peak))
            .toList();
    List<List<Float>> results = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
      for (Future<List<Float>> result : pool.invokeAll(workers)) {
        results.add(result.get());
      }
    }
    return results;
  }

  private static List<Float> work(CompiledGroup group, int thread, Images images, AtomicLong peak) {
    BatchContext context =
        group.newContext(new RendererServices() {}, _ -> null, new Cancellation());
    String output =
        group.module().roots().stream()
            .filter(root -> root.space() == Space.OUTPUT)
            .findFirst()
            .orElseThrow()
            .name();
    List<Float> values = new ArrayList<>();
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int point = 0; point < group.capacity(); point++) {
        context
            .columns()
            .floats("u", 0)
            .put(point, (float) ((values.size() + point) * THREADS + thread));
      }
      context.shade(0, group.capacity(), false);
      peak.accumulateAndGet(((ImageCache) images.store()).bytesHeld(), Math::max);
      for (int point = 0; point < group.capacity(); point++) {
        values.add(context.columns().floats(output, 0).get(point));
      }
    }
    assertEquals(List.of(), context.journal().drain());
    return values;
  }
}
