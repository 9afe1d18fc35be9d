package dev.chiaro.internal.texture.write;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.file.ExrHeader;
import dev.chiaro.internal.texture.file.ReopeningStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.imageio.stream.ImageInputStream;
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
    try (ImageInputStream in = stream(path)) {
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
    try (ImageInputStream in = stream(path)) {
      int rows = tile.rows(frame.height);
      if (!readHeader(path, in).equals(this)) {
        throw new IOException("it has changed meanwhile");
      }
      in.skipBytes((long) Long.BYTES * rows);
      for (int y = tile.firstRow(frame.height); rows > 0; rows--, y++) {
        if (in.readInt() != y || in.readInt() != rowBytes()) {
          throw notATile();
        }
        for (int channel : order) {
          if (frame.holdsInts) {
            in.readFully(row.intPlane(channel), 0, frame.width);
          } else {
            in.readFully(row.floatPlane(channel), 0, frame.width);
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

  private static TileFile readHeader(Path path, ImageInputStream in) throws IOException {
    // The version follows the magic number.
    if ((int) in.readLong() != ExrEncoder.MAGIC) {
      throw notATile();
    }
    try {
      ExrHeader header = ExrHeader.read(in);
      Band tile = header == null ? null : Band.parse(header.text(TILE));
      if (header == null || tile == null) {
        throw notATile();
      }
      String[] samples = header.text(SAMPLES).split(" ", 2);
      Frame frame =
          new Frame(
              header.display().right(),
              header.display().bottom(),
              Integer.parseInt(samples[0]),
              header.holdsInts(),
              SampleType.valueOf(samples[1]),
              header.text(RECIPE));
      if (Math.min(frame.width, frame.channels) < 1
          || frame.height < tile.count()
          || (long) frame.width * frame.height > 1 << 30
          || (long) frame.width * frame.channels > Integer.MAX_VALUE / Integer.BYTES) {
        throw notATile();
      }
      SortedMap<String, String> inputs = new TreeMap<>();
      header
          .text(INPUTS)
          .lines()
          .map(line -> line.split(" ", 2))
          .forEach(words -> inputs.put(words[1], words[0]));
      Meaning meaning =
          header.has(COLOR)
              ? new Meaning(header.text(COLOR), Boolean.parseBoolean(header.text(ALPHA)))
              : null;
      return new TileFile(path, tile, frame, inputs, meaning);
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw notATile();
    }
  }

  private static ImageInputStream stream(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException("there is no such file");
    }
    ImageInputStream in = new ReopeningStream(path);
    in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
    return in;
  }

  private static IOException notATile() {
    return new IOException("it is not a file as --tile writes it");
  }

  private static DiagnosticException unreadable(Path path, IOException failure) {
    String cause = failure instanceof EOFException ? "it is cut short" : failure.getMessage();
    return new DiagnosticException("cannot read the tile \"" + path + "\": " + cause);
  }
}
