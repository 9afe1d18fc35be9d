package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.preview.PageServer;
import dev.chiaro.internal.cli.preview.Studio;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.Renderer;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code chiaro preview}. */
@Command(
    name = "preview",
    description = "Shows a shader in the browser, and redraws it when a file is saved.",
    footer = {
      "  chiaro preview marble.osl",
      "  chiaro preview floor.oslgroup --port 8400 --size 1024x1024"
    },
    sortOptions = false)
final class Preview implements Callable<Integer> {
  private static final int MOST_PIXELS = 2048 * 2048;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The loopback port (default: any free one).")
  private int port;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The picture's size (default: 512x512).")
  private String size = "512x512";

  @Mixin private ShaderInput input = new ShaderInput();
  @Mixin private WritableFolders writable = new WritableFolders();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Gives up a picture that takes longer (default: 120).")
  private float timeout = 120;

  private final PrintStream out;

  Preview(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() throws InterruptedException {
    Grid grid = Grid.parse(size);
    if (grid.points() > MOST_PIXELS) {
      throw new DiagnosticException(
          "--size " + size + " passes the preview's limit of " + MOST_PIXELS + " pixels");
    }
    if (!(timeout > 0)) {
      throw new DiagnosticException("--timeout needs a positive number of seconds");
    }
    if (!Files.isRegularFile(input.file())) {
      throw new DiagnosticException("cannot read \"" + input.file() + "\": no such file");
    }
    Studio studio =
        new Studio(String.valueOf(input.file().getFileName()), this::load, grid, timeout);
    try (PageServer server = new PageServer(studio, port)) {
      out.println("Previewing at " + server.address() + " until you press Ctrl-C");
      Main.requireWritten(out);
      studio.watch();
    }
    return 0;
  }

  private Studio.Loaded load(PrintStream warnings, Consumer<File> sought) {
    CommandFiles guard = new CommandFiles();
    FileListener files =
        new FileListener() {
          @Override
          public void source(Path file) {
            sought.accept(file.toFile());
            guard.source(file);
          }

          @Override
          public void data(String name, List<Path> found) {
            guard.data(name, found);
          }

          @Override
          public void written(Path file) {
            guard.written(file);
          }
        };
    ShadingSystem flat = writable.allowIn(input.newSystem(files, warnings)).build();
    ShadingSystem.Builder lit =
        writable.allowIn(input.configure(Renderer.newSystem(), files, warnings));
    return new Studio.Loaded(
        input.load(flat, files, warnings), flat, lit.onWarning(_ -> {}).build());
  }
}
