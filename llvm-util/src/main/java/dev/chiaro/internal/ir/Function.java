package dev.chiaro.internal.ir;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An immutable function. It returns by an exit to its label.
 *
 * @param idCount a bound on the ids of its registers and labels
 */
public record Function(
    String name,
    Kind kind,
    List<Parameter> parameters,
    List<Type> results,
    Label label,
    Region body,
    int idCount) {
  public enum Kind {
    PLAIN,
    /** Shades one point, or if it takes a mask one batch. A module that runs has one. */
    ENTRY,
    /** Has no parameters or results, and only the first call for a point runs its body. */
    ONCE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A pointer parameter, and no other, has an attribute. */
  public record Parameter(Register register, @Nullable Attribute attribute) {}

  /** Says how a pointer parameter is used and the layout behind it, in either pointer mode. */
  public record Attribute(Passing passing, Type layout) {}

  public enum Passing {
    /** The callee gets a copy of its own. */
    BYVAL,
    /** The callee writes a result there, which the caller's memory takes on return. */
    SRET;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The same function with another kind, and a body over the same registers and labels. */
  public Function withBody(Kind newKind, Region newBody) {
    return new Function(name, newKind, parameters, results, label, newBody, idCount);
  }

  public boolean takesPointers() {
    for (Parameter parameter : parameters) {
      if (parameter.attribute() != null) {
        return true;
      }
    }
    return false;
  }
}
