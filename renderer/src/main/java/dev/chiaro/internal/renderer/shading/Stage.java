package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.Tier;
import dev.chiaro.internal.renderer.closure.ClosureRoom;
import dev.chiaro.internal.renderer.kernel.ClosureKind;
import dev.chiaro.internal.renderer.kernel.KernelSet;
import dev.chiaro.internal.renderer.kernel.SceneMemory;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * What all the threads of one rendering share.
 *
 * @param reports takes what shaders print, from any thread
 */
public record Stage(
    Scene scene,
    Settings settings,
    ClosureRoom room,
    KernelSet kernels,
    SceneMemory memory,
    Cancellation cancellation,
    Consumer<Report> reports) {

  /** A thread's sites then stay in its cache, and its paths make batches that are mostly full. */
  private static final int BATCH = 256;

  private static final int BATCHES_IN_WAVE = 8;

  /** Chooses the processor's kernels for a scene's groups. */
  public static KernelSet kernelsFor(
      List<ShaderGroup> groups, ClosureRoom room, Settings settings) {
    Tier tier = groups.isEmpty() ? Tier.SCALAR : groups.getFirst().statistics().tier();
    Backend backend =
        switch (tier) {
          case MACHINE_WIDE -> Backend.WIDE;
          case MACHINE_SCALAR, GPU, EMULATOR -> Backend.SCALAR;
          case VECTORS, LOOPS, SCALAR -> Backend.BYTECODE;
        };

    int media = ClosureKind.ANISOTROPIC_VDF.bit() | ClosureKind.MEDIUM_VDF.bit();
    int closures = settings.media() ? room.kinds() : room.kinds() & ~media;
    int volumes = media | (settings.walks() ? ClosureKind.SUBSURFACE_BSSRDF.bit() : 0);
    return new KernelSet(
        backend, BATCHES_IN_WAVE * BATCH, BATCH, closures, (closures & volumes) != 0);
  }

  public Workbench newBench() {
    return new Workbench(kernels, memory, room.steps(), room.columns());
  }

  /** For loops that may go a long time without shading. */
  public void checkCancelled() {
    if (cancellation.isCancelled()) {
      throw new CancellationException();
    }
  }
}
