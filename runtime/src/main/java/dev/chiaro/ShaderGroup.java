package dev.chiaro;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.Footprint;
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
import java.util.SequencedMap;
import java.util.function.Supplier;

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

  private ShaderGroup(ShadingSystem system, GroupSpec spec, List<Diagnostic> warnings) {
    this.system = system;
    this.warnings = List.copyOf(warnings);
    compiled =
        CompiledGroup.compile(
            spec, system.options.level(), system.backend, system.pointClouds, system.images);
    IrModule module = compiled.module();
    needsDeepStack = Footprint.needsDeepStack(module);
    needs = new Needs(module);
  }

  public String name() {
    return ByteStrings.decode(compiled.spec().name());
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
    return compiled.capacity();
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
    return ByteStrings.decode(GroupWriter.write(compiled.spec()));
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

  /** A context that cannot be cancelled. */
  public ShadingContext newContext(RendererServices renderer) {
    return newContext(renderer, new Cancellation());
  }

  /** One thread's means to shade. Making one costs as much as shading many points, so keep it. */
  public ShadingContext newContext(RendererServices renderer, Cancellation cancellation) {
    return new ShadingContext(this, renderer, cancellation);
  }

  int indexOf(String layer) {
    String name = ByteStrings.encode(layer);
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
      layers.putIfAbsent(ByteStrings.decode(layer.name()), new Shader(layer.master(), List.of()));
    }
    return Collections.unmodifiableSequencedMap(layers);
  }

  private static Parameter parameter(String name, Value value) {
    return new Parameter(ByteStrings.encode(name), value.type().osl, value.values);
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
    private final ShadingSystem system;
    private final GroupBuilder draft;
    private final List<Diagnostic> warnings = new ArrayList<>();

    Builder(ShadingSystem system, String name) {
      this.system = system;
      draft =
          new GroupBuilder(
              ByteStrings.encode(name),
              system.options,
              warning -> warnings.add(Diagnostic.warning(warning)));
    }

    /**
     * Appends a layer. The last one is what shading runs; the others run when it needs them.
     *
     * @param name new to the group, and without white space, dots, commas or semicolons
     */
    public Builder layer(String name, Shader shader) {
      if (!name.matches("[^\\s.,;]+")) {
        throw new ShaderException(
            "\"" + name + "\" cannot name a layer: it must be one word, without '.', ',' or ';'");
      }
      if (draft.indexOf(ByteStrings.encode(name)) >= 0) {
        throw new ShaderException("another layer is called \"" + name + "\"");
      }
      draft.addLayer(shader.master, ByteStrings.encode(name), List.of());
      return this;
    }

    /** Gives a parameter a value. A float fills a triple. */
    public Builder set(String layer, String parameter, Value value, Hint... hints) {
      List<Hint> given = List.of(hints);
      int known = warnings.size();
      draft.set(
          indexOf(layer),
          parameter(parameter, value)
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
                  ByteStrings.encode(sourceLayer),
                  ByteStrings.encode(source),
                  ByteStrings.encode(targetLayer),
                  ByteStrings.encode(target)));
      return this;
    }

    /**
     * Lets {@link ShadingContext#output(String, String, PointArray)} read a parameter's final
     * value. Its layer then always runs, unless the group has entry layers.
     */
    public Builder output(String layer, String parameter) {
      int index = indexOf(layer);
      int symbol = draft.master(index).indexOf(ByteStrings.encode(parameter));
      ParameterRef found = new ParameterRef(index, symbol);
      if (symbol < 0 || !draft.symbol(found).kind().isParam()) {
        throw new ShaderException("layer \"" + layer + "\" has no parameter \"" + parameter + "\"");
      }
      if (draft.symbol(found).type().componentCount() == 0) {
        throw new ShaderException(
            layer + "." + parameter + " is a struct; only its fields can be outputs");
      }
      draft.addOutput(found);
      return this;
    }

    /** Makes shading run this layer, after the entries added before, and only what they need. */
    public Builder entry(String layer) {
      draft.addEntry(indexOf(layer));
      return this;
    }

    /** Adds the statements of a serialized group. Its shaders are loaded by the system. */
    public Builder parse(String text) {
      return add(() -> new SourceFile(ByteStrings.decode(draft.name()), ByteStrings.encode(text)));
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

    /**
     * Optimises and compiles the group as it stands. The builder can go on to make others.
     *
     * @throws ShaderException if it is empty or past a limit, or a shader does what is unsupported
     */
    public ShaderGroup build() {
      return ShaderException.guardDeep(() -> new ShaderGroup(system, draft.build(), warnings));
    }

    private Builder add(Supplier<SourceFile> text) {
      return ShaderException.guardDeep(
          () -> {
            GroupReader.read(text.get(), system.loader, draft);
            return this;
          });
    }

    private int indexOf(String layer) {
      int index = draft.indexOf(ByteStrings.encode(layer));
      if (index < 0) {
        throw noLayer(layer);
      }
      return index;
    }
  }
}
