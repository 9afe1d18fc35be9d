package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.shading.Stage;
import org.jspecify.annotations.Nullable;

/**
 * One thread's paths. All go one bounce further at a time: their rays are cast, the hits are shaded
 * material by material, and then so are the lights that they aimed at. A path that ends gives its
 * place to a new one, which keeps the batches full.
 */
public final class Wavefront {
  private final Stage stage;
  private final Film film;
  private final LightPath[] paths;
  private final Integrator integrator;
  private int count;
  private Film.@Nullable Run run;

  private Wavefront(Stage stage, Lights lights, @Nullable Environment environment, Film film) {
    this.stage = stage;
    this.film = film;
    paths = new LightPath[stage.waveSize()];
    integrator = new Integrator(stage, lights, environment, paths);
  }

  /** Fills a film on all the stage's threads. */
  public static void expose(
      Stage stage, Lights lights, @Nullable Environment environment, Film film) {
    Workers.run(stage, film.runs(), () -> new Wavefront(stage, lights, environment, film).work());
  }

  private void work() {
    for (refill(); count > 0; refill()) {
      stage.checkCancelled();
      integrator.advance(count);
      retire();
    }
  }

  private void refill() {
    while (count < paths.length) {
      if (run == null || !run.hasNext()) {
        run = film.take();
      }
      if (run == null) {
        return;
      }
      paths[count++] = new LightPath(run, stage.scene().camera(), stage.settings());
    }
  }

  /** Keeps the order of the paths that go on, since neighbours tend to shade alike. */
  private void retire() {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (paths[i].goesOn) {
        paths[kept++] = paths[i];
      } else {
        paths[i].end();
      }
    }
    count = kept;
  }
}
