package dev.chiaro.internal.renderer.trace;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.Optional;

/** Where the first path of a pixel meets a surface or the background, for a tool to shade again. */
public final class FirstHit {
  private final Stage stage;
  private final Workbench bench;
  private final int key;

  public FirstHit(Stage stage, int column, int row) {
    this.stage = stage;
    bench = stage.newBench();
    int start = bench.bank(0);
    bench.ints().put(bench.path(start, Layout.Path.COLUMN), column);
    bench.ints().put(bench.path(start, Layout.Path.ROW), row);
    bench.run(TracerKernel.LAUNCH, 1, start);
    bench.run(TracerKernel.SIGHT, 1, start);
    key = bench.ints().get(bench.path(start, Layout.Path.KEY));
    bench.ints().put(Layout.Control.SOURCE, start);
    bench.run(TracerKernel.ARRIVE, 1, bench.bank(1));
  }

  /** What the group there was built from; empty if nothing is shaded there. */
  public Optional<ShaderGroup.Builder> group() {
    return Optional.ofNullable(Wavefront.groupOf(stage.scene(), key))
        .map(stage.scene().groups()::builderOf);
  }

  /** Runs any group of the scene's system on the hit's globals. */
  public void shade(ShaderGroup group) {
    new Shading(stage, bench, (_, _) -> {}).shade(group, 1);
  }
}
