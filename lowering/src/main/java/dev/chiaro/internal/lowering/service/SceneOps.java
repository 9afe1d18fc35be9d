package dev.chiaro.internal.lowering.service;

import static dev.chiaro.internal.lowering.service.Operands.expect;
import static dev.chiaro.internal.lowering.service.ServiceOp.COMMON_SPACE;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;
import java.util.StringJoiner;

/** Lowers the ops that deal with the renderer's scene: units, rays and closures. */
public final class SceneOps {
  private static final float ENDLESS_RAY = 1e30f;

  private SceneOps() {}

  static void transformu(Site site) {
    expect(site, "fsf", "fssf");
    int last = site.argCount() - 1;
    IrValue from = last == 3 ? SpaceOps.canonical(site, site.scalar(1)) : Constant.of(COMMON_SPACE);
    IrValue to = SpaceOps.canonical(site, site.scalar(last - 1));
    ServiceCallBuilder call = new ServiceCallBuilder(ServiceOp.UNITS).with(from).with(to);
    List<IrValue> results = call.giving(Scalar.BOOL).giving(Scalar.FLOAT).invoke(site.builder());
    TextOps.reportUnless(
        site, results.getFirst(), "Cannot convert units \"%s\" to \"%s\"", from, to);
    site.write(0, site.builder().op(Primitive.FMUL, site.scalar(last), results.get(1)));
  }

  static void raytype(Site site) {
    List<String> names = site.group().options().rayTypes();
    if (names.isEmpty()) {
      Operands.direct(site, ServiceOp.RAYTYPE, "is");
      return;
    }
    expect(site, "is");
    LlvmUtil builder = site.builder();
    IrValue bit = ScalarOps.INT_ZERO;
    // A name that is listed twice has its first bit.
    for (int i = names.size() - 1; i >= 0; i--) {
      IrValue isIt = builder.op(Primitive.STREQ, site.scalar(1), Constant.of(names.get(i)));
      bit = builder.op(Primitive.SELECT, isIt, Constant.of(1 << i), bit);
    }
    IrValue bits =
        builder.opLoad(Scalar.INT, builder.module().root(Roots.RAY_TYPES, Space.INPUT, Scalar.INT));
    site.write(
        0,
        ScalarOps.toInt(builder, ScalarOps.truth(builder, builder.op(Primitive.AND, bits, bit))));
  }

  static void trace(Site site) {
    expect(site, "itt*");
    LlvmUtil builder = site.builder();
    ServiceCallBuilder call = new ServiceCallBuilder(ServiceOp.TRACE);
    for (List<IrValue> vector : List.of(site.read(1), site.read(2))) {
      call.with(vector);
      vector.forEach(component -> call.with(builder.op(Primitive.DX, component)));
      vector.forEach(component -> call.with(builder.op(Primitive.DY, component)));
    }
    IrValue near = ScalarOps.ZERO;
    IrValue far = Constant.of(ENDLESS_RAY);
    IrValue shade = ScalarOps.INT_ZERO;
    IrValue set = Constant.of("");
    for (int arg = 3; arg < site.argCount(); arg += 2) {
      String option = site.type(arg).isString() ? site.constantText(arg) : null;
      if (option == null || arg + 1 == site.argCount()) {
        throw site.error("the options of trace() are pairs of a constant name and a value");
      }
      IrValue value = site.scalar(arg + 1);
      switch (site.type(arg + 1) + " " + option) {
        case "float mindist", "int mindist" -> near = ScalarOps.toFloat(builder, value);
        case "float maxdist", "int maxdist" -> far = ScalarOps.toFloat(builder, value);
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

  static void closure(Site site) {
    expect(site, "cs*");
    StringJoiner types = new StringJoiner(",");
    for (int arg = 2; arg < site.argCount(); arg++) {
      types.add(site.type(arg).toString());
    }
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.CLOSURE)
            .with(site.scalar(1))
            .with(types.toString())
            .with(Operands.place(site));
    site.write(0, call.with(Operands.from(site, 2)).invoke(site.builder(), Scalar.INT));
  }

  public static IrValue addClosures(LlvmUtil builder, IrValue a, IrValue b) {
    if (a.equals(ScalarOps.INT_ZERO) || b.equals(ScalarOps.INT_ZERO)) {
      return a.equals(ScalarOps.INT_ZERO) ? b : a;
    }
    return new ServiceCallBuilder(ServiceOp.CLOSURE_ADD)
        .with(a)
        .with(b)
        .invoke(builder, Scalar.INT);
  }

  /** The weight is one float, or the three of a colour. */
  public static IrValue scaleClosure(LlvmUtil builder, IrValue closure, List<IrValue> weight) {
    List<IrValue> color =
        List.of(weight.getFirst(), weight.get(weight.size() / 2), weight.getLast());
    if (closure.equals(ScalarOps.INT_ZERO) || color.stream().allMatch(ScalarOps.ZERO::equals)) {
      return ScalarOps.INT_ZERO;
    }
    if (color.stream().allMatch(ScalarOps.ONE::equals)) {
      return closure;
    }
    return new ServiceCallBuilder(ServiceOp.CLOSURE_MUL)
        .with(closure)
        .with(color)
        .invoke(builder, Scalar.INT);
  }
}
