package dev.chiaro.internal.cli.testshade;

import dev.chiaro.internal.cli.BackendKind;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.Diagnostic;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.GroupOutline;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.Laps;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupArchive;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.GroupWriter;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.group.ParameterRef;
import dev.chiaro.internal.runtime.service.Journal.Entry;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code testshade} command. An error that a shader reports while it runs is printed and leaves
 * the exit status 0, which scripts rely on.
 */
public final class Testshade {
  private final CommandLine line;
  private final PrintStream out;
  private final PrintStream err;
  private final ShadingOptions options;
  private final GridScene scene;
  private final Outputs outputs;
  private final CommandFiles files = new CommandFiles();
  private final Laps laps = new Laps();

  private Testshade(CommandLine line, PrintStream out, PrintStream err) {
    this.line = line;
    this.out = out;
    this.err = err;
    options = line.options(files);
    for (String warning : options.warnings()) {
      err.println("WARNING: " + warning);
    }
    outputs = new Outputs(line);
    List<Parameter> userData = new ArrayList<>();
    for (Use use : line.all(Flag.USERDATA)) {
      userData.add(ParameterFlag.read(use));
    }
    scene = new GridScene(line.grid(), line.text(Flag.RAY_TYPE, "camera"), userData);
  }

  /** Returns the exit status. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    try {
      CommandLine line = new CommandLine(List.of(args), System.getenv());
      if (line.has(Flag.HELP)) {
        out.print(Flag.usage());
        return 0;
      }
      return new Testshade(line, out, err).run() ? 0 : 1;
    } catch (DiagnosticException e) {
      report(e, err);
      return 1;
    }
  }

  /** Prints problems that have a place as the compiler does, and the rest as a renderer would. */
  static void report(DiagnosticException problem, PrintStream err) {
    for (Diagnostic diagnostic : problem.diagnostics()) {
      err.print(
          diagnostic.span() != null
              ? diagnostic.render()
              : diagnostic.severity() + ": " + diagnostic.message() + "\n");
    }
  }

  private boolean run() {
    GroupBuilder builder = new GroupSetup(line, options, out, err).run();
    if (builder == null) {
      return false;
    }
    if (line.has(Flag.VERBOSE) || line.has(Flag.QUERY)) {
      out.print(ByteStrings.decode(describe(builder.build())));
    }
    if (line.has(Flag.ARCHIVE)) {
      Path archive = Path.of(line.text(Flag.ARCHIVE, ""));
      files.output(archive, "the archive");
      GroupArchive.write(builder.build(), archive);
    }
    if (line.has(Flag.OUTPUT)) {
      out.println();
    }
    markEntryLayers(builder);
    outputs.markIn(builder, out);
    markEntryOutputs(builder);
    GroupSpec spec = builder.build();
    List<Picture> pictures = outputs.createPictures(spec, scene.grid(), files);
    if (line.has(Flag.SAVE_PTX) && line.backend() == BackendKind.OPTIX) {
      savePtx(spec);
    }
    CompiledGroup group = CompiledGroup.compile(spec, options, line.backend().create());
    if (options.warnsOfSlowOps()) {
      err.print(new GroupReport(spec).warnings());
    }
    if (line.has(Flag.DEBUG)) {
      out.print(NeedsReport.of(group));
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
    group.pointClouds().save();
    laps.end("Write");
    printStatistics(group);
    return true;
  }

  private void savePtx(GroupSpec spec) {
    PtxProgram program =
        PtxProgram.of(
            CompiledGroup.optimize(spec, options.level()), GroupOutline.of(spec), Api.OPTIX);
    Path path = Path.of(program.names().group() + "_0.ptx");
    files.output(path, "the PTX");
    OutputFile.write(path, file -> file.write(program.text().getBytes(StandardCharsets.US_ASCII)));
  }

  private void printStatistics(CompiledGroup group) {
    if (line.has(Flag.STATISTICS) || line.has(Flag.DEBUG)) {
      out.print("\n" + RunStatistics.times(laps.times(), "Setup ".length()));
    }
    if (line.has(Flag.STATISTICS)) {
      out.print(RunStatistics.of(group));
    }
    if (line.has(Flag.GROUP_DATA)) {
      out.println("Groupdata size: " + group.groupDataBytes());
    }
    if (line.has(Flag.GROUP_STATISTICS)) {
      out.print(new GroupReport(group.spec()).figures());
    }
    if (options.showsStatistics()) {
      out.print(new GroupReport(group.spec()).ranking());
    }
  }

  private void shade(
      GroupBuilder builder,
      CompiledGroup group,
      List<Picture> pictures,
      Cancellation cancellation) {
    JournalPrinter printer = new JournalPrinter(out, err, options);
    // With --print, the pixels come before all that the shaders print.
    boolean print = line.has(Flag.PRINT);
    List<Entry> heldBack = new ArrayList<>();
    GridShader shader =
        new GridShader(
            group,
            scene,
            pictures,
            line.integer(Flag.THREADS, 0, 0),
            print ? heldBack::add : printer::print,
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
      heldBack.forEach(printer::print);
    }
  }

  private void changeParameters(GroupBuilder builder, CompiledGroup group) {
    for (Use use : line.all(Flag.REPARAM)) {
      int layer = layerOf(use, builder);
      Parameter parameter = ParameterFlag.read(use);
      try {
        group.setInteractive(layer, parameter);
      } catch (DiagnosticException e) {
        report(e, err);
      }
    }
  }

  private void markEntryLayers(GroupBuilder builder) {
    StringBuilder text = new StringBuilder("Entry layers:");
    for (Use use : line.all(Flag.ENTRY)) {
      int layer = layerOf(use, builder);
      text.append(' ').append(use.text(0)).append('(').append(layer).append(')');
      if (!line.has(Flag.ENTRY_OUTPUT)) {
        builder.addEntry(layer);
      }
    }
    out.print(line.has(Flag.ENTRY) ? text + "\n" : "");
  }

  private void markEntryOutputs(GroupBuilder builder) {
    StringBuilder text = new StringBuilder("Entry outputs:");
    for (Use use : line.all(Flag.ENTRY_OUTPUT)) {
      List<ParameterRef> found = builder.find(use.bytes(0));
      if (found.isEmpty()) {
        throw new DiagnosticException(
            use.word() + ": the group has no parameter \"" + use.text(0) + "\"");
      }
      builder.addEntry(found.getFirst().layer());
      text.append(' ').append(use.text(0));
    }
    out.print(line.has(Flag.ENTRY_OUTPUT) ? text + "\n" : "");
  }

  private static int layerOf(Use use, GroupBuilder builder) {
    int layer = builder.indexOf(use.bytes(0));
    if (layer < 0) {
      throw new DiagnosticException(use.word() + ": no layer is called \"" + use.text(0) + "\"");
    }
    return layer;
  }

  private String describe(GroupSpec group) {
    StringBuilder text = new StringBuilder("Shader group:\n---\n").append(GroupWriter.write(group));
    text.append("\n---\n\nShader group \"").append(group.name()).append("\" layers are:\n");
    for (Layer layer : group.layers()) {
      text.append("    ").append(layer.name()).append('\n');
      for (Symbol param : line.has(Flag.QUERY) ? layer.master().params() : List.<Symbol>of()) {
        text.append(param.kind() == SymbolKind.OUTPUT_PARAM ? "\toutput " : "\t");
        text.append(param.type()).append(' ').append(param.name()).append('\n');
      }
    }
    return text.append('\n').toString();
  }
}
