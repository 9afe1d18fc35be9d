package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Starts one thread's paths and takes them back. Each holds a slot, which knows its sample. */
final class PathSlots {
  private final Film film;
  private final Workbench bench;
  private final int width;
  private final int samples;
  private final Film.@Nullable Run[] runs;
  private final int[] numbers;

  /** The slots that no path holds, up to {@link #freeCount}. */
  private final int[] free;

  private int freeCount;
  private Film.@Nullable Run run;
  private int started;

  // Copies of columns.
  private final int[] slots;
  private final int[] pixelColumns;
  private final int[] pixelRows;
  private final int[] sampleNumbers;
  private final float[][] radiance;

  PathSlots(Stage stage, Film film, Workbench bench) {
    this.film = film;
    this.bench = bench;
    width = stage.settings().width();
    samples = stage.settings().samples();
    freeCount = stage.kernels().wave();
    runs = new Film.Run[freeCount];
    numbers = new int[freeCount];
    free = IntStream.range(0, freeCount).toArray();
    slots = new int[freeCount];
    pixelColumns = new int[freeCount];
    pixelRows = new int[freeCount];
    sampleNumbers = new int[freeCount];
    radiance = new float[3][freeCount];
  }

  /**
   * Starts a path for each free slot, from a place of a bank on, casts their rays, and returns how
   * many.
   */
  int launch(int start) {
    int count = 0;
    while (freeCount > 0) {
      if (run == null || started == run.paths()) {
        run = film.take();
        started = 0;
      }
      if (run == null) {
        break;
      }
      count = startPixel(run, count);
    }
    bench.ints().put(bench.path(start, Layout.Path.SLOT), slots, 0, count);
    bench.ints().put(bench.path(start, Layout.Path.COLUMN), pixelColumns, 0, count);
    bench.ints().put(bench.path(start, Layout.Path.ROW), pixelRows, 0, count);
    bench.ints().put(bench.path(start, Layout.Path.SAMPLE), sampleNumbers, 0, count);
    bench.run(TracerKernel.LAUNCH, count, start);
    bench.run(TracerKernel.SIGHT, count, start);
    return count;
  }

  private int startPixel(Film.Run owner, int first) {
    int pixel = owner.firstPixel() + started / samples;
    int row = pixel / width;
    int count = first;
    for (int sample = started % samples; sample < samples && freeCount > 0; sample++) {
      int slot = free[--freeCount];
      runs[slot] = owner;
      numbers[slot] = started++;
      slots[count] = slot;
      pixelColumns[count] = pixel - row * width;
      pixelRows[count] = row;
      sampleNumbers[count++] = sample;
    }
    return count;
  }

  /**
   * Gives the film the first {@code ended} of the paths in {@code order}, out of a bank's {@code
   * count}.
   */
  void retire(int bank, int count, int[] order, int ended) {
    bench.ints().get(bench.path(bank, Layout.Path.SLOT), slots, 0, count);
    for (int channel = 0; channel < 3; channel++) {
      bench
          .floats()
          .get(bench.path(bank, Layout.Path.RADIANCE + channel), radiance[channel], 0, count);
    }
    for (int i = 0; i < ended; i++) {
      int path = order[i];
      int slot = slots[path];
      Objects.requireNonNull(runs[slot])
          .end(numbers[slot], radiance[0][path], radiance[1][path], radiance[2][path]);
      free[freeCount++] = slot;
    }
  }

  /** Gives the film one value of a layer. */
  void set(int slot, int plane, float value) {
    Objects.requireNonNull(runs[slot]).set(numbers[slot], plane, value);
  }
}
