package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.check.Checker;
import dev.chiaro.internal.frontend.check.ShaderEntity;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.emit.Emitter;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.preprocess.Includes;
import dev.chiaro.internal.frontend.preprocess.TokenText;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Compiles OSL source to a master. Each method throws a {@link DiagnosticException} with all errors
 * and warnings if there is an error. A source's name is the path beside which includes are sought.
 */
public final class ShaderCompiler {
  private ShaderCompiler() {}

  /** Reads a source file. */
  public static SourceFile read(Path path) {
    return SourceFile.read(path, Includes.MAX_FILE_MEBIBYTES);
  }

  public static Compilation<Master> compile(Path path, CompileOptions options) {
    return compile(read(path), options);
  }

  public static Compilation<Master> compile(SourceFile source, CompileOptions options) {
    return new CompilerRun<Master>(source, options) {
      @Override
      public Master get() {
        Checker checker = check(false);
        ShaderEntity shader = checker.shader();
        if (shader == null) {
          throw new DiagnosticException(new Span(source, 0, 0), "the file defines no shader");
        }
        return new Emitter(checker.structs(), log).shader(shader);
      }
    }.run();
  }

  /** Compiles only to see what is wrong, so it throws nothing. The source may be a header. */
  public static Findings examine(SourceFile source, CompileOptions options) {
    CompilerRun<Optional<Master>> session =
        new CompilerRun<>(source, options) {
          @Override
          public Optional<Master> get() {
            Checker checker = check(false);
            return Optional.ofNullable(checker.shader())
                .map(new Emitter(checker.structs(), log)::shader);
          }
        };
    try {
      return new Findings(session.run().warnings(), true);
    } catch (DiagnosticException e) {
      return new Findings(e.diagnostics(), session.reachedEnd);
    }
  }

  /** Returns the source with its directives obeyed and its macros expanded. */
  public static Compilation<ByteString> preprocess(SourceFile source, CompileOptions options) {
    return new CompilerRun<ByteString>(source, options) {
      @Override
      public ByteString get() {
        return TokenText.print(preprocessor(true));
      }
    }.run();
  }
}
