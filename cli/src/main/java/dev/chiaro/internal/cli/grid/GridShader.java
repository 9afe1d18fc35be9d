package dev.chiaro.internal.cli.grid;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shades a grid into pictures. */
public final class GridShader {
  private record Direct(ShadingContext context) implements BatchShader.Job {
    @Override
    public void shade(int first, int count) {
      context.shade(first, count);
    }
  }

  private final int points;
  private final BatchShader batches;

  /** Prepares to shade. The threads and the journal are as for a {@link BatchShader}. */
  public GridShader(
      ShaderGroup group,
      Surroundings scene,
      List<Picture> pictures,
      int threads,
      Consumer<Report> journal,
      Cancellation cancellation) {
    GridGlobals globals = new GridGlobals(scene.grid());
    points = scene.grid().points();
    Supplier<BatchShader.Job> jobs =
        () -> {
          ShadingContext context =
              globals.bind(group.newContext(scene.newRenderer(), cancellation));
          pictures.forEach(picture -> picture.bind(context));
          return new Direct(context);
        };
    batches = new BatchShader(points, group.batchSize(), jobs, threads, journal, cancellation);
  }

  /**
   * Shades every point once.
   *
   * @throws CancellationException if cancelled; what was printed until then has been replayed
   */
  public void shade() {
    shade(0, points);
  }

  /** The same for the band's points from {@code first} up to {@code last}, which is left out. */
  public void shade(int first, int last) {
    batches.shade(first, last);
  }
}
