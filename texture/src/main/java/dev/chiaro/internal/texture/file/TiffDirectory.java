package dev.chiaro.internal.texture.file;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The tags of one page of a TIFF or BigTIFF file. */
public final class TiffDirectory {
  private static final int DENOMINATOR = 100_000;

  private record Field(int type, int count, ByteBuffer values) {}

  private final SortedMap<Integer, Field> fields = new TreeMap<>();

  private final ByteOrder order;

  /** The bytes of a count, and of a place in the file. */
  private final int word;

  /** A BigTIFF must be little-endian. */
  public TiffDirectory(ByteOrder order, boolean isBig) {
    this.order = order;
    word = isBig ? Long.BYTES : Integer.BYTES;
  }

  /** Returns the room for the values, whose length is even. */
  private ByteBuffer add(int tag, int type, int count, int size) {
    ByteBuffer values = ByteBuffer.allocate((count * size + 1) & ~1).order(order);
    fields.put(tag, new Field(type, count, values));
    return values;
  }

  /** A field of whole numbers. */
  void put(int tag, short type, long... numbers) {
    int size =
        type == TIFF.TYPE_LONG8 ? 8 : type == TIFF.TYPE_LONG ? 4 : type == TIFF.TYPE_SHORT ? 2 : 1;
    ByteBuffer values = add(tag, type, numbers.length, size);
    for (long number : numbers) {
      putNumber(values, size, number);
    }
  }

  /** A field of {@code count} equal shorts. */
  public void shorts(int tag, int count, int value) {
    long[] values = new long[count];
    Arrays.fill(values, value);
    put(tag, TIFF.TYPE_SHORT, values);
  }

  public void longs(int tag, int value) {
    put(tag, TIFF.TYPE_LONG, value);
  }

  public void places(int tag, long[] places) {
    put(tag, word == Long.BYTES ? TIFF.TYPE_LONG8 : TIFF.TYPE_LONG, places);
  }

  public void ratios(int tag, List<Float> numbers) {
    ByteBuffer values = add(tag, TIFF.TYPE_RATIONAL, numbers.size(), Long.BYTES);
    for (float number : numbers) {
      values.putInt(Math.round(number * DENOMINATOR)).putInt(DENOMINATOR);
    }
  }

  public void text(int tag, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    add(tag, TIFF.TYPE_ASCII, bytes.length + 1, 1).put(bytes);
  }

  /** The directory for a place in the file, then its longer values, and then perhaps the next. */
  public byte[] bytes(long place, boolean hasNext) {
    int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
    int spare = countBytes + fields.size() * (4 + 2 * word) + word;
    int size = spare;
    for (Field field : fields.values()) {
      size += field.values.capacity() > word ? field.values.capacity() : 0;
    }
    byte[] bytes = new byte[size];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(order);
    out.putShort((short) fields.size()).position(countBytes);
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      Field field = entry.getValue();
      int length = field.values.capacity();
      out.putShort(entry.getKey().shortValue()).putShort((short) field.type);
      putNumber(out, word, field.count);
      if (length > word) {
        putNumber(out.put(spare, field.values.clear(), 0, length), word, place + spare);
        spare += length;
      } else {
        out.put(field.values.clear()).put(new byte[word - length]);
      }
    }
    putNumber(out, word, hasNext ? place + size : 0);
    return bytes;
  }

  private static void putNumber(ByteBuffer out, int size, long value) {
    switch (size) {
      case Long.BYTES -> out.putLong(value);
      case Integer.BYTES -> out.putInt((int) value);
      case Short.BYTES -> out.putShort((short) value);
      default -> out.put((byte) value);
    }
  }
}
