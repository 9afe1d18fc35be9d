package dev.chiaro;

import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A component that a group's {@linkplain ShaderGroup.Builder#flattenClosures flattened} closure may
 * have. Bind its {@linkplain ShadingContext#weight weight} and its {@linkplain
 * ShadingContext#parameter parameters} as any other output. At a point that lacks it the weight is
 * zero, and the parameters hold anything.
 */
public final class Lobe {
  final FlatLobe flat;
  final CompiledGroup group;
  private final @Nullable Lobe parent;

  Lobe(FlatLobe flat, CompiledGroup group, @Nullable Lobe parent) {
    this.flat = flat;
    this.group = group;
    this.parent = parent;
  }

  public ClosureType type() {
    return flat.layout().type;
  }

  /** Its place in {@link ShaderGroup#lobes}. A parent comes before all that it holds. */
  public int index() {
    return flat.index();
  }

  /**
   * The lobe that has this one in an argument, as {@code layer} has two closures. This one's weight
   * is then its weight within that argument.
   */
  public Optional<Lobe> parent() {
    return Optional.ofNullable(parent);
  }

  /** The parameter of the parent that holds it, or -1. */
  public int parentParameter() {
    return parent == null ? -1 : parent.flat.layout().parameterOf(flat.parentCell());
  }

  /** The element of that parameter, if it is an array of closures, and otherwise 0. */
  public int parentElement() {
    return parent == null ? 0 : flat.parentCell() - parent.flat.layout().cell(parentParameter(), 0);
  }

  @Override
  public String toString() {
    return parent == null ? type().name() : parent + "[" + parentParameter() + "]." + type().name();
  }
}
