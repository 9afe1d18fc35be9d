package dev.chiaro.internal.renderer.trace;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Shades the background once, into the table that lights the scene. */
public final class Environment {
  private static final int CELLS_FOR_A_THREAD = 1 << 15;

  private Environment() {}

  /** Does nothing if the scene asks for no table. */
  public static void shade(Stage stage) {
    int side = stage.memory().skySide();
    Scene.Background background = stage.scene().background();
    if (side == 0 || background == null) {
      return;
    }
    ShaderGroup group = stage.scene().materials().get(background.material()).surface();
    float[] rows = new float[side];
    AtomicInteger nextRow = new AtomicInteger();
    Workers.run(
        stage,
        side * side / CELLS_FOR_A_THREAD,
        () -> {
          Workbench bench = stage.newBench();
          Shading shading = new Shading(stage, bench, (_, _) -> {});
          int[] order = IntStream.range(0, side).toArray();
          float[] cells = new float[3 * side];
          for (int y = nextRow.getAndIncrement(); y < side; y = nextRow.getAndIncrement()) {
            bench.ints().put(Layout.Control.ROW, y);
            for (int x = 0; x < side; x += bench.batch()) {
              int count = Math.min(bench.batch(), side - x);
              bench.ints().put(bench.site(Layout.Site.ORDER), order, x, count);
              bench.run(TracerKernel.FACE_SKY, count);
              var _ = shading.shadeSurface(group, count);
              bench.run(TracerKernel.PREPARE, count);
              copyEmission(bench, count, cells, x);
            }
            rows[y] = stage.memory().putSkyRow(y, cells);
          }
        });
    stage.memory().finishSky(rows);
  }

  private static void copyEmission(Workbench bench, int count, float[] cells, int first) {
    float[] column = new float[count];
    for (int channel = 0; channel < 3; channel++) {
      bench.floats().get(bench.site(Layout.Site.EMISSION + channel), column);
      for (int i = 0; i < count; i++) {
        cells[3 * (first + i) + channel] = column[i];
      }
    }
  }
}
