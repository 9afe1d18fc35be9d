package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.Compilation;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.runtime.FileAccess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles OSL source. Once it is set up, any number of threads may compile with it. */
public final class OslCompiler {
  private final List<Path> folders = new ArrayList<>();
  private final List<String> macros = new ArrayList<>();
  private boolean warningsAreErrors;
  private FileListener listener = FileAccess.DEFAULT.listener();

  public OslCompiler() {}

  /** Adds a folder of included files, searched after the source's own. */
  public OslCompiler include(Path folder) {
    folders.add(folder);
    return this;
  }

  /** Defines a macro. */
  public OslCompiler define(String name, String value) {
    macros.add("-D" + name + "=" + value);
    return this;
  }

  /** Removes a macro that an earlier call or the compiler has defined. */
  public OslCompiler undefine(String name) {
    macros.add("-U" + name);
    return this;
  }

  /** Includes a header before each source, as a renderer does with its own declarations. */
  public OslCompiler prelude(Path header) {
    macros.add(CompileOptions.INCLUDE + header.toAbsolutePath());
    return this;
  }

  /** Tells a listener of each source and header before it is sought. */
  public OslCompiler onFile(FileListener newListener) {
    listener = newListener;
    return this;
  }

  public OslCompiler warningsAreErrors(boolean are) {
    warningsAreErrors = are;
    return this;
  }

  /**
   * Compiles a {@code .osl} file.
   *
   * @throws ShaderException with every mistake found
   */
  public Shader compile(Path file) {
    return ShaderException.guard(
        () -> {
          listener.source(file);
          return compile(ShaderCompiler.read(file));
        });
  }

  /**
   * Compiles source that is in memory.
   *
   * @param fileName names it in diagnostics; included files are sought beside that path
   * @throws ShaderException with every mistake found
   */
  public Shader compile(String fileName, String source) {
    return ShaderException.guard(() -> compile(new SourceFile(fileName, ByteString.of(source))));
  }

  private Shader compile(SourceFile source) {
    Compilation<Master> compiled =
        ShaderCompiler.compile(
            source,
            new CompileOptions(
                folders,
                macros,
                warningsAreErrors,
                new FileAccess(List.of(), listener).compileListener()));
    return new Shader(compiled.result(), Diagnostic.all(compiled.warnings()));
  }
}
