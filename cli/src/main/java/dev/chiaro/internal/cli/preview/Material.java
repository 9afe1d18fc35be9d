package dev.chiaro.internal.cli.preview;

import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A group that has compiled, with the controls of its parameters. */
final class Material {
  /** Past this, a slider becomes interactive only when first moved, so that the rest can fold. */
  private static final int MOST_READY_SLIDERS = 64;

  /** The page's values: those that are compiled in, and those that are interactive. */
  record Setup(Map<LayerParameter, Value> fixed, Map<LayerParameter, Value> live) {
    boolean sharesCodeWith(Setup other) {
      return fixed.equals(other.fixed) && live.keySet().equals(other.live.keySet());
    }
  }

  private final ShaderGroup.Builder group;
  private final List<Control> controls = new ArrayList<>();
  private final List<LayerParameter> outputs;

  Material(ShaderGroup.Builder group) {
    this.group = group;
    for (int layer = 0; layer < group.layerCount(); layer++) {
      for (LayerParameter parameter : group.parameters(layer)) {
        Control control = Control.of(group.shader(layer), parameter);
        if (control != null) {
          controls.add(control);
        }
      }
    }
    outputs = Picture.candidates(group);
  }

  List<Map<String, Object>> describeControls() {
    return controls.stream().map(control -> control.describe(group.layerCount() > 1)).toList();
  }

  /** The outputs that the flat view can show, best first. */
  List<String> outputNames() {
    return outputs.stream().map(output -> output.parameter().name()).toList();
  }

  /** Reads the values that the page sent, by the keys of their controls. */
  Setup setup(Map<String, List<Double>> sent) {
    boolean allReady =
        controls.stream().filter(Control::isContinuous).count() <= MOST_READY_SLIDERS;
    Setup setup = new Setup(new HashMap<>(), new HashMap<>());
    for (Control control : controls) {
      List<Double> chosen = sent.get(control.key());
      boolean isLive = control.isContinuous();
      Value value =
          chosen != null ? control.parse(chosen) : isLive && allReady ? control.initial() : null;
      if (value != null) {
        (isLive ? setup.live : setup.fixed).put(control.parameter(), value);
      }
    }
    return setup;
  }

  /** Begins the group with those values. */
  ShaderGroup.Builder begin(ShadingSystem system, Setup setup) {
    ShaderGroup.Builder copy = system.newGroup(group);
    setup.fixed.forEach((parameter, value) -> set(copy, parameter, value, List.of()));
    setup.live.forEach(
        (parameter, value) -> set(copy, parameter, value, List.of(ShaderGroup.Hint.INTERACTIVE)));
    return copy;
  }

  private static void set(
      ShaderGroup.Builder group,
      LayerParameter parameter,
      Value value,
      List<ShaderGroup.Hint> hints) {
    List<ShaderGroup.Hint> all = new ArrayList<>(hints);
    if (parameter.isInterpolated()) {
      all.add(ShaderGroup.Hint.INTERPOLATED);
    }
    group.set(
        parameter.layerIndex(),
        parameter.parameter().name(),
        value,
        all.toArray(ShaderGroup.Hint[]::new));
  }

  /**
   * The last layer's output of that name.
   *
   * @throws DiagnosticException if there is none that makes a picture
   */
  LayerParameter output(String name) {
    if (!outputNames().contains(name)) {
      throw new DiagnosticException("the shader has no output '" + name + "' that holds numbers");
    }
    return outputs.get(outputNames().indexOf(name));
  }
}
