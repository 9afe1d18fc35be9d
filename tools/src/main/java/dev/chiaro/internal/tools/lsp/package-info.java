/**
 * The language server. The compiler gives the diagnostics, the declarations and the overload of
 * each call. Scopes and the cursor's surroundings come from the brackets of the text, so they hold
 * in code that does not parse.
 */
@NullMarked
package dev.chiaro.internal.tools.lsp;

import org.jspecify.annotations.NullMarked;
