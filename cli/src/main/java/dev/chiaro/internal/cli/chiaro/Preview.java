package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.preview.PageServer;
import dev.chiaro.internal.cli.preview.Studio;
import dev.chiaro.internal.cli.preview.Subject;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.Renderer;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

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

  /** Those that a look does not pass on as they were given. */
  private static final Set<String> OWN_FLAGS = Set.of("--port", "--size", "--timeout", "--param");

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The loopback port (default: the same for each run on this file).")
  private @Nullable Integer port;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The picture's size (default: 512x512).")
  private String size = "512x512";

  @Mixin private ShaderInput input = new ShaderInput();
  @Mixin private HostValues given = new HostValues();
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
    Subject subject =
        new Subject(input.file(), otherFlags(), input.searchPath(), input.values(), this::load);
    Studio studio = new Studio(subject, grid, timeout);
    try (PageServer server = new PageServer(studio, port)) {
      out.println("Previewing at " + server.address() + " until you press Ctrl-C");
      Main.requireWritten(out);
      studio.watch();
    }
    return 0;
  }

  private List<String> otherFlags() {
    List<String> words = new ArrayList<>();
    for (OptionSpec option : Objects.requireNonNull(spec).options()) {
      if (!OWN_FLAGS.contains(option.longestName())) {
        option
            .originalStringValues()
            .forEach(it -> words.addAll(List.of(option.longestName(), it)));
      }
    }
    return words;
  }

  private Subject.Loaded load(PrintStream warnings, FileListener files) {
    ShadingSystem flat = writable.allowIn(input.newSystem(files, warnings)).build();
    ShadingSystem.Builder lit =
        writable.allowIn(input.configure(Renderer.newSystem(), files, warnings));
    return new Subject.Loaded(
        input.load(flat, files, warnings),
        flat,
        lit.onWarning(_ -> {}).build(),
        input.newSystem(files, warnings).onWarning(_ -> {}).build(),
        given);
  }
}
