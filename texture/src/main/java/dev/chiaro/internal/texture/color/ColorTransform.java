package dev.chiaro.internal.texture.color;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.color.ColorConfig.Route;
import dev.chiaro.internal.lowering.color.ColorSpace;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import org.jspecify.annotations.Nullable;

/** Converts colours from one space to another. Safe on many threads. */
public sealed interface ColorTransform {
  /** Converts the first {@code count} triples in place. */
  void apply(float[] colors, int count);

  /**
   * The space of a name.
   *
   * @throws DiagnosticException if there is none
   */
  static ColorSpace require(WorkingSpace working, String name) {
    ColorSpace space = working.find(name);
    if (space == null) {
      throw new DiagnosticException("no color space is called \"" + name + "\"");
    }
    return space;
  }

  /** Null if nothing would change. */
  static @Nullable ColorTransform toWorking(ColorSpace space, WorkingSpace working) {
    return switch (space) {
      case ColorSpace.Standard own -> of(own.curve(), own.matrixTo(working.gamut()), Curve.LINEAR);
      case ColorSpace.Configured(ColorConfig config, String name) ->
          of(config, new Route(name, config.working(), ""));
    };
  }

  /** Null if nothing would change. */
  static @Nullable ColorTransform fromWorking(ColorSpace space, WorkingSpace working) {
    return switch (space) {
      case ColorSpace.Standard own ->
          of(Curve.LINEAR, own.matrixFrom(working.gamut()), own.curve());
      case ColorSpace.Configured(ColorConfig config, String name) ->
          of(config, new Route(config.working(), name, ""));
    };
  }

  /** A config's conversion, which is tried at once so that a fault in it shows before any work. */
  static @Nullable ColorTransform of(ColorConfig config, Route route) {
    if (route.from().equals(route.to()) && route.view().isEmpty()) {
      return null;
    }
    config.convert(route, new float[3], 1);
    return new Configured(config, route);
  }

  private static @Nullable ColorTransform of(Curve from, double @Nullable [] matrix, Curve to) {
    return from == to && matrix == null ? null : new Standard(from, matrix, to);
  }

  /** Decodes, mixes the channels by the rows of a matrix, and encodes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Standard(Curve from, double @Nullable [] matrix, Curve to) implements ColorTransform {
    @Override
    public void apply(float[] colors, int count) {
      for (int at = 0; at < 3 * count; at += 3) {
        // Grey is common, and a power is slow.
        boolean isGrey = colors[at] == colors[at + 1] && colors[at] == colors[at + 2];
        double red = from.decode(colors[at]);
        double green = isGrey ? red : from.decode(colors[at + 1]);
        double blue = isGrey ? red : from.decode(colors[at + 2]);
        for (int i = 0; i < 3; i++) {
          double light =
              matrix != null
                  ? matrix[3 * i] * red + matrix[3 * i + 1] * green + matrix[3 * i + 2] * blue
                  : i == 0 ? red : i == 1 ? green : blue;
          colors[at + i] = (float) to.encode(light);
        }
      }
    }
  }

  /** OpenColorIO does the work. */
  record Configured(ColorConfig config, Route route) implements ColorTransform {
    @Override
    public void apply(float[] colors, int count) {
      config.convert(route, colors, count);
    }
  }
}
