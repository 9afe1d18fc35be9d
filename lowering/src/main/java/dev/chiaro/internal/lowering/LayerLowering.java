package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.CodeLowering;
import dev.chiaro.internal.lowering.code.FixedStorage;
import dev.chiaro.internal.lowering.code.MemoryStorage;
import dev.chiaro.internal.lowering.code.Storage;
import dev.chiaro.internal.lowering.code.SymbolUses;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** Lowers one layer: gives its parameters their values, lowers its code, and stores its results. */
final class LayerLowering {
  private final GroupLowering group;
  private final CodeFrame frame;
  private final LlvmUtil builder;
  private final Layer layer;
  private final Master master;
  private final SymbolUses uses;
  private final ShaderDialect dialect;
  private final CodeLowering code;
  private final ValueChecks checks;

  /** For each earlier layer, a bool that is the constant true where it has surely run. */
  private final Map<Integer, Variable> ran = new HashMap<>();

  /** The values that are known to be globals as the host gave them. */
  private final Map<IrValue, Globals.Cell> inputs = new HashMap<>();

  private boolean hasEffects;

  LayerLowering(GroupLowering group, CodeFrame frame) {
    this.group = group;
    this.frame = frame;
    this.builder = frame.builder();
    this.layer = frame.group().layer(frame.layerIndex());
    this.master = layer.master();
    this.uses = frame.uses();
    this.checks = new ValueChecks(frame);
    this.dialect = new ShaderDialect(group, frame, checks);
    this.code = new CodeLowering(frame, dialect);
  }

  GroupLowering.Lowered lower() {
    group.trace.enter(builder, frame.layerIndex());
    group.probe.enterLayer(frame);
    frame.clearLocals();
    checks.markUnassigned();
    List<Integer> params = new ArrayList<>();
    for (int symbol = 0; symbol < master.symbols().size(); symbol++) {
      SymbolKind kind = master.symbol(symbol).kind();
      if (kind == SymbolKind.GLOBAL) {
        bindGlobal(symbol);
      } else if (kind.isParam()) {
        params.add(symbol);
      }
    }
    List<ParameterStorage> started = new ArrayList<>(params.size());
    for (int symbol : params) {
      started.add(new ParameterStorage(this, symbol, isNeeded(symbol)));
    }
    code.lowerMain(initOps -> started.forEach(parameter -> parameter.initialize(initOps)));

    for (int symbol : new TreeSet<>(layer.outputs())) {
      Storage value = frame.storage(symbol);
      Root root = root(Roots.output(frame.layerIndex(), symbol), Space.OUTPUT, value.type());
      frame.copy(value, new MemoryStorage(frame, value.type(), root));
      if (frame.group().differentiated().contains(root.name())) {
        Globals.storeDerivatives(builder, root, value.getAll());
      }
    }
    Map<Integer, Outlet> outlets = new HashMap<>();
    for (int symbol : group.feeding(frame.layerIndex())) {
      outlets.put(symbol, publish(symbol));
    }
    group.probe.exitLayer(frame);
    group.trace.exit(builder, frame.layerIndex());
    String name = "layer" + frame.layerIndex() + "." + master.name();
    Function function = builder.finish(name, Function.Kind.ONCE, List.of());
    // The code is searched, since ops such as an index or a look-up may report errors too.
    function.body().forEachInstruction(this::noteEffect);
    hasEffects |= !dialect.effects().isEmpty();
    return new GroupLowering.Lowered(
        function, outlets, dialect.effects(), hasEffects, dialect.remaining());
  }

  private void noteEffect(Instruction instruction) {
    hasEffects |=
        instruction instanceof Instruction.Invoke call
            && call.extern().effect() == Extern.Effect.WRITES;
  }

  boolean hasEffects(int earlier) {
    return group.layer(earlier).hasEffects();
  }

  CodeFrame frame() {
    return frame;
  }

  /** An array with a cell for each component of the type. */
  Root root(String name, Space space, OslType type) {
    Type layout = new Type.Array(ScalarOps.typeOf(type), type.componentCount());
    return builder.module().root(name, space, layout);
  }

  Outlet outlet(Connection connection) {
    Map<Integer, Outlet> outlets = group.layer(connection.sourceLayer()).outlets();
    return Objects.requireNonNull(outlets.get(connection.source().symbol()));
  }

  boolean hasRun(int earlier) {
    Variable flag = ran.get(earlier);
    return flag != null ? builder.get(flag).equals(Constant.TRUE) : group.alwaysRuns(earlier);
  }

  void run(int earlier) {
    if (!hasRun(earlier)) {
      builder.opCall(group.layer(earlier).function(), List.of());
      hasEffects |= hasEffects(earlier);
      Variable flag = ran.get(earlier);
      if (flag == null) {
        flag = builder.declare(Type.Scalar.BOOL);
        ran.put(earlier, flag);
      }
      builder.set(flag, Constant.TRUE);
    }
  }

  IrValue input(Globals.Cell cell) {
    IrValue value = group.globals.input(builder, cell);
    inputs.put(value, cell);
    return value;
  }

  IrValue toInt(IrValue number) {
    return group.library.scalar(builder, "osl_to_int", number);
  }

  private boolean isNeeded(int symbol) {
    return uses.isRead(symbol)
        || layer.outputs().contains(symbol)
        || group.feeding(frame.layerIndex()).contains(symbol);
  }

  private void bindGlobal(int symbol) {
    Symbol declared = master.symbol(symbol);
    GlobalRoots global = GlobalRoots.named(declared.name());
    if (global == null
        || declared.type().isArray()
        || declared.type().componentCount() != global.type().components()
        || declared.type().base().isFloatBased() != global.type().isFloatBased()) {
      String what = "there is no global " + declared.type() + " " + declared.name();
      throw new DiagnosticException(master.name() + ": " + what);
    }
    if (group.globals.isWritten(global)) {
      frame.bind(symbol, new MemoryStorage(frame, declared.type(), group.globals.current(global)));
      return;
    }
    List<IrValue> cells = new ArrayList<>(3);
    for (int i = 0; i < global.type().components(); i++) {
      cells.add(input(new Globals.Cell(global, i)));
    }
    frame.bind(symbol, new FixedStorage(frame, declared.type(), cells));
  }

  private Outlet publish(int symbol) {
    Storage value = frame.storage(symbol);
    OslType type = value.type();
    Root root = root("link." + frame.layerIndex() + "." + symbol, Space.GROUP, type);
    Storage link = new MemoryStorage(frame, type, root);
    if (type.isArray() && !value.isConstant()) {
      frame.copy(value, link);
      return new Outlet(type, root, List.of());
    }
    List<IrValue> cells = value.getAll();
    List<Outlet.Source> sources = new ArrayList<>(cells.size());
    for (int i = 0; i < cells.size(); i++) {
      Globals.Cell input = inputs.get(cells.get(i));
      if (cells.get(i) instanceof Constant constant) {
        sources.add(new Outlet.Fixed(constant));
      } else if (input != null) {
        sources.add(new Outlet.Copy(input));
      } else {
        link.set(i, cells.get(i));
        sources.add(Outlet.STORED);
      }
    }
    return new Outlet(type, root, sources);
  }
}
