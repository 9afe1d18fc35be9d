package dev.chiaro.internal.cli.preview;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.renderer.MaterialBall;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.scene.GivenValues;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.texture.write.Image;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The material on the path tracer's lit ball, first rough and quick and then finer. */
final class BallView {
  /** A step of refinement: what the sides are divided by, and the samples of a pixel. */
  private record Step(int shrink, int samples) {}

  private static final List<Step> STEPS =
      List.of(
          new Step(4, 1), new Step(2, 4), new Step(1, 4), new Step(1, MaterialBall.USUAL_SAMPLES));

  /** The step that draws what {@code chiaro render} does. */
  static final int LAST_STEP = STEPS.size() - 1;

  private record Code(Material.Setup setup, MaterialBall ball) {}

  private final Material material;
  private final Grid grid;
  private final ShadingSystem system;
  private final GivenValues given;
  private @Nullable Code code;

  BallView(Material material, Grid grid, ShadingSystem system, GivenValues given) {
    this.given = given;
    this.system = system;
    this.material = material;
    this.grid = grid;
  }

  Image draw(
      int number, Material.Setup setup, Consumer<Report> reports, Cancellation cancellation) {
    if (code == null || !code.setup().sharesCodeWith(setup)) {
      code = new Code(setup, new MaterialBall(system, material.begin(system, setup)));
    }
    MaterialBall ball = code.ball();
    setup.live().forEach(ball.material()::setInteractive);
    Step step = STEPS.get(Math.clamp(number, 0, LAST_STEP));
    int width = Math.ceilDiv(grid.width(), step.shrink());
    int height = Math.ceilDiv(grid.height(), step.shrink());
    Settings settings = new Settings(width, height).samples(step.samples()).given(given);
    float[][] planes = new Renderer(ball.scene(), settings, cancellation, reports).render();
    system.savePointClouds();
    return Image.of(width, planes);
  }
}
