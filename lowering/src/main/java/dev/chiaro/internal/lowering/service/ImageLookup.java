package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Lowers one {@code texture}, {@code texture3d} or {@code environment}. The renderer is asked
 * first, if it has a texture system. Otherwise the library's filter reads the texels of an opened
 * image.
 */
final class ImageLookup {
  private static final int CHANNELS = 4;
  private static final Constant EMPTY = Constant.of("");

  private final Site site;
  private final LlvmUtil builder;
  private final Library library;
  private final boolean isFlat;
  private final IrValue file;

  /** The point and its derivatives in x, y and z, as triples. */
  private final List<IrValue> where = new ArrayList<>();

  private final ImageOptions options;
  private final int count;

  ImageLookup(Site site, Library library) {
    this.site = site;
    this.library = library;
    builder = site.builder();
    isFlat = site.op().name().equals("texture");
    Operands.expect(site, isFlat ? "fsff*" : "fst*", isFlat ? "tsff*" : "tst*");
    file = site.scalar(1);
    count = site.type(0).componentCount();
    options = new ImageOptions(site, readPoint());
  }

  /** Returns the operand at which the options start. */
  private int readPoint() {
    int operands = isFlat ? 2 : 1;
    List<IrValue> point = triple(2);
    int next = 2 + operands;
    where.addAll(ScalarOps.detach(builder, point));
    if (next == site.argCount() || site.type(next).isString()) {
      point.forEach(value -> where.add(builder.op(Primitive.DX, value)));
      point.forEach(value -> where.add(builder.op(Primitive.DY, value)));
    } else {
      for (int i = site.op().name().equals("texture3d") ? 3 : 2; i > 0; i--, next += operands) {
        where.addAll(ScalarOps.detach(builder, triple(next)));
      }
    }
    where.addAll(Collections.nCopies(12 - where.size(), ScalarOps.ZERO));
    return next;
  }

  private List<IrValue> triple(int arg) {
    if (arg + (isFlat ? 1 : 0) >= site.argCount()) {
      throw site.error(site.op().name() + "() lacks some of its derivatives");
    }
    return isFlat
        ? List.of(site.number(arg), site.number(arg + 1), ScalarOps.ZERO)
        : site.floats(arg, 3);
  }

  void lower() {
    LoweringOptions settings = site.group().options();
    boolean reads = settings.has(Flag.READS_IMAGES);
    if (settings.has(Flag.HOST_TEXTURES) && settings.has(Flag.NATIVE_HOST)) {
      askNativeHost();
    } else if (settings.has(Flag.HOST_TEXTURES)) {
      askHost(reads ? this::filter : () -> fail(ImageOps.noImage(site), options.missing(count)));
    } else if (reads) {
      filter();
    } else {
      List<IrValue> results = ImageOps.missing(site, Scalar.FLOAT, options.missing(count));
      fail(results.getFirst(), Operands.after(results, 1));
    }
  }

  /** The arguments that every host gets, and then some more. */
  private List<IrValue> callHost(List<IrValue> more) {
    return new ServiceCallBuilder(ServiceOp.TEXTURE)
        .with(file)
        .with(site.op().name())
        .with(where)
        .with(options.blur)
        .with(options.width)
        .with(options.wrap)
        .with(List.of(options.fill, options.firstChannel, options.subimage))
        .with(List.of(options.subimageName, options.interpolation, options.colorSpace))
        .with(more)
        .giving(Scalar.BOOL)
        .giving(Scalar.STRING)
        .giving(Scalar.FLOAT, 3 * CHANNELS)
        .invoke(builder);
  }

  /** Such a host applies {@code missingcolor} itself, and its channels count even if it fails. */
  private void askNativeHost() {
    List<IrValue> more = new ArrayList<>(List.of(Constant.of(options.excusesFaults())));
    more.addAll(options.missing(count));
    more.add(Constant.of(options.messageOperand != null));
    List<IrValue> results = callHost(more);
    IrValue problem = results.get(1);
    succeed(Operands.after(results, 2));
    if (options.messageOperand != null) {
      site.write(options.messageOperand, problem);
    } else {
      builder.opUnless(
          builder.op(Primitive.STREQ, problem, EMPTY),
          () -> TextOps.report(builder, "%s", List.of(problem)));
    }
  }

  private void askHost(Runnable unanswered) {
    List<IrValue> results = callHost(List.of());
    IrValue problem = results.get(1);
    builder.opIf(
        results.getFirst(),
        () ->
            builder.opIf(
                builder.op(Primitive.STREQ, problem, EMPTY),
                () -> succeed(Operands.after(results, 2)),
                () -> fail(problem, options.missing(count))),
        unanswered);
  }

  private void filter() {
    boolean mayBeUdim = isFlat && ImageOps.mayBeUdim(site);
    int volumeFloats = site.op().name().equals("texture3d") ? ImageOps.VOLUME_FLOATS : 0;
    List<IrValue> opened =
        new ServiceCallBuilder(ServiceOp.IMAGE_OPEN)
            .with(List.of(file, options.subimage, options.subimageName, options.colorSpace))
            .with(site.group().options().colorSystem().spaceName())
            .with(ImageOps.tile(builder, mayBeUdim ? where.get(0) : ScalarOps.ZERO))
            .with(ImageOps.tile(builder, mayBeUdim ? where.get(1) : ScalarOps.ZERO))
            .giving(Scalar.INT, ImageOps.LAYOUT_INTS)
            .giving(Scalar.FLOAT, ImageOps.LAYOUT_FLOATS + volumeFloats)
            .invoke(builder);
    List<IrValue> layout = opened.subList(0, opened.size() - volumeFloats);
    List<IrValue> arguments = new ArrayList<>(layout);
    arguments.addAll(where.subList(0, 9));
    arguments.addAll(options.blur.subList(0, 2));
    arguments.addAll(options.width.subList(0, 2));
    arguments.addAll(List.of(options.fill, options.firstChannel));
    arguments.addAll(options.codes());
    arguments.addAll(Operands.after(opened, layout.size()));
    List<IrValue> results = library.call(builder, "osl_" + site.op().name(), arguments);
    IrValue fault = results.getFirst();
    builder.opIf(
        ScalarOps.truth(builder, fault),
        () -> explain(layout),
        () -> succeed(Operands.after(results, 1)));
  }

  /** A colour for missing files stands in for any, but excuses only one that is not there. */
  private void explain(List<IrValue> layout) {
    boolean reports = options.messageOperand == null;
    if (!options.excusesFaults()) {
      List<IrValue> results = ImageOps.fault(site, layout.getFirst(), reports, options.fill);
      deliver(Collections.nCopies(CHANNELS, results.get(1)), results.getFirst());
      return;
    }
    List<IrValue> standIn = options.missing(count);
    builder.opIf(
        builder.op(Primitive.EQ, layout.get(ImageOps.CHANNELS), Constant.of(ImageOps.MISSING)),
        () -> deliver(standIn, EMPTY),
        () -> {
          // Each channel depends on the call, which so stays while any of them is used.
          List<IrValue> results =
              ImageOps.fault(site, layout.getFirst(), reports, ScalarOps.INT_ONE);
          IrValue told = ScalarOps.truth(builder, results.get(1));
          List<IrValue> unused = Collections.nCopies(CHANNELS, Constant.of(Float.NaN));
          deliver(ScalarOps.select(builder, told, standIn, unused), results.getFirst());
        });
  }

  /** Takes the channels, and then their x and their y derivatives. */
  private void succeed(List<IrValue> results) {
    List<IrValue> channels = new ArrayList<>();
    for (int i = 0; i < CHANNELS; i++) {
      channels.add(
          builder.op(
              Primitive.DUAL,
              results.get(i),
              results.get(CHANNELS + i),
              results.get(2 * CHANNELS + i)));
    }
    deliver(channels, EMPTY);
  }

  private void fail(IrValue problem, List<IrValue> channels) {
    if (options.messageOperand == null && !options.excusesFaults()) {
      TextOps.report(builder, "%s", List.of(problem));
    }
    deliver(channels, options.excusesFaults() ? EMPTY : problem);
  }

  private void deliver(List<IrValue> channels, IrValue message) {
    if (options.messageOperand != null) {
      site.write(options.messageOperand, message);
    }
    site.write(0, channels.subList(0, count));
    if (options.alphaOperand != null) {
      site.write(options.alphaOperand, channels.get(count));
    }
  }
}
