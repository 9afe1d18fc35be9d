package dev.chiaro;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.backend.DeviceExecutable;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import dev.chiaro.internal.runtime.service.HostPoints;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.lang.ref.WeakReference;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shades points with any of a system's groups, on one thread at a time. Bind the host's arrays
 * once, choose a group, then {@link #shade} ranges of them. Binding something again replaces its
 * arrays. Inputs and the outputs of globals hold for all groups, and other outputs for the current
 * one.
 *
 * <p>All groups share the context's working memory. Shading allocates nothing, unless it meets a
 * group anew, or shaders build strings, print, or run on a GPU.
 */
public final class ShadingContext {
  /** So many groups' links to the host's arrays are kept, at a few kilobytes each. */
  private static final int MOST_LINKED = 256;

  /** What belongs to one group. It must not refer to that, which is its weak key. */
  private static final class OfGroup {
    final Map<String, Binding> outputs = new LinkedHashMap<>();
    final IdentityHashMap<Executable, BoundCode> code = new IdentityHashMap<>(2);
    int changes;
  }

  private final ShadingSystem system;
  private final Cancellation cancellation;
  private final ThreadServices services;
  private final Map<String, Binding> inputs = new LinkedHashMap<>();
  private final Map<String, Binding> globalOutputs = new LinkedHashMap<>();
  private final Map<ShaderGroup, OfGroup> groups = new WeakHashMap<>();
  private final List<WeakReference<OfGroup>> linked = new ArrayList<>();
  private int changes;
  private int evictions;
  private @Nullable ShaderGroup group;
  private OfGroup own = new OfGroup();

  /** The code that ran last, and its key in {@link OfGroup#code}. */
  private @Nullable BoundCode last;

  private @Nullable Executable lastKey;
  private @Nullable ColumnLink times;
  private int timesRoom;
  private @Nullable Consumer<Report> listener;
  private long stream;
  private boolean shading;

  ShadingContext(ShadingSystem system, RendererServices renderer, Cancellation cancellation) {
    this.system = system;
    this.cancellation = cancellation;
    services = new ThreadServices(system.services, new HostPoints(renderer, this::timeAt));
  }

  private float timeAt(int point) {
    return times == null || point >= timesRoom ? 0 : Float.intBitsToFloat(times.bits(point));
  }

  /** Chooses the group that is shaded from now on. Changing between groups is cheap. */
  public ShadingContext use(ShaderGroup next) {
    if (!next.system.equals(system)) {
      throw new IllegalArgumentException("the group belongs to another shading system");
    }
    requireIdle();
    if (!next.equals(group)) {
      group = next;
      own = groups.computeIfAbsent(next, _ -> new OfGroup());
    }
    return this;
  }

  private ShaderGroup group() {
    if (group == null) {
      throw new IllegalStateException("the context has no group to use");
    }
    return group;
  }

  private void requireIdle() {
    if (shading) {
      throw new IllegalStateException("the context is already shading; use another for this");
    }
  }

  private ShadingContext bind(Map<String, Binding> bindings, Binding binding) {
    bindings.put(binding.name(), binding);
    changes++;
    return this;
  }

  private ShadingContext bindOwn(Binding binding) {
    own.outputs.put(binding.cells().apply(0).getFirst().root() + binding.name(), binding);
    own.changes++;
    return this;
  }

  /** Says where a global's values lie. One that is never bound is zero; one not needed is free. */
  public ShadingContext input(Global global, PointArray values) {
    if (global == Global.CI) {
      throw new IllegalArgumentException("CI has no input");
    }
    Binding binding =
        Binding.ofScalars(global.name(), global.type(), values, global.lowered()::input);
    if (global == Global.TIME) {
      times = values.placeOnDevice(0) == null ? values.link(0, FloatBuffer.allocate(0)) : null;
      timesRoom = binding.room();
    }
    return bind(inputs, binding);
  }

  /** Says where a global's derivatives lie. Until then they are zero. */
  public ShadingContext derivatives(Global global, PointArray dx, PointArray dy) {
    if (!global.hasDerivatives()) {
      throw new IllegalArgumentException(global + " has no derivatives");
    }
    bind(
        inputs,
        Binding.ofScalars("Dx(" + global + ")", global.type(), dx, global.lowered()::inputDx));
    return bind(
        inputs,
        Binding.ofScalars("Dy(" + global + ")", global.type(), dy, global.lowered()::inputDy));
  }

  /**
   * Says where the matrices of an {@linkplain ShadingSystem.Builder#inputSpace input space} lie:
   * for each point the 16 floats, row by row, that take it to common space. Shading a group that
   * needs the space throws until this is bound.
   */
  public ShadingContext space(String name, PointArray toCommon) {

    if (!system.options.lowering().inputSpaces().contains(name)) {
      throw new IllegalArgumentException(
          "the system was not built with the input space \"" + name + "\"");
    }
    return bind(
        inputs, Binding.ofRoot("space " + name, DataType.MATRIX, toCommon, Roots.space(name)));
  }

  /**
   * Says where each point's int lies that has a bit for each of its {@linkplain
   * ShadingSystem.Builder#rayTypes ray types}.
   */
  public ShadingContext rayTypes(PointArray bits) {
    if (system.options.lowering().rayTypes().isEmpty()) {
      throw new IllegalArgumentException(
          "the system was not built with the names of its ray types");
    }
    return bind(inputs, Binding.ofRoot("the ray types", DataType.INT, bits, Roots.RAY_TYPES));
  }

  /**
   * Says where a global's final values go: {@link Global#CI} for a surface, say, or {@link
   * Global#P} for a displacement. If no shader changes it, they are its inputs. The arrays may be
   * the input's. A group that has {@linkplain ShaderGroup#lobes lobes} leaves those of {@code Ci}
   * alone.
   */
  public ShadingContext output(Global global, PointArray values) {
    var names = global.lowered();
    return bind(
        globalOutputs,
        Binding.ofGlobal(global.name(), global.type(), values, names::output, names::input));
  }

  /**
   * Says where the values of a {@linkplain ShaderGroup.Builder#output renderer output} go. They are
   * zero for a point at which its layer does not run.
   *
   * @throws ShaderException if the group was not built with that output
   */
  public ShadingContext output(String layer, String parameter, PointArray values) {
    return output(group().find(layer, parameter), values);
  }

  /** The same for a parameter that the group's builder found. */
  public ShadingContext output(LayerParameter parameter, PointArray values) {
    Layer layer = group().compiled.spec().layer(parameter.layerIndex());
    if (!layer.outputs().contains(parameter.place.symbol())) {
      throw new ShaderException("the group was not built with the output " + parameter);
    }
    return bindOwn(
        Binding.ofRoot(
            parameter.toString(),
            new DataType(layer.paramType(parameter.place.symbol())),
            values,
            rootOf(parameter)));
  }

  private static String rootOf(LayerParameter parameter) {
    return Roots.output(parameter.place.layer(), parameter.place.symbol());
  }

  /**
   * Says where the derivatives of a renderer output go.
   *
   * @throws ShaderException if the group was not {@linkplain
   *     ShaderGroup.Builder#outputDerivatives(String, String) built with them}
   */
  public ShadingContext outputDerivatives(
      String layer, String parameter, PointArray dx, PointArray dy) {
    LayerParameter found = group().find(layer, parameter);
    requireDerivatives(rootOf(found), found.toString());
    bindOwn(Binding.ofRoot("Dx(" + found + ")", found.type(), dx, Roots.dx(rootOf(found))));
    return bindOwn(Binding.ofRoot("Dy(" + found + ")", found.type(), dy, Roots.dy(rootOf(found))));
  }

  /** The same for the final value of a global, in the current group. */
  public ShadingContext outputDerivatives(Global global, PointArray dx, PointArray dy) {
    var names = global.lowered();
    requireDerivatives(names.output(0), global.name());
    bindOwn(
        Binding.ofGlobal(
            "Dx(" + global + ")",
            global.type(),
            dx,
            i -> Roots.dx(names.output(i)),
            names::inputDx));
    return bindOwn(
        Binding.ofGlobal(
            "Dy(" + global + ")",
            global.type(),
            dy,
            i -> Roots.dy(names.output(i)),
            names::inputDy));
  }

  private void requireDerivatives(String root, String name) {
    if (!group().compiled.spec().differentiated().contains(root)) {
      throw new ShaderException("the group was not built with the derivatives of " + name);
    }
  }

  /** Says where the weights of one of the current group's lobes go, as colours. */
  public ShadingContext weight(Lobe lobe, PointArray values) {
    return bindOwn(
        Binding.ofScalars(
            "the weight of " + nameOf(lobe), DataType.COLOR, values, lobe.flat::weight));
  }

  /**
   * Says where a parameter of such a lobe goes. One that holds closures has lobes of its own
   * instead.
   *
   * @param parameter its position in the {@link ClosureType}
   */
  public ShadingContext parameter(Lobe lobe, int parameter, PointArray values) {
    String name = "parameter " + parameter + " of " + nameOf(lobe);
    DataType type = lobe.type().parameterType(parameter);
    if (type.holdsClosures()) {
      throw new IllegalArgumentException(name + " holds closures, which are lobes of their own");
    }
    FlatLobe flat = lobe.flat;
    return bindOwn(
        Binding.ofScalars(
            name, type, values, i -> flat.parameter(flat.layout().cell(parameter, i))));
  }

  private String nameOf(Lobe lobe) {
    if (!lobe.group.equals(group().compiled)) {
      throw new IllegalArgumentException(
          "the lobe " + lobe + " is of another group than the one in use");
    }
    return "lobe " + lobe.index();
  }

  /**
   * Sends what shaders print and complain of to a listener, in the order of the points. Without one
   * it goes to a {@link ReportPrinter}, which prints to standard output and gives errors and
   * warnings to the {@link System.Logger} called {@code dev.chiaro}.
   */
  public ShadingContext onReport(Consumer<Report> newListener) {
    listener = newListener;
    return this;
  }

  /**
   * Lets the context drop its warnings after as many as the option {@code max_warnings_per_thread}
   * says, as a {@link ReportPrinter} would. A shader that warns at every point is then not slow.
   */
  public ShadingContext limitWarnings() {
    services.journal().limitWarnings(system.options.maxWarnings());
    return this;
  }

  /**
   * Chooses the {@code CUstream} for calls that use {@linkplain PointArray#onDevice arrays on the
   * device}. Such a call starts after the work that is already in that stream, and returns once its
   * own is done.
   */
  public ShadingContext stream(long handle) {
    stream = handle;
    return this;
  }

  /** That stream. At first it is 0, CUDA's default stream. */
  public long stream() {
    return stream;
  }

  /**
   * Shades {@code count} points of the bound arrays, from index {@code first} on. If it throws,
   * their outputs are undefined, and the context can be used again.
   *
   * @throws ShaderException if the shaders take more memory than the limits allow
   * @throws java.util.concurrent.CancellationException once cancelled
   * @throws IndexOutOfBoundsException if an array in use is too short
   */
  public void shade(int first, int count) {
    requireIdle();
    shading = true;
    try {
      if (group().needsDeepStack) {
        var _ = DeepStack.call(() -> shadeBatches(first, count));
      } else {
        var _ = shadeBatches(first, count);
      }
    } catch (DiagnosticException e) {
      throw new ShaderException(e);
    } finally {
      shading = false;
    }
  }

  private int shadeBatches(int first, int count) {
    BoundCode code = prepare(group().compiled, count);
    code.requireRoom(first, count);
    services.closures().beginCall(group().compiled.module());
    for (int done = 0; done < count; ) {
      int start = first + done;
      try {
        done += code.shade(start, Math.min(code.capacity, count - done), done > 0, stream);
      } finally {
        deliver(start, services.journal().drain());
      }
    }
    return count;
  }

  @SuppressWarnings("ReferenceEquality") // Code is known by its identity.
  private BoundCode prepare(CompiledGroup compiled, int count) {
    Executable key = compiled.executableFor(count);
    BoundCode code = key == lastKey ? last : own.code.get(key);
    if (code == null) {
      makeRoom();
      code =
          key instanceof DeviceExecutable onDevice
              ? new DeviceCode(compiled, onDevice, services, cancellation.flag)
              : new ColumnCode(compiled, key, services, cancellation.flag);
      own.code.put(key, code);
    }
    long version = (long) changes << Integer.SIZE | own.changes;
    if (!code.isLinked(version)) {
      List<Binding> outputs = new ArrayList<>(globalOutputs.values());
      outputs.removeIf(output -> output.type().holdsClosures() && compiled.lobes() != null);
      outputs.addAll(own.outputs.values());
      code.link(inputs.values(), outputs, version);
    }
    if (code != last) {
      code.resume();
      last = code;
      lastKey = key;
    }
    return code;
  }

  /**
   * Which group loses its links follows no order, so that a round of more groups still finds some.
   */
  private void makeRoom() {
    if (!own.code.isEmpty()) {
      return;
    }
    if (linked.size() < MOST_LINKED) {
      linked.add(new WeakReference<>(own));
      return;
    }
    int victim = (++evictions * 0x9e3779b1) >>> 24;
    OfGroup evicted = linked.set(victim, new WeakReference<>(own)).get();
    if (evicted != null) {
      evicted.code.clear();
    }
  }

  private void deliver(int first, List<Journal.Entry> entries) {
    for (int i = 0; i < entries.size(); i++) {
      if (listener == null) {
        limitWarnings();
        listener = system.newPrinter(System.out, ShadingContext::log);
      }
      Journal.Entry entry = entries.get(i);
      listener.accept(new Report(first + entry.point(), entry.kind(), entry.file(), entry.text()));
    }
  }

  private static void log(Report report) {
    System.Logger.Level level =
        report.kind() == Report.Kind.ERROR
            ? System.Logger.Level.ERROR
            : System.Logger.Level.WARNING;
    System.getLogger("dev.chiaro").log(level, report.text().stripTrailing());
  }

  /** Reads the closures whose handles the last call wrote to the outputs. */
  public Closures closures() {
    return services.closures();
  }
}
