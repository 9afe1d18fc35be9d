package dev.chiaro.internal.lowering.service;

import static dev.chiaro.internal.lowering.service.Operands.after;
import static dev.chiaro.internal.lowering.service.Operands.expect;
import static dev.chiaro.internal.lowering.service.Operands.writeIf;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the ops that pass values by name: attributes, user data, messages and dictionaries. */
public final class LookupOps {
  private static final Constant WHOLE_ATTRIBUTE = Constant.of(-1);

  private LookupOps() {}

  /** The user data for an interpolated parameter, with its derivatives set. */
  public static Lookup userData(LlvmUtil builder, String name, OslType type) {
    return datum(
        builder,
        type,
        forDatum(new ServiceCallBuilder(ServiceOp.USERDATA).with(name), type).invoke(builder));
  }

  static void getattribute(Site site) {
    expect(site, "is?", "iss?", "isi?", "issi?");
    LlvmUtil builder = site.builder();
    int target = site.argCount() - 1;
    boolean indexed = site.type(target - 1).isInt();
    int nameArg = indexed ? target - 2 : target - 1;
    IrValue name = site.scalar(nameArg);
    OslType type = site.type(target);

    Constant known = ownAttribute(site, type + " " + site.constantText(nameArg));
    if (known != null) {
      deliver(site, target, new Lookup(Constant.TRUE, List.of(known)));
      return;
    }
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.ATTRIBUTE)
            .with(nameArg == 2 ? site.scalar(1) : Constant.of(""))
            .with(name)
            .with(indexed ? site.scalar(target - 1) : WHOLE_ATTRIBUTE);
    deliver(site, target, datum(builder, type, forDatum(call, type).invoke(builder)));
  }

  /** What the shading system answers itself, when the name is known as the group is compiled. */
  private static @Nullable Constant ownAttribute(Site site, String typeAndName) {
    return switch (typeAndName) {
      case "string shader:shadername" -> Constant.of(site.layer().master().name());
      case "string shader:layername" -> Constant.of(site.layer().name());
      case "string shader:groupname" -> Constant.of(site.group().name());
      case "int osl:version" -> Constant.of(ServiceOp.OSL_VERSION);
      default -> null;
    };
  }

  static void setmessage(Site site) {
    expect(site, "s?");
    message(ServiceOp.SET_MESSAGE, site, 0).with(site.read(1)).invoke(site.builder());
  }

  static void getmessage(Site site) {
    expect(site, "is?", "iss?");
    LlvmUtil builder = site.builder();
    int name = site.argCount() - 2;
    int target = name + 1;
    OslType type = site.type(target);
    IrValue traced =
        name == 2
            ? builder.op(Primitive.STREQ, site.scalar(1), Constant.of("trace"))
            : Constant.FALSE;
    IrValue strict = Constant.of(site.group().options().has(Flag.STRICT_MESSAGES));
    builder.opIf(
        traced,
        () -> {
          ServiceCallBuilder call =
              new ServiceCallBuilder(ServiceOp.TRACE_MESSAGE)
                  .with(site.scalar(name))
                  .giving(Scalar.INT);
          List<IrValue> results = forDatum(call, type).invoke(builder);
          Lookup lookup = datum(builder, type, after(results, 1));
          writeIf(site, target, lookup.found(), lookup.values());
          site.write(0, results.getFirst());
        },
        () -> deliver(site, target, message(ServiceOp.GET_MESSAGE, site, name).with(strict)));
  }

  private static ServiceCallBuilder message(ServiceOp op, Site site, int name) {
    return new ServiceCallBuilder(op)
        .with(site.scalar(name))
        .with(site.type(name + 1).toString())
        .with(Constant.of(site.layerIndex()))
        .with(Operands.place(site));
  }

  static void dictFind(Site site) {
    expect(site, "iss", "iis");
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.DICT_FIND).with(Operands.from(site, 1));
    List<IrValue> results = call.giving(Scalar.INT).giving(Scalar.STRING).invoke(site.builder());
    IrValue fine = site.builder().op(Primitive.STREQ, results.get(1), Constant.of(""));
    site.builder().opUnless(fine, () -> TextOps.report(site.builder(), "%s", after(results, 1)));
    site.write(0, results.getFirst());
  }

  static void dictValue(Site site) {
    expect(site, "iis?");
    if (site.type(3).elementType().isClosure()) {
      site.write(0, ScalarOps.INT_ZERO);
    } else {
      deliver(
          site,
          3,
          new ServiceCallBuilder(ServiceOp.DICT_VALUE).with(site.scalar(1)).with(site.scalar(2)));
    }
  }

  /** Makes a call that gives whether it found a value for the target, and then that value. */
  private static void deliver(Site site, int target, ServiceCallBuilder call) {
    List<IrValue> results =
        call.giving(Scalar.BOOL).giving(site.type(target)).invoke(site.builder());
    deliver(site, target, new Lookup(results.getFirst(), after(results, 1)));
  }

  private static void deliver(Site site, int target, Lookup lookup) {
    writeIf(site, target, lookup.found(), lookup.values());
    site.write(0, ScalarOps.toInt(site.builder(), lookup.found()));
  }

  static ServiceCallBuilder forDatum(ServiceCallBuilder call, OslType type) {
    int scalars = type.componentCount() * (type.base().isFloatBased() ? 3 : 1);
    return call.with(type.toString()).giving(Scalar.BOOL).giving(ScalarOps.typeOf(type), scalars);
  }

  private static Lookup datum(LlvmUtil builder, OslType type, List<IrValue> results) {
    int count = type.componentCount();
    List<IrValue> values = new ArrayList<>(results.subList(1, 1 + count));
    for (int i = 0; i < count && type.base().isFloatBased(); i++) {
      values.set(
          i,
          builder.op(
              Primitive.DUAL,
              values.get(i),
              results.get(1 + count + i),
              results.get(1 + 2 * count + i)));
    }
    return new Lookup(results.getFirst(), values);
  }
}
