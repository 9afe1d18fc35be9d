package dev.chiaro.internal.cli.preview;

import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.InstanceValue;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A group that has compiled, with the controls of its parameters. */
final class Material {
  /** Past this, a slider becomes interactive only when first moved, so that the rest can fold. */
  private static final int MOST_READY_SLIDERS = 64;

  /**
   * A group with the page's values in it.
   *
   * @param fixed what was compiled in; two setups that agree on it can share their code
   * @param live the values of the interactive parameters
   */
  record Setup(GroupSpec group, Map<String, Values> fixed, List<Live> live) {}

  record Live(int layer, String name, OslType type, Values values) {}

  private final GroupSpec group;
  private final List<Control> controls = new ArrayList<>();
  private final List<Symbol> outputs;

  Material(GroupSpec group) {
    this.group = group;
    for (int index = 0; index < group.layers().size(); index++) {
      Layer layer = group.layer(index);
      for (int symbol = 0; symbol < layer.master().symbols().size(); symbol++) {
        Control control = Control.of(index, layer, symbol);
        if (control != null) {
          controls.add(control);
        }
      }
    }
    outputs = Picture.candidates(group.layers().getLast().master());
  }

  List<Map<String, Object>> describeControls() {
    return controls.stream().map(control -> control.describe(group.layers().size() > 1)).toList();
  }

  /** The outputs that the flat view can show, best first. */
  List<String> outputNames() {
    return outputs.stream().map(output -> ByteStrings.decode(output.name())).toList();
  }

  /** The group with these values, by the keys of their controls, and with these outputs. */
  Setup setup(Map<String, List<Double>> sent, Set<Integer> shown) {
    boolean allReady =
        controls.stream().filter(Control::isContinuous).count() <= MOST_READY_SLIDERS;
    List<Map<Integer, InstanceValue>> values = new ArrayList<>();
    group.layers().forEach(layer -> values.add(new HashMap<>(layer.values())));
    Map<String, Values> fixed = new HashMap<>();
    List<Live> live = new ArrayList<>();
    for (Control control : controls) {
      List<Double> chosen = sent.get(control.key());
      boolean isLive = control.isContinuous();
      Values value =
          chosen != null ? control.parse(chosen) : isLive && allReady ? control.initial() : null;
      if (value != null) {
        boolean interpolated = control.layer().isInterpolated(control.symbolIndex());
        values
            .get(control.layerIndex())
            .put(control.symbolIndex(), new InstanceValue(value, interpolated, isLive));
        fixed.put(control.key(), isLive ? Values.NONE : value);
        if (isLive) {
          live.add(
              new Live(
                  control.layerIndex(), control.symbol().name(), control.symbol().type(), value));
        }
      }
    }
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : group.layers()) {
      Set<Integer> read = layers.size() == group.layers().size() - 1 ? shown : Set.of();
      layers.add(
          new Layer(
              layer.name(), layer.master(), values.get(layers.size()), layer.connections(), read));
    }
    return new Setup(new GroupSpec(group.name(), layers, List.of(), group.options()), fixed, live);
  }

  /**
   * The last layer's output of that name.
   *
   * @throws DiagnosticException if there is none that makes a picture
   */
  ParameterRef output(String name) {
    if (!outputNames().contains(name)) {
      throw new DiagnosticException("the shader has no output '" + name + "' that holds numbers");
    }
    int last = group.layers().size() - 1;
    return new ParameterRef(last, group.layer(last).master().indexOf(ByteStrings.encode(name)));
  }
}
