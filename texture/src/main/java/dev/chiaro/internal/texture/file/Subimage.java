package dev.chiaro.internal.texture.file;

import dev.chiaro.Value;
import dev.chiaro.internal.runtime.image.ImageLayout;
import dev.chiaro.internal.runtime.image.ImageLayout.Pyramid;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The header of one image in a file. Its colour is multiplied by its alpha, however it is stored.
 *
 * @param alpha the channel that is alpha, or -1
 * @param data the texels that there are
 * @param display what s and t from 0 to 1 span
 * @param tile the size of the file's tiles, or null if it has none
 * @param isLinear whether it holds linear light, whatever curve a shader names
 * @param axes those of {@link ImageLayout}
 */
public record Subimage(
    Pyramid pyramid,
    int channels,
    int alpha,
    SampleFormat format,
    PixelArea data,
    PixelArea display,
    @Nullable PixelArea tile,
    boolean isLinear,
    List<Float> axes,
    Map<String, Value> attributes) {
  public Subimage {
    Map<String, Value> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(attributes);
    attributes = Collections.unmodifiableMap(anyCase);
    // Some makers of textures state a display window that they have since shrunk the image from.
    if (Objects.equals(anyCase.get("textureformat"), Value.of("Plain Texture"))) {
      int width = Math.min(display.width(), data.width());
      display =
          new PixelArea(display.x(), display.y(), width, Math.min(display.height(), data.height()));
    }
  }

  /** An image of one level and one window, whose second or fourth and last channel is alpha. */
  static Subimage plain(int width, int height, int channels, SampleFormat format) {
    return plain(
        Pyramid.flat(width, height), channels, channels % 2 == 0 ? channels - 1 : -1, format);
  }

  static Subimage plain(Pyramid pyramid, int channels, int alpha, SampleFormat format) {
    PixelArea size = PixelArea.of(pyramid.width(), pyramid.height());
    boolean holdsFloats = format == SampleFormat.FLOAT || format == SampleFormat.HALF;
    return new Subimage(
        pyramid,
        channels,
        alpha,
        format,
        size,
        size,
        null,
        false,
        ImageLayout.UNIT_AXES,
        Map.of("oiio:ColorSpace", Value.of(holdsFloats ? "linear" : "sRGB")));
  }

  public @Nullable Value attribute(String name) {
    return attributes.get(name);
  }

  /** A string attribute, or else the empty string. */
  public String text(String name) {
    Value value = attribute(name);
    return value != null && value.type().holdsStrings() ? value.getString(0) : "";
  }
}
