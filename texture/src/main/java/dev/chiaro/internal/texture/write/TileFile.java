package dev.chiaro.internal.texture.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A tile on disk: an OpenEXR file of unrounded samples whose data window is the tile's rows, with
 * string attributes that say which frame it belongs to.
 *
 * @param inputs a digest of each thing that made it, by a name for people to read; empty for a tile
 *     of release 0.1.0
 * @param meaning null for a tile of release 0.1.0
 */
public record TileFile(
    Path path,
    Band tile,
    TileFile.Frame frame,
    SortedMap<String, String> inputs,
    TileFile.@Nullable Meaning meaning) {
  private static final String TILE = "chiaro:tile";
  private static final String SAMPLES = "chiaro:samples";
  private static final String RECIPE = "chiaro:recipe";
  private static final String INPUTS = "chiaro:inputs";
  private static final String COLOR = "chiaro:color";
  private static final String ALPHA = "chiaro:alpha";

  /**
   * What the channels are.
   *
   * @param workingSpace that of colours, or empty for data
   */
  public record Meaning(String workingSpace, boolean hasAlpha) {}

  /**
   * What all the tiles of a frame agree on.
   *
   * @param depth the sample type that the whole picture would have been written with
   * @param recipe tells frames apart that have the same size
   */
  public record Frame(
      int width, int height, int channels, boolean holdsInts, SampleType depth, String recipe) {

    @Override
    public String toString() {
      return width + "x" + height + " " + depth.name().toLowerCase(Locale.ROOT) + ", " + recipe;
    }
  }

  /** Begins the file, whose rows hold floats. */
  RowSink create() {
    StringBuilder lines = new StringBuilder();
    inputs.forEach((name, digest) -> lines.append(digest).append(' ').append(name).append('\n'));
    Map<String, String> notes = new HashMap<>();
    notes.put(TILE, tile.toString());
    notes.put(SAMPLES, frame.channels + " " + frame.depth);
    notes.put(RECIPE, frame.recipe);
    notes.put(INPUTS, lines.toString());
    if (meaning != null) {
      notes.put(COLOR, meaning.workingSpace);
      notes.put(ALPHA, Boolean.toString(meaning.hasAlpha));
    }
    var placement = new ExrEncoder.Placement(tile.firstRow(frame.height), frame.height, notes);
    return new ImageWriter(path, spec(), false, draft -> new ExrEncoder(spec(), placement, draft));
  }

  private ImageSpec spec() {
    return ImageSpec.plain(
        frame.width, tile.rows(frame.height), frame.channels, SampleType.FLOAT, Encoding.DATA);
  }

  /**
   * Reads a tile's header.
   *
   * @throws DiagnosticException if the file is no tile
   */
  public static TileFile open(Path path) {
    try (DataInputStream in = stream(path)) {
      TileFile file = readHeader(path, in);
      if (Files.size(path) < (long) file.rowBytes() * file.tile.rows(file.frame.height)) {
        throw new EOFException();
      }
      return file;
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  /** Hands its rows on, as floats. */
  public void readInto(RowSink sink) {
    Image row =
        frame.holdsInts
            ? Image.ofInts(frame.width, 1, frame.channels)
            : Image.ofFloats(frame.width, 1, frame.channels);
    Collection<Integer> order = ExrEncoder.channelsByName(spec().layers()).values();
    try (DataInputStream in = stream(path)) {
      int rows = tile.rows(frame.height);
      if (!readHeader(path, in).equals(this)) {
        throw new IOException("it has changed meanwhile");
      }
      in.skipNBytes((long) Long.BYTES * rows);
      for (int y = tile.firstRow(frame.height); rows > 0; rows--, y++) {
        if (take(in, 4).getInt() != y || take(in, 4).getInt() != rowBytes()) {
          throw notATile();
        }
        for (int channel : order) {
          ByteBuffer samples = take(in, Integer.BYTES * frame.width);
          if (frame.holdsInts) {
            samples.asIntBuffer().get(row.intPlane(channel));
          } else {
            samples.asFloatBuffer().get(row.floatPlane(channel));
          }
        }
        sink.add(row.toFractions());
      }
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private int rowBytes() {
    return Integer.BYTES * frame.width * frame.channels;
  }

  private static TileFile readHeader(Path path, DataInputStream in) throws IOException {
    if (take(in, 8).getInt() != ExrEncoder.MAGIC) {
      throw notATile();
    }
    Map<String, ByteBuffer> attributes = new HashMap<>();
    for (String name = name(in); !name.isEmpty(); name = name(in)) {
      name(in);
      int size = take(in, 4).getInt();
      if (size < 0 || size > Files.size(path)) {
        throw notATile();
      }
      attributes.put(name, take(in, size));
    }
    Band tile = Band.parse(text(attributes, TILE));
    String[] samples = text(attributes, SAMPLES).split(" ", 2);
    ByteBuffer window = attributes.get("displayWindow");
    ByteBuffer channels = attributes.get("channels");
    if (tile == null || window == null || channels == null) {
      throw notATile();
    }
    try {
      Frame frame =
          new Frame(
              window.getInt(8) + 1,
              window.getInt(12) + 1,
              Integer.parseInt(samples[0]),
              // The first channel has a name of one letter, which its type follows.
              channels.getInt(2) == ExrEncoder.UINT,
              SampleType.valueOf(samples[1]),
              text(attributes, RECIPE));
      if (Math.min(frame.width, frame.channels) < 1
          || frame.height < tile.count()
          || (long) frame.width * frame.height > 1 << 30
          || (long) frame.width * frame.channels > Integer.MAX_VALUE / Integer.BYTES) {
        throw notATile();
      }
      SortedMap<String, String> inputs = new TreeMap<>();
      text(attributes, INPUTS)
          .lines()
          .map(line -> line.split(" ", 2))
          .forEach(words -> inputs.put(words[1], words[0]));
      Meaning meaning =
          attributes.containsKey(COLOR)
              ? new Meaning(text(attributes, COLOR), Boolean.parseBoolean(text(attributes, ALPHA)))
              : null;
      return new TileFile(path, tile, frame, inputs, meaning);
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw notATile();
    }
  }

  private static String text(Map<String, ByteBuffer> attributes, String name) {
    ByteBuffer value = attributes.get(name);
    return value == null ? "" : UTF_8.decode(value).toString();
  }

  private static String name(DataInputStream in) throws IOException {
    StringBuilder name = new StringBuilder();
    for (int letter = in.readUnsignedByte(); letter != 0; letter = in.readUnsignedByte()) {
      name.append((char) letter);
    }
    return name.toString();
  }

  private static ByteBuffer take(DataInputStream in, int count) throws IOException {
    byte[] bytes = new byte[count];
    in.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static DataInputStream stream(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException("there is no such file");
    }
    return new DataInputStream(new BufferedInputStream(Files.newInputStream(path)));
  }

  private static IOException notATile() {
    return new IOException("it is not a file as --tile writes it");
  }

  private static DiagnosticException unreadable(Path path, IOException failure) {
    String cause = failure instanceof EOFException ? "it is cut short" : failure.getMessage();
    return new DiagnosticException("cannot read the tile \"" + path + "\": " + cause);
  }
}
