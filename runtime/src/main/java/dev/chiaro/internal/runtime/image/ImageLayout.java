package dev.chiaro.internal.runtime.image;

import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.lowering.service.Wrap;
import java.util.List;

/**
 * What the library's filters know of an image.
 *
 * @param image the handle by which its texels and its fault are asked for
 * @param window takes s and t from the display window to the texels that there are
 * @param extent the longer side of the display window
 * @param axes three axes and an origin, which take the point of {@code texture3d} to the unit cube
 */
public record ImageLayout(
    int image,
    Pyramid pyramid,
    int channels,
    Sphere sphere,
    Wrap sWrap,
    Wrap tWrap,
    boolean isUdim,
    Window window,
    int extent,
    List<Float> axes) {
  public static final List<Float> UNIT_AXES =
      List.of(1f, 0f, 0f, 0f, 1f, 0f, 0f, 0f, 1f, 0f, 0f, 0f);

  /** The handle of a gap in a UDIM set, which is missing but no error. */
  public static final int GAP = 0;

  /** The rows of {@code IMAGE_TEXELS} that stand for the mean of the first, and of the last. */
  public static final int NORTH_POLE = -2;

  public static final int SOUTH_POLE = -3;

  /** The sizes of the MIP levels, each half the last. A volume has slices and one level. */
  public record Pyramid(int width, int height, int depth, int levels, boolean roundsUp) {
    public static Pyramid flat(int width, int height) {
      return new Pyramid(width, height, 1, 1, false);
    }

    /** How many levels or slices there are. */
    public int planes() {
      return Math.max(levels, depth);
    }

    public int width(int plane) {
      return halve(width, plane);
    }

    public int height(int plane) {
      return halve(height, plane);
    }

    public Pyramid withLevels(int count, boolean up) {
      return new Pyramid(width, height, depth, count, up);
    }

    /** With all the levels down to one texel. */
    public Pyramid complete(boolean up) {
      int longer = Math.max(width, height);
      return withLevels(
          Integer.SIZE - Integer.numberOfLeadingZeros(up ? 2 * longer - 1 : longer), up);
    }

    private int halve(int size, int plane) {
      int up = roundsUp ? 1 : 0;
      return depth > 1 ? size : Math.max(1, ((size - up) >> plane) + up);
    }
  }

  /**
   * How the image is laid on a sphere.
   *
   * @param border whether the outermost texels' centres lie on its edges
   * @param poleLevel the first level that fades to one colour at each pole
   */
  public record Sphere(boolean border, boolean zIsUp, int poleLevel) {}

  /** A scale and an offset for each of s and t. */
  public record Window(float sScale, float sOffset, float tScale, float tOffset) {}

  /** One texel, whose reading fails. */
  public static ImageLayout unreadable(int image) {
    return faulty(image, 0);
  }

  /** The same where there is no file, which a shader may excuse. */
  public static ImageLayout missing(int image) {
    return faulty(image, ImageOps.MISSING);
  }

  private static ImageLayout faulty(int image, int channels) {
    return new ImageLayout(
        image,
        Pyramid.flat(1, 1),
        channels,
        new Sphere(false, false, 1),
        Wrap.BLACK,
        Wrap.BLACK,
        false,
        new Window(1, 0, 1, 0),
        1,
        UNIT_AXES);
  }

  /** The same image as a tile of a UDIM set. */
  public ImageLayout asTile() {
    return new ImageLayout(
        image, pyramid, channels, sphere, sWrap, tWrap, true, window, extent, axes);
  }

  /** Writes the results of {@code IMAGE_OPEN}, in the order of the filters' parameters. */
  public void store(int[] out) {
    out[0] = image;
    out[1] = pyramid.width;
    out[2] = pyramid.height;
    out[3] = pyramid.depth;
    out[4] = pyramid.levels;
    out[5] = channels;
    out[6] = pyramid.roundsUp ? 1 : 0;
    out[7] = sphere.border ? 1 : 0;
    out[8] = sphere.zIsUp ? 1 : 0;
    out[9] = sphere.poleLevel;
    out[10] = sWrap.code();
    out[11] = tWrap.code();
    out[12] = isUdim ? 1 : 0;
    out[13] = Float.floatToRawIntBits(window.sScale);
    out[14] = Float.floatToRawIntBits(window.sOffset);
    out[15] = Float.floatToRawIntBits(window.tScale);
    out[16] = Float.floatToRawIntBits(window.tOffset);
    out[17] = Float.floatToRawIntBits((float) extent);
  }

  /** Writes the further results that {@code texture3d} asks for. */
  public void storeAxes(int[] out) {
    for (int i = 0; i < ImageOps.VOLUME_FLOATS; i++) {
      out[ImageOps.LAYOUT_INTS + ImageOps.LAYOUT_FLOATS + i] = Float.floatToRawIntBits(axes.get(i));
    }
  }
}
