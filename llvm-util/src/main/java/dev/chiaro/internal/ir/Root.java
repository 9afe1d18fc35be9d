package dev.chiaro.internal.ir;

import java.util.List;

/**
 * A named piece of memory, and as a value its address. Every pointer traces through GEPs to a root
 * or a pointer parameter, so two accesses alias only if their roots are equal. The name is the
 * identity.
 *
 * @param contents one constant a cell in the constant space, and none elsewhere
 */
public record Root(String name, Type.Pointer type, Type layout, List<Constant> contents)
    implements IrValue {
  public Space space() {
    return type.space();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Root that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
