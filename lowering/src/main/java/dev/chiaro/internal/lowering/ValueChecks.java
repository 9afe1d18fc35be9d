package dev.chiaro.internal.lowering;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.OperandPart;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.code.Storage;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.TextOps;
import java.util.ArrayList;
import java.util.List;

/**
 * The run-time checks of one layer: for indices out of range, and on request for values that are
 * not finite or were never assigned. Hosts match their messages, so the wording is the reference's.
 */
final class ValueChecks {
  private static final String LAYER = "group %s, layer %d %s, shader %s";
  private static final String OUT_OF_RANGE =
      "Index [%d] out of range %s[0..%d]: %s:%d (" + LAYER + ")";
  private static final String NOT_FINITE = "Detected %g value in %s at %s:%d (op %s)";
  private static final String UNASSIGNED =
      "Detected possible use of uninitialized value in %s %s at %s:%d ("
          + LAYER
          + ", op %d '%s', arg %d)";

  private final CodeFrame frame;
  private final LlvmUtil builder;

  private final LoweringOptions options;

  ValueChecks(CodeFrame frame) {
    this.frame = frame;
    this.builder = frame.builder();

    this.options = frame.group().options();
  }

  void index(Site site, int arg, IrValue index, int length) {
    if (!options.has(Flag.RANGE_CHECKING) || !frame.master().rangeChecking()) {
      return;
    }
    IrValue inRange = builder.op(Primitive.EQ, index, ScalarOps.clampIndex(builder, index, length));
    List<IrValue> arguments =
        new ArrayList<>(List.of(index, Constant.of(site.name(arg)), Constant.of(length - 1)));
    addPlace(site, arguments);
    builder.opUnless(inRange, () -> TextOps.report(builder, OUT_OF_RANGE, arguments));
  }

  /** Fills the locals with values that stand for "never assigned". */
  void markUnassigned() {
    if (options.has(Flag.DEBUG_UNINIT)) {
      for (int symbol = 0; symbol < frame.master().symbols().size(); symbol++) {
        if (isMarked(symbol)) {
          Storage local = frame.storage(symbol);
          frame.fill(local, mark(ScalarOps.typeOf(local.type())));
        }
      }
    }
  }

  /** Reports each operand that is read while it holds a mark, and zeroes it. */
  void before(Site site) {
    if (!options.has(Flag.DEBUG_UNINIT)) {
      return;
    }
    for (int arg = 0; arg < site.argCount(); arg++) {
      if (site.op().reads(arg) && isMarked(site.op().arg(arg)) && !isLength(site)) {
        checkAssigned(site, arg);
      }
    }
  }

  /** Reports each operand that the op left with a NaN or an infinity. */
  void after(Site site) {
    if (!options.has(Flag.DEBUG_NAN)) {
      return;
    }
    for (int arg = 0; arg < site.argCount(); arg++) {
      if (site.op().writes(arg) && site.type(arg).base().isFloatBased()) {
        checkFinite(site, arg, OperandPart.of(site, arg).get());
      }
    }
  }

  private static boolean isLength(Site site) {
    return site.op().name().equals("arraylength");
  }

  private boolean isMarked(int symbol) {
    return frame.isLocal(symbol) && frame.master().symbol(symbol).type().base() != BaseType.CLOSURE;
  }

  private static Constant mark(Type.Scalar type) {
    return switch (type) {
      case FLOAT -> Constant.of(Float.NaN);
      case STRING -> Constant.of("!!!uninitialized!!!");
      default -> Constant.of(Integer.MIN_VALUE);
    };
  }

  private void checkAssigned(Site site, int arg) {
    OperandPart part = OperandPart.of(site, arg);
    Type.Scalar type = ScalarOps.typeOf(site.type(arg));
    IrValue any = Constant.FALSE;
    List<IrValue> repaired = new ArrayList<>();
    for (IrValue cell : part.get()) {
      IrValue marked =
          type == Type.Scalar.FLOAT ? notFinite(cell) : ScalarOps.equal(builder, cell, mark(type));
      marked = builder.op(Primitive.BAND, marked, isCounted(site, arg, repaired.size()));
      any = builder.op(Primitive.BOR, any, marked);
      repaired.add(builder.op(Primitive.SELECT, marked, Constant.zero(type), cell));
    }
    part.storage().setAt(part.index(), repaired);
    List<IrValue> arguments =
        new ArrayList<>(
            List.of(Constant.of(site.type(arg).toString()), Constant.of(site.name(arg))));
    addPlace(site, arguments);
    arguments.addAll(
        List.of(Constant.of(site.index()), Constant.of(site.op().name()), Constant.of(arg)));
    builder.opWhen(any, () -> TextOps.report(builder, UNASSIGNED, arguments));
  }

  /** Whether the op reads this cell: some take a count of the elements in use. */
  private IrValue isCounted(Site site, int arg, int cell) {
    String name = site.op().name();
    boolean hasCount =
        name.startsWith("spline") ? arg == 4 : name.equals("pointcloud_get") && arg == 2;
    IrValue element = Constant.of(cell / site.type(arg).base().components());
    return hasCount ? builder.op(Primitive.LT, element, site.scalar(3)) : Constant.TRUE;
  }

  private void checkFinite(Site site, int arg, List<IrValue> cells) {
    IrValue any = Constant.FALSE;
    IrValue first = ScalarOps.ZERO;
    for (IrValue cell : cells.reversed()) {
      IrValue bad = notFinite(cell);
      any = builder.op(Primitive.BOR, any, bad);
      first = builder.op(Primitive.SELECT, bad, cell, first);
    }
    List<IrValue> arguments =
        List.of(
            first,
            Constant.of(site.name(arg)),
            Constant.of(site.op().file()),
            Constant.of(site.op().line()),
            Constant.of(site.op().name()));
    builder.opWhen(any, () -> TextOps.report(builder, NOT_FINITE, arguments));
  }

  private IrValue notFinite(IrValue number) {
    IrValue size = builder.op(Primitive.FABS, number);
    return builder.op(Primitive.NOT, builder.op(Primitive.FLE, size, Constant.of(Float.MAX_VALUE)));
  }

  /** Adds the arguments of {@code %s:%d} and {@link #LAYER}. */
  private static void addPlace(Site site, List<IrValue> arguments) {
    ByteString group = site.group().name();
    ByteString layer = site.layer().name();
    arguments.addAll(
        List.of(
            Constant.of(site.op().file()),
            Constant.of(site.op().line()),
            Constant.of(group.isEmpty() ? ByteString.of("<unnamed group>") : group),
            Constant.of(site.layerIndex()),
            Constant.of(layer.isEmpty() ? ByteString.of("<unnamed layer>") : layer),
            Constant.of(site.layer().master().name())));
  }
}
