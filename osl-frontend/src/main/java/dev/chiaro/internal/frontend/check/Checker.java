package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.syntax.Decl;
import dev.chiaro.internal.frontend.syntax.Declarator;
import dev.chiaro.internal.frontend.syntax.Expr;
import dev.chiaro.internal.frontend.syntax.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a file, one top-level declaration at a time: functions, the shader and their statements.
 */
public final class Checker {
  /** A body that is checked only if something calls it, in the scope that it was declared in. */
  private record Deferred(Decl.Function decl, Scope scope) {}

  /** The function or shader whose statements are being checked. */
  private static final class Routine {
    final @Nullable OslType result;
    int loops;
    boolean returns;

    /** The result is null for the shader. */
    Routine(@Nullable OslType result) {
      this.result = result;
    }
  }

  private final CheckContext context;
  private final ExpressionChecker expressions;
  private final Declarations declarations;
  private final Map<FunctionEntity, Deferred> deferred = new HashMap<>();
  private final List<FunctionEntity> functions = new ArrayList<>();
  private Routine routine = new Routine(null);
  private @Nullable ShaderEntity shader;

  /** With {@code library}, there are no globals, and calls of shared functions are ops. */
  public Checker(DiagnosticLog log, boolean library, CallListener listener) {
    context = new CheckContext(log, library, listener);
    expressions = new ExpressionChecker(context);
    declarations = new Declarations(context, expressions.initializers());
  }

  /** Checks a declaration. A {@code trusted} function's body waits until something calls it. */
  public void declare(Decl decl, boolean trusted) {
    switch (decl) {
      case Decl.Function function -> function(function, trusted);
      case Decl.Struct struct -> declarations.struct(struct);
      case Decl.Shader declared -> shader(declared);
    }
  }

  /** Stops reports of unknown names, because a syntax error may have cost their declarations. */
  public void expectMissingNames() {
    context.namesMissing = true;
  }

  /** Checks the bodies of the standard headers' functions, but only of those that are called. */
  public void finish() {
    while (!context.called.isEmpty()) {
      FunctionEntity function = context.called.remove();
      Deferred waiting = deferred.remove(function);
      if (waiting != null) {
        body(function, waiting.decl(), waiting.scope());
      }
    }
  }

  public @Nullable ShaderEntity shader() {
    return shader;
  }

  /** Returns the top-level functions that have a body, in the order of their definitions. */
  public List<FunctionEntity> functions() {
    return List.copyOf(functions);
  }

  public Map<String, Struct> structs() {
    return Map.copyOf(context.structs);
  }

  private void shader(Decl.Shader decl) {
    if (shader != null) {
      context.error(decl.span(), "a file can define only one shader");
      return;
    }
    List<Metadata> metadata = declarations.metadata(decl.metadata());
    List<ShaderEntity.Parameter> parameters = new ArrayList<>();
    for (Declarator formal : decl.formals()) {
      parameters.add(parameter(formal));
    }
    List<Statement> body = new ArrayList<>();
    for (Stmt stmt : decl.body()) {
      statement(stmt, Types.UNKNOWN, body);
    }
    shader = new ShaderEntity(decl.kind(), decl.name(), metadata, parameters, body);
  }

  private ShaderEntity.Parameter parameter(Declarator formal) {
    boolean mayBeUnsized = !formal.output() && formal.type().base() != BaseType.STRUCT;
    OslType type = declarations.typeOf(formal, mayBeUnsized);
    Expr initializer = formal.initializer();
    TypedExpression initial =
        initializer == null
            ? context.invalid(
                formal.span(), "the parameter '" + formal.name() + "' needs a default")
            : initial(formal, initializer, type);
    List<Metadata> metadata = declarations.metadata(formal.metadata());
    SymbolKind kind = formal.output() ? SymbolKind.OUTPUT_PARAM : SymbolKind.PARAM;
    return new ShaderEntity.Parameter(
        declarations.variable(formal, type, kind, false), initial, metadata);
  }

  private TypedExpression initial(Declarator declarator, Expr initializer, OslType type) {
    boolean list = initializer instanceof Expr.InitList;
    if (type.isArray() && !list) {
      return context.invalid(declarator.span(), "an array is initialized with a list in braces");
    }
    if (list && Types.isScalar(type)) {
      return context.invalid(initializer.span(), Types.quote(type) + " takes no list in braces");
    }
    return expressions.initializers().initial(initializer, type, declarator.span());
  }

  private void function(Decl.Function decl, boolean trusted) {
    FunctionEntity function = declarations.signature(decl);
    List<FunctionEntity> twins = trusted ? List.of() : declarations.twins(function);
    if (decl.body() == null || function.isBuiltin()) {
      if (function.isBuiltin() || twins.isEmpty()) {
        declarations.function(function, decl.span());
      }
      return;
    }
    boolean hasPrototype = !twins.isEmpty() && !twins.getFirst().isDefined();
    if (!twins.isEmpty() && !hasPrototype) {
      Span earlier = twins.getFirst().span();
      context.report(
          Problem.warning(decl.span(), "'" + function + "' is defined again in the same scope")
              .withNote(earlier, earlier == null ? "it is built in" : "the earlier definition"));
    }
    function.markDefined();
    if (trusted) {
      deferred.put(function, new Deferred(decl, context.scope.nested()));
    } else {
      boolean returns = body(function, decl, context.scope.nested());
      if (hasPrototype) {
        twins.getFirst().markDefined();
        twins.getFirst().setBody(Objects.requireNonNull(function.body()), returns);
      }
    }
    if (context.scope.isGlobal()) {
      functions.add(function);
    }
    // Only now does the name mean this function, so its body can call the one that it replaces.
    declarations.function(function, decl.span());
  }

  /** Gives {@code function} its body, and returns whether that has a {@code return}. */
  private boolean body(FunctionEntity function, Decl.Function decl, Scope scope) {
    Scope outerScope = context.scope;
    String outerName = context.function;
    Routine outer = routine;
    context.scope = scope;
    context.function = function.name();
    routine = new Routine(function.returnType());
    List<VariableEntity> formals = new ArrayList<>();
    for (Declarator formal : decl.formals()) {
      OslType type = function.parameters().get(formals.size()).type();
      boolean readOnly = !formal.output() && !type.isArray();
      formals.add(declarations.variable(formal, type, SymbolKind.LOCAL, readOnly));
    }
    List<Statement> statements = new ArrayList<>();
    for (Stmt stmt : decl.malformed() ? List.<Stmt>of() : Objects.requireNonNull(decl.body())) {
      statement(stmt, function.returnType(), statements);
    }
    boolean returns = routine.returns || decl.malformed();
    function.setBody(new FunctionEntity.Body(formals, statements), returns);
    context.scope = outerScope;
    context.function = outerName;
    routine = outer;
    return returns;
  }

  /**
   * Appends the checked form of {@code stmt} to {@code out}. As in the reference, a value that a
   * function drops outside any branch or loop is {@code expected} to have that function's type.
   */
  private void statement(Stmt stmt, OslType expected, List<Statement> out) {
    switch (stmt) {
      case Stmt.Evaluate evaluate ->
          out.add(new Statement.Evaluate(expressions.check(evaluate.expression(), expected)));
      case Stmt.Variables variables -> {
        for (Declarator declarator : variables.variables()) {
          local(declarator, out);
        }
      }
      case Stmt.Block block -> {
        Scope outer = context.scope;
        context.scope = outer.nested();
        for (Stmt inner : block.statements()) {
          statement(inner, expected, out);
        }
        context.scope = outer;
      }
      case Stmt.If branch -> {
        TypedExpression condition = expressions.condition(branch.condition(), Types.UNKNOWN);
        List<Statement> ifTrue = nested(branch.ifTrue());
        out.add(new Statement.If(condition, ifTrue, nested(branch.ifFalse()), branch.span()));
      }
      case Stmt.Loop loop -> out.add(loop(loop));
      case Stmt.Return exit -> out.add(exit(exit));
      case Stmt.Jump jump -> {
        if (routine.loops == 0) {
          context.error(jump.span(), "'" + jump.op() + "' is not inside a loop");
        }
        out.add(new Statement.Jump(jump.op(), jump.span()));
      }
      case Decl.Function function -> function(function, false);
    }
  }

  private List<Statement> nested(Stmt stmt) {
    List<Statement> statements = new ArrayList<>();
    statement(stmt, Types.UNKNOWN, statements);
    return statements;
  }

  private void local(Declarator declarator, List<Statement> out) {
    OslType type = declarations.typeOf(declarator, false);
    Expr initializer = declarator.initializer();
    // The variable's scope starts after its initializer.
    TypedExpression value = initializer == null ? null : initial(declarator, initializer, type);
    VariableEntity variable = declarations.variable(declarator, type, SymbolKind.LOCAL, false);
    if (value != null) {
      out.add(new Statement.Initialize(variable, value, declarator.span()));
    }
  }

  private Statement loop(Stmt.Loop loop) {
    Scope outer = context.scope;
    context.scope = loop.op().equals("for") ? outer.nested() : outer;
    List<Statement> init = nested(loop.init());
    TypedExpression condition = expressions.condition(loop.condition(), Types.UNKNOWN);
    List<Statement> step = nested(loop.step());
    routine.loops++;
    List<Statement> body = nested(loop.body());
    routine.loops--;
    context.scope = outer;
    return new Statement.Loop(loop.op(), init, condition, body, step, loop.span());
  }

  private Statement exit(Stmt.Return exit) {
    Expr expr = exit.value();
    OslType result = routine.result;
    routine.returns = true;
    if (result == null) {
      if (expr != null) {
        context.error(exit.span(), "a shader cannot return a value");
      }
      return new Statement.Jump("exit", exit.span());
    }
    TypedExpression value = expr == null ? null : expressions.check(expr, result);
    OslType given = value == null ? OslType.VOID : value.type();
    boolean fits =
        Types.assignable(result, given)
            || (value != null && result.isClosure() && InitializerChecker.isZero(value));
    if (!fits && !given.equals(Types.ERROR) && !result.equals(Types.ERROR)) {
      context.error(
          exit.span(),
          "'"
              + context.function
              + "' returns "
              + Types.quote(result)
              + ", not "
              + Types.quote(given));
    }
    return new Statement.Return(value, exit.span());
  }
}
