package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.frontend.check.Checker;
import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.emit.Emitter;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Compiles the built-in library: a file of functions that sees no {@code stdosl.h}, no globals and
 * no built-in but {@code arraylength}. Warnings are errors.
 *
 * <ul>
 *   <li>A function without a body that is marked {@code [[ int builtin = 1 ]]} is an intrinsic: a
 *       call is one op of that name, result first.
 *   <li>A function marked {@code [[ int export = 1 ]]} or {@code [[ int shared = 1 ]]} becomes a
 *       master with its name and metadata. The parameters are its own, then the output {@code
 *       $return} unless it is void.
 *   <li>A call of a shared function is one op too. Other calls are inlined.
 * </ul>
 */
public final class LibraryCompiler {
  private LibraryCompiler() {}

  /**
   * Returns the masters in the order of their definitions. Includes are sought beside the file,
   * then in {@code includeFolders}.
   *
   * @throws DiagnosticException if there are errors
   */
  public static List<Master> compile(SourceFile source, List<Path> includeFolders) {
    CompileOptions options = new CompileOptions(includeFolders, List.of(), true);
    return new CompilerRun<List<Master>>(source, options) {
      @Override
      public List<Master> get() {
        Checker checker = check(true);
        List<Master> masters = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (FunctionEntity function : checker.functions()) {
          if (Metadata.flag(function.metadata(), "export", false)
              || Metadata.flag(function.metadata(), "shared", false)) {
            if (!names.add(function.name())) {
              log.error(function.span(), "an exported or shared function cannot be overloaded");
            }
            masters.add(new Emitter(checker.structs(), log).function(function));
          }
        }
        return masters;
      }
    }.run().result();
  }
}
