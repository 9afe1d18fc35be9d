/**
 * Resolves names, types and overloads, and turns the syntax tree into a typed tree of {@link
 * dev.chiaro.internal.frontend.check.TypedExpression}s and {@link
 * dev.chiaro.internal.frontend.check.Statement}s.
 */
@NullMarked
package dev.chiaro.internal.frontend.check;

import org.jspecify.annotations.NullMarked;
