package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the overload for one call: the nearest by the {@link Fit} of the arguments, then by that of
 * the result to the expected type, then, with a warning, by a fixed order of result types.
 */
record Overloads(
    CheckContext context, InitializerChecker initializers, List<Actual> actuals, Span span) {

  private static final int MAX_CANDIDATES_SHOWN = 12;
  private static final List<BaseType> RESULT_ORDER =
      List.of(
          BaseType.FLOAT,
          BaseType.INT,
          BaseType.COLOR,
          BaseType.VECTOR,
          BaseType.POINT,
          BaseType.NORMAL,
          BaseType.MATRIX,
          BaseType.STRING,
          BaseType.CLOSURE,
          BaseType.STRUCT,
          BaseType.VOID);

  /** An argument before the overload is known. */
  sealed interface Actual {}

  /** An ordinary argument. */
  record Typed(TypedExpression value) implements Actual {}

  /** A brace list, whose type depends on the overload. */
  record Untyped(Expr.InitList list) implements Actual {}

  /** Returns the function to call, or null after reporting why there is none. */
  @Nullable FunctionEntity choose(List<FunctionEntity> overloads, OslType expected) {
    List<FunctionEntity> best = new ArrayList<>();
    long least = Fit.NONE.distance - 1L;
    for (FunctionEntity overload : overloads) {
      if (overload.isBroken()) {
        return null;
      }
      long distance = distance(overload);
      if (distance < least) {
        best.clear();
        least = distance;
      }
      if (distance == least && !hasSignatureOf(overload, best)) {
        best.add(overload);
      }
    }
    if (best.isEmpty()) {
      String message = "no overload matches the call " + describe(overloads.getFirst());
      context.report(withCandidates(Problem.error(span, message), overloads));
      return null;
    }
    FunctionEntity chosen = byResult(best, expected);
    return chosen != null || expected.equals(Types.ERROR) ? chosen : byFixedOrder(best);
  }

  private static boolean hasSignatureOf(FunctionEntity function, List<FunctionEntity> functions) {
    for (FunctionEntity other : functions) {
      if (other.sameSignature(function)) {
        return true;
      }
    }
    return false;
  }

  boolean accepts(FunctionEntity function) {
    return distance(function) < Fit.NONE.distance;
  }

  private long distance(FunctionEntity function) {
    int fixed = function.parameters().size();
    int extra = actuals.size() - fixed;
    boolean countFits =
        switch (function.rest()) {
          case NOTHING -> extra == 0;
          case VALUES -> extra >= 0;
          case OPTIONS ->
              extra == 0
                  || (extra >= 2
                      && actuals.get(fixed) instanceof Typed name
                      && name.value().type().isString());
        };
    long total = countFits ? (long) extra * Fit.UNCHECKED.distance : Fit.NONE.distance;
    for (int i = 0; i < fixed && total < Fit.NONE.distance; i++) {
      total += fit(function.parameters().get(i).type(), actuals.get(i)).distance;
    }
    return total;
  }

  private Fit fit(OslType formal, Actual actual) {
    if (actual instanceof Untyped untyped) {
      return initializers.fits(untyped.list(), formal) ? Fit.SAME : Fit.NONE;
    }
    OslType type = ((Typed) actual).value().type();
    if (Types.standsForArray(formal, type)) {
      return Fit.OTHER_SPATIAL;
    }
    return formal.equals(type.isArray() ? Types.ANY_ARRAY : Types.ANY)
        ? Fit.UNCHECKED
        : Fit.of(formal, type);
  }

  /** Returns the one function whose result suits best, or null on a tie. */
  private static @Nullable FunctionEntity byResult(
      List<FunctionEntity> functions, OslType expected) {
    FunctionEntity best = null;
    long least = Long.MAX_VALUE;
    for (FunctionEntity function : functions) {
      int distance = Fit.of(expected, function.returnType()).distance;
      if (distance <= least) {
        best = distance < least ? function : null;
        least = distance;
      }
    }
    return best;
  }

  private @Nullable FunctionEntity byFixedOrder(List<FunctionEntity> functions) {
    FunctionEntity first = functions.getFirst();
    int structs = 0;
    boolean listsAgree = true;
    for (FunctionEntity function : functions) {
      structs += function.returnType().isStruct() ? 1 : 0;
      listsAgree &= typeListsAlike(first, function);
      first = rank(function) < rank(first) ? function : first;
    }
    String message = "the call " + describe(first) + " is ambiguous";
    if (structs > 1 || !listsAgree) {
      context.report(withCandidates(Problem.error(span, message), functions));
      return null;
    }
    Problem warning = Problem.warning(span, message + "; using '" + first + "'");
    context.report(withCandidates(warning, functions));
    return first;
  }

  private static int rank(FunctionEntity function) {
    return RESULT_ORDER.indexOf(function.returnType().base());
  }

  /** Whether both functions give each brace list the same type. */
  private boolean typeListsAlike(FunctionEntity a, FunctionEntity b) {
    for (int i = 0; i < Math.min(a.parameters().size(), b.parameters().size()); i++) {
      if (actuals.get(i) instanceof Untyped
          && !a.parameters().get(i).type().equals(b.parameters().get(i).type())) {
        return false;
      }
    }
    return true;
  }

  private String describe(FunctionEntity function) {
    List<String> types = new ArrayList<>();
    for (Actual actual : actuals) {
      types.add(actual instanceof Typed typed ? Types.spell(typed.value().type()) : "{...}");
    }
    return "'" + function.name() + "(" + String.join(", ", types) + ")'";
  }

  /** Lists the candidates, those that take this many arguments first. */
  private Problem withCandidates(Problem diagnostic, List<FunctionEntity> candidates) {
    List<FunctionEntity> ordered = new ArrayList<>();
    int likely = 0;
    for (FunctionEntity candidate : candidates) {
      boolean countFits = candidate.parameters().size() == actuals.size();
      ordered.add(countFits ? likely++ : ordered.size(), candidate);
    }
    Problem result = diagnostic;
    for (FunctionEntity candidate :
        ordered.subList(0, Math.min(ordered.size(), MAX_CANDIDATES_SHOWN))) {
      result = result.withNote(candidate.span(), "candidate: " + candidate);
    }
    int more = ordered.size() - MAX_CANDIDATES_SHOWN;
    return more > 0 ? result.withNote(null, "and " + more + " more") : result;
  }
}
