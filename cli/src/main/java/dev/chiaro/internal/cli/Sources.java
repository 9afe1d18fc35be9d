package dev.chiaro.internal.cli;

import dev.chiaro.internal.frontend.compile.Compilation;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.runtime.group.ShaderLoader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** Compiles OSL source in memory for the commands that shade, and prints its warnings. */
public record Sources(List<Path> includes, PrintStream err, CompileListener listener) {
  public Sources(List<Path> includes, PrintStream err) {
    this(includes, err, CompileListener.NONE);
  }

  /** A loader that compiles the shaders whose {@code .oso} is missing or out of date. */
  public ShaderLoader loader(List<Path> searchPath) {
    return new ShaderLoader(searchPath, options(), warning -> err.print(warning.render()));
  }

  private CompileOptions options() {
    return new CompileOptions(includes, List.of(), false, listener);
  }

  public Master compile(Path file) {
    listener.sought(file);
    return compile(ShaderCompiler.read(file));
  }

  public Master compile(SourceFile source) {
    Compilation<Master> compiled = ShaderCompiler.compile(source, options());
    compiled.warnings().forEach(warning -> err.print(warning.render()));
    return compiled.result();
  }
}
