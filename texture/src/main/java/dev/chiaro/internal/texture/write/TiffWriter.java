package dev.chiaro.internal.texture.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes an uncompressed TIFF 6.0 file of one strip: header, directory, then the pixels. */
final class TiffWriter {
  static final String LIMIT = "a TIFF file holds at most 4 GB and 65535 channels";

  private static final short SHORT = 3;
  private static final short LONG = 4;
  private static final int DIRECTORY = 8;
  private static final int MAX_FIELDS = 12;
  private static final int DIRECTORY_END = DIRECTORY + 2 + 12 * MAX_FIELDS + 4;
  private static final long MAX_FILE_BYTES = 0xffff_ffffL;

  private final ByteBuffer header;
  private int spill = DIRECTORY_END;
  private short fields;

  private TiffWriter(int channels) {
    header = ByteBuffer.allocate(headerBytes(channels)).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Three fields hold a short for each channel. */
  private static int headerBytes(int channels) {
    return DIRECTORY_END + 6 * channels;
  }

  static boolean fits(int width, int height, int channels, SampleType type) {
    return channels <= 0xffff
        && (long) width * height * channels * type.bytes() + headerBytes(channels)
            <= MAX_FILE_BYTES;
  }

  static void write(Image image, SampleType type, OutputStream out) throws IOException {
    int channels = image.channels();
    out.write(new TiffWriter(channels).header(image, type));
    int[] samples = new int[image.width() * channels];
    byte[] row = new byte[samples.length * type.bytes()];
    for (int y = 0; y < image.height(); y++) {
      for (int channel = 0; channel < channels; channel++) {
        type.encodeRow(image, channel, y, samples, channel, channels);
      }
      out.write(type.pack(samples, row));
    }
  }

  private byte[] header(Image image, SampleType type) throws IOException {
    int channels = image.channels();
    long pixelBytes = (long) image.width() * image.height() * channels * type.bytes();
    if (!fits(image.width(), image.height(), channels, type)) {
      throw new IOException(LIMIT);
    }
    int colors = channels >= 3 ? 3 : 1;
    header.put((byte) 'I').put((byte) 'I').putShort((short) 42).putInt(DIRECTORY);
    header.position(DIRECTORY + 2);
    longField(/* ImageWidth */ 256, image.width());
    longField(/* ImageLength */ 257, image.height());
    shortsField(/* BitsPerSample */ 258, channels, 8 * type.bytes());
    shortsField(/* Compression: none */ 259, 1, 1);
    shortsField(/* Photometric: RGB or grey */ 262, 1, colors == 3 ? 2 : 1);
    longField(/* StripOffsets */ 273, header.capacity());
    shortsField(/* SamplesPerPixel */ 277, 1, channels);
    longField(/* RowsPerStrip */ 278, image.height());
    longField(/* StripByteCounts */ 279, (int) pixelBytes);
    shortsField(/* PlanarConfiguration: interleaved */ 284, 1, 1);
    if (channels > colors) {
      shortsField(
          /* ExtraSamples: alpha or unspecified */ 338, channels - colors, channels == 4 ? 1 : 0);
    }
    int sampleFormat =
        switch (type) {
          case UINT8, UINT16 -> 1;
          case INT32 -> 2;
          case HALF, FLOAT -> 3;
        };
    shortsField(/* SampleFormat */ 339, channels, sampleFormat);
    header.putShort(DIRECTORY, fields);
    return header.array();
  }

  private void longField(int tag, int value) {
    header.putShort((short) tag).putShort(LONG).putInt(1).putInt(value);
    fields++;
  }

  /** A field of {@code count} equal shorts. More than two lie after the directory. */
  private void shortsField(int tag, int count, int value) {
    header.putShort((short) tag).putShort(SHORT).putInt(count);
    int at = header.position();
    if (count > 2) {
      header.putInt(spill);
      at = spill;
      spill += 2 * count;
    } else {
      header.putInt(0);
    }
    for (int i = 0; i < count; i++) {
      header.putShort(at + 2 * i, (short) value);
    }
    fields++;
  }
}
