package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.passes.PassRegistry;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.passes.manager.Instrumentation;
import dev.chiaro.internal.passes.manager.PassTimes;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code chiaro opt}. */
@Command(
    name = "opt",
    description = "Verifies IR text, runs passes on it and prints the result.",
    footer = {
      "  chiaro opt --passes 'inline,function(gvn,dce)' wood.ir",
      "  chiaro opt --list-passes"
    },
    sortOptions = false)
final class Opt implements Callable<Integer> {
  private static final int MOST_MEBIBYTES = 256;
  private static final String ALL = "all";

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "IR text, or - for standard input.")
  private @Nullable Path file;

  @Option(
      names = "--passes",
      paramLabel = "PIPELINE",
      description = "Such as default<O2> or function(gvn,dce) (default: none).")
  private String passes = "";

  @Mixin private Destination destination = new Destination();

  @Option(names = "--list-passes", description = "Describes the passes, and reads no file.")
  private boolean listPasses;

  @Option(
      names = "--print-after",
      paramLabel = "PASS",
      split = ",",
      description = "Prints the IR after each run of these passes, or of all.")
  private List<String> printAfter = new ArrayList<>();

  @Option(names = "--verify-each", description = "Verifies the IR after each pass.")
  private boolean verifyEach;

  @Option(names = "--time-passes", description = "Prints the time that each pass took.")
  private boolean timePasses;

  @Option(
      names = "--bisect",
      paramLabel = "COUNT",
      description = "Lists the runs of optional passes, and skips all but the first COUNT.")
  private @Nullable Integer bisect;

  private final PrintStream out;
  private final PrintStream err;

  Opt(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    CommandFiles files = new CommandFiles();
    destination.declareIn(files);
    if (listPasses) {
      destination.write(PassRegistry.describe(), out);
      return 0;
    }
    Pipeline pipeline = Pipeline.parse(passes);
    PassTimes times = new PassTimes();
    List<Instrumentation> instruments = instruments(times);
    SourceFile source = read(files);
    IrModule module;
    try {
      module = IrParser.parse(source.name(), source.bytes().toString());
    } catch (IrException placed) {
      err.println(placed.getMessage());
      return 1;
    }
    try {
      pipeline.run(module, null, instruments.toArray(Instrumentation[]::new));
    } catch (IrException refusal) {
      throw new DiagnosticException(source.name() + ": " + refusal.getMessage());
    }
    Verifier.verify(module);
    if (timePasses) {
      err.print(times.report());
    }
    destination.write(IrPrinter.print(module), out);
    return 0;
  }

  private List<Instrumentation> instruments(PassTimes times) {
    for (String pass : printAfter) {
      if (!pass.equals(ALL) && !PassRegistry.has(pass)) {
        throw new DiagnosticException("--print-after: unknown pass '" + pass + "'");
      }
    }
    List<Instrumentation> instruments = new ArrayList<>(List.of(times));
    instruments.add(
        Instrumentation.printAfter(
            pass -> printAfter.contains(pass) || printAfter.contains(ALL), err::print));
    if (verifyEach) {
      instruments.add(Instrumentation.verifyEach());
    }
    if (bisect != null) {
      if (bisect < 0) {
        throw new DiagnosticException("--bisect takes a count of 0 or more, not " + bisect);
      }
      instruments.add(Instrumentation.bisect(bisect, err::print));
    }
    return instruments;
  }

  private SourceFile read(CommandFiles files) {
    if (file == null) {
      throw new DiagnosticException("opt needs a FILE of IR text, or - for standard input");
    }
    boolean isPiped = file.toString().equals("-");
    files.source(isPiped ? Path.of("/dev/stdin") : file);
    return isPiped
        ? SourceFile.read("<stdin>", () -> System.in, MOST_MEBIBYTES)
        : SourceFile.read(file, MOST_MEBIBYTES);
  }
}
