package dev.chiaro.internal.texture.file;

import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.util.function.DoubleBinaryOperator;

/** Reads the rasters and arrays that decoders make. */
final class RasterPixels {
  private RasterPixels() {}

  /** The bands of a raster whose first texel is that of {@code origin}, over {@code white}. */
  static ImageFile.Pixels of(Raster raster, PixelArea origin, float white) {
    return new Bands(raster, raster.getMinX() - origin.x(), raster.getMinY() - origin.y(), white);
  }

  /** An array that holds the texels of {@code unit}, row by row and interleaved. */
  static ImageFile.Pixels of(float[] texels, PixelArea unit, int channels) {
    int row = unit.width() * channels;
    return (area, samples) -> {
      int length = area.width() * channels;
      int start = (area.y() - unit.y()) * row + (area.x() - unit.x()) * channels;
      for (int y = 0; y < area.height(); y++) {
        System.arraycopy(texels, start + y * row, samples, y * length, length);
      }
    };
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

  /** The bands of a raster that holds the bits of signed integers, from -1 to 1. */
  static ImageFile.Pixels signed(Raster raster, PixelArea origin, int bits) {
    int spare = Integer.SIZE - bits;
    float white = (float) (Integer.MAX_VALUE >> spare);
    return (area, samples) -> {
      int x = raster.getMinX() + area.x() - origin.x();
      int y = raster.getMinY() + area.y() - origin.y();
      int[] whole = raster.getPixels(x, y, area.width(), area.height(), (int[]) null);
      for (int i = 0; i < whole.length; i++) {
        samples[i] = (float) (whole[i] << spare >> spare) / white;
      }
    };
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

  /** The same for a palette of Java's, of which it takes the channels that the image has. */
  static ImageFile.Pixels indexed(
      Raster raster, PixelArea origin, IndexColorModel model, Subimage image) {
    int channels = image.channels();
    float[] palette = new float[Math.max(256, model.getMapSize()) * channels];
    for (int i = 0; i < model.getMapSize() * channels; i++) {
      int shift = i % channels == image.alpha() ? 24 : 16 - 8 * (i % channels);
      palette[i] = ((model.getRGB(i / channels) >> shift) & 0xff) / 255f;
    }
    return indexed(raster, origin, palette, channels);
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

  /**
   * Multiplies a whole image by its alpha, unless that is zero everywhere, as many writers leave
   * it.
   */
  static ImageFile.Pixels associatedIfSeen(ImageFile.Pixels pixels, Subimage image) {
    PixelArea size = image.data();
    float[] row = new float[size.width() * image.channels()];
    for (int y = 0; y < size.height() && image.alpha() >= 0; y++) {
      pixels.read(new PixelArea(0, y, size.width(), 1), row);
      for (int at = image.alpha(); at < row.length; at += image.channels()) {
        if (row[at] > 0) {
          return associated(pixels, image, (color, alpha) -> color * alpha);
        }
      }
    }
    return pixels;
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
