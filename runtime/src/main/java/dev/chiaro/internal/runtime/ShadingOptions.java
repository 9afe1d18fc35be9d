package dev.chiaro.internal.runtime;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Spelling;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.LoweringOptions.Flag;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.image.ImageProvider;
import dev.chiaro.internal.runtime.image.ImageSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a shading system, by the names that OSL renderers know them by. */
public final class ShadingOptions {
  public static final int MAX_LEVEL = 3;

  /** What the names of the image cache's options start with. */
  public static final String IMAGE_PREFIX = "texture:";

  private static final String POINTERS_VARIABLE = "CHIARO_POINTERS";

  private static final Map<String, Flag> FLAGS =
      Map.ofEntries(
          Map.entry("range_checking", Flag.RANGE_CHECKING),
          Map.entry("debug_nan", Flag.DEBUG_NAN),
          Map.entry("debugnan", Flag.DEBUG_NAN),
          Map.entry("debug_uninit", Flag.DEBUG_UNINIT),
          Map.entry("lazylayers", Flag.LAZY_LAYERS),
          Map.entry("lazyglobals", Flag.LAZY_GLOBALS),
          Map.entry("lazyunconnected", Flag.LAZY_UNCONNECTED),
          Map.entry("lazyerror", Flag.LAZY_ERROR),
          Map.entry("lazytrace", Flag.LAZY_TRACE),
          Map.entry("userdata_isconnected", Flag.USERDATA_IS_CONNECTED),
          Map.entry("strict_messages", Flag.STRICT_MESSAGES),
          Map.entry("unknown_coordsys_error", Flag.UNKNOWN_SPACE_ERROR),
          Map.entry("llvm_debug_layers", Flag.TRACE_LAYERS));

  /** The other names that {@link #set} takes, to suggest in place of a mistyped one. */
  private static final String OTHER_NAMES =
      "optimize llvm_optimize pointers error_repeats lockgeom opt_warnings statistics:level"
          + " max_warnings_per_thread relaxed_param_typecheck commonspace colorspace"
          + " searchpath:shader texture:searchpath texture:max_memory_MB texture:max_spill_MB"
          + " texture:automip texture:gray_to_rgb texture:flip_t colorconfig stat:rank_groups";

  private final Map<String, String> given = new TreeMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<Flag> flags = EnumSet.copyOf(LoweringOptions.DEFAULT.flags());
  private ColorSystem colorSystem = LoweringOptions.DEFAULT.colorSystem();
  private String configPath = System.getenv().getOrDefault("OCIO", "");
  private @Nullable WorkingSpace colors;
  private String commonSpace = LoweringOptions.DEFAULT.commonSpace();
  private List<Path> searchPath = List.of();
  private int level = 2;
  private @Nullable Integer passLevel;
  private @Nullable PointerMode pointers;
  private int maxWarnings = 100;
  private boolean errorRepeats;
  private boolean interpolatesAll;

  private boolean relaxedParameterTypes;
  private long imageBudget = ImageSettings.DEFAULT.budget();
  private boolean makesLevels = ImageSettings.DEFAULT.makesLevels();
  private boolean spreadsGrey = ImageSettings.DEFAULT.spreadsGrey();
  private boolean flipsT;
  private @Nullable Long spillBudget;
  private List<String> inputSpaces = List.of();
  private List<String> rayTypes = List.of();
  private List<Path> imagePath = List.of();
  private List<Path> imageFolders = List.of();
  private FileAccess files = FileAccess.DEFAULT;

  /** Applies a list such as {@code lazyerror=0,commonspace="camera"}. */
  public void setAll(String list) {
    forEach(list, this::set);
  }

  /** Gives the name and the value of each item of such a list. */
  public static void forEach(String list, BiConsumer<String, String> option) {
    Cursor text = new Cursor(list);
    while (!text.atEnd()) {
      String name = text.takeWhile(c -> c != '=' && c != ',').toString().strip();
      if (text.take("=")) {
        ByteString quoted = text.takeQuoted();
        option.accept(
            name,
            quoted != null ? quoted.toString() : text.takeWhile(c -> c != ',').toString().strip());
      } else if (!name.isEmpty()) {
        throw new DiagnosticException("option '" + name + "' needs '=' and a value");
      }
      text.take(",");
    }
  }

  /**
   * Sets one option. A name that Chiaro lacks is ignored, perhaps with a {@linkplain #warnings
   * warning}.
   */
  public void set(String name, String value) {
    given.put(name, value);
    switch (name) {
      case "optimize" -> level = Math.clamp(number(name, value), 0, MAX_LEVEL);
      case "llvm_optimize" -> {
        int chosen = number(name, value);
        if (!Pipeline.isLevel(chosen)) {
          throw new DiagnosticException("the level must be 0 to 3, or 10 to 13, not " + chosen);
        }
        passLevel = chosen;
      }
      case "pointers" -> pointers = pointerMode("option 'pointers'", value);
      case "error_repeats" -> errorRepeats = number(name, value) != 0;
      case "lockgeom" -> interpolatesAll = number(name, value) == 0;
      // These ask a host for reports.
      case "opt_warnings", "statistics:level", "stat:rank_groups" ->
          given.put(name, Integer.toString(number(name, value)));
      case "max_warnings_per_thread" -> maxWarnings = number(name, value);
      case "relaxed_param_typecheck" -> relaxedParameterTypes = number(name, value) != 0;
      case "commonspace" -> commonSpace = value;
      case "searchpath:shader" -> searchPath = folders(value);
      case "texture:searchpath" -> imagePath = folders(value);
      case "texture:max_memory_MB" -> imageBudget = megabytes(name, value, 1);
      case "texture:max_spill_MB" -> spillBudget = megabytes(name, value, 0);
      case "options" -> setAll(value);
      case "texture:options" -> forEach(value, (inner, text) -> set(IMAGE_PREFIX + inner, text));
      case "texture:automip" -> makesLevels = number(name, value) != 0;
      case "texture:gray_to_rgb", "texture:grey_to_rgb" -> spreadsGrey = number(name, value) != 0;
      case "texture:flip_t" -> flipsT = number(name, value) != 0;
      case "colorconfig", "texture:colorconfig" -> {
        configPath = value;
        colors = null;
      }
      case "colorspace" -> {
        ColorSystem named = ColorSystem.named(value);
        if (named == null) {
          throw new DiagnosticException("no color space is called \"" + value + "\"");
        }
        colorSystem = named;
        colors = null;
      }
      default -> {
        Flag flag = FLAGS.get(name);
        if (flag != null) {
          set(flag, number(name, value) != 0);
        } else {
          ignore(name, value);
        }
      }
    }
  }

  private void ignore(String name, String value) {
    if (!ForeignOptions.NAMES.contains(name)) {
      List<String> known = new ArrayList<>(ForeignOptions.NAMES);
      known.addAll(FLAGS.keySet());
      known.addAll(List.of(OTHER_NAMES.split(" ", 0)));
      String hint = Spelling.suggestion(name, known);
      warnings.add("no option is called '" + name + "'" + (hint.isEmpty() ? "" : "; " + hint));
    } else if (!ForeignOptions.FIXED.getOrDefault(name, value).equals(value)) {
      warnings.add("the option " + name + "=" + value + " is not supported, and has no effect");
    }
  }

  /** The last value of each option that was set, by name. */
  public Map<String, String> given() {
    return Collections.unmodifiableMap(given);
  }

  /** A sentence for each option that was mistyped, or that would have changed the picture. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Sets where images are sought after {@code texture:searchpath}. These may hold colons. */
  public void setImageFolders(List<Path> folders) {
    imageFolders = List.copyOf(folders);
  }

  public void setFiles(FileAccess access) {
    files = access;
  }

  public FileAccess files() {
    return files;
  }

  public void set(Flag flag, boolean on) {
    if (on) {
      flags.add(flag);
    } else {
      flags.remove(flag);
    }
  }

  private static List<Path> folders(String value) {
    return value.isEmpty() ? List.of() : Stream.of(value.split(":", -1)).map(Path::of).toList();
  }

  private static long megabytes(String name, String value, int least) {
    Cursor text = new Cursor(value);
    Float size = text.takeFloat();
    if (size == null || !text.atEnd() || !(size >= least)) {
      throw new DiagnosticException(
          "option '" + name + "' needs a number of at least " + least + ", not '" + value + "'");
    }
    return (long) (size * (1 << 20));
  }

  private static int number(String name, String value) {
    Cursor text = new Cursor(value);
    Integer number = text.takeInt();
    if (number == null || !text.atEnd()) {
      throw new DiagnosticException(
          "option '" + name + "' needs a whole number, not '" + value + "'");
    }
    return number;
  }

  private static PointerMode pointerMode(String setting, String value) {
    for (PointerMode mode : PointerMode.values()) {
      if (mode.toString().equals(value)) {
        return mode;
      }
    }
    throw new DiagnosticException(setting + " must be opaque or typed, not '" + value + "'");
  }

  /** The mode that was chosen, else the one that the environment names, else opaque. */
  private PointerMode pointers() {
    if (pointers != null) {
      return pointers;
    }
    String setting = System.getenv().getOrDefault(POINTERS_VARIABLE, "");
    return setting.isEmpty() ? PointerMode.OPAQUE : pointerMode(POINTERS_VARIABLE, setting);
  }

  public void setInputs(List<String> spaces, List<String> rays) {
    inputSpaces = List.copyOf(spaces);
    rayTypes = List.copyOf(rays);
  }

  /** All who ask share one config, and so one process of OpenColorIO. */
  public synchronized WorkingSpace colors() {
    if (colors == null) {
      ImageProvider provider =
          configPath.isEmpty() ? null : OptionalModules.provider("texture", ImageProvider.class);
      ColorSystem chosen = given.containsKey("colorspace") ? colorSystem : null;
      colors =
          new WorkingSpace(
              colorSystem, provider == null ? null : provider.newColorConfig(configPath, chosen));
    }
    return colors;
  }

  public LoweringOptions lowering() {
    return new LoweringOptions(flags, colors(), commonSpace, pointers(), inputSpaces, rayTypes);
  }

  public ImageSettings images() {
    List<Path> folders = new ArrayList<>(imagePath);
    folders.addAll(imageFolders);
    long spill = spillBudget != null ? spillBudget : ImageSettings.spillFor(imageBudget);
    return new ImageSettings(
        imageBudget,
        spill,
        makesLevels,
        spreadsGrey,
        flipsT,
        folders,
        colors().config(),
        files.listener());
  }

  public List<Path> searchPath() {
    return searchPath;
  }

  /** The level of the pipeline: {@code llvm_optimize} if it is set, else {@code optimize}. */
  public int level() {
    return passLevel != null ? passLevel : level;
  }

  /** How many of a run's warnings are looked at, repeats included. */
  public int maxWarnings() {
    return maxWarnings;
  }

  public boolean errorRepeats() {
    return errorRepeats;
  }

  /** Whether a parameter is interpolated unless its metadata says otherwise. */
  public boolean interpolatesAll() {
    return interpolatesAll;
  }

  public boolean relaxedParameterTypes() {
    return relaxedParameterTypes;
  }
}
