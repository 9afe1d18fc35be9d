package dev.chiaro.internal.texture.write;

import dev.chiaro.DataType;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.color.ColorSpace;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.Gamut;
import dev.chiaro.internal.lowering.color.StandardSpaces;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.texture.color.ColorTransform;
import org.jspecify.annotations.Nullable;

/**
 * What a file's values mean, and how they come from those that shaders computed.
 *
 * @param transform null if they are the same
 * @param standard the space of colours, where it is one that a file's tags can describe
 * @param name the space's name, or empty where it goes without saying
 */
public record Encoding(
    boolean isColor,
    @Nullable ColorTransform transform,
    ColorSpace.@Nullable Standard standard,
    String name) {
  /** Numbers that are no light, and are stored as they are. */
  public static final Encoding DATA = new Encoding(false, null, null, "");

  /** Colour as a format usually holds it: sRGB in PNG and JPEG, and else the working space. */
  public static Encoding usual(WorkingSpace working, ImageFormat format) {
    ColorConfig config = working.config();
    if (!format.isForScreens()) {
      return new Encoding(
          true,
          null,
          new ColorSpace.Standard(Curve.LINEAR, working.gamut()),
          config == null ? "" : config.working());
    }
    ColorSpace.Standard srgb = new ColorSpace.Standard(Curve.SRGB, Gamut.REC709);
    if (config == null) {
      return new Encoding(true, ColorTransform.fromWorking(srgb, working), srgb, "");
    }
    String name = StandardSpaces.nameIn(config, srgb);
    return name == null ? viewed(working, "", "") : named(working, name);
  }

  /**
   * The same for a picture to look at, which a screen's format shows in a config's default view.
   */
  public static Encoding rendered(WorkingSpace working, ImageFormat format) {
    return format.isForScreens() && working.config() != null
        ? viewed(working, "", "")
        : usual(working, format);
  }

  /** A colour as {@link #usual}, and anything else as data. */
  public static Encoding ofOutput(DataType type, WorkingSpace working, ImageFormat format) {
    return type.equals(DataType.COLOR) ? usual(working, format) : DATA;
  }

  /** Colour in the space of a name. */
  public static Encoding named(WorkingSpace working, String name) {
    ColorSpace space = ColorTransform.require(working, name);
    String own = space instanceof ColorSpace.Configured configured ? configured.name() : name;
    ColorSpace.Standard standard = StandardSpaces.named(own);
    if (standard != null && standard.gamut() == null) {
      standard = new ColorSpace.Standard(standard.curve(), working.gamut());
    }
    return new Encoding(true, ColorTransform.fromWorking(space, working), standard, own);
  }

  /** Colour as a config shows it on a display. An empty display or view is the default one. */
  public static Encoding viewed(WorkingSpace working, String display, String view) {
    ColorConfig config = working.config();
    if (config == null) {
      throw new DiagnosticException("a display or a view needs a color config, which OCIO names");
    }
    ColorConfig.Route route = config.toView(display, view);
    return new Encoding(
        true, ColorTransform.of(config, route), StandardSpaces.named(route.to()), route.to());
  }

  /** Null for data, and where a config alone knows them. */
  @Nullable Gamut gamut() {
    return standard == null ? null : standard.gamut();
  }
}
