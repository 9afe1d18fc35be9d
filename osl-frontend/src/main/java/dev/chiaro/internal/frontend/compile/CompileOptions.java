package dev.chiaro.internal.frontend.compile;

import java.nio.file.Path;
import java.util.List;

/**
 * How to compile.
 *
 * @param includeFolders searched after the folder of the source, and before the standard headers
 * @param macros in order, each {@code -DNAME}, {@code -DNAME=VALUE} or {@code -UNAME}
 */
public record CompileOptions(
    List<Path> includeFolders,
    List<String> macros,
    boolean warningsAreErrors,
    CompileListener listener) {

  /** Starts an item of {@link #macros} that is the path of a header to include at that place. */
  public static final String INCLUDE = "-i";

  public static final CompileOptions DEFAULT = new CompileOptions(List.of(), List.of(), false);

  public CompileOptions {
    includeFolders = List.copyOf(includeFolders);
    macros = List.copyOf(macros);
  }

  public CompileOptions(List<Path> includeFolders, List<String> macros, boolean warningsAreErrors) {
    this(includeFolders, macros, warningsAreErrors, CompileListener.NONE);
  }

  public CompileOptions withListener(CompileListener newListener) {
    return new CompileOptions(includeFolders, macros, warningsAreErrors, newListener);
  }
}
