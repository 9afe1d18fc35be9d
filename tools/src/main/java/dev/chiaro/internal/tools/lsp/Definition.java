package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.check.Types;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that a name can mean.
 *
 * @param type of a function, that of its result
 * @param span that of its name, or null if the compiler itself declares it
 * @param members a struct's fields, or the parameters of a function or a shader
 */
record Definition(
    Kind kind, String name, OslType type, @Nullable Span span, List<Definition> members) {
  enum Kind {
    SHADER,
    STRUCT,
    FIELD,
    FUNCTION,
    PARAMETER,
    OUTPUT,
    /** The further arguments of a function such as {@code printf}. */
    REST,
    VARIABLE,
    MACRO
  }

  Definition(Kind kind, String name, OslType type, @Nullable Span span) {
    this(kind, name, type, span, new ArrayList<>());
  }

  /** Where a declaration of the source stands, outside any macro. */
  Span place() {
    return Objects.requireNonNull(span).outermost();
  }

  /** The declaration as OSL spells it, on one line. */
  String signature() {
    return switch (kind) {
      case SHADER -> "shader " + name;
      case STRUCT -> "struct " + name;
      case MACRO -> "#define " + name;
      case REST -> "...";
      case FUNCTION -> call();
      case OUTPUT -> "output " + typed();
      case FIELD, PARAMETER, VARIABLE -> typed();
    };
  }

  /** The signature of a function, or of a struct's constructor. */
  String call() {
    return members.stream()
        .map(Definition::signature)
        .collect(Collectors.joining(", ", typed() + "(", ")"));
  }

  private String typed() {
    String length = type.isUnsizedArray() ? "" : Integer.toString(type.arrayLength());
    return Types.spell(type.elementType())
        + " "
        + name
        + (type.isArray() ? "[" + length + "]" : "");
  }
}
