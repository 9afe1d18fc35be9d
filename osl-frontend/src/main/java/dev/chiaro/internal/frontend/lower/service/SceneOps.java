package dev.chiaro.internal.frontend.lower.service;

import static dev.chiaro.internal.frontend.lower.service.Operands.expect;
import static dev.chiaro.internal.frontend.lower.service.ServiceOp.COMMON_SPACE;

import dev.chiaro.internal.frontend.lower.group.Global;
import dev.chiaro.internal.frontend.lower.group.LoweringOptions.Flag;
import dev.chiaro.internal.frontend.lower.op.OpSite;
import dev.chiaro.internal.frontend.lower.op.Scalars;
import dev.chiaro.internal.frontend.lower.op.Services.Lookup;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Lowers the ops that deal with the renderer's scene: spaces, units, rays and closures. */
final class SceneOps {
  private static final float ENDLESS_RAY = 1e30f;

  private SceneOps() {}

  static Lookup spaceMatrix(OpSite site, Value from, Value to) {
    LlvmUtil builder = site.builder();
    Value source = canonical(site, from);
    Value target = canonical(site, to);
    if (source.equals(target)) {
      List<Value> identity = new ArrayList<>();
      for (int cell = 0; cell < 16; cell++) {
        identity.add(cell % 5 == 0 ? Scalars.ONE : Scalars.ZERO);
      }
      return new Lookup(Constant.TRUE, identity);
    }
    Call call = new Call(ServiceOp.MATRIX).with(source).with(target);
    List<Value> results = call.giving(Scalar.BOOL, 2).giving(OslType.MATRIX).invoke(builder);
    Value found =
        builder.op(
            Primitive.BAND,
            check(site, source, results.get(0)),
            check(site, target, results.get(1)));
    return new Lookup(found, Operands.after(results, 2));
  }

  /** Reports an unknown space, and returns whether it is known. */
  private static Value check(OpSite site, Value space, Value known) {
    if (space.equals(Constant.of(COMMON_SPACE))) {
      return Constant.TRUE;
    }
    if (site.group().options().has(Flag.UNKNOWN_SPACE_ERROR)) {
      LlvmUtil builder = site.builder();
      builder.opIf(
          known,
          () -> {},
          () -> TextOps.report(builder, "Unknown transformation \"%s\"", List.of(space)));
    }
    return known;
  }

  private static Value canonical(OpSite site, Value space) {
    LlvmUtil builder = site.builder();
    Value synonym = Constant.of(site.group().options().commonSpace());
    return builder.op(
        Primitive.SELECT,
        builder.op(Primitive.STREQ, space, synonym),
        Constant.of(COMMON_SPACE),
        space);
  }

  static void transformu(OpSite site) {
    expect(site, "fsf", "fssf");
    int last = site.argCount() - 1;
    Value from = last == 3 ? canonical(site, site.scalar(1)) : Constant.of(COMMON_SPACE);
    Value to = canonical(site, site.scalar(last - 1));
    Call call = new Call(ServiceOp.UNITS).with(from).with(to);
    List<Value> results = call.giving(Scalar.BOOL).giving(Scalar.FLOAT).invoke(site.builder());
    TextOps.reportUnless(
        site, results.getFirst(), "Cannot convert units \"%s\" to \"%s\"", from, to);
    site.write(0, site.builder().op(Primitive.FMUL, site.scalar(last), results.get(1)));
  }

  static void global(OpSite site, Global global, String pattern) {
    expect(site, pattern);
    site.write(0, site.global(global));
  }

  static void trace(OpSite site) {
    expect(site, "itt*");
    LlvmUtil builder = site.builder();
    Call call = new Call(ServiceOp.TRACE);
    for (List<Value> vector : List.of(site.read(1), site.read(2))) {
      call.with(vector);
      vector.forEach(component -> call.with(builder.op(Primitive.DX, component)));
      vector.forEach(component -> call.with(builder.op(Primitive.DY, component)));
    }
    Value near = Scalars.ZERO;
    Value far = Constant.of(ENDLESS_RAY);
    Value shade = Scalars.INT_ZERO;
    Value set = Constant.of("");
    for (int arg = 3; arg < site.argCount(); arg += 2) {
      String option = site.type(arg).isString() ? site.constantString(arg) : null;
      if (option == null || arg + 1 == site.argCount()) {
        throw site.error("the options of trace() are pairs of a constant name and a value");
      }
      Value value = site.scalar(arg + 1);
      switch (site.type(arg + 1) + " " + option) {
        case "float mindist", "int mindist" -> near = Scalars.toFloat(builder, value);
        case "float maxdist", "int maxdist" -> far = Scalars.toFloat(builder, value);
        case "int shade" -> shade = value;
        case "string traceset" -> set = value;
        default ->
            TextOps.reportUnless(
                site,
                Constant.FALSE,
                "trace() has no %s option \"%s\"",
                Constant.of(site.type(arg + 1).toString()),
                site.scalar(arg));
      }
    }
    site.write(0, call.with(List.of(near, far, shade, set)).invoke(builder, Scalar.INT));
  }

  static void closure(OpSite site) {
    expect(site, "cs*");
    StringJoiner types = new StringJoiner(",");
    for (int arg = 2; arg < site.argCount(); arg++) {
      types.add(site.type(arg).toString());
    }
    Call call =
        new Call(ServiceOp.CLOSURE)
            .with(site.scalar(1))
            .with(types.toString())
            .with(Operands.place(site));
    site.write(0, call.with(Operands.from(site, 2)).invoke(site.builder(), Scalar.INT));
  }

  static Value addClosures(LlvmUtil builder, Value a, Value b) {
    if (a.equals(Scalars.INT_ZERO) || b.equals(Scalars.INT_ZERO)) {
      return a.equals(Scalars.INT_ZERO) ? b : a;
    }
    return new Call(ServiceOp.CLOSURE_ADD).with(a).with(b).invoke(builder, Scalar.INT);
  }

  static Value scaleClosure(LlvmUtil builder, Value closure, List<Value> weight) {
    List<Value> color = List.of(weight.getFirst(), weight.get(weight.size() / 2), weight.getLast());
    if (closure.equals(Scalars.INT_ZERO) || color.stream().allMatch(Scalars.ZERO::equals)) {
      return Scalars.INT_ZERO;
    }
    if (color.stream().allMatch(Scalars.ONE::equals)) {
      return closure;
    }
    return new Call(ServiceOp.CLOSURE_MUL).with(closure).with(color).invoke(builder, Scalar.INT);
  }
}
