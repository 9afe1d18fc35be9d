package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.regression.JUnitReport;
import dev.chiaro.internal.cli.regression.Outcome;
import dev.chiaro.internal.cli.regression.Runner;
import dev.chiaro.internal.cli.regression.ShaderCase;
import dev.chiaro.internal.cli.regression.Tolerance;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.Renderer;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code chiaro test}. */
@Command(
    name = "test",
    description = "Checks shaders and groups against the values and pictures stored beside them.",
    footer = {
      "  chiaro test shaders --update",
      "  chiaro test shaders --backend wide,scalar --junit report.xml"
    },
    sortOptions = false)
final class TestCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A folder of .osl and .oslgroup files, or one file.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--update", description = "Stores the results that are missing or differ.")
  private boolean updates;

  @Option(
      names = "--backend",
      split = ",",
      paramLabel = "NAME",
      description = "Any of wide (the default), scalar, vectors, bytecode, cuda and optix.")
  private List<Backend> backends = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "AMOUNT",
      description = "How far a float may be off, or that share of one above 1 (default: 1e-5).")
  private float tolerance = 1e-5f;

  @Option(
      names = "--diffs",
      paramLabel = "FOLDER",
      description = "Where the pictures of failures go (default: chiaro-diffs).")
  private Path diffs = Path.of("chiaro-diffs");

  @Option(names = "--junit", paramLabel = "FILE", description = "Writes a report in JUnit's XML.")
  private @Nullable Path junit;

  @Option(
      names = "-I",
      paramLabel = "FOLDER",
      description = "Where to look for included files, images and a group's shaders.")
  private List<Path> folders = new ArrayList<>();

  @Mixin private WritableFolders writable = new WritableFolders();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fails a case whose shading takes longer (default: 60).")
  private float timeout = 60;

  private final PrintStream out;
  private final PrintStream err;

  TestCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    if (!(tolerance >= 0 && Float.isFinite(tolerance))) {
      throw new DiagnosticException("--tolerance needs a number that is not negative");
    }
    if (!(timeout > 0)) {
      throw new DiagnosticException("--timeout needs a positive number of seconds");
    }
    if (backends.isEmpty()) {
      backends.add(Backend.WIDE);
    }
    List<ShaderCase> cases = paths.stream().flatMap(it -> ShaderCase.allIn(it).stream()).toList();
    CommandFiles files = new CommandFiles();
    cases.forEach(tested -> files.source(tested.file()));
    if (junit != null) {
      files.output(junit, "the report");
    }
    List<Outcome> outcomes = new ArrayList<>();
    for (ShaderCase tested : cases) {
      for (int i = 0; i < backends.size(); i++) {
        // The first back end stores, and the others are held to what it stored.
        Runner.Rules rules =
            new Runner.Rules(updates && i == 0, new Tolerance(tolerance), diffs, timeout, files);
        outcomes.add(run(tested, backends.get(i), rules));
        print(outcomes.getLast());
      }
    }
    if (junit != null) {
      JUnitReport.write(outcomes, junit);
    }
    StringJoiner summary = new StringJoiner(", ");
    outcomes.stream()
        .collect(Collectors.groupingBy(Outcome::verdict, TreeMap::new, Collectors.counting()))
        .forEach((verdict, count) -> summary.add(count + " " + lowerCase(verdict)));
    out.println(summary);
    return outcomes.stream().allMatch(Outcome::isGood) ? 0 : 1;
  }

  private Outcome run(ShaderCase tested, Backend backend, Runner.Rules rules) {
    ShaderInput input = new ShaderInput(tested.file(), folders);
    Runner.Loader loader =
        isLit -> {
          ShadingSystem.Builder setup =
              isLit
                  ? input.configure(Renderer.newSystem(), rules.files(), err)
                  : input.newSystem(rules.files(), err);
          ShadingSystem system = writable.allowIn(setup).backend(backend).build();
          return new Runner.Loaded(system, input.load(system, rules.files(), err));
        };
    return Runner.run(tested, lowerCase(backend), loader, rules);
  }

  private void print(Outcome outcome) {
    String verdict = outcome.isGood() ? lowerCase(outcome.verdict()) : outcome.verdict().name();
    String backend = backends.size() > 1 ? " (" + outcome.backend() + ")" : "";
    out.printf("%-8s%s%s%n", verdict, outcome.tested().file(), backend);
    outcome.details().forEach(line -> out.println("        " + line));
    out.flush();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
