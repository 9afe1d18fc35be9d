package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.runtime.OutputDraft;
import dev.chiaro.internal.texture.color.ColorTransform;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes an image file as its rows come, and holds one band of each level. */
public final class ImageWriter implements RowSink {
  private final ImageSpec spec;
  private final OutputDraft draft;
  private final Function<OutputDraft, Encoder> encoders;

  /** Whether the format holds colour that is multiplied by its alpha. */
  private final boolean associates;

  /**
   * Made at the first row and dropped after the last, since many files may wait for their commit.
   */
  private @Nullable Level first;

  ImageWriter(
      Path file, ImageSpec spec, boolean associates, Function<OutputDraft, Encoder> encoders) {
    this.spec = spec;
    this.associates = associates;
    this.encoders = encoders;
    draft = new OutputDraft(file);
  }

  @Override
  public void add(Image rows) {
    if (first == null) {
      first = new Level(0, rows, encoders.apply(draft));
    }
    for (int y = 0; y < rows.height(); y++) {
      first.add(rows, y);
    }
  }

  @Override
  public void finish() {
    Objects.requireNonNull(first).encoder.finish();
    first = null;
  }

  @Override
  public void commit() {
    draft.commit();
  }

  @Override
  public void close() {
    draft.close();
  }

  /** Levels are made from linear colour that is multiplied by alpha, and only then encoded. */
  private final class Level {
    private final int index;
    private final Encoder encoder;
    private final @Nullable RowHalver halver;
    private Image band;
    private int top;
    private int filled;

    Level(int index, Image model, Encoder encoder) {
      this.index = index;
      this.encoder = encoder;
      band = model.blank(spec.width(index), Math.min(Encoder.BAND, spec.height(index)));
      Level next = index + 1 < spec.levels() ? new Level(index + 1, model, encoder) : null;
      halver =
          next == null ? null : new RowHalver(band, spec.height(index), row -> next.add(row, 0));
    }

    void add(Image rows, int y) {
      rows.copyRow(y, band, filled);
      int channel = 0;
      for (ImageSpec.Layer layer : spec.layers()) {
        if (index == 0 && isAssociated(layer)) {
          associate(layer, channel);
        }
        channel += layer.channels();
      }
      if (halver != null) {
        halver.add(band, filled);
      }
      if (++filled == band.height()) {
        flush();
      }
    }

    private boolean isAssociated(ImageSpec.Layer layer) {
      return associates && layer.hasAlpha() && layer.encoding().isColor();
    }

    private void associate(ImageSpec.Layer layer, int channel) {
      float[] alpha = band.floatPlane(channel + layer.channels() - 1);
      for (int color = 0; color < layer.channels() - 1; color++) {
        float[] plane = band.floatPlane(channel + color);
        for (int i = filled * band.width(); i < (filled + 1) * band.width(); i++) {
          plane[i] *= alpha[i];
        }
      }
    }

    private void flush() {
      int channel = 0;
      for (ImageSpec.Layer layer : spec.layers()) {
        ColorTransform transform = layer.encoding().transform();
        int start = channel;
        if (transform != null) {
          Encoder.forEach(band.height(), band, y -> convert(transform, layer, start, y));
        }
        channel += layer.channels();
      }
      encoder.write(index, top, band);
      top += filled;
      filled = 0;
      if (spec.height(index) - top < band.height()) {
        band = band.blank(band.width(), spec.height(index) - top);
      }
    }

    /** A curve applies to colour that is not multiplied by alpha. */
    private void convert(ColorTransform transform, ImageSpec.Layer layer, int channel, int y) {
      int colors = layer.channels() < 3 ? 1 : 3;
      int start = y * band.width();
      float[] alpha = isAssociated(layer) ? band.floatPlane(channel + layer.channels() - 1) : null;
      float[] rgb = new float[3 * band.width()];
      for (int color = 0; color < 3; color++) {
        float[] plane = band.floatPlane(channel + color % colors);
        for (int x = 0; x < band.width(); x++) {
          rgb[3 * x + color] = plane[start + x] / cover(alpha, start + x);
        }
      }
      transform.apply(rgb, band.width());
      for (int color = 0; color < colors; color++) {
        float[] plane = band.floatPlane(channel + color);
        for (int x = 0; x < band.width(); x++) {
          plane[start + x] = rgb[3 * x + color] * cover(alpha, start + x);
        }
      }
    }

    private static float cover(float @Nullable [] alpha, int pixel) {
      return alpha != null && alpha[pixel] > 0 ? alpha[pixel] : 1;
    }
  }
}
