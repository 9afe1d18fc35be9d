package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.lowering.builtin.Builtins;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.SymbolUses;
import dev.chiaro.internal.lowering.group.Connection;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.group.Survey;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.Tables;
import dev.chiaro.internal.lowering.strings.PureServices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a group to a module, in the pointer mode of its options. Lowering recurses through the
 * layers that feed each other and through nested code, so it needs a large stack.
 */
public final class GroupLowering {
  /** The name of the entry function. */
  public static final String ENTRY = "main";

  /** Asks a native host for the index of the entry layer to run, or a negative number to end. */
  public static final Extern NEXT_LAYER =
      new Extern("host.next_layer", Extern.Effect.WRITES, List.of(), List.of(Type.Scalar.INT));

  /**
   * A layer that has been lowered.
   *
   * @param outlets what it gives to later layers, by symbol
   * @param effects as {@link ShaderDialect#effects}
   * @param hasEffects whether it, or a layer that it runs, does more than compute its outlets. The
   *     read of an outlet then runs it, even if the value is known.
   */
  record Lowered(
      Function function,
      Map<Integer, Outlet> outlets,
      Set<String> effects,
      boolean hasEffects,
      List<Survey.Remaining> remaining) {}

  private final GroupSpec group;
  private final Linker folding = new PureServices();
  private final IrModule module;
  private final Tables tables;
  final Library library;
  final Builtins builtins;
  final Globals globals;
  final LayerTrace trace;
  final Probe probe;
  private final IdentityHashMap<Master, SymbolUses> usesByMaster = new IdentityHashMap<>();
  private final List<Set<Integer>> feeding = new ArrayList<>();
  private final @Nullable Lowered[] lowered;

  private GroupLowering(GroupSpec group, Probe probe) {
    this.probe = probe;
    this.group = group;

    this.module = new IrModule(group.options().pointers());
    this.tables = new Tables(module, "");
    this.library = new Library(module);
    this.builtins = new Builtins(library, tables);
    this.trace = new LayerTrace(group);
    this.lowered = new Lowered[group.layers().size()];
    Set<GlobalRoots> written = EnumSet.noneOf(GlobalRoots.class);
    for (Layer layer : group.layers()) {
      if (!usesByMaster.containsKey(layer.master())) {
        SymbolUses uses = SymbolUses.of(layer.master());
        usesByMaster.put(layer.master(), uses);
        written.addAll(uses.writtenGlobals());
      }
      feeding.add(new TreeSet<>());
      for (Connection connection : layer.connections()) {
        feeding.get(connection.sourceLayer()).add(connection.source().symbol());
      }
    }
    this.globals = new Globals(module, written);
  }

  /**
   * Returns a module that holds the entry function and all that it calls.
   *
   * @param probe puts a tool's code among the layers' own
   * @throws DiagnosticException if code that may run has an unknown or ill-formed op
   */
  public static IrModule lower(GroupSpec group, Probe probe) {
    return new GroupLowering(group, probe).lower();
  }

  /** Lowers the group only to see what is left of it. */
  public static Survey survey(GroupSpec group) {
    GroupLowering lowering = new GroupLowering(group, Probe.NONE);
    Set<Function> reached = new HashSet<>(lowering.lower().functions());
    List<Survey.Remaining> ops = new ArrayList<>();
    int[] depths = new int[group.layers().size()];
    for (int index = 0; index < depths.length; index++) {
      Lowered layer = lowering.lowered[index];
      if (layer != null && reached.contains(layer.function())) {
        ops.addAll(layer.remaining());
        depths[index] = 1;
        for (Connection connection : group.layer(index).connections()) {
          depths[index] = Math.max(depths[index], depths[connection.sourceLayer()] + 1);
        }
      }
    }
    IntSummaryStatistics active = Arrays.stream(depths).filter(d -> d > 0).summaryStatistics();
    return new Survey((int) active.getCount(), active.getMax(), ops);
  }

  private IrModule lower() {
    LlvmUtil builder = newBuilder();
    globals.begin(builder);
    trace.beginGroup(builder);
    if (group.options().has(Flag.NATIVE_HOST) && !group.entryLayers().isEmpty()) {
      runAsAsked(builder);
    } else {
      for (int index : group.entryLayers()) {
        enter(builder, index);
      }
      for (int index = 0; index < lowered.length; index++) {
        if (alwaysRuns(index)) {
          builder.opCall(layer(index).function(), List.of());
        }
      }
      globals.end(builder, group.differentiated());
    }
    Function entry = builder.finish(ENTRY, Function.Kind.ENTRY, List.of());
    IrModule reached = new IrModule(module.pointers());
    for (Function function : module.calleesFirst(List.of(entry))) {
      reached.put(function);
    }
    return reached;
  }

  private void enter(LlvmUtil builder, int index) {
    trace.beforeEntry(builder, index);
    builder.opCall(layer(index).function(), List.of());
  }

  /** Runs the entry layers that the host names, with all outputs stored whenever it is asked. */
  private void runAsAsked(LlvmUtil builder) {
    builder.opLoop(
        List.of(),
        loop -> {
          globals.end(builder, group.differentiated());
          IrValue next = builder.opInvoke(NEXT_LAYER, List.of()).getFirst();
          builder.opWhen(
              builder.op(Primitive.LT, next, Constant.of(0)), () -> builder.opExit(loop));
          for (int index : new TreeSet<>(group.entryLayers())) {
            builder.opWhen(
                builder.op(Primitive.EQ, next, Constant.of(index)), () -> enter(builder, index));
          }
          builder.opRepeat(loop);
        });
  }

  /** Whether the entry function runs the layer, before any later one. */
  boolean alwaysRuns(int index) {
    LoweringOptions options = group.options();
    SymbolUses uses = uses(index);
    return group.entryLayers().isEmpty()
        && (index == lowered.length - 1
            || !group.layer(index).outputs().isEmpty()
            || !options.has(Flag.LAZY_LAYERS)
            || (!options.has(Flag.LAZY_GLOBALS)
                && !uses.writtenGlobals().isEmpty()
                && does(index, ShaderDialect.GLOBAL_WRITE))
            || (!options.has(Flag.LAZY_UNCONNECTED) && feeding(index).isEmpty())
            || (!options.has(Flag.LAZY_ERROR) && uses.hasOp("error") && does(index, "error"))
            || (!options.has(Flag.LAZY_TRACE) && uses.hasOp("trace") && does(index, "trace")));
  }

  /** Whether the effect is in code that the layer's parameters leave alive. */
  private boolean does(int index, String effect) {
    return layer(index).effects().contains(effect);
  }

  Lowered layer(int index) {
    Lowered layer = lowered[index];
    if (layer == null) {
      CodeFrame frame = new CodeFrame(newBuilder(), tables, group, index, uses(index));
      layer = new LayerLowering(this, frame).lower();
      module.put(layer.function());
      lowered[index] = layer;
    }
    return layer;
  }

  /** The parameters of a layer that feed later ones. */
  Set<Integer> feeding(int index) {
    return feeding.get(index);
  }

  private SymbolUses uses(int index) {
    return Objects.requireNonNull(usesByMaster.get(group.layer(index).master()));
  }

  private LlvmUtil newBuilder() {
    return new LlvmUtil(module, folding);
  }
}
