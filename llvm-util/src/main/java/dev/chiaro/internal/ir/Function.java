package dev.chiaro.internal.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An immutable function. It returns by an exit to its label. */
public final class Function {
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

  private final String name;
  private final Kind kind;
  private final List<Parameter> parameters;
  private final List<Type> results;
  private final Label label;
  private final Region body;
  private final int idCount;

  /**
   * Most analyses look only at these few, and ask again after every pass. Threads may race to list
   * them.
   */
  private @Nullable List<Instruction> notable;

  public Function(
      String name,
      Kind kind,
      List<Parameter> parameters,
      List<Type> results,
      Label label,
      Region body,
      int idCount) {
    this.name = name;
    this.kind = kind;
    this.parameters = parameters;
    this.results = results;
    this.label = label;
    this.body = body;
    this.idCount = idCount;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public List<Type> results() {
    return results;
  }

  public Label label() {
    return label;
  }

  public Region body() {
    return body;
  }

  /** A bound on the ids of its registers and labels. */
  public int idCount() {
    return idCount;
  }

  /** All instructions but the primitives, at any depth and in program order. */
  public List<Instruction> notable() {
    List<Instruction> known = notable;
    if (known == null) {
      List<Instruction> found = new ArrayList<>();
      body.collectNotable(found);
      known = List.copyOf(found);
      notable = known;
    }
    return known;
  }

  /** The {@linkplain #notable notable} instructions of one kind. */
  public <T extends Instruction> List<T> all(Class<T> wanted) {
    List<Instruction> known = notable();
    List<T> found = new ArrayList<>();
    for (int i = 0, count = known.size(); i < count; i++) {
      if (wanted.isInstance(known.get(i))) {
        found.add(wanted.cast(known.get(i)));
      }
    }
    return found;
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
