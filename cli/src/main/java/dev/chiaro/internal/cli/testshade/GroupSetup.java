package dev.chiaro.internal.cli.testshade;

import dev.chiaro.internal.cli.Sources;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.Diagnostic;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.GroupReader;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.group.ShaderLoader;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the layers and connections that the flags describe, in the order of the flags. */
final class GroupSetup {
  private static final String EXPRESSION_SHADER =
      """
      shader NAME (
          float s = u [[ int interpolated=1 ]],
          float t = v [[ int interpolated=1 ]],
          output color result = 0,
          output float alpha = 1,
        )
      {
          CODE
          ;
      }
      """;

  private final CommandLine line;
  private final ShadingOptions options;
  private final PrintStream out;
  private final PrintStream err;
  private final ShaderLoader loader;
  private final Sources sources;
  private final List<Parameter> parameters = new ArrayList<>();
  private String layerName = "";
  private int groups;
  private int expressions;
  private boolean failed;
  private GroupBuilder group;

  GroupSetup(CommandLine line, ShadingOptions options, PrintStream out, PrintStream err) {
    this.line = line;
    this.options = options;
    this.out = out;
    this.err = err;
    CompileListener listener = options.files().compileListener();
    loader = new ShaderLoader(options.searchPath(), listener);
    sources = new Sources(List.of(), err, listener);
    group = newGroup();
  }

  /**
   * Returns the group, or null after reporting each shader and the first connection that failed.
   */
  @Nullable GroupBuilder run() {
    for (Use use : line.uses()) {
      switch (use.flag()) {
        case LAYER -> layerName = use.bytes(0);
        case PARAM -> parameters.add(ParameterFlag.read(use));
        case SHADER -> shader(use);
        case EXPRESSION -> expression(use.text(0));
        case GROUP -> serialized(use.text(0));
        default -> {}
      }
    }
    if (!parameters.isEmpty()) {
      throw new DiagnosticException(
          "no shader follows --param "
              + ByteStrings.decode(parameters.getFirst().name())
              + "; parameters go before their shader");
    }
    if (group.layerCount() == 0 && !failed) {
      throw new DiagnosticException(
          "no shader or group is given; testshade --help lists the flags");
    }
    for (Use use : line.all(Flag.CONNECT)) {
      out.println(
          "Connect " + use.text(0) + "." + use.text(1) + " to " + use.text(2) + "." + use.text(3));
      try {
        group.connect(use.bytes(0), use.bytes(1), use.bytes(2), use.bytes(3));
      } catch (DiagnosticException e) {
        reportInGroup(e);
        break;
      }
    }
    return failed ? null : group;
  }

  private GroupBuilder newGroup() {
    groups++;
    String name = ByteStrings.encode(line.text(Flag.GROUP_NAME, "unnamed_group_" + groups));
    return new GroupBuilder(name, options, warning -> err.println("WARNING: " + warning));
  }

  private void shader(Use use) {
    String name = use.text(0);
    if (use.operands().size() > 1) {
      layerName = use.bytes(1);
    }
    try {
      add(
          line.has(Flag.IN_BUFFER)
              ? sources.compile(Path.of(name.endsWith(".osl") ? name : name + ".osl"))
              : loader.load(use.bytes(0)));
    } catch (DiagnosticException e) {
      Testshade.report(e, err);
      reportInGroup(
          new DiagnosticException(
              "layer \""
                  + (layerName.isEmpty() ? name : ByteStrings.decode(layerName))
                  + "\" is left out"));
      parameters.clear();
      layerName = "";
    }
  }

  private void expression(String code) {
    String name = "expr_" + expressions++;
    String text = EXPRESSION_SHADER.replace("NAME", name).replace("CODE", code);
    if (line.has(Flag.VERBOSE)) {
      out.print("Expression-based shader text is:\n---\n" + text + "---\n");
    }
    add(sources.compile(new SourceFile(name, ByteStrings.encode(text))));
  }

  private void add(Master master) {
    group.addLayer(master, layerName, parameters);
    parameters.clear();
    layerName = "";
  }

  private void serialized(String textOrFile) {
    // A lone word that is no file is more likely a wrong path than a group.
    boolean isFile =
        new File(textOrFile).exists()
            || textOrFile.indexOf(' ') < 0
            || textOrFile.endsWith(".oslgroup");
    if (isFile) {
      options.files().listener().source(Path.of(textOrFile));
    }
    SourceFile text =
        isFile
            ? GroupReader.load(Path.of(textOrFile))
            : new SourceFile("--group", ByteStrings.encode(textOrFile));
    if (line.has(Flag.VERBOSE)) {
      out.print(
          "Processing group specification:\n---\n" + ByteStrings.decode(text.text()) + "\n---\n");
    }
    group = newGroup();
    try {
      GroupReader.read(text, loader, group);
    } catch (DiagnosticException e) {
      Diagnostic first = e.diagnostics().getFirst();
      Span place = first.span();
      if (place == null) {
        throw e;
      }
      SourceFile file = place.file();
      String statement =
          file.text().substring(file.lineStart(place.line()), file.lineEnd(place.line()));
      reportInGroup(new DiagnosticException(first.message()));
      reportInGroup(new DiagnosticException(place + ": cannot read the group"));
      err.println("        problem might be here: " + ByteStrings.decode(statement) + "\n");
      throw new DiagnosticException("nothing is shaded");
    }
  }

  private void reportInGroup(DiagnosticException problem) {
    Testshade.report(problem, err);
    err.println("        group: " + ByteStrings.decode(group.name()));
    failed = true;
  }
}
