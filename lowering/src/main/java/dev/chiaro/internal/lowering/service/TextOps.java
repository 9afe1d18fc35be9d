package dev.chiaro.internal.lowering.service;

import static dev.chiaro.internal.lowering.service.Operands.after;
import static dev.chiaro.internal.lowering.service.Operands.expect;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;

/** Lowers printing, error reports and the string functions. */
public final class TextOps {
  private TextOps() {}

  static void printf(Site site) {
    expect(site, "s*");
    withText(new ServiceCallBuilder(ServiceOp.PRINT).with(""), site, 0).invoke(site.builder());
  }

  /** A shader's own {@code error} or {@code warning}. */
  static void complain(Site site, ServiceOp op) {
    expect(site, "s*");
    String prefix = "Shader " + site.op().name() + " [" + site.layer().master().name() + "]: ";
    withText(new ServiceCallBuilder(op).with(prefix), site, 0).invoke(site.builder());
  }

  static void fprintf(Site site) {
    expect(site, "ss*");
    withText(new ServiceCallBuilder(ServiceOp.APPEND).with(site.scalar(0)), site, 1)
        .invoke(site.builder());
  }

  static void format(Site site) {
    expect(site, "ss*");
    site.write(
        0,
        withText(new ServiceCallBuilder(ServiceOp.FORMAT), site, 1)
            .invoke(site.builder(), Scalar.STRING));
  }

  private static ServiceCallBuilder withText(ServiceCallBuilder call, Site site, int format) {
    List<List<IrValue>> parts = new ArrayList<>();
    for (int arg = format + 1; arg < site.argCount(); arg++) {
      List<IrValue> scalars = new ArrayList<>(site.read(arg));
      if (site.type(arg).base() == BaseType.CLOSURE) {
        scalars.replaceAll(
            closure ->
                new ServiceCallBuilder(ServiceOp.CLOSURE_TEXT)
                    .with(closure)
                    .invoke(site.builder(), Scalar.STRING));
      }
      parts.add(scalars);
    }
    return call.withText(site.scalar(format), parts);
  }

  /** Prints fixed text. */
  public static void print(LlvmUtil builder, ByteString text) {
    say(builder, ServiceOp.PRINT, text);
  }

  /** The same as a print, a warning or an error. */
  public static void say(LlvmUtil builder, ServiceOp op, ByteString text) {
    new ServiceCallBuilder(op)
        .with(Constant.of(text))
        .withText(Constant.of(""), List.of())
        .invoke(builder);
  }

  /** Reports a run-time error. The format takes a scalar for each %d, %g and %s, and %% is %. */
  public static void report(LlvmUtil builder, String format, List<IrValue> arguments) {
    List<List<IrValue>> parts = arguments.stream().map(List::of).toList();
    new ServiceCallBuilder(ServiceOp.ERROR)
        .with("")
        .withText(Constant.of(format), parts)
        .invoke(builder);
  }

  /** Reports an error, with the op's place, where {@code fine} does not hold. */
  static void reportUnless(Site site, IrValue fine, String format, IrValue... arguments) {
    List<IrValue> all = new ArrayList<>(List.of(arguments));
    all.add(Constant.of(Operands.place(site)));
    site.builder().opUnless(fine, () -> report(site.builder(), format + " (%s)", all));
  }

  public static List<IrValue> hash(Site site) {
    expect(site, "is");
    return new ServiceCallBuilder(ServiceOp.HASH)
        .with(site.scalar(1))
        .giving(Scalar.INT)
        .invoke(site.builder());
  }

  static void substr(Site site) {
    expect(site, "ssi", "ssii");
    IrValue length = site.argCount() > 3 ? site.scalar(3) : Constant.of(Integer.MAX_VALUE);
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.SUBSTR)
            .with(site.scalar(1))
            .with(site.scalar(2))
            .with(length);
    site.write(0, call.invoke(site.builder(), Scalar.STRING));
  }

  static void split(Site site) {
    expect(site, "isS", "isSs", "isSsi");
    LlvmUtil builder = site.builder();
    List<IrValue> results =
        new ServiceCallBuilder(ServiceOp.SPLIT)
            .with(site.scalar(1))
            .with(site.argCount() > 3 ? site.scalar(3) : Constant.of(""))
            .with(site.argCount() > 4 ? site.scalar(4) : Constant.of(site.type(2).arrayLength()))
            .giving(Scalar.INT)
            .giving(site.type(2))
            .invoke(builder);
    Operands.writeFirst(site, 2, results.getFirst(), after(results, 1));
    site.write(0, results.getFirst());
  }

  static void regex(Site site, boolean whole) {
    expect(site, "iss", "isIs");
    int bounds = site.argCount() == 4 ? site.type(2).componentCount() : 0;
    List<IrValue> results =
        new ServiceCallBuilder(ServiceOp.REGEX)
            .with(site.scalar(1))
            .with(site.scalar(site.argCount() - 1))
            .with(Constant.of(whole))
            .giving(Scalar.BOOL)
            .giving(Scalar.STRING)
            .giving(Scalar.INT, bounds)
            .invoke(site.builder());
    IrValue problem = results.get(1);
    reportUnless(site, site.builder().op(Primitive.STREQ, problem, Constant.of("")), "%s", problem);
    if (bounds > 0) {
      site.write(2, after(results, 2));
    }
    site.write(0, ScalarOps.toInt(site.builder(), results.getFirst()));
  }
}
