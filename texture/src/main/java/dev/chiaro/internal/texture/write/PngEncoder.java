package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.lowering.color.ColorSpace;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.Gamut;
import dev.chiaro.internal.runtime.OutputDraft;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes a PNG file band by band, which ImageIO cannot. It takes up to four channels. */
final class PngEncoder implements Encoder {
  private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

  /** The colour type for one channel, two, three and four. */
  private static final byte[] COLOR_TYPES = {0, 4, 2, 6};

  /** The filter that stores each byte as a step from that above it. */
  private static final byte UP = 2;

  /** What the numbers of the colour chunks are multiplied by. */
  private static final int UNIT = 100_000;

  private final OutputDraft draft;
  private final int channels;
  private final SampleType type;
  private final Deflater deflater = new Deflater(4);
  private final byte[] above;
  private final byte[] zipped = new byte[1 << 16];

  PngEncoder(ImageSpec spec, OutputDraft draft) {
    this.draft = draft;
    channels = Math.min(spec.channels(), 4);
    type = spec.type() == SampleType.UINT16 ? SampleType.UINT16 : SampleType.UINT8;
    above = new byte[spec.width() * channels * type.bytes()];
    draft.append(SIGNATURE);
    ByteBuffer header = ByteBuffer.allocate(13).putInt(spec.width()).putInt(spec.height());
    chunk(
        "IHDR",
        header.put((byte) (Byte.SIZE * type.bytes())).put(COLOR_TYPES[channels - 1]).array());
    ColorSpace.Standard space = spec.encoding().standard();
    Gamut gamut = spec.encoding().gamut();
    if (space != null && gamut != null) {
      tag(space.curve(), gamut.chromaticities());
    }
  }

  private void tag(Curve curve, List<Float> chromaticities) {
    if (curve == Curve.SRGB && chromaticities.equals(Gamut.REC709.chromaticities())) {
      chunk("sRGB", new byte[1]);
      return;
    }
    double power = curve == Curve.SRGB ? 2.2 : curve.power();
    chunk("gAMA", ByteBuffer.allocate(4).putInt((int) Math.round(UNIT / power)).array());
    // The chunk starts with white, and has no room for the negative number of ACES2065-1.
    if (Collections.min(chromaticities) >= 0) {
      ByteBuffer places = ByteBuffer.allocate(32);
      for (int i = 0; i < 8; i++) {
        places.putInt(Math.round(UNIT * chromaticities.get((i + 6) % 8)));
      }
      chunk("cHRM", places.array());
    }
  }

  @Override
  public void write(int level, int top, Image band) {
    int[] samples = new int[band.width() * channels];
    byte[] row = new byte[above.length];
    byte[] lines = new byte[(1 + row.length) * band.height()];
    // Flipping the lowest bit of an index makes two bytes big-endian.
    int flip = type.bytes() - 1;
    for (int y = 0, at = 0; y < band.height(); y++) {
      type.encodeRow(band, channels, 0, y, samples);
      type.pack(samples, row, 0);
      lines[at++] = UP;
      for (int i = 0; i < row.length; i++) {
        lines[at++] = (byte) (row[i ^ flip] - above[i ^ flip]);
      }
      System.arraycopy(row, 0, above, 0, row.length);
    }
    deflater.setInput(lines);
    while (!deflater.needsInput()) {
      drain();
    }
  }

  @Override
  public void finish() {
    deflater.finish();
    while (!deflater.finished()) {
      drain();
    }
    deflater.end();
    chunk("IEND", new byte[0]);
  }

  private void drain() {
    int count = deflater.deflate(zipped);
    if (count > 0) {
      chunk("IDAT", Arrays.copyOf(zipped, count));
    }
  }

  private void chunk(String name, byte[] data) {
    byte[] bytes = new byte[data.length + 12];
    ByteBuffer chunk =
        ByteBuffer.wrap(bytes)
            .putInt(data.length)
            .put(name.getBytes(StandardCharsets.US_ASCII))
            .put(data);
    CRC32 check = new CRC32();
    check.update(bytes, 4, data.length + 4);
    chunk.putInt((int) check.getValue());
    draft.append(bytes);
  }
}
