package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Diagnostic;
import dev.chiaro.FileListener;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.testshade.CommandLine.Use;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.group.GroupReader;
import dev.chiaro.internal.runtime.group.Parameter;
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
  private final ShadingSystem system;
  private final OslCompiler compiler;
  private final PrintStream out;
  private final PrintStream err;
  private final List<ParameterFlag> parameters = new ArrayList<>();
  private String layerName = "";
  private int groups;
  private int expressions;
  private boolean failed;
  private ShaderGroup.Builder group;

  GroupSetup(
      CommandLine line,
      ShadingSystem system,
      FileListener files,
      PrintStream out,
      PrintStream err) {
    this.line = line;
    this.system = system;
    this.out = out;
    this.err = err;
    compiler = new OslCompiler().onFile(files);
    group = newGroup();
  }

  /**
   * Returns the group, or null after reporting each shader and the first connection that failed.
   */
  ShaderGroup.@Nullable Builder run() {
    for (Use use : line.uses()) {
      switch (use.flag()) {
        case LAYER -> layerName = use.text(0);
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
              + parameters.getFirst().name()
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
        group.connect(use.text(0), use.text(1), use.text(2), use.text(3));
      } catch (ShaderException e) {
        reportInGroup(e.diagnostics().getFirst().message());
        break;
      }
    }
    return failed ? null : group;
  }

  private ShaderGroup.Builder newGroup() {
    groups++;
    return system.newGroup(line.text(Flag.GROUP_NAME, "unnamed_group_" + groups));
  }

  private void shader(Use use) {
    String name = use.text(0);
    if (use.operands().size() > 1) {
      layerName = use.text(1);
    }
    try {
      add(
          line.has(Flag.IN_BUFFER)
              ? compiler.compile(Path.of(name.endsWith(".osl") ? name : name + ".osl"))
              : system.load(name));
    } catch (ShaderException e) {
      Testshade.report(e.diagnostics(), err);
      reportInGroup("layer \"" + (layerName.isEmpty() ? name : layerName) + "\" is left out");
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
    add(compiler.compile(name, text));
  }

  /** A value that suits no parameter is skipped with a warning, as in a serialized group. */
  private void add(Shader shader) {
    shader.warnings().forEach(err::println);
    group.layer(layerName, shader);
    for (ParameterFlag given : parameters) {
      try {
        group.set(
            group.layerCount() - 1,
            given.name(),
            given.value(),
            Parameter.hints(given.isInterpolated(), given.isInteractive()));
      } catch (ShaderException e) {
        err.println("WARNING: " + e.diagnostics().getFirst().message());
      }
    }
    parameters.clear();
    layerName = "";
  }

  private void serialized(String textOrFile) {
    // A lone word that is no file is more likely a wrong path than a group.
    boolean isFile =
        new File(textOrFile).exists()
            || textOrFile.indexOf(' ') < 0
            || textOrFile.endsWith(".oslgroup");
    if (line.has(Flag.VERBOSE)) {
      String text = isFile ? GroupReader.load(Path.of(textOrFile)).bytes().toString() : textOrFile;
      out.print("Processing group specification:\n---\n" + text + "\n---\n");
    }
    group = newGroup();
    try {
      var _ = isFile ? group.read(Path.of(textOrFile)) : group.parse("--group", textOrFile);
      Testshade.report(group.warnings(), err);
    } catch (ShaderException e) {
      Testshade.report(group.warnings(), err);
      Diagnostic first = e.diagnostics().getFirst();
      if (first.line() == 0) {
        throw e;
      }
      reportInGroup(first.message());
      reportInGroup(
          first.file() + ":" + first.line() + ":" + first.column() + ": cannot read the group");
      err.println("        problem might be here: " + first.sourceLine() + "\n");
      throw new DiagnosticException("nothing is shaded");
    }
  }

  private void reportInGroup(String problem) {
    err.println("ERROR: " + problem + "\n        group: " + group.name());
    failed = true;
  }
}
