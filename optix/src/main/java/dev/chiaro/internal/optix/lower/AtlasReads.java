package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.Value;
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
  private List<Value> openTile(Extern open, List<Value> arguments) {
    Value all = Constant.of(ImageOps.ALL_TILES);
    List<Value> whole =
        out.opInvoke(open, ScalarOps.join(arguments.subList(0, REQUEST), List.of(all, all)));
    return choose(
        equal(whole.get(IS_UDIM), 0),
        whole,
        () -> {
          Value set = word(whole.getFirst(), AtlasLayout.DIRECTORY);
          Value u = arguments.get(REQUEST);
          Value v = arguments.get(REQUEST + 1);
          Value columns = word(set, AtlasLayout.COLUMNS);
          Value inside = and(less(u, columns), less(v, word(set, AtlasLayout.ROWS)));
          Value cell = add(add(multiply(v, columns), u), Constant.of(AtlasLayout.CELLS));
          Value layout = word(add(set, select(inside, cell, Constant.of(AtlasLayout.GAP))), 0);
          List<Value> results = new ArrayList<>();
          for (Scalar type : open.results()) {
            Value bits = word(layout, results.size());
            results.add(type == Scalar.FLOAT ? out.op(Primitive.FROMBITS, bits) : bits);
          }
          return results;
        });
  }

  /** Builds the function that stands for {@link ServiceOp#IMAGE_TEXELS}. */
  private Function texels() {
    List<Value> in = ImageOps.TEXELS.parameters().stream().map(out::parameter).toList();
    Value handle = in.getFirst();
    Value isListed = less(handle, word(ScalarOps.INT_ZERO, 0));
    Value image =
        choose(
                not(isListed),
                List.of(ScalarOps.INT_ZERO),
                () -> List.of(word(handle, AtlasLayout.DIRECTORY)))
            .getFirst();
    List<Value> unreadable = new ArrayList<>(List.of(ScalarOps.INT_ONE));
    unreadable.addAll(Collections.nCopies(4 * CHANNELS, ScalarOps.ZERO));
    out.opReturn(
        choose(
            equal(image, 0),
            unreadable,
            () -> {
              Value plane = add(image, multiply(in.get(1), Constant.of(AtlasLayout.PLANE_WORDS)));
              List<Value> results = new ArrayList<>(List.of(ScalarOps.INT_ZERO));
              for (int corner = 0; corner < 4; corner++) {
                Value x = in.get(3 + corner % 2);
                results.addAll(texel(image, plane, in.get(2), x, in.get(5 + corner / 2)));
              }
              return results;
            }));
    return out.finish(TEXELS, Function.Kind.PLAIN, List.copyOf(ImageOps.TEXELS.results()));
  }

  /** The filters give a column in range or -1, and such a row or that of a pole. */
  private List<Value> texel(Value image, Value plane, Value first, Value x, Value y) {
    Value channels = word(image, AtlasLayout.CHANNELS);
    Value isPole = less(y, Constant.of(-1));
    Value format = select(isPole, Constant.of(AtlasLayout.FLOAT), word(image, AtlasLayout.FORMAT));
    Value start =
        select(
            isPole,
            word(plane, AtlasLayout.PLANES + AtlasLayout.POLES),
            word(plane, AtlasLayout.PLANES + AtlasLayout.TEXELS));
    Value index =
        select(
            isPole,
            out.op(Primitive.SUB, Constant.of(ImageLayout.NORTH_POLE), y),
            add(multiply(y, word(plane, AtlasLayout.PLANES + AtlasLayout.WIDTH)), x));
    Value isThere = and(not(equal(x, -1)), not(equal(y, -1)));
    List<Value> samples = new ArrayList<>();
    for (int channel = 0; channel < CHANNELS; channel++) {
      Value exists = and(isThere, less(first, add(channels, Constant.of(-channel))));
      Value sample = add(multiply(index, channels), add(first, Constant.of(channel)));
      samples.addAll(
          choose(
              not(exists), List.of(ScalarOps.ZERO), () -> List.of(sample(start, sample, format))));
    }
    return samples;
  }

  private Value sample(Value start, Value index, Value format) {
    Value offset = multiply(index, mask(format, 0xff));
    Value word = word(add(start, out.op(Primitive.LSHR, offset, Constant.of(2))), 0);
    Value bits = out.op(Primitive.LSHR, word, multiply(mask(offset, 3), Constant.of(8)));
    Library library = new Library(out.module());
    Value fraction =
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
  private List<Value> choose(Value condition, List<Value> plain, Supplier<List<Value>> reads) {
    return out.opIf(
        condition,
        Rewriter.types(plain),
        label -> out.opExit(label, plain),
        label -> out.opExit(label, reads.get()));
  }

  private Value word(Value place, int offset) {
    return Intrinsic.ATLAS.invoke(out, List.of(add(place, Constant.of(offset)))).getFirst();
  }

  private Value add(Value a, Value b) {
    return out.op(Primitive.ADD, a, b);
  }

  private Value multiply(Value a, Value b) {
    return out.op(Primitive.MUL, a, b);
  }

  private Value mask(Value a, int bits) {
    return out.op(Primitive.AND, a, Constant.of(bits));
  }

  private Value equal(Value a, int b) {
    return out.op(Primitive.EQ, a, Constant.of(b));
  }

  private Value less(Value a, Value b) {
    return out.op(Primitive.LT, a, b);
  }

  private Value and(Value a, Value b) {
    return out.op(Primitive.BAND, a, b);
  }

  private Value not(Value a) {
    return out.op(Primitive.NOT, a);
  }

  private Value select(Value condition, Value yes, Value no) {
    return out.op(Primitive.SELECT, condition, yes, no);
  }
}
