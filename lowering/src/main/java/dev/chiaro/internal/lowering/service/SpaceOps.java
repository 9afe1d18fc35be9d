package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Lowers the matrix between two named spaces, which come from inputs or from the renderer. */
public record SpaceOps(Site site) {
  private static final Constant COMMON = Constant.of(ServiceOp.COMMON_SPACE);
  private static final List<IrValue> IDENTITY = ScalarOps.spread(ScalarOps.ONE, 16);

  static IrValue canonical(Site site, IrValue space) {
    LlvmUtil builder = site.builder();
    IrValue synonym = Constant.of(site.group().options().commonSpace());
    return builder.op(Primitive.SELECT, builder.op(Primitive.STREQ, space, synonym), COMMON, space);
  }

  /** An unknown space counts as "common", is reported, and is not found. */
  public Lookup between(IrValue from, IrValue to) {
    IrValue source = canonical(site, from);
    IrValue target = canonical(site, to);
    if (source.equals(target)) {
      return new Lookup(Constant.TRUE, IDENTITY);
    }
    if (!has(LoweringOptions.Flag.NATIVE_HOST) && !mayBeInput(source) && !mayBeInput(target)) {
      return ask(source, target);
    }
    LlvmUtil builder = site.builder();
    return choose(
        builder.op(Primitive.STREQ, source, target),
        () -> new Lookup(Constant.TRUE, IDENTITY),
        () -> {
          Lookup first = half(source, true, 0);
          Lookup second = half(target, false, 0);
          List<IrValue> product =
              first.values().equals(IDENTITY) || second.values().equals(IDENTITY)
                  ? (first.values().equals(IDENTITY) ? second : first).values()
                  : run("matrix_product", ScalarOps.join(first.values(), second.values()));
          return new Lookup(builder.op(Primitive.BAND, first.found(), second.found()), product);
        });
  }

  private boolean has(LoweringOptions.Flag flag) {
    return site.group().options().has(flag);
  }

  private boolean mayBeInput(IrValue space) {
    List<String> inputs = site.group().options().inputSpaces();
    return space instanceof Constant name
        ? inputs.contains(name.asString().toString())
        : !inputs.isEmpty();
  }

  /** The way to or from common space, trying the input spaces from one on. */
  private Lookup half(IrValue space, boolean toCommon, int input) {
    List<String> inputs = site.group().options().inputSpaces();
    if (space.equals(COMMON)) {
      return new Lookup(Constant.TRUE, IDENTITY);
    }
    if (input == inputs.size()) {
      if (!toCommon && has(LoweringOptions.Flag.INVERTS_SPACES)) {
        Lookup forward = ask(space, COMMON);
        return new Lookup(forward.found(), run("matrix_inverse", forward.values()));
      }
      return toCommon ? ask(space, COMMON) : ask(COMMON, space);
    }
    LlvmUtil builder = site.builder();
    return choose(
        builder.op(Primitive.STREQ, space, Constant.of(inputs.get(input))),
        () -> {
          Type layout = new Type.Array(Type.Scalar.FLOAT, IDENTITY.size());
          Root root = builder.module().root(Roots.space(inputs.get(input)), Space.INPUT, layout);
          List<IrValue> cells = new ArrayList<>();
          for (int cell = 0; cell < IDENTITY.size(); cell++) {
            cells.add(builder.opLoad(builder.gepCell(TypedPointer.to(root), cell)));
          }
          return new Lookup(Constant.TRUE, toCommon ? cells : run("matrix_inverse", cells));
        },
        () -> half(space, toCommon, input + 1));
  }

  private List<IrValue> run(String function, List<IrValue> arguments) {
    return new Library(site.builder().module()).call(site.builder(), function, arguments);
  }

  private Lookup choose(IrValue condition, Supplier<Lookup> yes, Supplier<Lookup> no) {
    List<IrValue> results = choose(condition, 1, () -> flat(yes.get()), () -> flat(no.get()));
    return new Lookup(results.getFirst(), Operands.after(results, 1));
  }

  private static List<IrValue> flat(Lookup lookup) {
    return ScalarOps.join(List.of(lookup.found()), lookup.values());
  }

  /** Chooses between two lists of some bools and a matrix. */
  private List<IrValue> choose(
      IrValue condition, int bools, Supplier<List<IrValue>> yes, Supplier<List<IrValue>> no) {
    LlvmUtil builder = site.builder();
    List<Type> types = new ArrayList<>(Collections.nCopies(bools, Type.Scalar.BOOL));
    types.addAll(Rewriter.types(IDENTITY));
    return builder.opIf(
        condition,
        types,
        label -> builder.opExit(label, yes.get()),
        label -> builder.opExit(label, no.get()));
  }

  private Lookup ask(IrValue source, IrValue target) {
    LlvmUtil builder = site.builder();
    ServiceOp first =
        has(LoweringOptions.Flag.NATIVE_HOST) ? ServiceOp.MATRIX_AT : ServiceOp.MATRIX;
    List<IrValue> once = call(first, source, target);
    List<IrValue> results =
        has(LoweringOptions.Flag.SPACES_BY_POINT)
            ? choose(
                builder.op(Primitive.BAND, once.get(0), once.get(1)),
                2,
                () -> once,
                () -> call(ServiceOp.MATRIX_AT, source, target))
            : once;
    IrValue found =
        builder.op(Primitive.BAND, check(source, results.get(0)), check(target, results.get(1)));
    return new Lookup(found, Operands.after(results, 2));
  }

  private List<IrValue> call(ServiceOp op, IrValue source, IrValue target) {
    return new ServiceCallBuilder(op)
        .with(source)
        .with(target)
        .giving(Type.Scalar.BOOL, 2)
        .giving(OslType.MATRIX)
        .invoke(site.builder());
  }

  /** Reports an unknown space, and returns whether it is known. */
  private IrValue check(IrValue space, IrValue known) {
    if (space.equals(COMMON)) {
      return Constant.TRUE;
    }
    // A report here keeps the call alive even if its matrix is not used. That costs little where
    // spaces are asked for once a batch, but a native host is asked at each point, and so reports.
    if (has(LoweringOptions.Flag.UNKNOWN_SPACE_ERROR) && !has(LoweringOptions.Flag.NATIVE_HOST)) {
      LlvmUtil builder = site.builder();
      builder.opUnless(
          known, () -> TextOps.report(builder, ServiceOp.UNKNOWN_SPACE, List.of(space)));
    }
    return known;
  }
}
