package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.ImageOps;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.image.AtlasLayout;
import dev.chiaro.internal.runtime.image.ImageFault;
import dev.chiaro.internal.runtime.image.ImageLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Lowers the services of the library's filters to reads of the atlas that the host uploads. */
final class AtlasReads {
  private static final String TEXELS = "gpu.texels";
  private static final int CHANNELS = 4;

  /** The arguments of {@link ServiceOp#IMAGE_OPEN} before the tile. */
  private static final int REQUEST = 5;

  /** The result of {@link ServiceOp#IMAGE_OPEN} that marks a UDIM set. */
  private static final int IS_UDIM = 12;

  private final LlvmUtil out;

  private AtlasReads(LlvmUtil out) {
    this.out = out;
  }

  static void lower(IrModule module, Records records) {
    if (ServiceInvocations.in(module).stream().anyMatch(call -> is(call, ServiceOp.IMAGE_TEXELS))) {
      Function texels = new AtlasReads(new LlvmUtil(module)).texels();
      module.put(texels);
      ServiceInvocations.replace(
          module,
          call -> is(call, ServiceOp.IMAGE_TEXELS),
          (out, _, arguments) -> out.opCall(texels, arguments));
    }
    ServiceInvocations.replace(
        module,
        call ->
            is(call, ServiceOp.IMAGE_OPEN)
                && !ScalarOps.areConstant(call.arguments().subList(REQUEST, REQUEST + 2)),
        (out, call, arguments) -> new AtlasReads(out).openTile(call.extern(), arguments));
    ServiceInvocations.replace(
        module,
        call -> is(call, ServiceOp.IMAGE_FAULT),
        (out, call, arguments) -> {
          if (arguments.get(1).equals(Constant.TRUE)) {
            records.report(out, call.extern(), arguments);
          }
          return List.of(Constant.of(ImageFault.UNTOLD), arguments.getLast());
        });
  }

  private static boolean is(Instruction.Invoke call, ServiceOp op) {
    return ServiceOp.of(call.extern()) == op;
  }

  /** The host opens the whole set, and the device chooses the tile. */
  private List<IrValue> openTile(Extern open, List<IrValue> arguments) {
    IrValue all = Constant.of(ImageOps.ALL_TILES);
    List<IrValue> whole =
        out.opInvoke(open, ScalarOps.join(arguments.subList(0, REQUEST), List.of(all, all)));
    return choose(
        equal(whole.get(IS_UDIM), 0),
        whole,
        () -> {
          IrValue set = word(whole.getFirst(), AtlasLayout.DIRECTORY);
          IrValue u = arguments.get(REQUEST);
          IrValue v = arguments.get(REQUEST + 1);
          IrValue columns = word(set, AtlasLayout.COLUMNS);
          IrValue inside = and(less(u, columns), less(v, word(set, AtlasLayout.ROWS)));
          IrValue cell = add(add(multiply(v, columns), u), Constant.of(AtlasLayout.CELLS));
          IrValue layout = word(add(set, select(inside, cell, Constant.of(AtlasLayout.GAP))), 0);
          List<IrValue> results = new ArrayList<>();
          for (Scalar type : open.results()) {
            IrValue bits = word(layout, results.size());
            results.add(type == Scalar.FLOAT ? out.op(Primitive.FROMBITS, bits) : bits);
          }
          return results;
        });
  }

  /** Builds the function that stands for {@link ServiceOp#IMAGE_TEXELS}. */
  private Function texels() {
    List<IrValue> in = ImageOps.TEXELS.parameters().stream().map(out::parameter).toList();
    IrValue handle = in.getFirst();
    IrValue isListed = less(handle, word(ScalarOps.INT_ZERO, 0));
    IrValue image =
        choose(
                not(isListed),
                List.of(ScalarOps.INT_ZERO),
                () -> List.of(word(handle, AtlasLayout.DIRECTORY)))
            .getFirst();
    List<IrValue> unreadable = new ArrayList<>(List.of(ScalarOps.INT_ONE));
    unreadable.addAll(Collections.nCopies(4 * CHANNELS, ScalarOps.ZERO));
    out.opReturn(
        choose(
            equal(image, 0),
            unreadable,
            () -> {
              IrValue plane = add(image, multiply(in.get(1), Constant.of(AtlasLayout.PLANE_WORDS)));
              List<IrValue> results = new ArrayList<>(List.of(ScalarOps.INT_ZERO));
              for (int corner = 0; corner < 4; corner++) {
                IrValue x = in.get(3 + corner % 2);
                results.addAll(texel(image, plane, in.get(2), x, in.get(5 + corner / 2)));
              }
              return results;
            }));
    return out.finish(TEXELS, Function.Kind.PLAIN, List.copyOf(ImageOps.TEXELS.results()));
  }

  /** The filters give a column in range or -1, and such a row or that of a pole. */
  private List<IrValue> texel(IrValue image, IrValue plane, IrValue first, IrValue x, IrValue y) {
    IrValue channels = word(image, AtlasLayout.CHANNELS);
    IrValue isPole = less(y, Constant.of(-1));
    IrValue format =
        select(isPole, Constant.of(AtlasLayout.FLOAT), word(image, AtlasLayout.FORMAT));
    IrValue start =
        select(
            isPole,
            word(plane, AtlasLayout.PLANES + AtlasLayout.POLES),
            word(plane, AtlasLayout.PLANES + AtlasLayout.TEXELS));
    IrValue index =
        select(
            isPole,
            out.op(Primitive.SUB, Constant.of(ImageLayout.NORTH_POLE), y),
            add(multiply(y, word(plane, AtlasLayout.PLANES + AtlasLayout.WIDTH)), x));
    IrValue isThere = and(not(equal(x, -1)), not(equal(y, -1)));
    List<IrValue> samples = new ArrayList<>();
    for (int channel = 0; channel < CHANNELS; channel++) {
      IrValue exists = and(isThere, less(first, add(channels, Constant.of(-channel))));
      IrValue sample = add(multiply(index, channels), add(first, Constant.of(channel)));
      samples.addAll(
          choose(
              not(exists), List.of(ScalarOps.ZERO), () -> List.of(sample(start, sample, format))));
    }
    return samples;
  }

  private IrValue sample(IrValue start, IrValue index, IrValue format) {
    IrValue offset = multiply(index, mask(format, 0xff));
    IrValue word = word(add(start, out.op(Primitive.LSHR, offset, Constant.of(2))), 0);
    IrValue bits = out.op(Primitive.LSHR, word, multiply(mask(offset, 3), Constant.of(8)));
    Library library = new Library(out.module());
    IrValue fraction =
        select(
            equal(format, AtlasLayout.UINT8),
            library.scalar(out, "unit_of_byte", bits, ScalarOps.INT_ZERO),
            library.scalar(out, "unit_of_short", bits));
    return select(
        equal(format, AtlasLayout.FLOAT),
        out.op(Primitive.FROMBITS, word),
        select(
            equal(format, AtlasLayout.HALF), library.scalar(out, "float_of_half", bits), fraction));
  }

  /** Gives {@code plain} where the condition holds, and builds the reads only where it does not. */
  private List<IrValue> choose(
      IrValue condition, List<IrValue> plain, Supplier<List<IrValue>> reads) {
    return out.opIf(
        condition,
        Rewriter.types(plain),
        label -> out.opExit(label, plain),
        label -> out.opExit(label, reads.get()));
  }

  private IrValue word(IrValue place, int offset) {
    return Intrinsic.ATLAS.invoke(out, List.of(add(place, Constant.of(offset)))).getFirst();
  }

  private IrValue add(IrValue a, IrValue b) {
    return out.op(Primitive.ADD, a, b);
  }

  private IrValue multiply(IrValue a, IrValue b) {
    return out.op(Primitive.MUL, a, b);
  }

  private IrValue mask(IrValue a, int bits) {
    return out.op(Primitive.AND, a, Constant.of(bits));
  }

  private IrValue equal(IrValue a, int b) {
    return out.op(Primitive.EQ, a, Constant.of(b));
  }

  private IrValue less(IrValue a, IrValue b) {
    return out.op(Primitive.LT, a, b);
  }

  private IrValue and(IrValue a, IrValue b) {
    return out.op(Primitive.BAND, a, b);
  }

  private IrValue not(IrValue a) {
    return out.op(Primitive.NOT, a);
  }

  private IrValue select(IrValue condition, IrValue yes, IrValue no) {
    return out.op(Primitive.SELECT, condition, yes, no);
  }
}
