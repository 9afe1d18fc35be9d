package dev.chiaro.internal.lowering.library;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.lowering.code.Comparisons;
import dev.chiaro.internal.lowering.code.DataOps;
import dev.chiaro.internal.lowering.code.Dialect;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.ImageOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The ops of the library: IEEE arithmetic as written, the intrinsics, and shared functions. */
record PlainDialect(LibraryLowering library) implements Dialect {
  private static final Map<String, Primitive> INTRINSICS =
      Map.ofEntries(
          Map.entry("f_abs", Primitive.FABS),
          Map.entry("f_sqrt", Primitive.SQRT),
          Map.entry("f_floor", Primitive.FLOOR),
          Map.entry("f_fma", Primitive.FMA),
          Map.entry("i_min", Primitive.MIN),
          Map.entry("i_max", Primitive.MAX),
          Map.entry("lshr", Primitive.LSHR),
          Map.entry("rotl", Primitive.ROTL),
          Map.entry("bits", Primitive.BITS),
          Map.entry("from_bits", Primitive.FROMBITS),
          Map.entry("slope", Primitive.SLOPE),
          Map.entry("along_x", Primitive.DX),
          Map.entry("along_y", Primitive.DY));

  @Override
  public void lower(Site site) {
    switch (ShadeOp.of(site.op())) {
      case ShadeOp.Data op -> DataOps.lower(site, op);
      case ShadeOp.Comparison op -> Comparisons.lower(site, op, false);
      case ShadeOp.Constructor _ -> site.write(0, DataOps.construct(site, 1));
      case null, default -> lowerByName(site);
    }
  }

  /** An operator, an intrinsic or the call of a shared function. */
  private void lowerByName(Site site) {
    LlvmUtil builder = site.builder();
    switch (site.op().name()) {
      case "add" -> operator(site, Primitive.ADD, Primitive.FADD);
      case "sub" -> operator(site, Primitive.SUB, Primitive.FSUB);
      case "mul" -> operator(site, Primitive.MUL, Primitive.FMUL);
      case "div" -> operator(site, Primitive.DIV, Primitive.FDIV);
      case "mod" -> DataOps.integer(site, Primitive.REM);
      case "neg" -> {
        if (site.type(0).isInt()) {
          site.write(0, builder.op(Primitive.SUB, ScalarOps.INT_ZERO, site.scalar(1)));
        } else {
          byComponent(site, Primitive.FNEG);
        }
      }
      case "pick" -> {
        IrValue condition = ScalarOps.truth(builder, site.scalar(1));
        site.write(0, ScalarOps.select(builder, condition, like(site, 2), like(site, 3)));
      }
      case "detach" -> site.write(0, ScalarOps.detach(builder, like(site, 1)));
      case "image_texels" -> texels(site);
      case "shared_words",
          "own_words",
          "put_word",
          "get_column",
          "put_column",
          "load_constant",
          "any_lane" ->
          KernelLowering.lowerIntrinsic(site);
      case "next_item", "put_result", "call_group", "cast_ray" -> DeviceOp.lower(site);
      case "window_word" ->
          site.write(0, builder.opInvoke(WindowService.READ, List.of(site.scalar(1))));
      default -> {
        Primitive intrinsic = INTRINSICS.get(site.op().name());
        if (intrinsic != null) {
          byComponent(site, intrinsic);
        } else {
          library.call(site);
        }
      }
    }
  }

  /** The operands are the first result, the arguments, and the other results. */
  private static void texels(Site site) {
    int inputs = ImageOps.TEXELS.parameters().size();
    List<IrValue> arguments = IntStream.rangeClosed(1, inputs).mapToObj(site::scalar).toList();
    List<IrValue> results = site.builder().opInvoke(ImageOps.TEXELS, arguments);
    site.write(0, results.getFirst());
    for (int arg = inputs + 1, next = 1; arg < site.argCount(); arg++) {
      int count = site.type(arg).componentCount();
      site.write(arg, results.subList(next, next + count));
      next += count;
    }
  }

  private static void operator(Site site, Primitive onInts, Primitive onFloats) {
    if (site.type(0).isMatrix()) {
      throw site.error("the library has no operators on matrices");
    }
    byComponent(site, site.type(0).isInt() ? onInts : onFloats);
  }

  /** An operand converted to the result's type. */
  private static List<IrValue> like(Site site, int arg) {
    return site.type(0).isInt() ? site.read(arg) : site.floats(arg, site.type(0).componentCount());
  }

  private static void byComponent(Site site, Primitive primitive) {
    int width = site.type(0).componentCount();
    List<IrValue> result = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      List<IrValue> operands = new ArrayList<>(primitive.arity());
      for (int k = 0; k < primitive.arity(); k++) {
        operands.add(
            primitive.operand(k) == Type.Scalar.INT
                ? site.scalar(k + 1)
                : site.floats(k + 1, width).get(i));
      }
      result.add(site.builder().op(primitive, List.copyOf(operands)));
    }
    site.write(0, result);
  }

  @Override
  public IrValue toInt(Site site, IrValue number) {
    return site.builder().op(Primitive.FTOI, number);
  }

  @Override
  public IrValue matrixCell(Site site, IrValue number) {
    return number;
  }

  @Override
  public void checkIndex(Site site, int arg, IrValue index, int length) {
    if (index instanceof Constant) {
      throw site.error("the index into '" + site.name(arg) + "' is out of range");
    }
  }
}
