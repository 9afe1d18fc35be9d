package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.lowering.GroupLowering;
import dev.chiaro.internal.lowering.Probe;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.PureServices;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.inline.InlinedServices;
import java.time.Duration;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group that is ready to shade. Any number of threads share it, each with an executor of its own.
 */
public final class CompiledGroup {
  private final GroupSpec spec;
  private final IrModule module;
  private final ClosureCatalog.View closures;
  private final InlinedServices inlined;
  private final Executable executable;
  private final NarrowCode narrow;
  private final StageTimes laps;
  private volatile InteractiveValues interactiveValues;

  /**
   * Compiles a module that {@link #optimize} made of the group, and leaves it as it is.
   *
   * @param flattens whether {@code Ci} is wanted as a list of lobes
   */
  public CompiledGroup(
      GroupSpec spec,
      IrModule module,
      Engine backend,
      ClosureCatalog catalog,
      boolean flattens,
      StageTimes laps) {
    this.laps = laps;
    this.spec = spec;
    this.module = module;
    Footprint.check(module);
    closures = catalog.viewOf(spec);
    Set<String> handles = flattens ? GroupOutline.of(spec).handles() : null;
    inlined = InlinedServices.of(module, closures, backend.callsServices(), handles);
    executable = backend.compile(inlined.module(), this::outline);
    narrow = new NarrowCode(inlined.module(), executable, backend.narrower());
    laps.end("back end");
    interactiveValues = InteractiveValues.initial(spec);
  }

  /** With lobes, {@code Ci} is no handle. */
  private Outline outline() {
    Outline whole = GroupOutline.of(spec);
    return lobes() == null
        ? whole
        : new Outline(whole.name(), whole.entry(), whole.labels(), Set.of());
  }

  /**
   * Lowers and optimises a group.
   *
   * @throws DiagnosticException if a shader does what is not supported
   */
  public static IrModule optimize(GroupSpec spec, int level) {
    return optimize(spec, level, Probe.NONE, new StageTimes());
  }

  /** The same with a tool's code among the layers' own. */
  public static IrModule optimize(GroupSpec spec, int level, Probe probe, StageTimes laps) {

    IrModule module = GroupLowering.lower(spec, probe);
    laps.end("lowering");
    Pipeline.ofLevel(level).run(module, new PureServices());
    laps.end("passes");
    return module;
  }

  public SequencedMap<String, Duration> compileTimes() {
    return laps.times();
  }

  public GroupSpec spec() {
    return spec;
  }

  /** The optimised code, in which every service is still a call. */
  public IrModule module() {
    return module;
  }

  /** The code that the back end was given. */
  public IrModule inlinedModule() {
    return inlined.module();
  }

  public ClosureCatalog.View closures() {
    return closures;
  }

  public @Nullable List<FlatLobe> lobes() {
    return inlined.lobes();
  }

  public boolean checksClosures() {
    return inlined.checksClosures();
  }

  /** The code for full batches. */
  public Executable executable() {
    return executable;
  }

  /** The code that suits a call for so many points. */
  public Executable executableFor(int count) {
    return narrow.choose(count);
  }

  /**
   * Changes an interactive parameter for the batches that begin from now on.
   *
   * @throws DiagnosticException if there is no such parameter, or the value does not suit it
   */
  public synchronized void setInteractive(int layerIndex, Parameter parameter) {
    Layer layer = spec.layer(layerIndex);
    String subject = "cannot change " + layer.name() + "." + parameter.name();
    int symbol = layer.master().indexOf(parameter.name());
    if (symbol < 0 || !layer.isInteractive(symbol)) {
      throw new DiagnosticException(subject + ": it is not an interactive parameter");
    }
    OslType type = layer.paramType(symbol);
    Values values = parameter.valuesFor(type, true);
    if (values == null) {
      throw new DiagnosticException(
          subject + ": it has type " + type + ", not " + parameter.type());
    }
    interactiveValues = interactiveValues.with(layerIndex, symbol, values);
  }

  /** Writes the current values of the interactive parameters. */
  public void storeInteractive(Columns columns, BuiltStrings strings) {
    interactiveValues.storeIn(columns, strings);
  }

  InteractiveValues interactiveValues() {
    return interactiveValues;
  }
}
