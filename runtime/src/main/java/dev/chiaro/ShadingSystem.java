package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.backend.BackendChoice;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.group.ShaderLoader;
import dev.chiaro.internal.runtime.image.Images;
import dev.chiaro.internal.runtime.service.SharedServices;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A renderer's settings and closures, and the shaders that it knows by name. Any number of threads
 * may use it at once. It keeps no hold on its groups, and needs no closing.
 */
public final class ShadingSystem {
  final ShadingOptions options = new ShadingOptions();
  final ShaderLoader loader;
  final SharedServices services;
  final BackendChoice backend;
  private final Map<Backend, BackendChoice> otherBackends = new ConcurrentHashMap<>();

  static {
    Internals.install(new ApiInternals());
  }

  private ShadingSystem(Builder builder) {
    backend = new BackendChoice(builder.backend);
    for (Map.Entry<String, String> option : builder.options) {
      options.set(option.getKey(), option.getValue());
    }
    Consumer<Diagnostic> warnings = builder.warnings;
    options.warnings().forEach(warning -> warnings.accept(Diagnostic.warning(warning)));
    options.setImageFolders(builder.imageFolders);
    options.setFiles(new FileAccess(builder.writable, builder.listener));
    options.setInputs(builder.inputSpaces, builder.rayTypes);
    options.set(Flag.HOST_TEXTURES, builder.textures != null);
    services =
        new SharedServices(
            new ClosureCatalog(builder.closures, builder.acceptsAnyClosure),
            new PointClouds(options.files()),
            builder.textures == null
                ? new Images(options.images())
                : new Images(options.images(), builder.textures));
    List<Path> folders = new ArrayList<>(builder.searchPath);
    folders.addAll(options.searchPath());
    CompileListener listener = options.files().compileListener();
    CompileOptions compiling =
        builder.compilesSources
            ? new CompileOptions(folders, builder.macros, false, listener)
            : null;
    loader =
        new ShaderLoader(
            folders, listener, compiling, warning -> warnings.accept(new Diagnostic(warning)));
  }

  BackendChoice backendFor(@Nullable Backend kind) {
    return kind == null ? backend : otherBackends.computeIfAbsent(kind, BackendChoice::new);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The version of OSL, as a renderer should give it for the attribute {@code osl:version}. */
  public static int languageVersion() {
    return ServiceOp.OSL_VERSION;
  }

  /** The last value of each option that was set, by name. */
  public Map<String, String> options() {
    return options.given();
  }

  /** How this system runs its groups, unless one has a back end of its own. */
  public Tier tier() {
    return backend.tier();
  }

  /** Makes a shader known by its name, in place of any other, to groups begun from now on. */
  public void register(Shader shader) {
    register(shader.name(), shader);
  }

  /** The same under another name. */
  public void register(String name, Shader shader) {
    loader.add(name, shader.master);
  }

  /**
   * Returns the shader that is registered under a name, or else finds it on the search path: {@code
   * NAME.oso}, or {@code NAME.osl} if that or a header that it includes is newer. Each is read
   * once.
   *
   * @throws ShaderException if it is missing or malformed
   */
  public Shader load(String name) {
    return new Shader(ShaderException.guardDeep(() -> loader.load(name)), List.of());
  }

  /**
   * The shaders that were registered or loaded so far, by the names that they were asked for. Such
   * a name may be a path, and need not be the shader's own.
   */
  public SortedMap<String, Shader> loadedShaders() {
    SortedMap<String, Shader> shaders = new TreeMap<>();
    loader.loaded().forEach((name, master) -> shaders.put(name, new Shader(master, List.of())));
    return Collections.unmodifiableSortedMap(shaders);
  }

  /** Begins a group. Shaders see its name as the attribute {@code shader:groupname}. */
  public ShaderGroup.Builder newGroup(String name) {
    return new ShaderGroup.Builder(this, name);
  }

  /** Begins a group where another builder stands, which may be one of another system. */
  public ShaderGroup.Builder newGroup(ShaderGroup.Builder original) {
    return new ShaderGroup.Builder(this, original);
  }

  /**
   * Builds groups on all the processors, and gives them in the same order.
   *
   * @throws ShaderException that of the first in the list that fails
   */
  public List<ShaderGroup> buildAll(List<ShaderGroup.Builder> groups) {
    List<Supplier<ShaderGroup>> tasks =
        groups.stream().<Supplier<ShaderGroup>>map(group -> group::build).toList();
    return DeepStack.callAll(tasks, Runtime.getRuntime().availableProcessors());
  }

  /** A context that cannot be cancelled. */
  public ShadingContext newContext(RendererServices renderer) {
    return newContext(renderer, new Cancellation());
  }

  /**
   * One thread's means to shade with any of the groups, which {@link ShadingContext#use} chooses.
   */
  public ShadingContext newContext(RendererServices renderer, Cancellation cancellation) {
    return new ShadingContext(this, renderer, cancellation);
  }

  /**
   * A printer whose errors and warnings go to a stream, after {@code ERROR:} or {@code WARNING:}.
   */
  public ReportPrinter newPrinter(PrintStream out, PrintStream err) {
    return newPrinter(
        out,
        report ->
            err.writeBytes(
                ByteString.concat(report.kind(), ": ", report.text, "\n").toByteArray()));
  }

  /** A printer that hands on the errors and warnings that it does not drop. */
  public ReportPrinter newPrinter(PrintStream out, Consumer<Report> complaints) {
    return new ReportPrinter(options, out, complaints);
  }

  /**
   * Has an image, or all of a UDIM set, sought and read anew by the calls that begin from now on.
   * Call it while nothing shades.
   *
   * @param name as shaders give it
   */
  public void invalidateImage(String name) {
    services.images().invalidate(name);
  }

  /** The same for each image whose file has changed, appeared or gone since it was first used. */
  public void invalidateChangedImages() {
    services.images().invalidate(null);
  }

  public ImageStatistics imageStatistics() {
    return new ImageStatistics(services.images().usage());
  }

  /**
   * Writes the files of the points that shaders gave to {@code pointcloud_write} since the last
   * call.
   *
   * @throws ShaderException if a file cannot be written
   */
  public void savePointClouds() {
    ShaderException.check(services.pointClouds()::save);
  }

  /** Whether the IR's pointer types name what they point to. Results are the same in both. */
  public enum Pointers {
    OPAQUE,
    TYPED
  }

  /** Collects the settings of a system. */
  public static final class Builder {
    private final List<Map.Entry<String, String>> options = new ArrayList<>();
    private final Map<String, ClosureType> closures = new HashMap<>();
    private final List<Path> searchPath = new ArrayList<>();
    private final List<Path> imageFolders = new ArrayList<>();
    private final List<Path> writable = new ArrayList<>();
    private final List<String> macros = new ArrayList<>();
    private FileListener listener = FileAccess.DEFAULT.listener();
    private Consumer<Diagnostic> warnings =
        warning ->
            System.getLogger("dev.chiaro").log(System.Logger.Level.WARNING, warning.message());
    private final List<String> inputSpaces = new ArrayList<>();
    private List<String> rayTypes = List.of();
    private boolean acceptsAnyClosure;
    private boolean compilesSources = true;
    private @Nullable Backend backend;
    private @Nullable TextureSystem textures;

    private Builder() {}

    /**
     * By default it is {@link Backend#WIDE}, or where that cannot be had {@link Backend#BYTECODE}.
     */
    public Builder backend(Backend chosen) {
      backend = chosen;
      return this;
    }

    /** Sets how hard groups are optimised, from 0 to 3. The default is 2. */
    public Builder optimization(int level) {
      if (level < 0 || level > ShadingOptions.MAX_LEVEL) {
        throw new IllegalArgumentException(
            "the level must be 0 to " + ShadingOptions.MAX_LEVEL + ", not " + level);
      }
      return option("optimize", Integer.toString(level));
    }

    /** By default they are as {@code CHIARO_POINTERS} says, or else opaque. */
    public Builder pointers(Pointers mode) {
      return option("pointers", mode == Pointers.TYPED ? "typed" : "opaque");
    }

    /**
     * Sets an option by the name that OSL renderers know, such as {@code range_checking}. Names
     * that tune the reference's internals are ignored, and any other draws a {@linkplain #onWarning
     * warning}.
     */
    public Builder option(String name, String value) {
      options.add(Map.entry(name, value));
      return this;
    }

    /**
     * Sets the options of a list as users write it, such as {@code
     * lazyerror=0,commonspace="camera"}.
     *
     * @throws ShaderException if an item has no value
     */
    public Builder options(String list) {
      ShaderException.check(() -> ShadingOptions.forEach(list, this::option));
      return this;
    }

    /** Adds a folder of shaders and included files. Without any, the current one is searched. */
    public Builder searchPath(Path folder) {
      searchPath.add(folder);
      return this;
    }

    /** Adds a folder of images, searched after those of the option {@code texture:searchpath}. */
    public Builder imagePath(Path folder) {
      imageFolders.add(folder);
      return this;
    }

    /**
     * Lets {@code fprintf} and {@code pointcloud_write} write files below a folder, with links and
     * {@code ..} resolved. By default they may write nowhere, and an attempt is reported as an
     * error.
     */
    public Builder allowWrites(Path folder) {
      writable.add(folder);
      return this;
    }

    /** Tells a listener of the files that the system and its shaders use. */
    public Builder onFile(FileListener newListener) {
      listener = newListener;
      return this;
    }

    /**
     * Takes the warnings about mistyped and unsupported options, and those of the sources that
     * {@link #load} compiles. By default they go to the {@link System.Logger} called {@code
     * dev.chiaro}.
     */
    public Builder onWarning(Consumer<Diagnostic> newListener) {
      warnings = newListener;
      return this;
    }

    /**
     * Defines a macro for the sources that {@link #load} compiles. With any macro, it compiles each
     * shader that has a source, even if the {@code .oso} is up to date.
     */
    public Builder define(String name, String value) {
      macros.add("-D" + name + "=" + value);
      return this;
    }

    /** Whether {@link #load} may compile a {@code .osl} file, as it does by default. */
    public Builder compileSources(boolean may) {
      compilesSources = may;
      return this;
    }

    /**
     * Makes the matrix of a space, such as {@code object} or {@code shader}, an input of each
     * point. {@link ShadingContext#space} binds it, and the services are not asked for it.
     */
    public Builder inputSpace(String name) {
      inputSpaces.add(name);
      return this;
    }

    /**
     * Makes the ray types an input of each point, which {@link ShadingContext#rayTypes} binds. The
     * first name is that of its lowest bit.
     */
    public Builder rayTypes(String... names) {
      if (names.length > Integer.SIZE) {
        throw new IllegalArgumentException(
            "there can be at most 32 ray types, not " + names.length);
      }
      rayTypes = List.of(names);
      return this;
    }

    /** Gives a closure that is not registered the type that its calls imply, and the id 0. */
    public Builder acceptAnyClosure() {
      acceptsAnyClosure = true;
      return this;
    }

    /** Has a renderer's own texture system asked first of each look-up in an image. */
    public Builder textures(TextureSystem system) {
      textures = system;
      return this;
    }

    /** Registers a closure. A shader that calls any other gets an error and the empty closure. */
    public Builder closure(ClosureType type) {
      if (closures.putIfAbsent(type.name(), type) != null) {
        throw new IllegalArgumentException("closure '" + type + "' is already registered");
      }
      return this;
    }

    /**
     * Makes the system.
     *
     * @throws ShaderException if an option's value is wrong, or a GPU was chosen and there is none
     * @throws IllegalStateException if the back end that was chosen is not there
     */
    public ShadingSystem build() {
      return ShaderException.guard(() -> new ShadingSystem(this));
    }
  }
}
