package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.frontend.diag.Problem;
import java.nio.file.Path;
import java.util.List;

/**
 * What a compilation without errors gives.
 *
 * @param headers the included files that are on disk, in the order of their first use
 */
public record Compilation<T>(T result, List<Problem> warnings, List<Path> headers) {}
