package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.frontend.compile.Compilation;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.lowering.group.ShadeOp;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds masters by name, and reads each once. Safe on many threads. */
public final class ShaderLoader {
  private static final String OSO = ".oso";

  private final List<Path> folders;
  private final CompileListener listener;
  private final @Nullable CompileOptions compiling;
  private final Consumer<Problem> warnings;
  private final Map<String, Master> masters = new ConcurrentHashMap<>();

  /**
   * A loader of {@code .oso} files that tries each folder in turn, or without any the current one.
   *
   * @param listener is told of each file before it is sought
   * @param compiling how to compile a {@link ShaderSource} whose {@code .oso} is missing or out of
   *     date, or null to use no source
   */
  public ShaderLoader(
      List<Path> searchPath,
      CompileListener listener,
      @Nullable CompileOptions compiling,
      Consumer<Problem> warnings) {
    this.folders = searchPath.isEmpty() ? List.of(Path.of("")) : List.copyOf(searchPath);
    this.listener = listener;
    this.compiling = compiling;
    this.warnings = warnings;
  }

  /** Makes a master that is in memory known by a name. */
  public void add(String name, Master master) {
    masters.put(name, master);
  }

  public Map<String, Master> loaded() {
    return Map.copyOf(masters);
  }

  /**
   * Returns the shader of that name or path, with or without {@code .oso}. With {@code .osl} it is
   * that source, whatever lies beside it.
   *
   * @throws DiagnosticException if it is missing or malformed
   */
  public Master load(String name) {
    String stem = name.endsWith(OSO) ? name.substring(0, name.length() - OSO.length()) : name;
    return masters.computeIfAbsent(stem, _ -> read(stem));
  }

  private Master read(String stem) {
    List<String> tried = new ArrayList<>();
    for (Path folder : folders) {
      // Unlike a Path, a File takes any name, and then simply does not exist.
      File compiled =
          new File(stem).isAbsolute() || folder.toString().isEmpty()
              ? new File(stem + OSO)
              : new File(folder.toFile(), stem + OSO);
      File source = new File(compiled.getParentFile(), new File(stem + ".osl").getName());
      announce(compiled);
      announce(source);
      if (compiling != null && source.isFile()) {
        ShaderSource pair = new ShaderSource(source, compiled, compiling);
        if (pair.needsCompiling()) {
          return compile(source, pair.options());
        }
      }
      if (compiled.isFile()) {
        return runnable(OsoReader.read(compiled.toPath()), compiled);
      }
      File named = new File(compiled.getParentFile(), new File(stem).getName());
      if (compiling != null && stem.endsWith(".osl")) {
        announce(named);
        if (named.isFile()) {
          return compile(named, compiling);
        }
      }
      tried.add(compiling == null ? compiled.getPath() : compiled + " or " + source);
    }
    throw new DiagnosticException(
        "cannot find shader \"" + stem + "\": there is no " + String.join(" or ", tried));
  }

  private Master compile(File source, CompileOptions options) {
    Compilation<Master> compilation = ShaderCompiler.compile(source.toPath(), options);
    compilation.warnings().forEach(warnings);
    return compilation.result();
  }

  private void announce(File file) {
    try {
      listener.sought(file.toPath());
    } catch (InvalidPathException _) {
      // No file can have that name, which the search then reports.
    }
  }

  /** An op from a later version of the language is refused even where it would never run. */
  private static Master runnable(Master master, File file) {
    for (Op op : master.ops()) {
      if (ShadeOp.of(op) == null) {
        String place = op.file().isEmpty() ? "" : op.file() + ":" + op.line() + ": ";
        String cause = place + "the operation '" + op.name() + "' is not supported";
        throw new DiagnosticException(cause + ", so \"" + file + "\" cannot run");
      }
    }
    return master;
  }
}
