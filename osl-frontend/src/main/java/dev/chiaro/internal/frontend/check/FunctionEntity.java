package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One overload of a function. Its body arrives after its signature, or never for a built-in. */
public final class FunctionEntity implements Entity {
  /** What may follow the fixed parameters. */
  enum Rest {
    NOTHING,
    /** Any values, as for {@code printf}. */
    VALUES,
    /** Pairs of a name and a value, as for {@code texture}. */
    OPTIONS
  }

  /** A fixed parameter. */
  public record Parameter(OslType type, boolean output) {}

  /** The checked code of a function. */
  public record Body(List<VariableEntity> formals, List<Statement> statements) {}

  private final String name;
  private final OslType returnType;
  private final List<Parameter> parameters;
  private final Rest rest;
  private final boolean builtin;
  private final List<Metadata> metadata;
  private final @Nullable Span span;
  private @Nullable Body body;
  private boolean defined;
  private boolean lacksReturn;

  FunctionEntity(
      String name,
      OslType returnType,
      List<Parameter> parameters,
      Rest rest,
      boolean builtin,
      List<Metadata> metadata,
      @Nullable Span span) {
    this.name = name;
    this.returnType = returnType;
    this.parameters = parameters;
    this.rest = rest;
    this.builtin = builtin;
    this.metadata = metadata;
    this.span = span;
    defined = builtin;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Span span() {
    return span;
  }

  public OslType returnType() {
    return returnType;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public List<Metadata> metadata() {
    return metadata;
  }

  /** Returns the code, or null if only a prototype was given. */
  public @Nullable Body body() {
    return body;
  }

  /** Whether further arguments may follow the fixed parameters. */
  public boolean takesMore() {
    return rest != Rest.NOTHING;
  }

  Rest rest() {
    return rest;
  }

  /** Whether a call is one op, named after the function. */
  boolean isBuiltin() {
    return builtin;
  }

  /** Whether this is more than a prototype, even if its body is not yet checked. */
  boolean isDefined() {
    return defined;
  }

  boolean lacksReturn() {
    return lacksReturn;
  }

  void markDefined() {
    defined = true;
  }

  void setBody(Body checked, boolean returns) {
    body = checked;
    lacksReturn = !returns && !returnType.isVoid();
  }

  boolean sameSignature(FunctionEntity other) {
    boolean same =
        returnType.equals(other.returnType)
            && rest == other.rest
            && parameters.size() == other.parameters.size();
    for (int i = 0; same && i < parameters.size(); i++) {
      same = parameters.get(i).type().equals(other.parameters.get(i).type());
    }
    return same;
  }

  /** Whether the signature names a type that does not exist. */
  boolean isBroken() {
    boolean broken = returnType.equals(Types.ERROR);
    for (Parameter parameter : parameters) {
      broken |= parameter.type().equals(Types.ERROR);
    }
    return broken;
  }

  @Override
  public String toString() {
    List<String> spelled = new ArrayList<>();
    for (Parameter parameter : parameters) {
      spelled.add((parameter.output() ? "output " : "") + Types.spell(parameter.type()));
    }
    if (rest != Rest.NOTHING) {
      spelled.add("...");
    }
    return Types.spell(returnType) + " " + name + "(" + String.join(", ", spelled) + ")";
  }
}
