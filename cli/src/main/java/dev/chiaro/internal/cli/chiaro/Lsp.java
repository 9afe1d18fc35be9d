package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.cli.Version;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.tools.lsp.Server;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code chiaro lsp}. */
@Command(
    name = "lsp",
    description = "Serves an editor by the Language Server Protocol.",
    footer = "  chiaro lsp -I include -D QUALITY=2",
    sortOptions = false)
final class Lsp implements Callable<Integer> {
  @Option(names = "-I", paramLabel = "FOLDER", description = "Where to look for included files.")
  private List<Path> folders = new ArrayList<>();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Defines a macro.")
  private List<String> macros = new ArrayList<>();

  @SuppressWarnings("UnusedVariable") // Editors pass it, and there is no other transport.
  @Option(names = "--stdio", hidden = true)
  private boolean stdio;

  private final PrintStream out;

  Lsp(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() {
    List<String> flags = macros.stream().map(macro -> "-D" + macro).toList();
    return Server.serve(System.in, out, new CompileOptions(folders, flags, false), Version.NUMBER);
  }
}
