package dev.chiaro.internal.frontend.syntax;

import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.preprocess.Token;
import dev.chiaro.internal.frontend.preprocess.TokenSource;
import dev.chiaro.internal.frontend.syntax.DeclarationListener.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses declarations and statements. After a syntax error it goes on at the next statement. */
public final class Parser {
  private static final Stmt EMPTY = new Stmt.Block(List.of());

  private final TokenCursor in;
  private final ExpressionParser expressions;
  private final DiagnosticLog log;
  private final DeclarationListener listener;
  private boolean lostDeclaration;

  public Parser(TokenSource tokens, DiagnosticLog log, DeclarationListener listener) {
    this.listener = listener;
    this.log = log;
    in = new TokenCursor(tokens, log);
    expressions = new ExpressionParser(in, log);
  }

  /** Returns the next top-level declaration, or null at the end of the input. */
  public @Nullable Decl next() {
    while (!in.peek().isEnd()) {
      try {
        if (!in.accept(";")) {
          return declaration();
        }
      } catch (SyntaxError e) {
        lostDeclaration = true;
        in.restore(0);
        in.recover(0);
      }
    }
    return null;
  }

  /** Whether a syntax error has cost a whole declaration, so that names may be missing. */
  public boolean lostDeclaration() {
    return lostDeclaration;
  }

  private Decl declaration() {
    Span typeSpan = in.peek().span();
    return switch (in.peek().text()) {
      case "struct" -> struct();
      case "shader", "surface", "displacement", "volume" -> shader();
      default -> {
        OslType type = type("a shader, a function or a struct");
        Token name = in.name("a function's name");
        if (in.at("=") || in.at(";") || in.at("[") || in.at(",")) {
          throw in.fail(name.span(), "a variable must be declared in a shader or a function");
        }
        yield function(type, typeSpan, name);
      }
    };
  }

  private Decl struct() {
    in.take();
    Token name = in.name("the struct's name");
    listener.declared(Role.STRUCT, OslType.struct(name.text()), name);
    in.expect("{");
    List<Declarator> fields = new ArrayList<>();
    do {
      Span typeSpan = in.peek().span();
      OslType type = type("a field's type");
      do {
        Token field = in.name("a field's name");
        OslType fieldType = dimensioned(type);
        listener.declared(Role.FIELD, fieldType, field);
        fields.add(
            new Declarator(
                fieldType, typeSpan, field.text(), field.span(), false, null, List.of()));
      } while (in.accept(","));
      in.expect(";");
    } while (!in.accept("}"));
    if (!in.accept(";")) {
      log.error(name.span(), "expected ';' after the closing brace of this struct");
    }
    return new Decl.Struct(name.text(), fields, name.span());
  }

  private Decl shader() {
    String kind = in.take().text();
    Token name = in.name("the shader's name");
    listener.declared(Role.SHADER, OslType.VOID, name);
    List<Declarator> metadata = metadata();
    List<Declarator> formals = formals(true);
    metadata.addAll(metadata());
    int errors = in.errors();
    List<Stmt> body = in.accept(";") ? List.of() : block();
    return new Decl.Shader(
        kind, name.text(), formals, metadata, in.errors() > errors ? List.of() : body, name.span());
  }

  private Decl.Function function(OslType returnType, Span typeSpan, Token name) {
    listener.declared(in.braces() == 0 ? Role.FUNCTION : Role.LOCAL_FUNCTION, returnType, name);
    List<Declarator> metadata = metadata();
    List<Declarator> formals = formals(false);
    metadata.addAll(metadata());
    int errors = in.errors();
    List<Stmt> body = in.accept(";") ? null : block();
    boolean malformed = in.errors() > errors;
    return new Decl.Function(
        returnType, typeSpan, name.text(), formals, metadata, body, malformed, name.span());
  }

  private List<Declarator> formals(boolean ofShader) {
    in.expect("(");
    List<Declarator> formals = new ArrayList<>();
    while (!in.accept(")")) {
      boolean output = in.accept("output");
      Span typeSpan = in.peek().span();
      OslType base = type("a parameter's type");
      Token name = in.name("a parameter's name");
      OslType type = dimensioned(base);
      listener.declared(output ? Role.OUTPUT_PARAMETER : Role.PARAMETER, type, name);
      Expr initializer = in.accept("=") ? expressions.initializer(ofShader) : null;
      formals.add(
          new Declarator(
              type, typeSpan, name.text(), name.span(), output, initializer, metadata()));
      separators(")");
    }
    return formals;
  }

  private List<Declarator> metadata() {
    List<Declarator> items = new ArrayList<>();
    if (in.accept("[[")) {
      while (!in.accept("]")) {
        Span typeSpan = in.peek().span();
        OslType base = type("the type of a metadata item");
        Token name = in.name("the name of a metadata item");
        OslType type = dimensioned(base);
        in.expect("=");
        Expr value = expressions.initializer(false);
        items.add(
            new Declarator(type, typeSpan, name.text(), name.span(), false, value, List.of()));
        separators("]");
      }
      in.expect("]");
    }
    return items;
  }

  /** Parameters and metadata items are followed by any number of commas, or by {@code closer}. */
  private void separators(String closer) {
    if (!in.at(",") && !in.at(closer)) {
      throw in.expected("',' or '" + closer + "'");
    }
    while (in.at(",")) {
      in.take();
    }
  }

  private OslType type(String what) {
    if (in.accept("closure")) {
      // Any type may follow, as in the reference: all closures are alike.
      if (BaseType.named(in.peek().text()) == null) {
        throw in.expected("'color'");
      }
      in.take();
      return OslType.CLOSURE;
    }
    BaseType base = BaseType.named(in.peek().text());
    if (base == null) {
      return OslType.struct(in.name(what).text());
    }
    in.take();
    return OslType.of(base);
  }

  /** Returns {@code element}, or an array of it if brackets follow. */
  private OslType dimensioned(OslType element) {
    if (!in.accept("[")) {
      return element;
    }
    if (in.accept("]")) {
      return element.arrayOf(OslType.UNSIZED);
    }
    Expr.Literal size =
        in.peek().kind() == Token.Kind.NUMBER ? expressions.number(in.take()) : null;
    if (size == null || !size.type().isInt() || !in.accept("]")) {
      throw in.fail(in.peek().span(), "the length of an array must be one integer literal");
    }
    int length = size.value().intAt(0);
    if (length < 1 || length > OslType.MAX_ARRAY_LENGTH) {
      log.error(size.span(), "an array length must be from 1 to " + OslType.MAX_ARRAY_LENGTH);
    }
    if (in.at("[")) {
      throw in.fail(in.peek().span(), "OSL arrays have one dimension only");
    }
    return element.arrayOf(Math.clamp(length, 1, OslType.MAX_ARRAY_LENGTH));
  }

  private List<Stmt> block() {
    in.expect("{");
    int braces = in.braces();
    List<Stmt> statements = new ArrayList<>();
    while (!in.accept("}")) {
      if (in.peek().isEnd()) {
        throw in.expected("'}'");
      }
      int level = in.descend();
      try {
        statements.add(statement());
      } catch (SyntaxError e) {
        in.recover(braces);
        if (in.peek().isEnd()) {
          throw e;
        }
      }
      in.restore(level);
    }
    return statements;
  }

  private Stmt statement() {
    int level = in.descend();
    Stmt statement =
        switch (in.peek().text()) {
          case "{" -> new Stmt.Block(block());
          case "if" -> conditional();
          case "while" -> whileLoop();
          case "do" -> doLoop();
          case "for" -> forLoop();
          case "break", "continue" -> {
            Token keyword = in.take();
            in.expect(";");
            yield new Stmt.Jump(keyword.text(), keyword.span());
          }
          case "return" -> {
            Span span = in.take().span();
            Expr value = in.at(";") ? null : expressions.initializer(false);
            in.expect(";");
            yield new Stmt.Return(value, span);
          }
          case "struct" ->
              throw in.fail(in.peek().span(), "a struct must be declared at the top level");
          default -> simpleStatement();
        };
    in.restore(level);
    return statement;
  }

  private Stmt simpleStatement() {
    if (in.accept(";")) {
      return EMPTY;
    }
    if (atDeclaration()) {
      return localDeclaration();
    }
    Stmt statement = new Stmt.Evaluate(expressions.sequence());
    in.expect(";");
    return statement;
  }

  private boolean atDeclaration() {
    if (BaseType.named(in.peek().text()) != null) {
      return !in.peek(1).is("(");
    }
    return in.at("closure") || (TokenCursor.isName(in.peek()) && TokenCursor.isName(in.peek(1)));
  }

  private Stmt localDeclaration() {
    Span typeSpan = in.peek().span();
    OslType base = type("a type");
    List<Declarator> variables = new ArrayList<>();
    do {
      Token name = in.name("a variable's name");
      if (variables.isEmpty() && in.at("(")) {
        return function(base, typeSpan, name);
      }
      OslType type = dimensioned(base);
      listener.declared(Role.VARIABLE, type, name);
      Expr initializer = in.accept("=") ? expressions.initializer(false) : null;
      variables.add(
          new Declarator(type, typeSpan, name.text(), name.span(), false, initializer, List.of()));
    } while (in.accept(","));
    in.expect(";");
    return new Stmt.Variables(variables);
  }

  private Stmt conditional() {
    Span span = in.take().span();
    Expr condition = condition();
    Stmt ifTrue = statement();
    return new Stmt.If(condition, ifTrue, in.accept("else") ? statement() : EMPTY, span);
  }

  private Stmt whileLoop() {
    Span span = in.take().span();
    Expr condition = condition();
    return new Stmt.Loop("while", EMPTY, condition, EMPTY, statement(), span);
  }

  private Stmt doLoop() {
    Span span = in.take().span();
    Stmt body = statement();
    in.expect("while");
    Expr condition = condition();
    in.expect(";");
    return new Stmt.Loop("dowhile", EMPTY, condition, EMPTY, body, span);
  }

  private Stmt forLoop() {
    Span span = in.take().span();
    in.expect("(");
    Stmt init;
    Expr condition;
    Stmt step;
    try {
      init = simpleStatement();
      condition = in.at(";") ? ExpressionParser.integer(1, span) : expressions.sequence();
      in.expect(";");
      step = in.at(")") ? EMPTY : new Stmt.Evaluate(expressions.sequence());
      in.expect(")");
    } catch (SyntaxError e) {
      // The semicolons of the header would each look like the end of a statement.
      while (!in.at("{") && !in.at("}") && !in.at(")") && !in.peek().isEnd()) {
        in.take();
      }
      throw e;
    }
    return new Stmt.Loop("for", init, condition, step, statement(), span);
  }

  private Expr condition() {
    in.expect("(");
    Expr condition = expressions.sequence();
    in.expect(")");
    return condition;
  }
}
