package dev.chiaro.internal.texture;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import dev.chiaro.internal.texture.file.ImageFile;
import dev.chiaro.internal.texture.file.PixelArea;
import dev.chiaro.internal.texture.file.Subimage;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers {@code gettextureinfo} of a file's first sub-image. */
final class Facts {
  private final ImageFile file;
  private final Subimage image;
  private final Pyramid pyramid;
  private final Plane lastLevel;

  Facts(ImageFile file, Pyramid pyramid, Plane lastLevel) {
    this.file = file;
    this.pyramid = pyramid;
    this.lastLevel = lastLevel;
    image = file.subimages().getFirst();
  }

  /** Returns null if there is no such fact, or it does not suit the type. */
  @Nullable Value get(String name, DataType type) {
    return switch (name) {
      case "averagecolor" -> channels(average(), 0, type);
      case "constantcolor" -> channels(noted("oiio:ConstantColor"), 0, type);
      case "averagealpha" -> alpha(average(), type);
      case "constantalpha" -> alpha(noted("oiio:ConstantColor"), type);
      default -> convert(plain(name, type.components()), type);
    };
  }

  private @Nullable Value plain(String name, int wanted) {
    PixelArea tile = image.tile();
    return switch (name) {
      case "resolution" ->
          wanted == 2
              ? ints(pyramid.width(), pyramid.height())
              : ints(pyramid.width(), pyramid.height(), pyramid.depth());
      case "datawindow" -> window(image.data(), wanted);
      case "displaywindow" -> window(image.display(), wanted);
      case "channels", "nchannels" -> Value.of(image.channels());
      case "alpha_channel" -> Value.of(image.alpha());
      case "width" -> Value.of(pyramid.width());
      case "height" -> Value.of(pyramid.height());
      case "depth" -> Value.of(pyramid.depth());
      case "tile_width" -> Value.of(tile == null ? pyramid.width() : tile.width());
      case "tile_height" -> Value.of(tile == null ? pyramid.height() : tile.height());
      case "subimages" -> Value.of(file.subimages().size());
      case "miplevels" -> Value.of(pyramid.levels());
      case "format", "cachedformat" -> Value.of(image.format().code());
      case "fileformat" -> Value.of(file.format());
      case "textureformat" -> Value.of(textureFormat());
      case "texturetype" -> Value.of(textureFormat().replaceFirst(".* (Shadow|Environment)", "$1"));
      case "UDIM" -> Value.of(0);
      default -> image.attribute(name);
    };
  }

  private String textureFormat() {
    String stated = image.text("textureformat");
    return !stated.isEmpty() ? stated : pyramid.depth() > 1 ? "Volume Texture" : "Plain Texture";
  }

  private Value window(PixelArea area, int wanted) {
    return wanted == 4
        ? ints(area.x(), area.y(), area.right() - 1, area.bottom() - 1)
        : ints(area.x(), area.y(), 0, area.right() - 1, area.bottom() - 1, pyramid.depth() - 1);
  }

  private static Value ints(int... values) {
    return Value.ofInts(DataType.INT.arrayOf(values.length), values);
  }

  /** Any value serves a type of as many scalars of its kind, and ints serve floats too. */
  private static @Nullable Value convert(@Nullable Value value, DataType type) {
    if (value == null || value.type().components() != type.components()) {
      return null;
    }
    DataType own = value.type();
    IntStream each = IntStream.range(0, type.components());
    if (own.holdsStrings() || type.holdsStrings()) {
      return own.holdsStrings() && type.holdsStrings()
          ? Value.ofStrings(type, each.mapToObj(value::getString).toArray(String[]::new))
          : null;
    } else if (type.holdsInts()) {
      return own.holdsInts() ? Value.ofInts(type, each.map(value::getInt).toArray()) : null;
    }
    float[] floats = new float[type.components()];
    each.forEach(i -> floats[i] = own.holdsInts() ? (float) value.getInt(i) : value.getFloat(i));
    return channels(floats, 0, type);
  }

  /** The colour that the texture's maker noted, or else that of a level of one texel. */
  private float @Nullable [] average() {
    for (String name : List.of("oiio:ConstantColor", "oiio:AverageColor")) {
      float[] color = noted(name);
      if (color != null) {
        return color;
      }
    }
    // OpenImageIO's made levels drift out of a window that is off the origin, and so end in black.
    boolean isOffset = image.data().x() > 1 || image.data().y() > 1;
    if (isOffset && pyramid.levels() > image.pyramid().levels()) {
      return new float[image.channels()];
    }
    boolean isTexel = lastLevel.width == 1 && lastLevel.height == 1 && pyramid.depth() == 1;
    Tile tile = isTexel ? lastLevel.tileAt(0, 0) : Tile.BROKEN;
    float[] color = new float[tile.channels];
    for (int channel = 0; channel < color.length; channel++) {
      color[channel] = tile.get(0, channel);
    }
    return tile == Tile.BROKEN ? null : color;
  }

  /** A note holds only while the file is as a texture's maker left it. */
  private float @Nullable [] noted(String name) {
    String software = image.text("Software").toLowerCase(Locale.ROOT);
    if (!software.startsWith("openimageio") && !software.startsWith("maketx")) {
      return null;
    }
    Cursor text = new Cursor(image.text(name));
    float[] color = new float[image.channels()];
    for (int channel = 0; channel < color.length; channel++) {
      Float value = text.takeFloat();
      if (value == null) {
        return null;
      }
      color[channel] = value;
      text.take(",");
    }
    return color;
  }

  private @Nullable Value alpha(float @Nullable [] color, DataType type) {
    return image.alpha() >= 0 && type.equals(DataType.FLOAT)
        ? channels(color, image.alpha(), type)
        : null;
  }

  private static @Nullable Value channels(float @Nullable [] color, int first, DataType type) {
    return color != null && type.holdsFloats()
        ? Value.ofFloats(type, Arrays.copyOfRange(color, first, first + type.components()))
        : null;
  }
}
