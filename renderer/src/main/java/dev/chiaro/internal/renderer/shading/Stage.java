package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all the threads of one rendering share.
 *
 * @param bvh null while the mesh is being displaced
 * @param reports takes what shaders print, from any thread
 */
public record Stage(
    Scene scene,
    @Nullable Bvh bvh,
    Settings settings,
    Cancellation cancellation,
    Consumer<Report> reports) {
  /** How many points a thread collects before it shades: enough for many full batches. */
  public int waveSize() {
    int batch =
        scene.materials().stream()
            .map(Scene.Material::surface)
            .filter(Objects::nonNull)
            .mapToInt(ShaderGroup::batchSize)
            .max()
            .orElse(0);
    return Math.clamp(16L * batch, 1024, 16384);
  }

  /** For loops that may go a long time without shading. */
  public void checkCancelled() {
    if (cancellation.isCancelled()) {
      throw new CancellationException();
    }
  }
}
