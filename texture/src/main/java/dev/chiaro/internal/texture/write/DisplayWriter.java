package dev.chiaro.internal.texture.write;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes the formats that are meant for a screen, with linear colours encoded as sRGB. */
final class DisplayWriter {
  private DisplayWriter() {}

  static void writePng(Image image, SampleType type, OutputStream out) throws IOException {
    write(image, "png", Math.min(image.channels(), 4), type == SampleType.UINT16, out);
  }

  static void writeJpeg(Image image, OutputStream out) throws IOException {
    write(image, "jpeg", image.channels() >= 3 ? 3 : 1, false, out);
  }

  private static void write(
      Image image, String format, int channels, boolean deep, OutputStream out) throws IOException {
    int colors = channels >= 3 ? 3 : 1;
    boolean alpha = channels > colors;
    ColorModel model =
        new ComponentColorModel(
            ColorSpace.getInstance(colors == 3 ? ColorSpace.CS_sRGB : ColorSpace.CS_GRAY),
            alpha,
            false,
            alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            deep ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
    WritableRaster raster = model.createCompatibleWritableRaster(image.width(), image.height());
    int[] samples = new int[image.width()];
    for (int y = 0; y < image.height(); y++) {
      for (int channel = 0; channel < channels; channel++) {
        float[] row = image.row(channel, y);
        for (int x = 0; x < row.length; x++) {
          samples[x] =
              SampleType.quantize(channel < colors ? toSrgb(row[x]) : row[x], deep ? 0xffff : 0xff);
        }
        raster.setSamples(0, y, image.width(), 1, channel, samples);
      }
    }
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(new BufferedImage(model, raster, false, null), format, stream);
    }
  }

  private static float toSrgb(float linear) {
    return linear <= 0.0031308f
        ? 12.92f * linear
        : (float) (1.055 * Math.pow(linear, 1 / 2.4) - 0.055);
  }
}
