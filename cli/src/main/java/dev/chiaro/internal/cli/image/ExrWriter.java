package dev.chiaro.internal.cli.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes an uncompressed scan-line OpenEXR file. */
@SuppressWarnings(
    "ByteBufferBackingArray") // Every buffer comes from buffer(), so starts its array.
final class ExrWriter {
  private static final int MAGIC = 20000630;
  private static final int VERSION = 2;
  private static final int CHUNK_HEADER = 8;

  private ExrWriter() {}

  /** Writes halves if {@code type} is at most 16 bits wide, and otherwise floats. */
  static void write(Image image, SampleType type, OutputStream out) throws IOException {
    SampleType stored = type.bytes() <= 2 ? SampleType.HALF : SampleType.FLOAT;
    SortedMap<String, Integer> channels = channelsByName(image.channels());
    int planeBytes = image.width() * stored.bytes();
    ByteBuffer chunk = buffer(CHUNK_HEADER + planeBytes * channels.size());

    ByteBuffer header = header(image, stored, channels);
    out.write(header.array(), 0, header.position());
    ByteBuffer offsets = buffer(Long.BYTES * image.height());
    for (long y = 0; y < image.height(); y++) {
      offsets.putLong(header.position() + offsets.capacity() + y * chunk.capacity());
    }
    out.write(offsets.array());

    for (int y = 0; y < image.height(); y++) {
      chunk.putInt(0, y).putInt(4, chunk.capacity() - CHUNK_HEADER);
      int offset = CHUNK_HEADER;
      for (int channel : channels.values()) {
        stored.putRow(image, channel, y, chunk, offset, stored.bytes());
        offset += planeBytes;
      }
      out.write(chunk.array());
    }
  }

  /** The format orders channels by name. */
  private static SortedMap<String, Integer> channelsByName(int count) {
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
      Image image, SampleType stored, SortedMap<String, Integer> channels) {
    ByteBuffer list = buffer(40 * channels.size());
    for (String name : channels.keySet()) {
      putName(list, name);
      list.putInt(stored == SampleType.HALF ? 1 : 2).putInt(0).putInt(1).putInt(1);
    }
    list.put((byte) 0);
    ByteBuffer window = buffer(16).putLong(0).putInt(image.width() - 1).putInt(image.height() - 1);

    ByteBuffer header = buffer(512 + list.position()).putInt(MAGIC).putInt(VERSION);
    putAttribute(header, "channels", "chlist", list);
    putAttribute(header, "compression", "compression", buffer(1).put((byte) 0));
    putAttribute(header, "dataWindow", "box2i", window);
    putAttribute(header, "displayWindow", "box2i", window);
    putAttribute(header, "lineOrder", "lineOrder", buffer(1).put((byte) 0));
    putAttribute(header, "pixelAspectRatio", "float", buffer(4).putFloat(1));
    putAttribute(header, "screenWindowCenter", "v2f", buffer(8).putFloat(0).putFloat(0));
    putAttribute(header, "screenWindowWidth", "float", buffer(4).putFloat(1));
    return header.put((byte) 0);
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
