package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.closure.ClosureRoom;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.renderer.shading.StageServices;
import dev.chiaro.internal.runtime.kernel.DeviceKernel;

/**
 * Follows whole paths on a GPU, by the kernel in {@code device.h}. Only finished pixels come back.
 */
public final class DeviceTracer {
  private final Stage stage;
  private final DeviceKernel kernel;

  /** Compiles the scene's groups for the device, and copies the scene there. */
  public DeviceTracer(Stage stage, DevicePlan plan) {
    this.stage = stage;
    kernel =
        new DeviceKernel(
            plan.device,
            plan.parts(stage),
            new StageServices(stage),
            stage.cancellation(),
            stage.reports());
  }

  public String ptx() {
    return kernel.ptx();
  }

  public synchronized void expose(Film film) {
    int[] notes = new int[Layout.Note.VALUES];
    float[][] planes = film.planes();
    try {
      for (int done = 0; done < planes[0].length; ) {
        stage.checkCancelled();
        int pixels =
            kernel.run(
                film.firstPixel() + done,
                planes[0].length - done,
                stage.settings().samples(),
                planes,
                done,
                notes);
        if (notes[Layout.Note.TOO_MANY_CLOSURES] != 0) {
          throw ClosureRoom.overflow();
        }
        film.noteDone(pixels);
        done += pixels;
      }
    } finally {
      kernel.rest();
    }
    if (notes[Layout.Note.DISPERSION] != 0) {
      film.noteDispersion();
    }
  }
}
