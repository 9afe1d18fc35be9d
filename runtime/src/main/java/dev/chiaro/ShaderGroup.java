package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.lowering.Probe;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Footprint;
import dev.chiaro.internal.runtime.StageTimes;
import dev.chiaro.internal.runtime.backend.BackendChoice;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import dev.chiaro.internal.runtime.group.GroupArchive;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.GroupReader;
import dev.chiaro.internal.runtime.group.GroupWriter;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A network of shaders, optimised and ready to run. Any number of threads share it, each through a
 * context of its own. Its generated code is unloaded once it and its contexts are unreachable.
 */
public final class ShaderGroup {
  final ShadingSystem system;
  final CompiledGroup compiled;
  final boolean needsDeepStack;
  private final Needs needs;
  private final List<Diagnostic> warnings;
  private final @Nullable List<Lobe> lobes;

  ShaderGroup(Builder builder, GroupSpec spec, IrModule module, Engine backend, StageTimes laps) {
    system = builder.system;
    warnings = List.copyOf(builder.warnings);
    compiled =
        new CompiledGroup(
            spec, module, backend, system.services.closures(), builder.flattens, laps);
    needsDeepStack = Footprint.needsDeepStack(module);
    needs = new Needs(module, spec.options());
    List<FlatLobe> flat = compiled.lobes();
    List<Lobe> listed = new ArrayList<>();
    for (FlatLobe lobe : flat == null ? List.<FlatLobe>of() : flat) {
      listed.add(new Lobe(lobe, compiled, lobe.parent() < 0 ? null : listed.get(lobe.parent())));
    }
    lobes = flat == null ? null : List.copyOf(listed);
  }

  /**
   * The lobes that {@link Global#CI} may have, from left to right, if the group was built with
   * {@link Builder#flattenClosures} and they can be listed. They cannot if it makes closures in a
   * loop, prints one, has one as a renderer output or calls one wrongly. {@code Ci} is then a tree.
   */
  public Optional<List<Lobe>> lobes() {
    return Optional.ofNullable(lobes);
  }

  /** The PTX that it runs as, if its back end is a GPU's. */
  public Optional<String> ptx() {
    return Optional.ofNullable(compiled.executable().text());
  }

  public String name() {
    return compiled.spec().name().toString();
  }

  /** The shader of each layer by the layer's name, in order. */
  public SequencedMap<String, Shader> layers() {
    return layersOf(compiled.spec());
  }

  /** What the optimised group asks of its host. */
  public Needs needs() {
    return needs;
  }

  /**
   * How many points its back end shades at once. A call of {@link ShadingContext#shade} is split
   * into batches of this size, so a host does best to collect at least as many.
   */
  public int batchSize() {
    return compiled.executable().capacity();
  }

  /** What compiling it took, and the tier that it has reached by now. */
  public Statistics statistics() {
    return new Statistics(compiled);
  }

  /** The values of serialized text that suited no parameter, and were skipped. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /**
   * The layers, the values that they were built with, and the connections, as {@link Builder#parse}
   * reads them. The format has no place for outputs and entry layers.
   */
  public String serialize() {
    return GroupWriter.write(compiled.spec()).toString();
  }

  /**
   * Changes an interactive parameter, without compiling anything. Any thread may; a call that is
   * shading meanwhile gives each point either the old value or the new.
   *
   * @throws ShaderException if there is no such interactive parameter, or the value does not suit
   */
  public void setInteractive(String layer, String parameter, Value value) {
    ShaderException.check(
        () -> compiled.setInteractive(indexOf(layer), parameter(parameter, value)));
  }

  /** The same for a parameter that the group's builder found. */
  public void setInteractive(LayerParameter parameter, Value value) {
    ShaderException.check(
        () ->
            compiled.setInteractive(
                parameter.layerIndex(), parameter(parameter.parameter().name(), value)));
  }

  /** A context that cannot be cancelled. */
  public ShadingContext newContext(RendererServices renderer) {
    return newContext(renderer, new Cancellation());
  }

  /**
   * One thread's means to shade, which {@linkplain ShadingContext#use uses} this group to begin
   * with. Making one costs as much as shading many points, so keep it.
   */
  public ShadingContext newContext(RendererServices renderer, Cancellation cancellation) {
    return system.newContext(renderer, cancellation).use(this);
  }

  /** A renderer output of the first layer of that name. */
  LayerParameter find(String layer, String parameter) {
    Layer found = compiled.spec().layer(indexOf(layer));
    int symbol = found.master().indexOf(parameter);
    if (!found.outputs().contains(symbol)) {
      throw new ShaderException(
          "the group was not built with the output " + layer + "." + parameter);
    }
    return new LayerParameter(new ParameterRef(indexOf(layer), symbol), found);
  }

  private int indexOf(String layer) {
    ByteString name = ByteString.of(layer);
    List<Layer> layers = compiled.spec().layers();
    for (int index = 0; index < layers.size(); index++) {
      if (layers.get(index).name().equals(name)) {
        return index;
      }
    }
    throw noLayer(layer);
  }

  private static ShaderException noLayer(String layer) {
    return new ShaderException("no layer is called \"" + layer + "\"");
  }

  private static SequencedMap<String, Shader> layersOf(GroupSpec spec) {
    SequencedMap<String, Shader> layers = new LinkedHashMap<>();
    for (Layer layer : spec.layers()) {
      layers.putIfAbsent(layer.name().toString(), new Shader(layer.master(), List.of()));
    }
    return Collections.unmodifiableSequencedMap(layers);
  }

  private static Parameter parameter(String name, Value value) {
    return new Parameter(name, value.type().osl, value.values);
  }

  /** Keeps the optimiser from taking a parameter's value for a constant. */
  public enum Hint {
    /** {@link RendererServices#userData} may override the value at each point. */
    INTERPOLATED,
    /** {@link #setInteractive} may change the value. */
    INTERACTIVE
  }

  /**
   * Assembles a group on one thread. A wrong call throws a {@link ShaderException} and changes
   * nothing, except that serialized text is added up to its first mistake.
   */
  public static final class Builder {
    final ShadingSystem system;
    final GroupBuilder draft;
    private final List<Diagnostic> warnings = new ArrayList<>();
    @Nullable Backend backend;
    private boolean flattens;

    Builder(ShadingSystem system, Builder original) {
      this(system, original.name());
      draft.copy(original.draft);
      warnings.addAll(original.warnings);
      backend = original.backend;
      flattens = original.flattens;
    }

    Builder(ShadingSystem system, String name) {
      this.system = system;
      draft =
          new GroupBuilder(
              ByteString.of(name),
              system.options,
              warning -> warnings.add(Diagnostic.warning(warning)));
    }

    /**
     * Appends a layer. The last one is what shading runs; the others run when it needs them.
     *
     * @param name any text. An empty one becomes the shader's name and the layer's index, as in
     *     {@code wood_2}. If two layers share a name, it means the first.
     */
    public Builder layer(String name, Shader shader) {
      ShaderException.check(() -> draft.addLayer(shader.master, ByteString.of(name), List.of()));
      return this;
    }

    /** Gives the group another back end than the system's. */
    public Builder backend(Backend chosen) {
      backend = chosen;
      return this;
    }

    /**
     * Has the compiler turn {@link Global#CI} into {@link #lobes}, which are far quicker than a
     * tree.
     */
    public Builder flattenClosures() {
      flattens = true;
      return this;
    }

    /** Gives a parameter a value. A float fills a triple. */
    public Builder set(String layer, String parameter, Value value, Hint... hints) {
      return set(indexOf(layer), parameter, value, hints);
    }

    /** The same in the layer at an index. */
    public Builder set(int layer, String parameter, Value value, Hint... hints) {
      List<Hint> given = List.of(hints);
      int known = warnings.size();
      draft.set(
          layer,
          ShaderGroup.parameter(parameter, value)
              .withFlags(given.contains(Hint.INTERPOLATED), given.contains(Hint.INTERACTIVE)));
      if (warnings.size() > known) {
        throw new ShaderException(warnings.removeLast().message());
      }
      return this;
    }

    /**
     * Feeds a parameter from one of an earlier layer. Either may name a part, as in {@code c[2]} or
     * {@code struct.field}.
     */
    public Builder connect(String sourceLayer, String source, String targetLayer, String target) {
      ShaderException.check(
          () ->
              draft.connect(
                  ByteString.of(sourceLayer), source, ByteString.of(targetLayer), target));
      return this;
    }

    /**
     * Lets {@link ShadingContext#output(String, String, PointArray)} read a parameter's final
     * value. Its layer then always runs, unless the group has entry layers.
     */
    public Builder output(String layer, String parameter) {
      return output(parameter(layer, parameter));
    }

    /** The same for a parameter that this builder found. */
    public Builder output(LayerParameter parameter) {
      if (parameter.type().components() == 0) {
        throw new ShaderException(parameter + " is a struct; only its fields can be outputs");
      }
      draft.addOutput(parameter.place);
      return this;
    }

    /** Makes a parameter of floats an output, and its derivatives too. */
    public Builder outputDerivatives(String layer, String parameter) {
      return outputDerivatives(parameter(layer, parameter));
    }

    /** The same for a parameter that {@link #parameters} or {@link #find} gave. */
    public Builder outputDerivatives(LayerParameter found) {
      if (!found.type().holdsFloats()) {
        throw new ShaderException(found + " is a " + found.type() + ", which has no derivatives");
      }
      draft.differentiate(Roots.output(found.place.layer(), found.place.symbol()));
      return output(found);
    }

    /**
     * Makes the derivatives of a global's final value outputs, as of {@code P} after displacement.
     */
    public Builder outputDerivatives(Global global) {
      if (!global.type().holdsFloats()) {
        throw new IllegalArgumentException(global + " has no derivatives");
      }
      for (int component = 0; component < global.type().components(); component++) {
        draft.differentiate(global.lowered().output(component));
      }
      return this;
    }

    private LayerParameter parameter(String layer, String name) {
      for (LayerParameter parameter : parameters(indexOf(layer))) {
        if (parameter.parameter().name().equals(name)) {
          return parameter;
        }
      }
      throw new ShaderException("layer \"" + layer + "\" has no parameter \"" + name + "\"");
    }

    /** Makes shading run this layer, after the entries added before, and only what they need. */
    public Builder entry(String layer) {
      return entry(indexOf(layer));
    }

    /** The same for the layer at an index. */
    public Builder entry(int layer) {
      draft.addEntry(Objects.checkIndex(layer, layerCount()));
      return this;
    }

    /** Adds the statements of a serialized group. Its shaders are loaded by the system. */
    public Builder parse(String text) {
      return parse(name(), text);
    }

    /** The same, with the name that diagnostics give the text. */
    public Builder parse(String fileName, String text) {
      return add(() -> new SourceFile(fileName, ByteString.of(text)));
    }

    /** Like {@link #parse}, from a file. */
    public Builder read(Path file) {
      system.options.files().listener().source(file);
      return add(() -> GroupReader.load(file));
    }

    /** The shader of each layer so far by the layer's name, in order. */
    public SequencedMap<String, Shader> layers() {
      return draft.layerCount() == 0
          ? Collections.unmodifiableSequencedMap(new LinkedHashMap<>())
          : layersOf(draft.build());
    }

    public String name() {
      return draft.name().toString();
    }

    public int layerCount() {
      return draft.layerCount();
    }

    public String layerName(int layer) {
      return draft.layerName(layer).toString();
    }

    /** The index of the first layer of that name, or -1. */
    public int layerIndex(String name) {
      return draft.indexOf(ByteString.of(name));
    }

    public Shader shader(int layer) {
      return new Shader(draft.master(layer), List.of());
    }

    /** The parameters of a layer, in order. */
    public List<LayerParameter> parameters(int layer) {
      Layer found = draft.layer(layer);
      List<LayerParameter> parameters = new ArrayList<>();
      for (int symbol = 0; symbol < found.master().symbols().size(); symbol++) {
        if (found.master().symbol(symbol).kind().isParam()) {
          parameters.add(new LayerParameter(new ParameterRef(layer, symbol), found));
        }
      }
      return parameters;
    }

    /**
     * The parameters that {@code name} or {@code layer.name} means, from the last layer to the
     * first.
     */
    public List<LayerParameter> find(String path) {
      List<LayerParameter> found = new ArrayList<>();
      for (ParameterRef place : draft.find(path)) {
        found.add(new LayerParameter(place, draft.layer(place.layer())));
      }
      return found;
    }

    /** As {@link ShaderGroup#warnings}, so far. */
    public List<Diagnostic> warnings() {
      return List.copyOf(warnings);
    }

    /** As {@link ShaderGroup#serialize}, without compiling anything. */
    public String serialize() {
      return ShaderException.guard(() -> GroupWriter.write(draft.build()).toString());
    }

    /**
     * Writes a {@code .zip} of the serialized group and the {@code .oso} of each of its shaders.
     */
    public void archive(Path file) {
      ShaderException.check(() -> GroupArchive.write(draft.build(), file));
    }

    /**
     * Optimises and compiles the group as it stands. The builder can go on to make others.
     *
     * @throws ShaderException if it is empty or past a limit, or a shader does what is unsupported
     */
    public ShaderGroup build() {
      return ShaderException.guardDeep(
          () -> {
            StageTimes laps = new StageTimes();
            BackendChoice chosen = system.backendFor(backend);
            LoweringOptions options = system.options.lowering();
            GroupSpec spec =
                draft.build(
                    chosen.callsServices()
                        ? options.with(LoweringOptions.Flag.SPACES_BY_POINT)
                        : options);
            IrModule module =
                CompiledGroup.optimize(spec, system.options.level(), Probe.NONE, laps);
            return new ShaderGroup(this, spec, module, chosen, laps);
          });
    }

    private Builder add(Supplier<SourceFile> text) {
      return ShaderException.guardDeep(
          () -> {
            GroupReader.read(text.get(), system.loader, draft);
            return this;
          });
    }

    private int indexOf(String layer) {
      int index = layerIndex(layer);
      if (index < 0) {
        throw noLayer(layer);
      }
      return index;
    }
  }
}
