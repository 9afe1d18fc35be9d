package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.oso.Metadata;
import java.util.List;

/** A checked shader. */
public record ShaderEntity(
    String kind,
    String name,
    List<Metadata> metadata,
    List<Parameter> parameters,
    List<Statement> body) {

  /** A shader parameter with its default. */
  public record Parameter(
      VariableEntity variable, TypedExpression initial, List<Metadata> metadata) {}
}
