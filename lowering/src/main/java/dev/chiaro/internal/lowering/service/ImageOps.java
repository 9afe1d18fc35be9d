package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Lowers {@code gettextureinfo}, and holds what it shares with an {@link ImageLookup}. */
public final class ImageOps {
  /** The results of {@link ServiceOp#IMAGE_OPEN}, which the library's filters take first. */
  public static final int LAYOUT_INTS = 13;

  public static final int LAYOUT_FLOATS = 5;

  /** The further results for {@code texture3d}: the three axes and the origin of a volume. */
  public static final int VOLUME_FLOATS = 12;

  /** The result that counts the channels, and what it is if there is no such file. */
  static final int CHANNELS = 5;

  public static final int MISSING = -1;

  /** The external by which the library's filters read images. */
  public static final Extern TEXELS =
      ServiceOp.IMAGE_TEXELS.extern(
          Collections.nCopies(7, Scalar.INT),
          Stream.concat(Stream.of(Scalar.INT), Collections.nCopies(16, Scalar.FLOAT).stream())
              .toList());

  /** The tile that stands for a whole UDIM set. */
  public static final int ALL_TILES = -1;

  private ImageOps() {}

  static void info(Site site) {
    Operands.expect(site, "iss?", "isffs?");
    LoweringOptions settings = site.group().options();
    boolean reads = settings.has(Flag.READS_IMAGES);
    if (settings.has(Flag.HOST_TEXTURES)) {
      askHost(site, reads ? () -> askFile(site) : () -> knowNothing(site, false));
    } else if (reads) {
      askFile(site);
    } else {
      knowNothing(site, true);
    }
  }

  private static void askHost(Site site, Runnable unanswered) {
    int target = site.argCount() - 1;
    boolean hasPoint = target == 5;
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.TEXTURE_INFO)
            .with(List.of(site.scalar(1), site.scalar(target - 1)))
            .with(site.type(target).toString())
            .with(Constant.of(hasPoint))
            .with(hasPoint ? site.scalar(2) : ScalarOps.ZERO)
            .with(hasPoint ? site.scalar(3) : ScalarOps.ZERO)
            .giving(Scalar.BOOL);
    List<IrValue> results = LookupOps.forDatum(call, site.type(target)).invoke(site.builder());
    site.builder()
        .opIf(results.getFirst(), () -> deliver(site, Operands.after(results, 1)), unanswered);
  }

  private static void askFile(Site site) {
    LlvmUtil builder = site.builder();
    int target = site.argCount() - 1;
    boolean hasPoint = target == 5 && mayBeUdim(site);
    ServiceCallBuilder call =
        new ServiceCallBuilder(ServiceOp.IMAGE_INFO)
            .with(List.of(site.scalar(1), site.scalar(target - 1)))
            .with(site.type(target).toString())
            .with(hasPoint ? tile(builder, site.scalar(2)) : Constant.of(ALL_TILES))
            .with(hasPoint ? tile(builder, site.scalar(3)) : Constant.of(ALL_TILES))
            .giving(Scalar.INT);
    List<IrValue> results = LookupOps.forDatum(call, site.type(target)).invoke(builder);
    IrValue broken = results.getFirst();
    builder.opIf(
        ScalarOps.truth(builder, broken),
        () -> site.write(0, fault(site, broken, true, ScalarOps.INT_ZERO).get(1)),
        () -> deliver(site, Operands.after(results, 1)));
  }

  private static void deliver(Site site, List<IrValue> datum) {
    int target = site.argCount() - 1;
    Operands.writeIf(site, target, datum.getFirst(), Operands.after(datum, 1));
    site.write(0, ScalarOps.toInt(site.builder(), datum.getFirst()));
  }

  /** Asking whether the file exists is the one question that then has an answer. */
  private static void knowNothing(Site site, boolean tellsHost) {
    LlvmUtil builder = site.builder();
    int target = site.argCount() - 1;
    IrValue answered =
        site.type(target).isInt()
            ? builder.op(Primitive.STREQ, site.scalar(target - 1), Constant.of("exists"))
            : Constant.FALSE;
    List<IrValue> fallback = List.of(ScalarOps.toInt(builder, answered), ScalarOps.INT_ZERO);
    List<IrValue> results =
        tellsHost
            ? missing(site, Scalar.INT, fallback)
            : ScalarOps.join(List.of(noImage(site)), fallback);
    builder.opIf(
        answered,
        () -> site.write(target, results.get(2)),
        () -> TextOps.report(builder, "%s", results.subList(0, 1)));
    site.write(0, results.get(1));
  }

  /** Whether the file's name may stand for a set of tiles. */
  static boolean mayBeUdim(Site site) {
    String name = site.constantText(1);
    return name == null || name.contains("<") || name.contains("%(") || name.contains("##");
  }

  static IrValue tile(LlvmUtil builder, IrValue coordinate) {
    return builder.op(Primitive.MAX, builder.op(Primitive.FTOI, coordinate), ScalarOps.INT_ZERO);
  }

  /** The message and the op's result, which passes through the call to keep it while it is used. */
  static List<IrValue> fault(Site site, IrValue image, boolean reports, IrValue result) {
    return new ServiceCallBuilder(ServiceOp.IMAGE_FAULT)
        .with(List.of(image, Constant.of(reports), result))
        .giving(Scalar.STRING)
        .giving(Type.scalarOf(result.type()))
        .invoke(site.builder());
  }

  static IrValue noImage(Site site) {
    return Constant.of(Operands.place(site) + ": " + site.op().name() + "() finds no image");
  }

  /** The results pass through the service, or a layer could fold to them and never be run. */
  static List<IrValue> missing(Site site, Scalar type, List<IrValue> results) {
    return new ServiceCallBuilder(ServiceOp.MISSING_IMAGE)
        .with(site.scalar(1))
        .with(site.op().name())
        .with(Operands.place(site))
        .with(results)
        .giving(Scalar.STRING)
        .giving(type, results.size())
        .invoke(site.builder());
  }
}
