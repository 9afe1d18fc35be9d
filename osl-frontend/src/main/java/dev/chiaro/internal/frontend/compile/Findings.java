package dev.chiaro.internal.frontend.compile;

import dev.chiaro.internal.frontend.diag.Problem;
import java.util.List;

/**
 * The errors and warnings of a source, in the order found.
 *
 * @param complete false if the last of them stopped the compiler before the end of the source
 */
public record Findings(List<Problem> diagnostics, boolean complete) {}
