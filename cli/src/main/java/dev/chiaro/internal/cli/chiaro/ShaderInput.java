package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Sources;
import dev.chiaro.internal.cli.render.Rendering;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.Diagnostic;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.frontend.text.Cursor;
import dev.chiaro.internal.frontend.text.Substrings;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.GroupReader;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.group.ParameterRef;
import dev.chiaro.internal.runtime.group.ValueLists;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a shader or a group and set its parameters, for any subcommand. */
final class ShaderInput {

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

  /** The file's name without its folder and extension. */
  String stem() {
    return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  /** The options that the environment sets, whose warnings it prints. Images lie as shaders do. */
  ShadingOptions options(FileAccess files, PrintStream err) {
    ShadingOptions options = new ShadingOptions();
    options.setAll(optionList());
    options
        .warnings()
        .forEach(
            warning -> err.print(Diagnostic.warning(null, "OSL_OPTIONS: " + warning).render()));
    options.setImageFolders(searchPath());
    options.setFiles(files);
    return options;
  }

  private static String optionList() {
    return System.getenv().getOrDefault("OSL_OPTIONS", "");
  }

  /** Begins a shading system for the path tracer that matches those {@link #options}. */
  ShadingSystem.Builder newSystem(ShadingOptions options) {
    ShadingSystem.Builder setup =
        Rendering.newSystem(options.files()).options(optionList()).onWarning(_ -> {});
    searchPath().forEach(folder -> setup.searchPath(folder).imagePath(folder));
    return setup;
  }

  Path file() {
    return file;
  }

  boolean setsParameters() {
    return !values.isEmpty();
  }

  /** The file's own folder, and then those of {@code -I}. */
  private List<Path> searchPath() {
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
  GroupBuilder load(ShadingOptions options, PrintStream err) {
    return load(options, err, _ -> {});
  }

  /** The same, and tells {@code files} of each file before it is read or sought. */
  GroupBuilder load(ShadingOptions options, PrintStream err, Consumer<File> files) {
    CompileListener listener =
        new CompileListener() {
          @Override
          public void sought(Path path) {
            files.accept(path.toFile());
            options.files().listener().source(path);
          }
        };
    listener.sought(file);
    GroupBuilder group =
        new GroupBuilder(
            ByteStrings.encode(file.toString()),
            options,
            warning -> err.print(Diagnostic.warning(null, warning).render()));
    Sources sources = new Sources(folders, err, listener);
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".osl")) {
      group.addLayer(sources.compile(file), "", List.of());
    } else if (name.endsWith(".oso")) {
      group.addLayer(OsoReader.read(file), "", List.of());
    } else {
      GroupReader.read(GroupReader.load(file), sources.loader(searchPath()), group);
    }
    if (group.layerCount() == 0) {
      throw new DiagnosticException("\"" + file + "\" names no shader");
    }
    values.forEach(
        (path, text) -> {
          ParameterRef found = find(group, path);
          group.set(found.layer(), parameter(group.symbol(found), text));
        });
    return group;
  }

  /** The parameter that {@code name} or {@code layer.name} means, in the last layer that has it. */
  static ParameterRef find(GroupBuilder group, String path) {
    List<ParameterRef> found = group.find(ByteStrings.encode(path));
    if (found.isEmpty()) {
      StringJoiner names =
          new StringJoiner(", ", "the last layer has ", "")
              .setEmptyValue("the last layer has none");
      group.master(group.layerCount() - 1).params().forEach(param -> names.add(param.name()));
      throw new DiagnosticException(
          Diagnostic.error(null, "no parameter is called '" + path + "'")
              .withNote(null, names.toString()));
    }
    return found.getFirst();
  }

  private static Parameter parameter(Symbol symbol, String text) {
    OslType type = symbol.type();
    String bytes = ByteStrings.encode(text);
    Cursor cursor = new Cursor(bytes);
    Values values = Values.NONE;
    if (type.base() == BaseType.STRING) {
      values =
          new Values.Strings(
              type.isArray() ? Substrings.split(bytes, ",", Integer.MAX_VALUE) : List.of(bytes));
    } else if (type.base() == BaseType.INT || type.base().isFloatBased()) {
      Values numbers = ValueLists.read(cursor, type, ",");
      values = cursor.atEnd() ? numbers : values;
    }
    if (type.isTriple() && values.size() == 1) {
      return new Parameter(symbol.name(), OslType.FLOAT, values);
    }
    boolean whole =
        type.isUnsizedArray()
            ? values.size() % type.componentCount() == 0
            : values.size() == type.componentCount();
    if (values.size() == 0 || !whole) {
      throw new DiagnosticException(
          "parameter '"
              + symbol.name()
              + "' has type "
              + type
              + ", so it cannot be '"
              + text
              + "'");
    }
    return Parameter.padded(symbol.name(), type, values);
  }
}
