/**
 * Resolves names, types and overloads, and turns the syntax tree into a typed tree of {@link
 * dev.chiaro.internal.frontend.check.TypedExpression}s and {@link
 * dev.chiaro.internal.frontend.check.Statement}s.
 *
 * <p>Here and in the emitter, trees are taken apart with {@code instanceof} chains: each pattern
 * {@code switch} spins a class on first use, which a command that runs for a tenth of a second
 * cannot afford.
 */
@NullMarked
package dev.chiaro.internal.frontend.check;

import org.jspecify.annotations.NullMarked;
