package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.math.Rgb;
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
    private final int pixels;
    private final float[] results;
    private int started;
    private int ended;

    private Run(int first, int pixels) {
      this.first = first;
      this.pixels = pixels;
      results = new float[3 * pixels * samples];
    }

    boolean hasNext() {
      return started < pixels * samples;
    }

    /** The number of a path that has not been started. */
    int next() {
      return started++;
    }

    /** The index of a path's pixel in the whole picture. */
    int pixel(int path) {
      return offset + first + path / samples;
    }

    int sample(int path) {
      return path % samples;
    }

    /** A path that is not finite counts as black. */
    void end(int path, Rgb radiance) {
      if (radiance.isFinite()) {
        results[3 * path] = radiance.red();
        results[3 * path + 1] = radiance.green();
        results[3 * path + 2] = radiance.blue();
      }
      if (++ended == pixels * samples) {
        develop();
      }
    }

    private void develop() {
      for (int pixel = 0; pixel < pixels; pixel++) {
        for (int channel = 0; channel < planes.length; channel++) {
          double sum = 0;
          for (int path = pixel * samples; path < (pixel + 1) * samples; path++) {
            sum += results[3 * path + channel];
          }
          planes[channel][first + pixel] = (float) (sum / samples);
        }
      }
      done.addAndGet(pixels);
    }
  }

  private final float[][] planes;
  private final int offset;
  private final int samples;
  private final int pixelsInRun;
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicInteger done = new AtomicInteger();

  public Film(Settings settings, int firstRow, int rows) {
    Objects.checkFromIndexSize(firstRow, rows, settings.height());
    planes = new float[3][rows * settings.width()];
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

  /** How much is done, from 0 to 1. */
  public double progress() {
    return done.get() / (double) planes[0].length;
  }

  /** Red, green and blue, each from the top row down. */
  public float[][] planes() {
    return planes;
  }
}
