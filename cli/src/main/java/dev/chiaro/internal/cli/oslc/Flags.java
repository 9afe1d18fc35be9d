package dev.chiaro.internal.cli.oslc;

import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The command line of {@code oslc}. An empty string stands for a value that was not given. */
final class Flags {
  static final String USAGE =
      """
      oslc: Chiaro's compiler for Open Shading Language 1.15.6.0
      Usage:  oslc [options] file.osl ...
        -o FILE           write to FILE, not to the shader's name with .oso
        -IFOLDER          also look for included files in FOLDER
        -DNAME[=VALUE]    define a macro
        -UNAME            remove a macro
        -E                print the preprocessed source and stop
        -Werror           treat warnings as errors
        -q                print no line on success
        -d                also print the compiled shader
        -embed-source     append the preprocessed source to the .oso
        -MD, -MMD         write the included files as a make rule (-MMD: without stdosl.h)
        -M, -MM           the same, on standard output
        -MF FILE          write the rule to FILE
        -MT TARGET        give the rule this target
        -O0, -O1, -O2, -v, -buffer, -W...
                          accepted, with no effect: shaders are optimised when they run
        -h, --help        print this text

      Examples:
        oslc marble.osl
        oslc -Iinclude -DQUALITY=2 -o fine.oso marble.osl
      """;

  /** The name that {@code -MF} gives to standard output. */
  static final String STDOUT = "stdout";

  final List<String> sources = new ArrayList<>();

  /** The arguments other than the sources, for the header of the {@code .oso}. */
  final List<String> recorded = new ArrayList<>();

  String output = "";
  String ruleFile = "";
  String ruleTarget = "";
  boolean help;
  boolean quiet;
  boolean debug;
  boolean preprocessOnly;
  boolean embedSource;
  boolean writeRule;
  boolean preludeInRule;

  private final Deque<String> rest;
  private final List<Path> includeFolders = new ArrayList<>();
  private final List<String> macros = new ArrayList<>();
  private boolean warningsAreErrors;

  Flags(String[] args) {
    rest = new ArrayDeque<>(List.of(args));
    help = rest.isEmpty();
    while (!help && !rest.isEmpty()) {
      String arg = rest.remove();
      if (arg.startsWith("-")) {
        recorded.add(arg);
        flag(arg);
      } else {
        sources.add(arg);
      }
    }
    if (!help && sources.isEmpty()) {
      throw new DiagnosticException("no source file was given; see 'oslc --help'");
    }
    if (sources.size() > 1 && !output.isEmpty()) {
      throw new DiagnosticException("-o takes one source file, not " + sources.size());
    }
  }

  /** Whether the rules of all sources go to the file that {@code -MF} names. */
  boolean sharesRuleFile() {
    return writeRule && !ruleFile.isEmpty() && !ruleFile.equals(STDOUT);
  }

  CompileOptions compileOptions() {
    return new CompileOptions(includeFolders, macros, warningsAreErrors);
  }

  private void flag(String flag) {
    switch (flag) {
      case "-h", "--help" -> help = true;
      case "-q", "-v" -> quiet = flag.equals("-q");
      case "-d" -> debug = true;
      case "-E" -> preprocessOnly = true;
      case "-o" -> output = value(flag, "-o");
      case "-Werror" -> warningsAreErrors = true;
      case "-embed-source", "--embed-source" -> embedSource = true;
      case "-MD", "--write-dependencies" -> rule(true, false);
      case "-MMD", "--write-user-dependencies" -> rule(false, false);
      case "-M", "--dependencies" -> rule(true, true);
      case "-MM", "--user-dependencies" -> rule(false, true);
      case "-O", "-O0", "-O1", "-O2", "-buffer" -> {}
      default -> prefixed(flag);
    }
  }

  private void prefixed(String flag) {
    if (flag.startsWith("-I")) {
      includeFolders.add(Path.of(value(flag, "-I")));
    } else if (flag.startsWith("-D") || flag.startsWith("-U")) {
      String prefix = flag.substring(0, 2);
      macros.add(prefix + value(flag, prefix));
    } else if (flag.startsWith("-MF")) {
      ruleFile = value(flag, "-MF");
    } else if (flag.startsWith("-MT")) {
      ruleTarget = value(flag, "-MT");
    } else if (!flag.startsWith("-W")) {
      throw new DiagnosticException("unknown option '" + flag + "'; see 'oslc --help'");
    }
  }

  private void rule(boolean withPrelude, boolean printed) {
    writeRule = true;
    preludeInRule |= withPrelude;
    quiet |= printed;
    if (printed && ruleFile.isEmpty()) {
      ruleFile = STDOUT;
    }
  }

  /** Returns what follows {@code prefix} in the flag, or else the next argument. */
  private String value(String flag, String prefix) {
    if (flag.length() > prefix.length()) {
      return flag.substring(prefix.length());
    }
    if (rest.isEmpty()) {
      throw new DiagnosticException("option '" + flag + "' needs a value");
    }
    recorded.add(rest.element());
    return rest.remove();
  }
}
