package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.scene.Settings;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a picture, which threads take in runs of pixels. A run keeps each sample apart until
 * all are done and then adds them in order, so a pixel does not depend on when its paths ended.
 */
public final class Film {
  private static final int SAMPLES_IN_RUN = 1024;

  /** Pixels that one thread has taken. Its paths are numbered pixel by pixel. */
  final class Run {
    private final int first;
    private final int paths;
    private final float[] results;
    private int unfinished;

    private Run(int first, int pixels) {
      this.first = first;
      paths = pixels * samples;
      results = new float[planes.length * paths];
      unfinished = paths;
    }

    /** The index of its first pixel in the whole picture. */
    int firstPixel() {
      return offset + first;
    }

    int paths() {
      return paths;
    }

    /**
     * Takes a path's value for a plane after the first three. One that is not finite counts as 0.
     */
    void set(int path, int plane, float value) {
      results[plane * paths + path] = Float.isFinite(value) ? value : 0;
    }

    /** A path that is not finite counts as black. */
    void end(int path, float red, float green, float blue) {
      if (Float.isFinite(red + green + blue)) {
        results[path] = red;
        results[paths + path] = green;
        results[2 * paths + path] = blue;
      }
      if (--unfinished == 0) {
        for (int plane = 0; plane < planes.length; plane++) {
          develop(plane);
        }
        noteDone(paths / samples);
      }
    }

    private void develop(int plane) {
      for (int pixel = first, at = plane * paths; at < (plane + 1) * paths; pixel++) {
        double sum = 0;
        for (int end = at + samples; at < end; at++) {
          sum += results[at];
        }
        planes[plane][pixel] = (float) (sum / samples);
      }
    }
  }

  private final float[][] planes;
  private final int offset;
  private final int samples;
  private final int pixelsInRun;
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicInteger done = new AtomicInteger();
  private volatile boolean sawDispersion;

  public Film(Settings settings, int firstRow, int rows, int planeCount) {
    Objects.checkFromIndexSize(firstRow, rows, settings.height());
    planes = new float[planeCount][rows * settings.width()];
    offset = firstRow * settings.width();
    samples = settings.samples();
    pixelsInRun = Math.max(1, SAMPLES_IN_RUN / samples);
  }

  int runs() {
    return Math.ceilDiv(planes[0].length, pixelsInRun);
  }

  /** The next run, or null if all are taken. */
  @Nullable Run take() {
    int size = planes[0].length;
    int first = taken.getAndUpdate(pixel -> Math.min(pixel + pixelsInRun, size));
    return first < size ? new Run(first, Math.min(pixelsInRun, size - first)) : null;
  }

  /** The index of its first pixel in the whole picture. */
  int firstPixel() {
    return offset;
  }

  void noteDone(int pixels) {
    done.addAndGet(pixels);
  }

  void noteDispersion() {
    sawDispersion = true;
  }

  /** Whether a path has met a closure that asks for dispersion. */
  public boolean sawDispersion() {
    return sawDispersion;
  }

  /** How much is done, from 0 to 1. */
  public double progress() {
    return done.get() / (double) planes[0].length;
  }

  /** Red, green, blue and the layers' channels, each from the top row down. */
  public float[][] planes() {
    return planes;
  }
}
