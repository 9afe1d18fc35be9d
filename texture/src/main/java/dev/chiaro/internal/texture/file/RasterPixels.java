package dev.chiaro.internal.texture.file;

import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.util.function.DoubleBinaryOperator;

/** Reads the rasters that ImageIO decodes. */
final class RasterPixels {
  private RasterPixels() {}

  /** The bands of a raster whose first texel is that of {@code origin}, over {@code white}. */
  static ImageFile.Pixels of(Raster raster, PixelArea origin, float white) {
    return new Bands(raster, raster.getMinX() - origin.x(), raster.getMinY() - origin.y(), white);
  }

  /** A texel's place in the raster is its place in the image plus {@code left} and {@code top}. */
  private record Bands(Raster raster, int left, int top, float white) implements ImageFile.Pixels {
    @Override
    public void read(PixelArea area, float[] samples) {
      int count = area.width() * area.height() * raster.getNumBands();
      if (white == 1) {
        raster.getPixels(left + area.x(), top + area.y(), area.width(), area.height(), samples);
        return;
      }
      int[] whole =
          raster.getPixels(
              left + area.x(), top + area.y(), area.width(), area.height(), new int[count]);
      for (int i = 0; i < count; i++) {
        samples[i] = (float) Integer.toUnsignedLong(whole[i]) / white;
      }
    }

    @Override
    public boolean readBytes(PixelArea area, byte[] samples) {
      boolean hasBytes =
          white == 0xff
              && raster.getTransferType() == DataBuffer.TYPE_BYTE
              && raster.getNumDataElements() == raster.getNumBands();
      if (hasBytes) {
        raster.getDataElements(
            left + area.x(), top + area.y(), area.width(), area.height(), samples);
      }
      return hasBytes;
    }
  }

  /** Looks one band up in a palette of {@code channels} floats an entry. */
  static ImageFile.Pixels indexed(Raster raster, PixelArea origin, float[] palette, int channels) {
    return (area, samples) -> {
      int x = raster.getMinX() + area.x() - origin.x();
      int y = raster.getMinY() + area.y() - origin.y();
      int[] entries = new int[area.width() * area.height()];
      raster.getSamples(x, y, area.width(), area.height(), 0, entries);
      for (int i = 0; i < entries.length; i++) {
        System.arraycopy(palette, entries[i] * channels, samples, i * channels, channels);
      }
    };
  }

  /** Replaces each other channel with its product with alpha. */
  static ImageFile.Pixels associated(
      ImageFile.Pixels pixels, Subimage image, DoubleBinaryOperator product) {
    int channels = image.channels();
    return (area, samples) -> {
      pixels.read(area, samples);
      for (int at = 0; at < area.size() * channels; at += channels) {
        float alpha = samples[at + image.alpha()];
        for (int channel = 0; channel < channels; channel++) {
          samples[at + channel] = (float) product.applyAsDouble(samples[at + channel], alpha);
        }
        samples[at + image.alpha()] = alpha;
      }
    };
  }

  static ImageFile.Pixels inverted(ImageFile.Pixels pixels, int channels) {
    return (area, samples) -> {
      pixels.read(area, samples);
      for (int at = 0; at < area.size() * channels; at += channels) {
        samples[at] = 1 - samples[at];
      }
    };
  }

  /** Turns four inks into three lights. */
  static ImageFile.Pixels fromInks(ImageFile.Pixels inks, int bands) {
    return (area, samples) -> {
      float[] ink = new float[area.width() * area.height() * bands];
      inks.read(area, ink);
      for (int i = 0; i < area.size() * 3; i++) {
        int at = i / 3 * bands;
        samples[i] = (1 - ink[at + i % 3]) * (1 - ink[at + 3]);
      }
    };
  }
}
