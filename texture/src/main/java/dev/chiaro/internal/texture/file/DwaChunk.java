package dev.chiaro.internal.texture.file;

import dev.chiaro.internal.texture.file.ExrHeader.Channel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Expands a chunk of OpenEXR's DWAA or DWAB to the lines that an uncompressed one holds. Rules in
 * the chunk say by name and type how each channel is coded: zipped, in runs, or by {@link
 * DwaBlocks}. Damage shows as an {@link IOException} or as an index out of bounds.
 */
final class DwaChunk {
  /** By their numbers in a file. */
  private enum Scheme {
    ZIPPED,
    LOSSY,
    RUNS
  }

  /** The numbers that a chunk starts with. */
  private enum Count {
    VERSION,
    ZIPPED_BYTES,
    ZIPPED_STORED,
    AC_STORED,
    DC_STORED,
    RUNS_STORED,
    RUNS_CODED,
    RUNS_BYTES,
    AC_VALUES,
    DC_VALUES,
    AC_IS_ZIPPED
  }

  /**
   * How channels of a name and a type are coded.
   *
   * @param primary 0, 1 or 2 if they are red, green or blue, and else -1
   */
  private record Rule(String name, boolean ignoresCase, int type, Scheme scheme, int primary) {
    boolean fits(Channel channel) {
      return type == channel.type()
          && (ignoresCase
              ? name.equalsIgnoreCase(channel.ownName())
              : name.equals(channel.ownName()));
    }
  }

  private static final int NEWEST_VERSION = 2;

  private final List<Channel> channels;
  private final PixelArea size;
  private final int lineBytes;
  private final byte[] lines;
  private final Map<Count, Integer> counts = new EnumMap<>(Count.class);

  DwaChunk(ExrHeader header, PixelArea size) {
    this.size = size;
    channels = header.channels().stream().sorted(Comparator.comparingInt(Channel::index)).toList();
    lineBytes = header.texelBytes() * size.width();
    lines = new byte[lineBytes * size.height()];
  }

  byte[] decode(byte[] data) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    long most = 2L * lines.length + 128L * (size.width() + size.height() + 8) * channels.size();
    for (Count count : Count.values()) {
      long value = in.getLong();
      if (value < 0 || value > most) {
        throw new IOException("it is damaged");
      }
      counts.put(count, Math.toIntExact(value));
    }
    if (count(Count.VERSION) > NEWEST_VERSION) {
      throw new IOException("its version of DWA, " + count(Count.VERSION) + ", is not supported");
    }
    List<Rule> rules = count(Count.VERSION) == NEWEST_VERSION ? rules(in) : fixedRules();
    ByteBuffer zipped = inflate(take(in, Count.ZIPPED_STORED), count(Count.ZIPPED_BYTES));
    ShortBuffer ac =
        count(Count.AC_IS_ZIPPED) != 0
            ? inflate(take(in, Count.AC_STORED), 2 * count(Count.AC_VALUES)).asShortBuffer()
            : ExrHuffman.decode(take(in, Count.AC_STORED), count(Count.AC_VALUES));
    ShortBuffer dc =
        undoDifferences(inflate(take(in, Count.DC_STORED), 2 * count(Count.DC_VALUES)));
    ByteBuffer runs = expandRuns(inflate(take(in, Count.RUNS_STORED), count(Count.RUNS_CODED)));

    Map<Scheme, List<Channel>> bySchemes = new EnumMap<>(Scheme.class);
    Map<String, Map<Integer, Channel>> primaries = new LinkedHashMap<>();
    for (Channel channel : channels) {
      Rule rule =
          rules.reversed().stream().filter(each -> each.fits(channel)).findFirst().orElse(null);
      Map<Integer, Channel> ofLayer =
          primaries.computeIfAbsent(channel.layer(), _ -> new TreeMap<>());
      if (rule != null && rule.primary >= 0) {
        ofLayer.put(rule.primary, channel);
      }
      bySchemes
          .computeIfAbsent(rule == null ? Scheme.ZIPPED : rule.scheme, _ -> new ArrayList<>())
          .add(channel);
    }
    DwaBlocks blocks =
        new DwaBlocks(size, ac, dc, ByteBuffer.wrap(lines).order(ByteOrder.LITTLE_ENDIAN));
    List<Channel> lossy = bySchemes.getOrDefault(Scheme.LOSSY, new ArrayList<>());
    for (Map<Integer, Channel> colors : primaries.values()) {
      if (colors.size() == 3) {
        blocks.decode(List.copyOf(colors.values()));
        lossy.removeAll(colors.values());
      }
    }
    lossy.forEach(channel -> blocks.decode(List.of(channel)));
    bySchemes.getOrDefault(Scheme.ZIPPED, List.of()).forEach(channel -> copyLines(zipped, channel));
    bySchemes.getOrDefault(Scheme.RUNS, List.of()).forEach(channel -> copyBytes(runs, channel));
    return lines;
  }

  private int count(Count which) {
    return Objects.requireNonNull(counts.get(which));
  }

  private ByteBuffer take(ByteBuffer in, Count stored) {
    ByteBuffer part = in.slice(in.position(), count(stored)).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + part.limit());
    return part;
  }

  private static List<Rule> rules(ByteBuffer in) {
    List<Rule> rules = new ArrayList<>();
    for (int end = in.position() + Short.toUnsignedInt(in.getShort()); in.position() < end; ) {
      StringBuilder name = new StringBuilder();
      for (byte letter = in.get(); letter != 0; letter = in.get()) {
        name.append((char) letter);
      }
      int flags = in.get() & 0xff;
      Scheme scheme = Scheme.values()[(flags >> 2) & 3];
      rules.add(new Rule(name.toString(), (flags & 1) != 0, in.get(), scheme, (flags >> 4) - 1));
    }
    return rules;
  }

  /** What held before chunks had rules of their own. */
  private static List<Rule> fixedRules() {
    List<String> lossy = List.of("y by ry", "r red", "g grn green", "b blu blue");
    List<Rule> rules = new ArrayList<>();
    for (int type = ExrHeader.UINT; type <= ExrHeader.FLOAT; type++) {
      rules.add(new Rule("a", true, type, Scheme.RUNS, -1));
      for (int i = 0; i < lossy.size() && type != ExrHeader.UINT; i++) {
        for (String name : lossy.get(i).split(" ", 0)) {
          rules.add(new Rule(name, true, type, Scheme.LOSSY, i - 1));
        }
      }
    }
    return rules;
  }

  private static ByteBuffer inflate(ByteBuffer stored, int length) throws IOException {
    byte[] bytes = new byte[length];
    try (Inflater inflater = new Inflater()) {
      inflater.setInput(stored);
      if (inflater.inflate(bytes) < length) {
        throw new IOException("it is damaged");
      }
    } catch (DataFormatException e) {
      throw new IOException("it is damaged", e);
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** As in the format's ZIP: each byte is stored as a step from the last, the low ones first. */
  private static ShortBuffer undoDifferences(ByteBuffer steps) {
    byte[] bytes = new byte[steps.remaining()];
    steps.get(bytes);
    for (int i = 1; i < bytes.length; i++) {
      bytes[i] = (byte) (bytes[i] + bytes[i - 1] - 128);
    }
    short[] values = new short[bytes.length / 2];
    for (int i = 0; i < values.length; i++) {
      values[i] = (short) ((bytes[i] & 0xff) | bytes[values.length + i] << 8);
    }
    return ShortBuffer.wrap(values);
  }

  /**
   * A negative count is that of the plain bytes that follow; any other repeats the next once more.
   */
  private ByteBuffer expandRuns(ByteBuffer coded) {
    byte[] bytes = new byte[count(Count.RUNS_BYTES)];
    for (int at = 0; at < bytes.length; ) {
      int run = coded.get();
      if (run < 0) {
        coded.get(bytes, at, -run);
      } else {
        Arrays.fill(bytes, at, at + run + 1, coded.get());
      }
      at += run < 0 ? -run : run + 1;
    }
    return ByteBuffer.wrap(bytes);
  }

  private void copyLines(ByteBuffer plane, Channel channel) {
    for (int y = 0; y < size.height(); y++) {
      plane.get(
          lines, y * lineBytes + channel.offset() * size.width(), channel.bytes() * size.width());
    }
  }

  /** There is a plane for each byte of the channel's samples. */
  private void copyBytes(ByteBuffer planes, Channel channel) {
    for (int place = 0; place < channel.bytes(); place++) {
      for (int y = 0; y < size.height(); y++) {
        int start = y * lineBytes + channel.offset() * size.width() + place;
        for (int x = 0; x < size.width(); x++) {
          lines[start + x * channel.bytes()] = planes.get();
        }
      }
    }
  }
}
