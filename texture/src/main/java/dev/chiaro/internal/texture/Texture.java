package dev.chiaro.internal.texture;

import dev.chiaro.Value;
import dev.chiaro.internal.lowering.service.Wrap;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.texture.file.ImageFile;
import dev.chiaro.internal.texture.file.ImageFiles;
import dev.chiaro.internal.texture.file.PixelArea;
import dev.chiaro.internal.texture.file.SampleFormat;
import dev.chiaro.internal.texture.file.Subimage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One sub-image of a file in one colour space. It loads and makes the tiles of its planes. */
final class Texture {
  /** A tile is costly to load again if more than this many are decoded with it. */
  private static final int FEW_TILES = 16;

  private final TextureFile file;
  private final int index;
  private final Subimage subimage;
  private final ColorConversion conversion;
  private final TileBudget budget;
  private final Traffic traffic;
  private final ImageSettings settings;
  private final Pyramid pyramid;
  private final int channels;
  private final SampleFormat format;
  private final Plane[] planes;

  Texture(
      TextureFile file,
      int index,
      ColorConversion conversion,
      TileBudget budget,
      Traffic traffic,
      ImageSettings settings) {
    this.file = file;
    this.index = index;
    this.conversion = conversion;
    this.budget = budget;
    this.traffic = traffic;
    this.settings = settings;
    subimage = file.contents().subimages().get(index);
    pyramid = pyramid(subimage, settings);
    channels = conversion.channels();
    format = conversion.format();
    planes = new Plane[pyramid.planes()];
    Arrays.setAll(
        planes,
        plane ->
            new Plane(
                pyramid.width(plane),
                pyramid.height(plane),
                (column, row) -> load(plane, column, row)));
  }

  /** A file that was prepared as a texture has all the levels that its maker wanted. */
  private static Pyramid pyramid(Subimage subimage, ImageSettings settings) {
    Pyramid stored = subimage.pyramid();
    boolean lacksLevels = stored.planes() == 1 && subimage.text("textureformat").isEmpty();
    return lacksLevels && settings.makesLevels() ? stored.complete(false) : stored;
  }

  Handles.Image image() {
    return new Handles.Image(planes, channels, format, file::fault, Map::of);
  }

  ImageLayout layout(int handle) {
    PixelArea data = subimage.data();
    PixelArea display = subimage.display();
    float tScale = (float) display.height() / data.height();
    float tOffset = ((float) display.y() - data.y()) / data.height();
    boolean flips = settings.flipsT() && pyramid.depth() == 1;
    List<String> wraps = List.of(subimage.text("wrapmodes").split(",", 2));
    return new ImageLayout(
        handle,
        pyramid,
        channels,
        sphere(),
        wrap(wraps.getFirst()),
        wrap(wraps.getLast()),
        false,
        new ImageLayout.Window(
            (float) display.width() / data.width(),
            ((float) display.x() - data.x()) / data.width(),
            flips ? -tScale : tScale,
            flips ? tOffset + tScale : tOffset),
        Math.max(display.width(), display.height()),
        subimage.axes());
  }

  private static Wrap wrap(String word) {
    Wrap wrap = Wrap.named(word);
    return wrap == Wrap.DEFAULT ? Wrap.BLACK : wrap;
  }

  /** As in OpenImageIO, the poles fade in the levels that would fit one of its tiles. */
  private ImageLayout.Sphere sphere() {
    PixelArea tile = subimage.tile();
    if (tile == null) {
      tile = settings.makesLevels() ? PixelArea.of(Tile.SIDE, Tile.SIDE) : subimage.data();
    }
    int level = 0;
    while (level < pyramid.levels()
        && (pyramid.width(level) > tile.width() || pyramid.height(level) > tile.height())) {
      level++;
    }
    boolean isMap = subimage.text("textureformat").endsWith("Environment");
    return new ImageLayout.Sphere(
        isMap && Objects.equals(subimage.attribute("oiio:sampleborder"), Value.of(1)),
        isMap && subimage.text("oiio:updirection").equals("z"),
        level);
  }

  private Tile load(int plane, int column, int row) {
    // The tiles that a level is made from are not asked for by a shader.
    if (!Thread.holdsLock(file)) {
      traffic.misses.increment();
    }
    synchronized (file) {
      Tile tile = planes[plane].resident(column, row);
      if (tile != null) {
        return tile;
      }
      TileBudget.Place place = new TileBudget.Place(planes[plane], column, row);
      PixelArea area = areaOf(plane, column, row);
      byte[] bytes = budget.recall(place);
      if (bytes == null && plane < subimage.pyramid().planes()) {
        return decode(plane, area);
      }
      tile =
          bytes != null
              ? new Tile(format, channels, area, bytes)
              : Halving.of(planes[plane - 1], planes[plane], area, format, channels);
      if (tile == Tile.BROKEN) {
        planes[plane].put(column, row, tile);
      } else {
        budget.admit(place, tile, true);
      }
      return tile;
    }
  }

  private PixelArea areaOf(int plane, int column, int row) {
    int x = column * Tile.SIDE;
    int y = row * Tile.SIDE;
    return new PixelArea(
        x,
        y,
        Math.min(Tile.SIDE, planes[plane].width - x),
        Math.min(Tile.SIDE, planes[plane].height - y));
  }

  /** Keeps every tile that the file yields along with the one wanted. */
  private Tile decode(int plane, PixelArea wanted) {
    ImageFile contents = file.contents();
    PixelArea unit = contents.unit(index, plane, wanted);
    boolean isCostly = unit.size() > FEW_TILES * Tile.SIDE * Tile.SIDE;
    Tile[] found = {Tile.BROKEN};
    try {
      ImageFiles.decode(
          contents,
          index,
          plane,
          unit,
          (level, area, pixels) -> {
            for (PixelArea part : absentTiles(level, area)) {
              Tile tile = tileOf(pixels, part);
              traffic.tilesRead.increment();
              budget.admit(placeOf(level, part), tile, isCostly);
              found[0] = level == plane && part.equals(wanted) ? tile : found[0];
            }
          });
    } catch (IOException e) {
      file.fail(e);
      for (PixelArea part : absentTiles(plane, unit)) {
        planes[plane].put(part.x() / Tile.SIDE, part.y() / Tile.SIDE, Tile.BROKEN);
      }
    }
    return found[0];
  }

  private Tile tileOf(ImageFile.Pixels pixels, PixelArea part) {
    Tile asStored =
        format == SampleFormat.UINT8 && conversion.isNone()
            ? Tile.ofBytes(channels, part, pixels)
            : null;
    if (asStored != null) {
      return asStored;
    }
    float[] samples = new float[(int) part.size() * Math.max(channels, subimage.channels())];
    pixels.read(part, samples);
    conversion.apply(samples, (int) part.size());
    return Tile.of(format, channels, part, samples);
  }

  private TileBudget.Place placeOf(int plane, PixelArea part) {
    return new TileBudget.Place(planes[plane], part.x() / Tile.SIDE, part.y() / Tile.SIDE);
  }

  /** The tiles that lie wholly in an area and are not in memory. */
  private List<PixelArea> absentTiles(int plane, PixelArea area) {
    List<PixelArea> parts = new ArrayList<>();
    for (int row = area.y() / Tile.SIDE; row * Tile.SIDE < area.bottom(); row++) {
      for (int column = area.x() / Tile.SIDE; column * Tile.SIDE < area.right(); column++) {
        PixelArea part = areaOf(plane, column, row);
        if (area.contains(part) && planes[plane].resident(column, row) == null) {
          parts.add(part);
        }
      }
    }
    return parts;
  }
}
