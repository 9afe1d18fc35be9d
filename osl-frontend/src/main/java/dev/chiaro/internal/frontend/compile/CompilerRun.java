package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.check.Checker;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.preprocess.Header;
import dev.chiaro.internal.frontend.preprocess.Includes;
import dev.chiaro.internal.frontend.preprocess.Preprocessor;
import dev.chiaro.internal.frontend.syntax.Decl;
import dev.chiaro.internal.frontend.syntax.Parser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One run of the compiler over one source: the stages that every kind of output shares. */
abstract class CompilerRun<T> implements Supplier<T> {

  private static final String VERSION_MACROS =
      """
      #define OSL_VERSION_MAJOR 1
      #define OSL_VERSION_MINOR 15
      #define OSL_VERSION_PATCH 6
      #define OSL_VERSION 11506
      """;

  final DiagnosticLog log;

  /** Whether the parser has seen all of the source. */
  boolean reachedEnd;

  private final SourceFile source;
  private final CompileOptions options;
  private final Includes includes;

  CompilerRun(SourceFile source, CompileOptions options) {
    this.source = source;
    this.options = options;
    includes = new Includes(source, options.includeFolders(), options.listener());
    log = new DiagnosticLog(options.warningsAreErrors());
  }

  /** Runs {@link #get} on a deep stack, and throws every diagnostic if any is an error. */
  final Compilation<T> run() {
    T result;
    try {
      result = DeepStack.call(this);
    } catch (DiagnosticException fatal) {
      List<Problem> all = new ArrayList<>(log.diagnostics());
      all.addAll(fatal.diagnostics());
      throw new DiagnosticException(all);
    }
    if (log.hasErrors()) {
      throw new DiagnosticException(log.diagnostics());
    }
    List<Path> headers = new ArrayList<>();
    for (Header header : includes.headers()) {
      if (header.path() != null) {
        headers.add(header.path());
      }
    }
    return new Compilation<>(result, log.diagnostics(), headers);
  }

  final Preprocessor preprocessor(boolean withPrelude) {
    StringBuilder definitions = new StringBuilder(VERSION_MACROS);
    for (String flag : options.macros()) {
      String macro = flag.substring(2).replace('\n', ' ').replace('\r', ' ');
      int equals = macro.indexOf('=');
      if (flag.startsWith("-U")) {
        definitions.append("#undef ").append(macro);
      } else if (flag.startsWith(CompileOptions.INCLUDE)) {
        definitions.append("#include \"").append(macro).append('"');
      } else {
        definitions.append("#define ").append(equals < 0 ? macro : macro.substring(0, equals));
        definitions.append(' ').append(equals < 0 ? "1" : macro.substring(equals + 1));
      }
      // The blank line keeps a final backslash from joining two definitions.
      definitions.append("\n\n");
    }
    SourceFile file = new SourceFile("<command line>", ByteString.of(definitions.toString()));
    return new Preprocessor(source, file, withPrelude, includes, log, options.listener());
  }

  /** Parses and checks the source, and ends the run if it has errors. */
  final Checker check(boolean library) {
    Parser parser = new Parser(preprocessor(!library), log, options.listener());
    Checker checker = new Checker(log, library, options.listener());
    for (Decl decl = parser.next(); decl != null; decl = parser.next()) {
      if (parser.lostDeclaration()) {
        checker.expectMissingNames();
      }
      checker.declare(decl, includes.isStandard(decl.span().outermost().file()));
    }
    reachedEnd = true;
    checker.finish();
    if (log.hasErrors()) {
      throw new DiagnosticException(List.of());
    }
    return checker;
  }
}
