package dev.chiaro.internal.renderer;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.bsdf.ClosureKind;
import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.shading.Displacement;
import dev.chiaro.internal.renderer.shading.RayType;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.renderer.trace.Environment;
import dev.chiaro.internal.renderer.trace.Film;
import dev.chiaro.internal.renderer.trace.Lights;
import dev.chiaro.internal.renderer.trace.Wavefront;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Draws one scene. A pixel depends only on the scene and on the settings other than the threads,
 * whatever the back end and whichever other rows are drawn with it.
 */
public final class Renderer {
  private final Stage stage;
  private final Lights lights;
  private final @Nullable Environment environment;
  private volatile @Nullable Film film;

  /**
   * Displaces the mesh, builds its tree and shades the background.
   *
   * @param cancellation stops this and {@link #render} with a {@link
   *     java.util.concurrent.CancellationException}; a failure on one thread also cancels it
   * @param reports takes what shaders print and complain of, from several threads at once
   */
  public Renderer(
      Scene scene, Settings settings, Cancellation cancellation, Consumer<Report> reports) {
    Mesh mesh = Displacement.apply(new Stage(scene, null, settings, cancellation, reports));
    stage = new Stage(scene.withMesh(mesh), Bvh.of(mesh), settings, cancellation, reports);
    lights = new Lights(stage.scene());
    environment = Environment.of(stage);
  }

  /** Begins a shading system that has the renderer's closures. A scene's groups need one. */
  public static ShadingSystem.Builder newSystem() {
    return ClosureKind.register(ShadingSystem.builder()).rayTypes(RayType.names());
  }

  /** Returns planes of linear red, green and blue, each from the top row down. */
  public float[][] render() {
    return render(0, stage.settings().height());
  }

  /** The same for some of the rows. */
  public float[][] render(int firstRow, int rows) {
    Film exposed = new Film(stage.settings(), firstRow, rows);
    film = exposed;
    Wavefront.expose(stage, lights, environment, exposed);
    return exposed.planes();
  }

  /** How much of the current rendering is done, from 0 to 1. Any thread may ask. */
  public double progress() {
    Film current = film;
    return current == null ? 0 : current.progress();
  }
}
