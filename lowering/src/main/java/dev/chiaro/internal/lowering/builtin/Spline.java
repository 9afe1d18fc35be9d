package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.List;

/** One call of {@code spline} or {@code splineinverse}: {@code result basis x [count] knots}. */
final class Spline {
  private static final int ORDER = 4;

  /** Up to this many segments of constant knots get their coefficients at compile time. */
  private static final int MOST_PREPARED = 32;

  /** A basis, and how many knots lie between the starts of its segments. */
  private record Basis(String function, int step) {}

  private static final Basis LINEAR = new Basis("linear_basis", 1);
  private static final String CONSTANT = "constant";
  private static final List<List<String>> NAMES =
      List.of(
          List.of("catmull-rom"),
          List.of("bezier"),
          List.of("bspline"),
          List.of("hermite"),
          List.of(CONSTANT));
  private static final List<Basis> BASES =
      List.of(
          new Basis("catmull_rom_basis", 1),
          new Basis("bezier_basis", 3),
          new Basis("bspline_basis", 1),
          new Basis("hermite_basis", 2),
          new Basis("constant_basis", 1));

  private final BuiltinArguments call;
  private final LlvmUtil builder;
  private final List<IrValue> basis;
  private final IrValue step;
  private final IrValue count;
  private final IrValue segments;
  private final List<IrValue> knots;
  private final int width;

  Spline(BuiltinArguments call) {
    this.call = call;
    this.builder = call.builder();
    Site site = call.site();
    int last = site.argCount() - 1;
    OslType type = site.type(last);
    width = call.width();
    if (!type.isArray() || !type.base().isFloatBased() || type.base().components() != width) {
      throw site.error("'" + call.name() + "' cannot make a " + site.type(0) + " of a " + type);
    }
    List<Type> types = new ArrayList<>(BuiltinArguments.floatTypes(16));
    types.add(Type.Scalar.INT);
    List<IrValue> chosen =
        Tables.byName(
            builder,
            call.typed(1, OslType.STRING),
            NAMES,
            types,
            index -> {
              Basis named = index < 0 ? LINEAR : BASES.get(index);
              List<IrValue> matrix = call.run(named.function(), List.of());
              return ScalarOps.join(matrix, List.of(Constant.of(named.step())));
            });
    basis = chosen.subList(0, 16);
    step = chosen.getLast();
    knots = site.read(last);
    IrValue length = Constant.of(type.arrayLength());
    count = last == 3 ? length : builder.op(Primitive.MIN, call.typed(3, OslType.INT), length);
    builder.opWhen(
        builder.op(Primitive.LT, count, Constant.of(ORDER)),
        () ->
            call.report(
                "A spline needs at least 4 knots, and has %d (%s:%d)",
                count, call.file(), call.line()));
    segments = call.apply("spline_segments", count, step);
  }

  /** As in the reference, the constant basis drops the derivatives of its knots. */
  List<IrValue> evaluate() {
    List<IrValue> result = at(call.site().number(2), knots);
    IrValue isConstant =
        builder.op(Primitive.STREQ, call.typed(1, OslType.STRING), Constant.of(CONSTANT));
    result.replaceAll(
        value -> builder.op(Primitive.SELECT, isConstant, ScalarOps.detach(builder, value), value));
    return result;
  }

  /** Searches the segments in order, as the knots need not be monotonic. */
  List<IrValue> invert() {
    if (width != 1) {
      throw call.site().error("'splineinverse' needs float knots");
    }
    IrValue y = call.site().number(2);
    List<IrValue> plain = ScalarOps.detach(builder, knots);
    // A basis with a step of 1 starts at its second knot; the others start at their first.
    IrValue inset = ScalarOps.toInt(builder, builder.op(Primitive.EQ, step, ScalarOps.INT_ONE));
    IrValue last = builder.op(Primitive.SUB, count, ScalarOps.INT_ONE);
    List<IrValue> ends =
        call.run(
            "spline_ends",
            List.of(
                y,
                knot(plain, inset),
                knot(plain, builder.op(Primitive.SUB, last, inset)),
                knot(plain, ScalarOps.INT_ONE),
                knot(plain, builder.op(Primitive.SUB, last, ScalarOps.INT_ONE))));
    return builder.opIf(
        ScalarOps.truth(builder, ends.getFirst()),
        BuiltinArguments.floatTypes(1),
        done -> builder.opExit(done, List.of(ends.getLast())),
        done -> builder.opExit(done, search(y, plain)));
  }

  private List<IrValue> search(IrValue y, List<IrValue> plain) {
    IrValue first = at(ScalarOps.ZERO, plain).getFirst();
    return builder.opLoop(
        List.of(),
        List.of(ScalarOps.INT_ZERO, ScalarOps.ZERO, first),
        BuiltinArguments.floatTypes(1),
        (loop, state) -> {
          IrValue segment = state.getFirst();
          IrValue next = builder.op(Primitive.ADD, segment, ScalarOps.INT_ONE);
          IrValue end = call.apply("spline_boundary", next, segments);
          IrValue last = at(end, plain).getFirst();
          List<IrValue> arguments = ScalarOps.join(List.of(y), coefficients(segment, plain));
          arguments.addAll(List.of(segment, segments, state.get(1), end, state.get(2), last));
          List<IrValue> solved = call.run("spline_solve", arguments);
          IrValue found = ScalarOps.truth(builder, solved.getFirst());
          builder.opWhen(
              builder.op(Primitive.BOR, found, builder.op(Primitive.LE, segments, next)),
              () -> builder.opExit(loop, List.of(solved.getLast())));
          builder.opRepeat(loop, List.of(next, end, last));
        });
  }

  private List<IrValue> at(IrValue x, List<IrValue> cells) {
    List<IrValue> place = call.run("spline_place", List.of(x, segments));
    List<IrValue> result = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      List<IrValue> cubic = coefficients(place.getFirst(), ScalarOps.column(cells, i, width));
      result.addAll(call.run("spline_cubic", cubic, List.of(place.getLast())));
    }
    return result;
  }

  private List<IrValue> coefficients(IrValue segment, List<IrValue> values) {
    if (segment instanceof Constant
        || !(segments instanceof Constant total)
        || total.bits() > MOST_PREPARED
        || !ScalarOps.areConstant(basis)
        || !ScalarOps.areConstant(values)) {
      return call.run("spline_coefficients", basis, window(segment, values));
    }
    List<IrValue> all = new ArrayList<>();
    for (int i = 0; i < total.bits(); i++) {
      all.addAll(coefficients(Constant.of(i), values));
    }
    List<IrValue> chosen = new ArrayList<>(ORDER);
    for (int k = 0; k < ORDER; k++) {
      chosen.add(call.tables().choose(builder, segment, ScalarOps.column(all, k, ORDER)));
    }
    return chosen;
  }

  /** The four knots of a segment. */
  private List<IrValue> window(IrValue segment, List<IrValue> values) {
    List<IrValue> padded = new ArrayList<>(values);
    while (padded.size() < ORDER) {
      padded.add(values.getLast());
    }
    return call.tables().window(builder, builder.op(Primitive.MUL, segment, step), padded, ORDER);
  }

  private IrValue knot(List<IrValue> values, IrValue index) {
    return call.tables()
        .choose(builder, ScalarOps.clampIndex(builder, index, values.size()), values);
  }
}
