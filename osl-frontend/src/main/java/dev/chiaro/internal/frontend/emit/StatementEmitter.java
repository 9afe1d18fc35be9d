package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.check.Statement;
import dev.chiaro.internal.frontend.check.TypedExpression;
import dev.chiaro.internal.frontend.check.VariableEntity;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Emits statements, and the bodies of inlined functions. */
final class StatementEmitter {
  private final MasterBuilder code;
  private final SymbolStorage storage;
  private final ExpressionEmitter expressions;
  private final Set<FunctionEntity.Body> inlining =
      Collections.newSetFromMap(new IdentityHashMap<>());

  /** Where the innermost inlined function leaves its result. */
  private Slot result = Slot.VOID;

  StatementEmitter(MasterBuilder code, SymbolStorage storage) {
    this.code = code;
    this.storage = storage;
    expressions = new ExpressionEmitter(code, storage, this);
  }

  ExpressionEmitter expressions() {
    return expressions;
  }

  void inline(String name, FunctionEntity.Body body, List<Slot> args, Slot destination, Span span) {
    if (!inlining.add(body)) {
      code.report(Problem.error(span, "'" + name + "' calls itself, but OSL has no recursion"));
      return;
    }
    for (int i = 0; i < args.size(); i++) {
      storage.alias(body.formals().get(i), args.get(i));
    }
    Slot outerResult = result;
    result = destination;
    code.callSites.push(span);
    int call = code.open("functioncall", span);
    List<Statement> statements = body.statements();
    if (!statements.isEmpty() && statements.getLast() instanceof Statement.Return last) {
      emit(statements.subList(0, statements.size() - 1));
      storeResult(last);
    } else {
      emit(statements);
    }
    code.close(call, code.constant(name));
    code.callSites.pop();
    result = outerResult;
    inlining.remove(body);
  }

  void emit(List<Statement> statements) {
    for (Statement statement : statements) {
      switch (statement) {
        case Statement.Evaluate evaluate -> expressions.emit(evaluate.value());
        case Statement.Initialize(VariableEntity variable, TypedExpression value, Span span) ->
            expressions.initialize(new Place(storage.slotOf(variable)), value, span);
        case Statement.If branch -> branch(branch);
        case Statement.Loop loop -> loop(loop);
        case Statement.Jump jump -> code.emit(jump.op(), jump.span());
        case Statement.Return exit -> {
          storeResult(exit);
          code.emit("return", exit.span());
        }
      }
    }
  }

  private void storeResult(Statement.Return exit) {
    TypedExpression value = exit.value();
    if (value != null) {
      expressions.initialize(new Place(result), value, exit.span());
    }
  }

  private void branch(Statement.If branch) {
    Slot condition = expressions.condition(branch.condition());
    int op = code.open("if", branch.span());
    emit(branch.ifTrue());
    int otherwise = code.position();
    emit(branch.ifFalse());
    code.close(op, condition, otherwise);
  }

  private void loop(Statement.Loop loop) {
    int op = code.open(loop.op(), loop.span());
    emit(loop.init());
    int test = code.position();
    Slot condition = expressions.truth(loop.condition());
    int body = code.position();
    emit(loop.body());
    int step = code.position();
    emit(loop.step());
    code.close(op, condition, test, body, step);
  }
}
