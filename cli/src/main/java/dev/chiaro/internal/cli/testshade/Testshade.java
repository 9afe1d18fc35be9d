package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Cancellation;
import dev.chiaro.Diagnostic;
import dev.chiaro.LayerParameter;
import dev.chiaro.Report;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.GroupCosts;
import dev.chiaro.internal.cli.ImageReport;
import dev.chiaro.internal.cli.RunStatistics;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.runtime.StageTimes;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The {@code testshade} command. An error that a shader reports while it runs is printed and leaves
 * the exit status 0, which scripts rely on.
 */
public final class Testshade {
  private final CommandLine line;
  private final PrintStream out;
  private final PrintStream err;
  private final ShadingSystem system;
  private final GridScene scene;
  private final Outputs outputs;
  private final CommandFiles files = new CommandFiles();
  private final StageTimes laps = new StageTimes();

  private Testshade(CommandLine line, PrintStream out, PrintStream err) {
    this.line = line;
    this.out = out;
    this.err = err;
    system =
        line.system().onFile(files).onWarning(warning -> report(List.of(warning), err)).build();
    outputs = new Outputs(line);
    List<Map.Entry<String, Value>> userData = new ArrayList<>();
    for (Use use : line.all(Flag.USERDATA)) {
      ParameterFlag given = ParameterFlag.read(use);
      userData.add(Map.entry(given.name(), given.value()));
    }
    scene = new GridScene(line.grid(), line.text(Flag.RAY_TYPE, "camera"), userData);
  }

  /** Returns the exit status. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    try {
      CommandLine line = new CommandLine(List.of(args));
      if (line.has(Flag.HELP)) {
        out.print(Flag.usage());
        return 0;
      }
      return new Testshade(line, out, err).run() ? 0 : 1;
    } catch (ShaderException e) {
      report(e.diagnostics(), err);
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(mistake -> err.println("ERROR: " + mistake.message()));
    }
    return 1;
  }

  /** Prints problems that have a place as the compiler does, and the rest as a renderer would. */
  static void report(List<Diagnostic> problems, PrintStream err) {
    for (Diagnostic problem : problems) {
      err.println(
          problem.line() > 0
              ? problem
              : (problem.isError() ? "ERROR: " : "WARNING: ") + problem.message());
    }
  }

  private boolean run() {
    ShaderGroup.Builder builder = new GroupSetup(line, system, files, out, err).run();
    if (builder == null) {
      return false;
    }
    if (line.has(Flag.VERBOSE) || line.has(Flag.QUERY)) {
      out.print(describe(builder));
    }
    if (line.has(Flag.ARCHIVE)) {
      Path archive = Path.of(line.text(Flag.ARCHIVE, ""));
      files.output(archive, "the archive");
      builder.archive(archive);
    }
    if (line.has(Flag.OUTPUT)) {
      out.println();
    }
    markEntryLayers(builder);
    outputs.markIn(builder, out);
    markEntryOutputs(builder);
    List<Picture> pictures =
        outputs.createPictures(scene.grid(), files, Internals.get().options(system).colors());
    ShaderGroup group = builder.build();
    if (line.has(Flag.SAVE_PTX) && group.ptx().isPresent()) {
      savePtx(group);
    }
    if (isSet("opt_warnings")) {
      group
          .statistics()
          .slowCalls()
          .forEach(call -> err.print("WARNING: Optimization warning:\n" + call));
    }
    if (line.has(Flag.DEBUG)) {
      out.print(NeedsReport.of(group.needs()));
    }
    laps.end("Setup");

    Deadline.run(
        line.number(Flag.TIMEOUT, 0, 0),
        cancellation -> shade(builder, group, pictures, cancellation));
    if (outputs.isOneUnwritten()) {
      out.println();
    }
    laps.end("Run");
    if (!line.has(Flag.PRINT)) {
      outputs.write();
    }
    system.savePointClouds();
    laps.end("Write");
    printStatistics(group);
    return true;
  }

  private boolean isSet(String option) {
    return !system.options().getOrDefault(option, "0").equals("0");
  }

  private void savePtx(ShaderGroup group) {
    Path path = Path.of(group.name().replaceAll("[^A-Za-z0-9_]", "_") + "_0.ptx");
    files.output(path, "the PTX");
    OutputFile.write(path, group.ptx().orElseThrow().getBytes(StandardCharsets.US_ASCII));
  }

  private void printStatistics(ShaderGroup group) {
    if (line.has(Flag.STATISTICS) || line.has(Flag.DEBUG)) {
      out.print("\n" + RunStatistics.times(laps.times(), "Setup ".length()));
    }
    if (line.has(Flag.STATISTICS)) {
      out.print(RunStatistics.of(group.statistics()));
      out.print(ImageReport.of(system));
    }
    if (line.has(Flag.GROUP_DATA)) {
      out.println("Groupdata size: " + group.statistics().groupDataBytes());
    }
    if (line.has(Flag.STATISTICS) || isSet(GroupCosts.LEVEL)) {
      out.print(new GroupCosts(List.of(group)).table(system));
    }
    if (line.has(Flag.GROUP_STATISTICS)) {
      GroupCosts costs = new GroupCosts(List.of(group));
      // Release 1.15 of the reference ends with the figures, so a ranking of one is on request.
      out.print(costs.figures() + (isSet(GroupCosts.PLACES) ? costs.lines() : ""));
    }
  }

  private void shade(
      ShaderGroup.Builder builder,
      ShaderGroup group,
      List<Picture> pictures,
      Cancellation cancellation) {
    ReportPrinter printer = system.newPrinter(out, err);
    // With --print, the pixels come before all that the shaders print.
    boolean print = line.has(Flag.PRINT);
    List<Report> heldBack = new ArrayList<>();
    GridShader shader =
        new GridShader(
            group,
            scene,
            pictures,
            line.integer(Flag.THREADS, 0, 0),
            print ? heldBack::add : printer,
            cancellation);
    int iterations = line.integer(Flag.ITERATIONS, 0, 1);
    try {
      for (int iteration = 0; iteration < iterations; iteration++) {
        if (iteration == 1) {
          changeParameters(builder, group);
        }
        shader.shade();
      }
      if (print) {
        outputs.print(scene.grid(), out);
      }
    } finally {
      heldBack.forEach(printer);
    }
  }

  private void changeParameters(ShaderGroup.Builder builder, ShaderGroup group) {
    for (Use use : line.all(Flag.REPARAM)) {
      int layer = layerOf(use, builder);
      ParameterFlag given = ParameterFlag.read(use);
      try {
        group.setInteractive(builder.layerName(layer), given.name(), given.value());
      } catch (ShaderException e) {
        report(e.diagnostics(), err);
      }
    }
  }

  private void markEntryLayers(ShaderGroup.Builder builder) {
    StringBuilder text = new StringBuilder("Entry layers:");
    for (Use use : line.all(Flag.ENTRY)) {
      int layer = layerOf(use, builder);
      text.append(' ').append(use.text(0)).append('(').append(layer).append(')');
      if (!line.has(Flag.ENTRY_OUTPUT)) {
        builder.entry(layer);
      }
    }
    out.print(line.has(Flag.ENTRY) ? text + "\n" : "");
  }

  private void markEntryOutputs(ShaderGroup.Builder builder) {
    StringBuilder text = new StringBuilder("Entry outputs:");
    for (Use use : line.all(Flag.ENTRY_OUTPUT)) {
      List<LayerParameter> found = builder.find(use.text(0));
      if (found.isEmpty()) {
        throw new DiagnosticException(
            use.word() + ": the group has no parameter \"" + use.text(0) + "\"");
      }
      builder.entry(found.getFirst().layerIndex());
      text.append(' ').append(use.text(0));
    }
    out.print(line.has(Flag.ENTRY_OUTPUT) ? text + "\n" : "");
  }

  private static int layerOf(Use use, ShaderGroup.Builder builder) {
    int layer = builder.layerIndex(use.text(0));
    if (layer < 0) {
      throw new DiagnosticException(use.word() + ": no layer is called \"" + use.text(0) + "\"");
    }
    return layer;
  }

  private String describe(ShaderGroup.Builder group) {
    StringBuilder text = new StringBuilder("Shader group:\n---\n").append(group.serialize());
    text.append("\n---\n\nShader group \"").append(group.name()).append("\" layers are:\n");
    for (int layer = 0; layer < group.layerCount(); layer++) {
      text.append("    ").append(group.layerName(layer)).append('\n');
      if (line.has(Flag.QUERY)) {
        group
            .shader(layer)
            .parameters()
            .forEach(parameter -> text.append('\t').append(parameter).append('\n'));
      }
    }
    return text.append('\n').toString();
  }
}
