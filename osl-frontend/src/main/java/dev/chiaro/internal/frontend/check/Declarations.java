package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.diag.Spelling;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.syntax.Decl;
import dev.chiaro.internal.frontend.syntax.Declarator;
import dev.chiaro.internal.frontend.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Resolves written types, and enters structs, variables and function signatures in the scope. */
record Declarations(CheckContext context, InitializerChecker initializers) {
  private static final int MAX_STRUCT_SYMBOLS = 4096;
  private static final int MAX_OVERLOADS = 1000;
  private static final List<String> TYPE_NAMES =
      List.of("int", "float", "color", "point", "vector", "normal", "matrix", "string", "shader");

  private OslType resolve(OslType written, Span span) {
    if (written.base() != BaseType.STRUCT) {
      return written;
    }
    String name = written.structName();
    Struct struct = context.structs.get(name);
    if (struct == null) {
      List<String> known = new ArrayList<>(TYPE_NAMES);
      known.addAll(context.structs.keySet());
      context.unknownName(
          Problem.error(span, "no type '" + name + "'")
              .withLabel(Spelling.suggestion(name, known)));
      return Types.ERROR;
    }
    if ((long) written.arrayLength() * struct.longestField() > OslType.MAX_ARRAY_LENGTH) {
      context.error(
          span,
          "a field of these structs passes the limit of "
              + OslType.MAX_ARRAY_LENGTH
              + " elements in all");
      return Types.ERROR;
    }
    return written;
  }

  /** Returns the type of a declarator, which only a parameter may leave unsized. */
  OslType typeOf(Declarator declarator, boolean mayBeUnsized) {
    OslType type = resolve(declarator.type(), declarator.typeSpan());
    if (type.base() == BaseType.VOID) {
      context.error(declarator.span(), "'" + declarator.name() + "' cannot be 'void'");
      return Types.ERROR;
    }
    if (type.isUnsizedArray() && !mayBeUnsized) {
      context.error(declarator.span(), "the array '" + declarator.name() + "' needs a length");
    }
    return type;
  }

  void struct(Decl.Struct decl) {
    List<String> names = new ArrayList<>();
    List<OslType> types = new ArrayList<>();
    int longestField = 1;
    int symbols = 0;
    for (Declarator field : decl.fields()) {
      OslType type = typeOf(field, false);
      Struct inner = context.structs.get(type.structName());
      int size = 1 + (inner == null ? 0 : inner.symbolCount());
      if (symbols + size > MAX_STRUCT_SYMBOLS) {
        context.error(
            field.span(), "the struct passes the limit of " + MAX_STRUCT_SYMBOLS + " fields");
        break;
      }
      if (names.contains(field.name())) {
        context.error(field.span(), "the struct already has a field '" + field.name() + "'");
        continue;
      }
      names.add(field.name());
      types.add(type);
      int values = Math.max(1, type.arrayLength()) * (inner == null ? 1 : inner.longestField());
      longestField = Math.max(longestField, values);
      symbols += size;
    }
    Struct struct = new Struct(decl.name(), names, types, longestField, symbols, decl.span());
    context.structs.putIfAbsent(decl.name(), struct);
    declare(struct, decl.span());
  }

  VariableEntity variable(Declarator declarator, OslType type, SymbolKind kind, boolean readOnly) {
    Span span = declarator.span();
    VariableEntity variable =
        new VariableEntity(declarator.name(), type, kind, readOnly, context.scope.isGlobal(), span);
    declare(variable, span);
    return variable;
  }

  private void declare(Entity entity, Span span) {
    String name = entity.name();
    if (name.startsWith("___")) {
      context.error(span, "a name cannot start with three underscores");
    }
    Scope.Binding clash = context.scope.here(name);
    boolean overFunction = clash != null && clash.entity() instanceof FunctionEntity;
    if (clash != null && !(overFunction && entity instanceof FunctionEntity)) {
      Span earlier = clash.entity().span();
      Problem diagnostic =
          overFunction && entity instanceof VariableEntity variable && variable.kind().isParam()
              ? Problem.warning(span, "the parameter '" + name + "' hides a function")
              : Problem.error(span, "'" + name + "' is already declared in this scope");
      context.report(
          diagnostic.withNote(earlier, earlier == null ? "it is built in" : "declared here"));
    }
    context.scope.declare(entity);
  }

  /** Returns the function that {@code decl} describes. It is not yet in the scope. */
  FunctionEntity signature(Decl.Function decl) {
    OslType result = resolve(decl.returnType(), decl.typeSpan());
    List<FunctionEntity.Parameter> parameters = new ArrayList<>();
    for (Declarator formal : decl.formals()) {
      parameters.add(new FunctionEntity.Parameter(typeOf(formal, true), formal.output()));
      if (formal.initializer() != null) {
        context.error(formal.span(), "a function's parameter cannot have a default");
      }
    }
    List<Metadata> metadata = metadata(decl.metadata());
    boolean builtin = false;
    for (Metadata item : metadata) {
      builtin |= item.name().equals("builtin");
    }
    FunctionEntity.Rest rest =
        builtin && result.isClosure() ? FunctionEntity.Rest.OPTIONS : FunctionEntity.Rest.NOTHING;
    return new FunctionEntity(
        decl.name(), result, parameters, rest, builtin, metadata, decl.span());
  }

  /** Returns the functions of this scope that have the signature of {@code function}. */
  List<FunctionEntity> twins(FunctionEntity function) {
    Scope.Binding binding = context.scope.here(function.name());
    List<FunctionEntity> twins = new ArrayList<>();
    for (FunctionEntity other : binding == null ? List.<FunctionEntity>of() : binding.overloads()) {
      if (other.sameSignature(function)) {
        twins.add(other);
      }
    }
    return twins;
  }

  void function(FunctionEntity function, Span span) {
    Scope.Binding binding = context.scope.here(function.name());
    if (binding != null && binding.overloads().size() >= MAX_OVERLOADS) {
      context.error(span, "the function passes the limit of " + MAX_OVERLOADS + " overloads");
    }
    declare(function, span);
  }

  List<Metadata> metadata(List<Declarator> items) {
    List<Metadata> metadata = new ArrayList<>();
    for (Declarator item : items) {
      OslType type = typeOf(item, false);
      Expr expr = Objects.requireNonNull(item.initializer());
      TypedExpression value = initializers.initial(expr, type, item.span());
      if (value instanceof TypedExpression.Invalid) {
        continue;
      }
      Values values = Constants.of(value, type);
      if (values == null || values.size() == 0) {
        context.error(item.span(), "the metadata '" + item.name() + "' must be a literal value");
      } else {
        metadata.add(new Metadata(type, item.name(), values));
      }
    }
    return metadata;
  }
}
