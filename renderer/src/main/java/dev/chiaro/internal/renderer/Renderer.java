package dev.chiaro.internal.renderer;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.closure.ClosureRoom;
import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import dev.chiaro.internal.renderer.kernel.KernelSet;
import dev.chiaro.internal.renderer.kernel.SceneMemory;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.shading.Displacement;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.renderer.trace.DevicePlan;
import dev.chiaro.internal.renderer.trace.DeviceTracer;
import dev.chiaro.internal.renderer.trace.Environment;
import dev.chiaro.internal.renderer.trace.Film;
import dev.chiaro.internal.renderer.trace.FirstHit;
import dev.chiaro.internal.renderer.trace.PictureLayers;
import dev.chiaro.internal.renderer.trace.Wavefront;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Draws one scene. A pixel depends only on the scene and on the settings other than the threads,
 * whatever the back end and whichever other rows are drawn with it.
 */
public final class Renderer {
  private final Stage stage;
  private final PictureLayers layers;
  private final @Nullable DeviceTracer onDevice;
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
    layers = new PictureLayers(scene, settings);
    List<ShaderGroup> displacements = scene.displacements();
    List<ShaderGroup> groups = new ArrayList<>(scene.surfaces());
    groups.addAll(displacements);
    ClosureRoom room = ClosureRoom.of(groups);
    KernelSet kernels = Stage.kernelsFor(groups, room, settings);
    // Without a surface all is black, and there is nothing for a GPU to run.
    Backend device = scene.surfaces().isEmpty() ? null : scene.groups().device().orElse(null);
    if (device == null) {
      kernels.compileAhead();
    }
    Scene shaped = scene;
    if (!displacements.isEmpty()) {
      SceneMemory plain = new SceneMemory(scene, settings, kernels, null, new int[0]);
      shaped =
          scene.withMesh(
              Displacement.apply(
                  new Stage(scene, settings, room, kernels, plain, cancellation, reports)));
    }
    DevicePlan plan = device == null ? null : new DevicePlan(shaped, layers, room, kernels, device);
    SceneMemory memory =
        new SceneMemory(
            shaped,
            settings,
            kernels,
            Bvh.of(shaped.mesh()),
            plan == null ? new int[0] : plan.recipes());
    stage = new Stage(shaped, settings, room, kernels, memory, cancellation, reports);
    Environment.shade(stage);
    onDevice = plan == null ? null : new DeviceTracer(stage, plan);
  }

  /** Begins a shading system that has the renderer's closures. A scene's groups need one. */
  public static ShadingSystem.Builder newSystem() {
    // In the order of the bits of Layout.Ray.
    return ClosureKind.register(ShadingSystem.builder())
        .rayTypes("camera", "diffuse", "shadow", "displacement");
  }

  /**
   * Returns planes of linear red, green and blue, and then the layers', each from the top row down.
   */
  public float[][] render() {
    return render(0, stage.settings().height());
  }

  /** The same for some of the rows. */
  public float[][] render(int firstRow, int rows) {
    Film exposed = new Film(stage.settings(), firstRow, rows, layers.planeCount());
    film = exposed;
    if (onDevice == null) {
      Wavefront.expose(stage, layers, exposed);
    } else {
      onDevice.expose(exposed);
    }
    return exposed.planes();
  }

  /** The program that follows the paths, if a GPU does. */
  public Optional<String> ptx() {
    return Optional.ofNullable(onDevice).map(DeviceTracer::ptx);
  }

  public FirstHit firstHit(int column, int row) {
    return new FirstHit(stage, column, row);
  }

  /** What the last rendering was asked for and ignored. */
  public List<String> warnings() {
    Film last = film;
    return last != null && last.sawDispersion()
        ? List.of("the keyword \"dispersion\" of dielectric_bsdf is ignored")
        : List.of();
  }

  /** How much of the current rendering is done, from 0 to 1. Any thread may ask. */
  public double progress() {
    Film current = film;
    return current == null ? 0 : current.progress();
  }
}
