package dev.chiaro.internal.texture.write;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The tags of one page of a little-endian TIFF or BigTIFF file. */
final class TiffDirectory {
  // The kinds of value, by their numbers in a file.
  private static final int ASCII = 2;
  private static final int SHORT = 3;
  private static final int LONG = 4;
  private static final int RATIONAL = 5;
  private static final int LONG8 = 16;

  private static final int DENOMINATOR = 100_000;

  private record Field(int type, int count, ByteBuffer values) {}

  private final SortedMap<Integer, Field> fields = new TreeMap<>();

  /** The bytes of a count, and of a place in the file. */
  private final int word;

  TiffDirectory(boolean isBig) {
    word = isBig ? Long.BYTES : Integer.BYTES;
  }

  /** Returns the room for the values, whose length is even. */
  private ByteBuffer add(int tag, int type, int count, int size) {
    ByteBuffer values = ByteBuffer.allocate((count * size + 1) & ~1).order(ByteOrder.LITTLE_ENDIAN);
    fields.put(tag, new Field(type, count, values));
    return values;
  }

  /** A field of {@code count} equal shorts. */
  void shorts(int tag, int count, int value) {
    for (ByteBuffer values = add(tag, SHORT, count, Short.BYTES); values.hasRemaining(); ) {
      values.putShort((short) value);
    }
  }

  void longs(int tag, int value) {
    add(tag, LONG, 1, Integer.BYTES).putInt(value);
  }

  void places(int tag, long[] places) {
    ByteBuffer values = add(tag, word == Long.BYTES ? LONG8 : LONG, places.length, word);
    for (long place : places) {
      putWord(values, place);
    }
  }

  void ratios(int tag, List<Float> numbers) {
    ByteBuffer values = add(tag, RATIONAL, numbers.size(), Long.BYTES);
    for (float number : numbers) {
      values.putInt(Math.round(number * DENOMINATOR)).putInt(DENOMINATOR);
    }
  }

  void text(int tag, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    add(tag, ASCII, bytes.length + 1, 1).put(bytes);
  }

  /** The directory for a place in the file, then its longer values, and then perhaps the next. */
  byte[] bytes(long place, boolean hasNext) {
    int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
    int spare = countBytes + fields.size() * (4 + 2 * word) + word;
    int size = spare;
    for (Field field : fields.values()) {
      size += field.values.capacity() > word ? field.values.capacity() : 0;
    }
    byte[] bytes = new byte[size];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    out.putShort((short) fields.size()).position(countBytes);
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      Field field = entry.getValue();
      int length = field.values.capacity();
      putWord(out.putShort(entry.getKey().shortValue()).putShort((short) field.type), field.count);
      if (length > word) {
        putWord(out.put(spare, field.values.clear(), 0, length), place + spare);
        spare += length;
      } else {
        out.put(field.values.clear()).put(new byte[word - length]);
      }
    }
    putWord(out, hasNext ? place + size : 0);
    return bytes;
  }

  private void putWord(ByteBuffer out, long value) {
    if (word == Long.BYTES) {
      out.putLong(value);
    } else {
      out.putInt((int) value);
    }
  }
}
