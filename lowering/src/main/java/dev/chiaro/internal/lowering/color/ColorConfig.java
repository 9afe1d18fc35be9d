package dev.chiaro.internal.lowering.color;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An OpenColorIO config. Nothing is loaded until the first question. Any number of threads may ask,
 * and each question throws a {@link DiagnosticException} if OpenColorIO or the config fails.
 */
public interface ColorConfig {
  /**
   * A conversion.
   *
   * @param to a colour space, or with a view a display
   * @param view empty for none
   */
  record Route(String from, String to, String view) {}

  /** A part of a conversion, in a form that generated code can run. */
  sealed interface Step {
    /** OpenColorIO's own OSL, which takes {@code inColor} to {@code outColor}. */
    record Code(Master shader) implements Step {}

    /** A curve for each channel: red, green and blue at each of the {@link CurveNodes}. */
    record Curves(List<Float> colors) implements Step {}

    /** A lattice over the unit cube: the colour at each node, with red changing fastest. */
    record Cube(int side, boolean isTetrahedral, List<Float> colors) implements Step {}
  }

  /** The config's own name for a colour space, an alias or a role; null if it has none. */
  @Nullable String find(String name);

  /** The space that shaders compute in. */
  String working();

  /** The route from the working space to a view. An empty display or view is the default one. */
  Route toView(String display, String view);

  List<Step> steps(Route route);

  /** Converts the first {@code count} triples in place. */
  void convert(Route route, float[] colors, int count);

  /** Changes with anything in the config or its tables that could change a result. */
  String identity();
}
