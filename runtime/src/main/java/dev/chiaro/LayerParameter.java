package dev.chiaro;

import dev.chiaro.internal.lowering.group.InstanceValue;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.util.Optional;

/**
 * A parameter of one layer, as it stood when a {@link ShaderGroup.Builder} was asked for it. It
 * names that parameter also in the groups that the builder makes, whatever the layers are called.
 */
public final class LayerParameter {
  final ParameterRef place;
  private final Layer layer;

  LayerParameter(ParameterRef place, Layer layer) {
    this.place = place;
    this.layer = layer;
  }

  public int layerIndex() {
    return place.layer();
  }

  public String layerName() {
    return layer.name().toString();
  }

  /** Its declaration. */
  public Shader.Parameter parameter() {
    return new Shader.Parameter(layer.master().symbol(place.symbol()));
  }

  /** Its type in this layer, in which an array has a length. */
  public DataType type() {
    return new DataType(layer.paramType(place.symbol()));
  }

  /** The value that the layer was given, or else the declared default unless that is computed. */
  public Optional<Value> value() {
    InstanceValue given = layer.values().get(place.symbol());
    return given == null || given.values().size() == 0
        ? parameter().defaultValue()
        : Optional.of(new Value(layer.master().symbol(place.symbol()).type(), given.values()));
  }

  /** Whether an earlier layer feeds it, or a part of it. */
  public boolean isConnected() {
    return layer.connections().stream().anyMatch(it -> it.target().symbol() == place.symbol());
  }

  public boolean isInterpolated() {
    return layer.isInterpolated(place.symbol());
  }

  public boolean isInteractive() {
    return layer.isInteractive(place.symbol());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LayerParameter that && place.equals(that.place);
  }

  @Override
  public int hashCode() {
    return place.hashCode();
  }

  /** As {@code layer.name}. */
  @Override
  public String toString() {
    return layerName() + "." + parameter().name();
  }
}
