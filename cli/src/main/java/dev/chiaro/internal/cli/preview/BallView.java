package dev.chiaro.internal.cli.preview;

import dev.chiaro.Cancellation;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.HostValues;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.render.Rendering;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.renderer.MaterialBall;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The material on the path tracer's lit ball, first rough and quick and then finer. */
final class BallView {
  /** A step of refinement: what the sides are divided by, and the samples of a pixel. */
  private record Step(int shrink, int samples) {}

  private static final List<Step> STEPS =
      List.of(new Step(4, 1), new Step(2, 4), new Step(1, 4), new Step(1, 32));

  private record Code(Map<String, Values> fixed, ShadingSystem system, MaterialBall ball) {}

  private final Material material;
  private final Grid grid;
  private final Supplier<ShadingSystem> systems;
  private @Nullable Code code;

  BallView(Material material, Grid grid, Supplier<ShadingSystem> systems) {
    this.systems = systems;
    this.material = material;
    this.grid = grid;
  }

  Frame draw(FrameRequest request, Messages messages, Cancellation cancellation) {
    Material.Setup setup = material.setup(request.values(), Set.of());
    if (code == null || !code.fixed().equals(setup.fixed())) {
      ShadingSystem system = systems.get();
      code =
          new Code(
              setup.fixed(),
              system,
              new MaterialBall(system, Rendering.adopt(setup.group(), system)));
    }
    MaterialBall ball = code.ball();
    for (Material.Live live : setup.live()) {
      ball.material()
          .setInteractive(
              ByteStrings.decode(setup.group().layer(live.layer()).name()),
              ByteStrings.decode(live.name()),
              HostValues.of(live.type(), live.values()));
    }
    int index = Math.clamp(request.step(), 0, STEPS.size() - 1);
    Step step = STEPS.get(index);
    int width = Math.ceilDiv(grid.width(), step.shrink());
    int height = Math.ceilDiv(grid.height(), step.shrink());
    float[][] planes =
        ball.render(
            width,
            height,
            step.samples(),
            cancellation,
            report -> messages.add(Rendering.entryOf(report)));
    code.system().savePointClouds();
    return new Frame(width, height, List.of(planes), index == STEPS.size() - 1);
  }
}
