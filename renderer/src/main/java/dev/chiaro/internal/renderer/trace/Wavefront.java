package dev.chiaro.internal.renderer.trace;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.closure.LobeProgram;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings.View;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's paths. All go one bounce further at a time: their rays are cast, the hits are shaded
 * material by material, and then so are the lights that they aimed at. Sorting moves them from one
 * bank to the other. A path that ends gives its place to a new one, which keeps the batches full.
 */
public final class Wavefront {
  private final Stage stage;
  private final Film film;
  private final Workbench bench;
  private final PathSlots slots;
  private final KeyOrder sorted;
  private final PictureLayers.Reader layers;
  private final Shading shading;

  private Wavefront(Stage stage, PictureLayers wanted, Film film) {
    this.stage = stage;
    this.film = film;
    bench = stage.newBench();
    slots = new PathSlots(stage, film, bench);
    sorted =
        new KeyOrder(
            stage.kernels().wave(), Layout.Key.MATERIALS + stage.scene().materials().size());
    PictureLayers.Reader reader = wanted.new Reader(bench, slots);
    layers = reader;
    List<String> outputs = stage.settings().outputs();
    shading = new Shading(stage, bench, (group, context) -> reader.bind(group, context, outputs));
  }

  /** Fills a film on all the stage's threads. */
  public static void expose(Stage stage, PictureLayers layers, Film film) {
    Workers.run(stage, film.runs(), () -> new Wavefront(stage, layers, film).work());
  }

  private void work() {
    int bank = 0;
    for (int count = slots.launch(bench.bank(0)); count > 0; bank = 1 - bank) {
      stage.checkCancelled();
      int target = bench.bank(1 - bank);
      count = advance(bench.bank(bank), count, target);
      if (stage.memory().hasLights()) {
        shadeLights(target, count);
      }
      bench.run(TracerKernel.EXTEND, count, target);
      count += slots.launch(target + count);
    }
    if (bench.ints().get(Layout.Control.SAW_DISPERSION) != 0) {
      film.noteDispersion();
    }
  }

  /** Returns how many paths have moved to the other bank. */
  private int advance(int source, int count, int target) {
    sorted.sort(bench.ints(), bench.path(source, Layout.Path.KEY), count);
    int ended = sorted.end(Layout.Key.ENDED);
    slots.retire(source, count, sorted.order, ended);
    bench.ints().put(Layout.Control.SOURCE, source);
    for (int key = Layout.Key.EMERGING; key < sorted.keyCount(); key++) {
      for (int first = sorted.end(key - 1); first < sorted.end(key); first += bench.batch()) {
        arrive(key, target + first - ended, takeBatch(key, first));
      }
    }
    return count - ended;
  }

  /** Makes the next paths of a key the sites' order, and returns how many. */
  private int takeBatch(int key, int first) {
    int count = Math.min(bench.batch(), sorted.end(key) - first);
    bench.ints().put(bench.site(Layout.Site.ORDER), sorted.order, first, count);
    return count;
  }

  private void arrive(int key, int start, int count) {
    bench.run(TracerKernel.ARRIVE, count, start);
    View view = key == Layout.Key.BACKGROUND ? View.LIGHT : stage.settings().view();
    if (view != View.LIGHT && view != View.ALBEDO) {
      shading.describe(Layout.Wanted.CHART, count);
      bench.run(TracerKernel.SHOW, count, start);
      return;
    }
    ShaderGroup group = groupOf(stage.scene(), key);
    LobeProgram program = shading.shadeSurface(group, count);
    if (key == Layout.Key.EMERGING) {
      program = LobeProgram.EMERGING;
      program.load(bench);
    }
    boolean hasMedia = stage.kernels().hasMedia() && key != Layout.Key.BACKGROUND;
    if (hasMedia) {
      bench.ints().put(Layout.Control.MATERIAL, key);
      bench.run(TracerKernel.MEET_MEDIA, count, start);
    }
    bench.run(TracerKernel.PREPARE, count);
    if (key >= Layout.Key.MATERIALS) {
      layers.read(group, start, count);
    }
    if (view == View.ALBEDO) {
      bench.run(TracerKernel.SHOW, count, start);
      return;
    }
    bench.run(TracerKernel.SCATTER, count, start);
    if (hasMedia) {
      bench.run(TracerKernel.CROSS_MEDIA, count, start);
    }
    if (program.hasLobes()) {
      bench.run(TracerKernel.SHADOW, count, start);
    }
  }

  private void shadeLights(int bank, int count) {
    sorted.sort(bench.ints(), bench.path(bank, Layout.Path.LIGHT_KEY), count);
    bench.ints().put(Layout.Control.SOURCE, bank);
    for (int key = Layout.Key.MATERIALS; key < sorted.keyCount(); key++) {
      for (int first = sorted.end(key - 1); first < sorted.end(key); first += bench.batch()) {
        int size = takeBatch(key, first);
        bench.run(TracerKernel.APPROACH_LIGHT, size);
        var _ = shading.shadeSurface(groupOf(stage.scene(), key), size);
        bench.run(TracerKernel.PREPARE, size);
        bench.run(TracerKernel.TAKE_LIGHT, size);
      }
    }
  }

  /** The group that shades the hits of a key, if one does. */
  static @Nullable ShaderGroup groupOf(Scene scene, int key) {
    int material =
        key == Layout.Key.BACKGROUND
            ? Objects.requireNonNull(scene.background()).material()
            : key - Layout.Key.MATERIALS;
    return material < 0 ? null : scene.materials().get(material).surface();
  }
}
