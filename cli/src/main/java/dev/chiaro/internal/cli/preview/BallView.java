package dev.chiaro.internal.cli.preview;

import dev.chiaro.Cancellation;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.renderer.MaterialBall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The material on the path tracer's lit ball, first rough and quick and then finer. */
final class BallView {
  /** A step of refinement: what the sides are divided by, and the samples of a pixel. */
  private record Step(int shrink, int samples) {}

  private static final List<Step> STEPS =
      List.of(new Step(4, 1), new Step(2, 4), new Step(1, 4), new Step(1, 32));

  private record Code(Material.Setup setup, MaterialBall ball) {}

  private final Material material;
  private final Grid grid;
  private final ShadingSystem system;
  private @Nullable Code code;

  BallView(Material material, Grid grid, ShadingSystem system) {
    this.system = system;
    this.material = material;
    this.grid = grid;
  }

  PagePicture draw(FrameRequest request, ShownReports messages, Cancellation cancellation) {
    Material.Setup setup = material.setup(request.values());
    if (code == null || !code.setup().sharesCodeWith(setup)) {
      code = new Code(setup, new MaterialBall(system, material.begin(system, setup)));
    }
    MaterialBall ball = code.ball();
    setup.live().forEach(ball.material()::setInteractive);
    int index = Math.clamp(request.step(), 0, STEPS.size() - 1);
    Step step = STEPS.get(index);
    int width = Math.ceilDiv(grid.width(), step.shrink());
    int height = Math.ceilDiv(grid.height(), step.shrink());
    float[][] planes = ball.render(width, height, step.samples(), cancellation, messages);
    system.savePointClouds();
    return new PagePicture(width, height, List.of(planes), index == STEPS.size() - 1);
  }
}
