package dev.chiaro.internal.cli.preview;

import com.google.gson.JsonArray;
import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.group.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A group that has compiled, with the controls of its parameters. */
final class Material {
  /** Past this, a slider becomes interactive only when first moved, so that the rest can fold. */
  private static final int MOST_READY_SLIDERS = 64;

  /** The page's values: those that are compiled in, and those that are interactive. */
  record Setup(Map<LayerParameter, Value> fixed, Map<LayerParameter, Value> live) {
    boolean sharesCodeWith(Setup other) {
      return fixed.equals(other.fixed) && liveTypes().equals(other.liveTypes());
    }

    /** The length of an array is part of the code. */
    private Map<LayerParameter, DataType> liveTypes() {
      return live.entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().type()));
    }
  }

  private final ShaderGroup.Builder group;
  private final List<Control> controls = new ArrayList<>();

  /** By the names that {@code chiaro shade --output} takes. */
  private final Map<String, LayerParameter> outputs = new LinkedHashMap<>();

  Material(ShaderGroup.Builder group) {
    this.group = group;
    Map<String, Integer> uses = new HashMap<>();
    for (int layer = 0; layer < group.layerCount(); layer++) {
      int use = uses.merge(group.layerName(layer), 1, Integer::sum);
      for (LayerParameter parameter : group.parameters(layer)) {
        String key = use == 1 ? parameter.toString() : parameter + " #" + use;
        Control control = Control.of(key, group.shader(layer), parameter);
        if (control != null) {
          controls.add(control);
        }
      }
    }
    Picture.candidates(group).forEach(output -> outputs.put(output.parameter().name(), output));
    for (int layer = group.layerCount() - 2; layer >= 0; layer--) {
      Picture.candidates(group, layer).forEach(output -> outputs.put(output.toString(), output));
    }
  }

  ShaderGroup.Builder group() {
    return group;
  }

  List<Control> controls() {
    return Collections.unmodifiableList(controls);
  }

  /** The controls, and the outputs that the flat view can show, best first. */
  Map<String, Object> describe() {
    return Map.of(
        "controls",
        controls.stream().map(control -> control.describe(group.layerCount() > 1)).toList(),
        "outputs",
        List.copyOf(outputs.keySet()),
        "prefersBall",
        Picture.candidates(group).isEmpty());
  }

  /** Reads the values that the page sent, by the keys of their controls. All become constants. */
  Setup exactSetup(Map<String, JsonArray> sent) {
    Setup setup = new Setup(new LinkedHashMap<>(), Map.of());
    for (Control control : controls) {
      JsonArray chosen = sent.get(control.key());
      if (chosen != null) {
        setup.fixed.put(control.parameter(), control.parse(chosen));
      }
    }
    return setup;
  }

  /** The same, so that sliders move without compiling. */
  Setup liveSetup(Map<String, JsonArray> sent) {
    Setup setup = new Setup(exactSetup(sent).fixed, new HashMap<>());
    boolean allReady =
        controls.stream().filter(Control::isSingleSlider).count() <= MOST_READY_SLIDERS;
    for (Control control : controls) {
      Value chosen = control.isContinuous() ? setup.fixed.remove(control.parameter()) : null;
      Value value =
          chosen == null && allReady && control.isSingleSlider() ? control.initial() : chosen;
      if (value != null) {
        setup.live.put(control.parameter(), value);
      }
    }
    return setup;
  }

  /** Whether a string of the setup is none that the shaders or the group offer for its place. */
  boolean hasMadeUpStrings(Setup setup) {
    for (Control control : controls) {
      Value value = setup.fixed.get(control.parameter());
      if (value != null && !control.offeredStrings().containsAll(Control.strings(value).toList())) {
        return true;
      }
    }
    return false;
  }

  /** Begins the group with those values. */
  ShaderGroup.Builder begin(ShadingSystem system, Setup setup) {
    ShaderGroup.Builder copy = system.newGroup(group);
    setup.fixed.forEach((place, value) -> set(copy, place, value, place.isInteractive()));
    setup.live.forEach((place, value) -> set(copy, place, value, true));
    return copy;
  }

  private static void set(
      ShaderGroup.Builder group, LayerParameter parameter, Value value, boolean isInteractive) {
    ShaderGroup.Hint[] hints = Parameter.hints(parameter.isInterpolated(), isInteractive);
    group.set(parameter.layerIndex(), parameter.parameter().name(), value, hints);
  }

  /**
   * The output that the page knows by that name.
   *
   * @throws DiagnosticException if there is none that makes a picture
   */
  LayerParameter output(String name) {
    LayerParameter output = outputs.get(name);
    if (output == null) {
      throw new DiagnosticException("the shader has no output '" + name + "' that holds numbers");
    }
    return output;
  }
}
