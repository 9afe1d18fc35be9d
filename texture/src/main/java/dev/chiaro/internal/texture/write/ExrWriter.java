package dev.chiaro.internal.texture.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes an uncompressed scan-line OpenEXR file. */
@SuppressWarnings(
    "ByteBufferBackingArray") // Every buffer comes from buffer(), so starts its array.
final class ExrWriter {
  /**
   * Where rows lie in their frame.
   *
   * @param notes string attributes
   */
  record Placement(int firstRow, int frameHeight, Map<String, String> notes) {}

  static final int MAGIC = 20000630;

  /** The format's number for samples of 32 bits that are no floats. */
  static final int UINT = 0;

  private static final int VERSION = 2;
  private static final int CHUNK_HEADER = 8;

  private ExrWriter() {}

  /** Writes halves if {@code type} is at most 16 bits wide, and otherwise floats. */
  static void write(Image image, SampleType type, OutputStream out) throws IOException {
    SampleType stored = type.bytes() <= 2 ? SampleType.HALF : SampleType.FLOAT;
    write(image, stored, new Placement(0, image.height(), Map.of()), out);
  }

  /** Writes a part of a frame as halves, floats or ints. */
  static void write(Image image, SampleType stored, Placement placement, OutputStream out)
      throws IOException {
    SortedMap<String, Integer> channels = channelsByName(image.channels());
    int lineBytes = image.width() * stored.bytes() * channels.size();

    ByteBuffer header = header(image, stored, placement, channels);
    out.write(header.array(), 0, header.position());
    ByteBuffer offsets = buffer(Long.BYTES * image.height());
    for (long y = 0; y < image.height(); y++) {
      offsets.putLong(header.position() + offsets.capacity() + y * (CHUNK_HEADER + lineBytes));
    }
    out.write(offsets.array());

    int[] samples = new int[image.width()];
    for (int y = 0; y < image.height(); y++) {
      out.write(buffer(CHUNK_HEADER).putInt(placement.firstRow + y).putInt(lineBytes).array());
      for (int channel : channels.values()) {
        stored.encodeRow(image, channel, y, samples, 0, 1);
        out.write(stored.pack(samples));
      }
    }
  }

  /** The format orders channels by name. */
  static SortedMap<String, Integer> channelsByName(int count) {
    SortedMap<String, Integer> channels = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      // Padded numbers keep the further channels in order.
      String name = i < 4 ? "RGBA".substring(i, i + 1) : "channel" + padded(i, count);
      channels.put(count == 1 ? "Y" : name, i);
    }
    return channels;
  }

  private static String padded(int number, int limit) {
    String digits = Integer.toString(number);
    return "0".repeat(Integer.toString(limit - 1).length() - digits.length()) + digits;
  }

  private static ByteBuffer header(
      Image image, SampleType stored, Placement placement, SortedMap<String, Integer> channels) {
    ByteBuffer list = buffer(40 * channels.size());
    for (String name : channels.keySet()) {
      putName(list, name);
      list.putInt(stored == SampleType.INT32 ? UINT : stored == SampleType.HALF ? 1 : 2)
          .putInt(0)
          .putInt(1)
          .putInt(1);
    }
    list.put((byte) 0);
    int notesBytes = 3 * placement.notes.toString().length() + 16 * placement.notes.size();

    ByteBuffer header = buffer(512 + list.position() + notesBytes).putInt(MAGIC).putInt(VERSION);
    putAttribute(header, "channels", "chlist", list);
    putAttribute(header, "compression", "compression", buffer(1).put((byte) 0));
    putAttribute(header, "dataWindow", "box2i", window(image, placement.firstRow, image.height()));
    putAttribute(header, "displayWindow", "box2i", window(image, 0, placement.frameHeight));
    putAttribute(header, "lineOrder", "lineOrder", buffer(1).put((byte) 0));
    putAttribute(header, "pixelAspectRatio", "float", buffer(4).putFloat(1));
    putAttribute(header, "screenWindowCenter", "v2f", buffer(8).putFloat(0).putFloat(0));
    putAttribute(header, "screenWindowWidth", "float", buffer(4).putFloat(1));
    for (Map.Entry<String, String> note : new TreeMap<>(placement.notes).entrySet()) {
      byte[] text = note.getValue().getBytes(StandardCharsets.UTF_8);
      putAttribute(header, note.getKey(), "string", buffer(text.length).put(text));
    }
    return header.put((byte) 0);
  }

  private static ByteBuffer window(Image image, int firstRow, int rows) {
    return buffer(16)
        .putInt(0)
        .putInt(firstRow)
        .putInt(image.width() - 1)
        .putInt(firstRow + rows - 1);
  }

  private static void putAttribute(ByteBuffer header, String name, String type, ByteBuffer value) {
    putName(header, name);
    putName(header, type);
    header.putInt(value.position()).put(value.array(), 0, value.position());
  }

  private static void putName(ByteBuffer target, String name) {
    target.put(name.getBytes(US_ASCII)).put((byte) 0);
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
