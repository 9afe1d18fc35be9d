package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.DataType;
import dev.chiaro.FileListener;
import dev.chiaro.LayerParameter;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.lowering.strings.Substrings;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.group.ValueLists;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a shader or a group and set its parameters, for any subcommand. */
sealed class ShaderInput permits RunInput {

  @Parameters(paramLabel = "FILE", description = "A .osl file, a .oso file or a serialized group.")
  private Path file = Path.of("");

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter, such as scale=4, tint=1,0.5,0 or layer.mode=screen.")
  private Map<String, String> values = new LinkedHashMap<>();

  @Option(
      names = "-I",
      paramLabel = "FOLDER",
      description = "Where to look for included files, images and a group's shaders.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "-D",
      paramLabel = "NAME[=VALUE]",
      mapFallbackValue = "1",
      description = "Defines a macro for each shader that has a source.")
  private Map<String, String> macros = new LinkedHashMap<>();

  /** For a command line to fill. */
  ShaderInput() {}

  ShaderInput(Path file, List<Path> folders) {
    this.file = file;
    this.folders = folders;
  }

  /** The file's name without its folder and extension. */
  String stem() {
    return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  /**
   * Gives a system the options that the environment sets, and prints its warnings. Images lie as
   * shaders do.
   */
  ShadingSystem.Builder configure(
      ShadingSystem.Builder setup, FileListener files, PrintStream err) {
    setup.options(System.getenv().getOrDefault("OSL_OPTIONS", "")).onFile(files);
    setup.onWarning(
        warning ->
            err.println(
                warning.line() > 0 ? warning : "warning: OSL_OPTIONS: " + warning.message()));
    macros.forEach(setup::define);
    searchPath().forEach(folder -> setup.searchPath(folder).imagePath(folder));
    return setup;
  }

  /** Begins a system for the flat square, in which any closure exists. */
  ShadingSystem.Builder newSystem(FileListener files, PrintStream err) {
    return configure(ShadingSystem.builder().acceptAnyClosure(), files, err);
  }

  Path file() {
    return file;
  }

  Map<String, String> values() {
    return values;
  }

  /** The file's own folder, and then those of {@code -I}. */
  List<Path> searchPath() {
    List<Path> searchPath = new ArrayList<>(List.of(file.resolveSibling("")));
    searchPath.addAll(folders);
    return searchPath;
  }

  /** The file's name and the values, which are the same on each machine that shares a frame. */
  String recipe() {
    StringBuilder text = new StringBuilder(String.valueOf(file.getFileName()));
    new TreeMap<>(values).forEach((name, value) -> text.append(" --param " + name + "=" + value));
    return text.toString();
  }

  /** Loads the group, and prints its warnings. */
  ShaderGroup.Builder load(ShadingSystem system, FileListener files, PrintStream err) {
    ShaderGroup.Builder group = system.newGroup(file.toString());
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".osl")) {
      OslCompiler compiler = new OslCompiler().onFile(files);
      folders.forEach(compiler::include);
      macros.forEach(compiler::define);
      Shader shader = compiler.compile(file);
      shader.warnings().forEach(err::println);
      group.layer("", shader);
    } else if (name.endsWith(".oso")) {
      if (!macros.isEmpty()) {
        throw new DiagnosticException(
            "-D needs a source, and \"" + file + "\" is compiled already");
      }
      files.source(file);
      group.layer("", Shader.fromOso(file));
    } else {
      group.read(file).warnings().forEach(err::println);
    }
    if (group.layerCount() == 0) {
      throw new DiagnosticException("\"" + file + "\" names no shader");
    }
    values.forEach(
        (path, text) -> {
          LayerParameter found = find(group, path);
          group.set(found.layerIndex(), found.parameter().name(), value(found.parameter(), text));
        });
    return group;
  }

  /** The parameter that {@code name} or {@code layer.name} means, in the last layer that has it. */
  static LayerParameter find(ShaderGroup.Builder group, String path) {
    List<LayerParameter> found = group.find(path);
    if (found.isEmpty()) {
      StringJoiner names =
          new StringJoiner(", ", "the last layer has ", "")
              .setEmptyValue("the last layer has none");
      group.shader(group.layerCount() - 1).parameters().forEach(param -> names.add(param.name()));
      throw new DiagnosticException(
          Problem.error(null, "no parameter is called '" + path + "'")
              .withNote(null, names.toString()));
    }
    return found.getFirst();
  }

  private static Value value(Shader.Parameter symbol, String text) {
    Value value = parse(symbol.type(), text);
    if (value == null) {
      throw new DiagnosticException(
          "parameter '"
              + symbol.name()
              + "' has type "
              + symbol.type()
              + ", so it cannot be '"
              + text
              + "'");
    }
    return value;
  }

  /** Null if the text does not suit the type. One number for a triple gives a float. */
  static @Nullable Value parse(DataType wanted, String text) {
    OslType type = Objects.requireNonNullElse(OslType.parse(wanted.toString()), OslType.CLOSURE);
    ByteString bytes = ByteString.of(text);
    Cursor cursor = new Cursor(bytes);
    Values values = Values.NONE;
    if (type.base() == BaseType.STRING) {
      values =
          new Values.Strings(
              type.isArray()
                  ? Substrings.split(bytes, ByteString.of(","), Integer.MAX_VALUE)
                  : List.of(bytes));
    } else if (type.base() == BaseType.INT || type.base().isFloatBased()) {
      Values numbers = ValueLists.read(cursor, type, ",");
      values = cursor.atEnd() ? numbers : values;
    }
    if (type.isTriple() && values.size() == 1) {
      return Value.of(values.floatAt(0));
    }
    boolean whole =
        type.isUnsizedArray()
            ? values.size() % type.componentCount() == 0
            : values.size() == type.componentCount();
    return values.size() == 0 || !whole ? null : Internals.get().value(type, values);
  }
}
