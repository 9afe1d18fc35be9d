package dev.chiaro.internal.cli.oslc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.frontend.compile.Compilation;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** The {@code oslc} command. */
public final class Oslc {
  private static final String RULES = "the rules for make";

  private final Flags flags;
  private final PrintStream out;
  private final PrintStream err;
  private final CommandFiles files = new CommandFiles();

  /** The rules of all sources, for the one file that {@code -MF} names. */
  private final StringBuilder rules = new StringBuilder();

  private Oslc(Flags flags, PrintStream out, PrintStream err) {
    this.flags = flags;
    this.out = out;
    this.err = err;
  }

  /** Runs the command and returns its exit status. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    Flags flags = new Flags(args);
    if (flags.help) {
      out.print(Flags.USAGE);
      return 0;
    }
    return new Oslc(flags, out, err).processAll();
  }

  private int processAll() {
    flags.sources.forEach(source -> files.source(Path.of(source)));
    if (flags.sharesRuleFile()) {
      files.output(Path.of(flags.ruleFile), RULES);
    }
    int status = 0;
    for (String source : flags.sources) {
      try {
        process(source);
      } catch (DiagnosticException e) {
        err.print(e.render());
        out.print("FAILED " + source + "\n");
        status = 1;
      }
    }
    if (!rules.isEmpty()) {
      // The file is checked again, because only now are the included headers known.
      files.output(Path.of(flags.ruleFile), RULES);
      OutputFile.write(Path.of(flags.ruleFile), rules.toString().getBytes(UTF_8));
    }
    return status;
  }

  private void process(String name) {
    SourceFile source = ShaderCompiler.read(Path.of(name));
    if (flags.preprocessOnly && !flags.writeRule) {
      out.writeBytes(
          reported(ShaderCompiler.preprocess(source, flags.compileOptions())).toByteArray());
      return;
    }
    CompileListener listener = new FileAccess(List.of(), files).compileListener();
    Compilation<Master> compilation =
        ShaderCompiler.compile(source, flags.compileOptions().withListener(listener));
    Master master = reported(compilation);
    ByteString oso = OsoWriter.write(master, String.join(" ", flags.recorded));
    if (flags.embedSource) {
      oso =
          ByteString.concat(
              oso,
              "%preprocessed_source\n",
              ShaderCompiler.preprocess(source, flags.compileOptions()).result());
    }
    byte[] bytes = oso.toByteArray();
    if (flags.debug) {
      out.writeBytes(bytes);
    }
    String output = flags.output.isEmpty() ? master.name() + ".oso" : flags.output;
    files.output(Path.of(output), "shader '" + master.name() + "' of " + name);
    if (flags.writeRule) {
      writeRule(name, compilation.headers());
    }
    OutputFile.write(Path.of(output), bytes);
    if (!flags.quiet) {
      out.print("Compiled " + name + " -> " + output + "\n");
    }
  }

  private <T> T reported(Compilation<T> compilation) {
    for (Problem warning : compilation.warnings()) {
      err.print(warning.render());
    }
    return compilation.result();
  }

  private void writeRule(String source, List<Path> headers) {
    int dot = source.lastIndexOf('.');
    String stem = dot > source.lastIndexOf('/') ? source.substring(0, dot) : source;
    String output = flags.output.isEmpty() ? stem + ".oso" : flags.output;
    StringBuilder rule = new StringBuilder();
    rule.append(flags.ruleTarget.isEmpty() ? forMake(output) : flags.ruleTarget);
    rule.append(": ").append(forMake(source));
    for (Path header : headers) {
      if (flags.preludeInRule || !header.endsWith("stdosl.h")) {
        rule.append(" \\\n  ").append(forMake(header.toString()));
      }
    }
    byte[] bytes = rule.append('\n').toString().getBytes(UTF_8);
    if (flags.sharesRuleFile()) {
      rules.append(rule);
    } else if (flags.ruleFile.equals(Flags.STDOUT)) {
      out.writeBytes(bytes);
    } else {
      files.output(Path.of(stem + ".d"), "the rule for " + source);
      OutputFile.write(Path.of(stem + ".d"), bytes);
    }
  }

  private static String forMake(String path) {
    return path.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ");
  }
}
