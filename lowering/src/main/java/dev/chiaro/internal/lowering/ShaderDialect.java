package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.Comparisons;
import dev.chiaro.internal.lowering.code.DataOps;
import dev.chiaro.internal.lowering.code.Dialect;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.group.ShadeOp.Trait;
import dev.chiaro.internal.lowering.group.Survey;
import dev.chiaro.internal.lowering.service.ServiceLowering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The ops of a shader, with OSL's rules. */
final class ShaderDialect implements Dialect {
  static final String GLOBAL_WRITE = "write of a global";

  private final GroupLowering group;
  private final CodeFrame frame;
  private final ValueChecks checks;
  private final Set<String> effects = new HashSet<>();
  private final List<Survey.Remaining> remaining = new ArrayList<>();

  ShaderDialect(GroupLowering group, CodeFrame frame, ValueChecks checks) {
    this.group = group;
    this.frame = frame;
    this.checks = checks;
  }

  @Override
  public void lower(Site site) {
    group.probe.before(site);
    site.builder().setOrigin(site.file(), site.op().line());
    checks.before(site);
    noteIfRemaining(site);
    switch (ShadeOp.of(site.op())) {
      case ShadeOp.Data op -> DataOps.lower(site, op);
      case ShadeOp.Constructor op -> site.write(0, construct(site, op));
      case ShadeOp.Comparison op -> Comparisons.lower(site, op, true);
      case ShadeOp.Query op -> site.write(0, Constant.of(answer(site, op)));
      case ShadeOp.ByComponent _ -> group.builtins.lowerByComponent(site);
      case ShadeOp.Builtin op -> group.builtins.lower(site, op);
      case ShadeOp.Host op -> ServiceLowering.lower(site, op, group.library);
      case ShadeOp.Control _ -> throw new IllegalArgumentException("control flow has no dialect");
      case null -> throw site.error("the operation '" + site.op().name() + "' is not supported");
    }
    checks.after(site);
    group.probe.after(site);
    noteEffects(site.op());
  }

  @Override
  public void beforeTest(Site site) {
    checks.before(site);
  }

  @Override
  public void tested(Site site, IrValue condition) {
    group.probe.tested(site, condition);
  }

  /** The ops with effects that were lowered, and {@link #GLOBAL_WRITE} if any op wrote a global. */
  Set<String> effects() {
    return effects;
  }

  List<Survey.Remaining> remaining() {
    return remaining;
  }

  private void noteIfRemaining(Site site) {
    Set<Trait> traits = ShadeOp.traitsOf(site.op());
    if (traits.isEmpty()) {
      return;
    }
    boolean readsFile = traits.contains(Trait.READS_FILE);
    boolean remains = readsFile || traits.contains(Trait.EFFECT);
    for (int arg = 0; arg < site.argCount() && !remains; arg++) {
      remains = site.op().reads(arg) && !site.isConstant(arg);
    }
    if (remains) {
      remaining.add(
          new Survey.Remaining(site.layerIndex(), site.op(), readsFile && site.isConstant(1)));
    }
  }

  private void noteEffects(Op op) {
    if (ShadeOp.hasEffect(op)) {
      effects.add(op.name());
    }
    for (int arg = 0; arg < op.argCount(); arg++) {
      if (op.writes(arg) && frame.master().symbol(op.arg(arg)).kind() == SymbolKind.GLOBAL) {
        effects.add(GLOBAL_WRITE);
      }
    }
  }

  private List<IrValue> construct(Site site, ShadeOp.Constructor op) {
    if (!site.type(1).isString()) {
      return DataOps.construct(site, 1);
    }
    return op == ShadeOp.Constructor.MATRIX && site.type(2).isString()
        ? group.builtins.betweenSpaces(site)
        : group.builtins.fromSpace(site, op, DataOps.construct(site, 2));
  }

  private int answer(Site site, ShadeOp.Query op) {
    return switch (op) {
      case ISCONNECTED -> connectedness(site);
      case ISCONSTANT -> site.isConstant(1) ? 1 : 0;
    };
  }

  /** 1 if something feeds the parameter, plus 2 if it feeds something. */
  private int connectedness(Site site) {
    Layer layer = site.layer();
    Symbol param = site.symbol(1);
    int symbol = site.op().arg(1);
    // A struct is connected as a whole, so its first field speaks for it.
    while (!param.structFields().isEmpty()) {
      symbol = layer.master().indexOf(param.name() + "." + param.structFields().getFirst());
      if (symbol < 0) {
        return 0;
      }
      param = layer.master().symbol(symbol);
    }
    boolean fed =
        site.group().options().has(Flag.USERDATA_IS_CONNECTED) && layer.isInterpolated(symbol);
    for (Connection connection : layer.connections()) {
      fed |= connection.target().symbol() == symbol;
    }
    boolean feeds =
        layer.outputs().contains(symbol) || group.feeding(site.layerIndex()).contains(symbol);
    return (fed ? 1 : 0) + (feeds ? 2 : 0);
  }

  @Override
  public void checkIndex(Site site, int arg, IrValue index, int length) {
    checks.index(site, arg, index, length);
  }

  @Override
  public List<IrValue> global(GlobalRoots global) {
    return group.globals.read(frame.builder(), global);
  }
}
