package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputDraft;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a JPEG file of one channel or three. ImageIO needs all of its bytes in memory. */
final class JpegEncoder implements Encoder {
  private final OutputDraft draft;
  private final BufferedImage picture;

  JpegEncoder(ImageSpec spec, OutputDraft draft) {
    this.draft = draft;
    int kind = spec.channels() >= 3 ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_BYTE_GRAY;
    picture = new BufferedImage(spec.width(), spec.height(), kind);
  }

  @Override
  public void write(int level, int top, Image band) {
    WritableRaster raster = picture.getRaster();
    int[] samples = new int[band.width() * raster.getNumBands()];
    for (int y = 0; y < band.height(); y++) {
      SampleType.UINT8.encodeRow(band, raster.getNumBands(), 0, y, samples);
      raster.setPixels(0, top + y, band.width(), 1, samples);
    }
  }

  @Override
  public void finish() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var stream = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(picture, "jpeg", stream);
    } catch (IOException e) {
      throw new DiagnosticException("cannot encode a JPEG file: " + e.getMessage());
    }
    draft.append(bytes.toByteArray());
  }
}
