package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.InstanceValue;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.runtime.ShadingOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Assembles a group layer by layer. A call that is wrong throws a {@link
 * dev.chiaro.internal.frontend.diag.DiagnosticException} and changes nothing.
 */
public final class GroupBuilder {
  private static final int MAX_LAYERS = 100_000;

  private final ByteString name;
  private final ShadingOptions options;
  private final Consumer<String> warnings;
  private final List<LayerDraft> layers = new ArrayList<>();
  private final Map<ByteString, LayerDraft> byName = new HashMap<>();
  private final List<Integer> entries = new ArrayList<>();
  private final Set<String> differentiated = new HashSet<>();

  /** A value that suits no parameter is skipped, and {@code warnings} is told why. */
  public GroupBuilder(ByteString name, ShadingOptions options, Consumer<String> warnings) {
    this.name = name;
    this.options = options;
    this.warnings = warnings;
  }

  public ByteString name() {
    return name;
  }

  public int layerCount() {
    return layers.size();
  }

  public Master master(int layer) {
    return layers.get(layer).master;
  }

  public Layer layer(int index) {
    return layers.get(index).toLayer();
  }

  public ByteString layerName(int index) {
    return layers.get(index).name;
  }

  /** Adds all that another has. This must be empty. */
  public void copy(GroupBuilder other) {
    for (LayerDraft layer : other.layers) {
      addLayer(layer.master, layer.name, List.of());
      layers.getLast().values.putAll(layer.values);
      layers.getLast().connections.addAll(layer.connections);
      layers.getLast().outputs.addAll(layer.outputs);
    }
    entries.addAll(other.entries);
    differentiated.addAll(other.differentiated);
  }

  /** The index of the first layer of that name, or -1. */
  public int indexOf(ByteString layerName) {
    LayerDraft layer = byName.get(layerName);
    return layer == null ? -1 : layer.index;
  }

  /** Appends a layer. Without a name it is called after its shader and its index. */
  public void addLayer(Master master, ByteString layerName, List<Parameter> parameters) {
    int index = layers.size();
    if (index == MAX_LAYERS) {
      throw new DiagnosticException("the group passes the limit of " + MAX_LAYERS + " layers");
    }
    LayerDraft layer =
        new LayerDraft(
            index,
            layerName.isEmpty() ? ByteString.of(master.name() + "_" + index) : layerName,
            master);
    layers.add(layer);
    byName.putIfAbsent(layer.name, layer);
    for (int symbol = 0; options.interpolatesAll() && symbol < master.symbols().size(); symbol++) {
      Symbol param = master.symbol(symbol);
      if (param.kind().isParam() && param.interpolated(true)) {
        layer.values.put(symbol, new InstanceValue(Values.NONE, true, param.interactive()));
      }
    }
    for (Parameter parameter : parameters) {
      set(index, parameter);
    }
  }

  public void set(int layerIndex, Parameter parameter) {
    LayerDraft layer = layers.get(layerIndex);
    int index = layer.param(parameter.name());
    if (index < 0) {
      warnings.accept(layer.lacks(parameter.name()));
      return;
    }
    Symbol symbol = layer.master.symbol(index);
    Values values = parameter.valuesFor(symbol.type(), options.relaxedParameterTypes());
    if (values == null) {
      warnings.accept(
          "parameter "
              + layer.name
              + "."
              + symbol.name()
              + " has type "
              + symbol.type()
              + ", so it takes no value of type "
              + parameter.type());
      return;
    }
    boolean interpolated =
        parameter.interpolated() || symbol.interpolated(options.interpolatesAll());
    layer.values.put(
        index,
        new InstanceValue(values, interpolated, parameter.interactive() || symbol.interactive()));
  }

  /** Feeds a parameter, or an element or component of one, from an earlier layer's. */
  public void connect(
      ByteString sourceLayer, String source, ByteString targetLayer, String target) {
    LayerDraft from = named(sourceLayer);
    LayerDraft to = named(targetLayer);
    if (to.index <= from.index) {
      throw new DiagnosticException(
          "cannot connect layer \""
              + sourceLayer
              + "\" to \""
              + targetLayer
              + "\": the source must come first");
    }
    List<Connection> connections = new ArrayList<>();
    Endpoint.source(from, source).connectTo(Endpoint.of(to, target), connections);
    to.connections.addAll(connections);
  }

  /**
   * The parameters that {@code param} or {@code layer.param} names, from the last layer to the
   * first. A dot that follows no layer's name is part of a struct field's.
   */
  public List<ParameterRef> find(String text) {
    ByteString path = ByteString.of(text);
    int dot = layerEnd(path);
    LayerDraft only = dot < 0 ? null : byName.get(path.substring(0, dot));
    List<ParameterRef> found = new ArrayList<>();
    for (LayerDraft layer : only == null ? layers.reversed() : List.of(only)) {
      int symbol = layer.param(only == null ? text : path.substring(dot + 1).toString());
      if (symbol >= 0) {
        found.add(new ParameterRef(layer.index, symbol));
      }
    }
    return found;
  }

  /** The last dot that follows a layer's name, which may hold dots itself; or -1. */
  int layerEnd(ByteString path) {
    int dot = path.latin1().lastIndexOf('.');
    while (dot >= 0 && !byName.containsKey(path.substring(0, dot))) {
      dot = path.latin1().lastIndexOf('.', dot - 1);
    }
    return dot;
  }

  /** Makes a parameter's final value readable by the host. Its layer is then never lazy. */
  public void addOutput(ParameterRef parameter) {
    layers.get(parameter.layer()).outputs.add(parameter.symbol());
  }

  /** Makes the derivatives of an output root outputs too. */
  public void differentiate(String root) {
    differentiated.add(root);
  }

  /** Makes shading run this layer, after those added before, and only what such layers need. */
  public void addEntry(int layer) {
    entries.add(layer);
  }

  public GroupSpec build() {
    return build(options.lowering());
  }

  public GroupSpec build(LoweringOptions lowering) {
    if (layers.isEmpty()) {
      throw new DiagnosticException("the group has no shader");
    }
    List<Layer> built = new ArrayList<>();
    for (LayerDraft layer : layers) {
      // Only now are the lengths of the sources' unsized arrays settled.
      List<Connection> connections = new ArrayList<>(layer.connections);
      connections.replaceAll(
          c ->
              c.type().isUnsizedArray()
                  ? new Connection(
                      c.sourceLayer(),
                      c.source(),
                      built.get(c.sourceLayer()).paramType(c.source().symbol()),
                      c.target())
                  : c);
      built.add(new Layer(layer.name, layer.master, layer.values, connections, layer.outputs));
    }
    return new GroupSpec(name, built, entries, differentiated, lowering);
  }

  private LayerDraft named(ByteString layerName) {
    LayerDraft layer = byName.get(layerName);
    if (layer == null) {
      throw new DiagnosticException("cannot connect: no layer is called \"" + layerName + "\"");
    }
    return layer;
  }
}
