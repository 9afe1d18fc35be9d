package dev.chiaro.internal.runtime;

import dev.chiaro.ClosureType;
import dev.chiaro.RendererServices;
import dev.chiaro.Tier;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.GroupLowering;
import dev.chiaro.internal.frontend.lower.Probe;
import dev.chiaro.internal.frontend.lower.group.Global;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.lower.op.Services;
import dev.chiaro.internal.frontend.lower.service.ServiceLowering;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.Backend;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.Images;
import java.time.Duration;
import java.util.EnumSet;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A group that is ready to shade. Any number of threads share it, each with its own context. */
public final class CompiledGroup {
  private final GroupSpec spec;
  private final IrModule module;
  private final Executable executable;
  private final PointClouds pointClouds;
  private final Images images;
  private final Laps laps;
  private volatile InteractiveValues interactiveValues;

  /** Compiles a module that {@link #optimize} made of the group. It leaves the module as it is. */
  public CompiledGroup(
      GroupSpec spec, IrModule module, Backend backend, PointClouds pointClouds, Images images) {
    this(spec, module, backend, pointClouds, images, new Laps());
  }

  private CompiledGroup(
      GroupSpec spec,
      IrModule module,
      Backend backend,
      PointClouds pointClouds,
      Images images,
      Laps laps) {
    this.laps = laps;
    this.images = images;
    this.pointClouds = pointClouds;
    this.spec = spec;
    this.module = module;
    Footprint.check(module);
    executable = backend.compile(module, () -> GroupOutline.of(spec));
    laps.end("back end");
    interactiveValues = InteractiveValues.initial(spec);
  }

  /**
   * Lowers, optimises and compiles a group.
   *
   * @throws DiagnosticException if a shader does what is not supported
   */
  public static CompiledGroup compile(GroupSpec spec, int level, Backend backend) {
    return compile(spec, level, backend, new PointClouds(), new Images(ImageSettings.DEFAULT));
  }

  /** The same with the level and the files of a command's options. */
  public static CompiledGroup compile(GroupSpec spec, ShadingOptions options, Backend backend) {
    return compile(
        spec,
        options.level(),
        backend,
        new PointClouds(options.files()),
        new Images(options.images()));
  }

  /** The same for a group that shares its point clouds and images with others. */
  public static CompiledGroup compile(
      GroupSpec spec, int level, Backend backend, PointClouds clouds, Images images) {
    Laps laps = new Laps();
    return new CompiledGroup(
        spec, optimize(spec, level, Probe.NONE, laps), backend, clouds, images, laps);
  }

  /** The IR that {@link #compile} hands to a back end. */
  public static IrModule optimize(GroupSpec spec, int level) {
    return optimize(spec, level, Probe.NONE);
  }

  /** The same with a tool's code among the layers' own. */
  public static IrModule optimize(GroupSpec spec, int level, Probe probe) {
    return optimize(spec, level, probe, new Laps());
  }

  private static IrModule optimize(GroupSpec spec, int level, Probe probe, Laps laps) {
    Services services = new ServiceLowering();
    IrModule module = GroupLowering.lower(spec, services, probe);
    laps.end("lowering");
    Pipeline.ofLevel(level).run(module, services.pureExternals());
    laps.end("passes");
    return module;
  }

  public SequencedMap<String, Duration> compileTimes() {
    return laps.times();
  }

  public Tiered.Reached reached() {
    return executable instanceof Tiered tiered ? tiered.reached() : Tiered.Reached.of(Tier.SCALAR);
  }

  public GroupSpec spec() {
    return spec;
  }

  Images images() {
    return images;
  }

  public PointClouds pointClouds() {
    return pointClouds;
  }

  /** The bytes that the layers of one point share. */
  public int groupDataBytes() {
    int cells = 0;
    for (Root root : module.roots()) {
      cells += root.space() == Space.GROUP ? root.layout().cells() : 0;
    }
    return Integer.BYTES * cells;
  }

  public IrModule module() {
    return module;
  }

  /** The most points that a context shades at once. */
  public int capacity() {
    return executable.capacity();
  }

  /** The globals that the optimised code reads. */
  public Set<Global> globalsNeeded() {
    Set<Global> needed = EnumSet.noneOf(Global.class);
    for (Root root : module.roots()) {
      Global global = Global.named(root.name().split("\\.", 2)[0]);
      if (global != null && root.space().isReadOnly()) {
        needed.add(global);
      }
    }
    return needed;
  }

  /** {@code closureTypes} finds a closure by its name. */
  public BatchContext newContext(
      RendererServices renderer,
      Function<String, @Nullable ClosureType> closureTypes,
      Cancellation cancellation) {
    return new BatchContext(this, executable, renderer, closureTypes, cancellation);
  }

  /**
   * Changes an interactive parameter for the batches that begin from now on.
   *
   * @throws DiagnosticException if there is no such parameter, or the value does not suit it
   */
  public synchronized void setInteractive(int layerIndex, Parameter parameter) {
    Layer layer = spec.layer(layerIndex);
    String subject = ByteStrings.decode("cannot change " + layer.name() + "." + parameter.name());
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

  InteractiveValues interactiveValues() {
    return interactiveValues;
  }
}
