/**
 * The syntax tree of OSL source, and the recursive-descent parser that builds it. Nothing here
 * knows what a name means.
 */
@NullMarked
package dev.chiaro.internal.frontend.syntax;

import org.jspecify.annotations.NullMarked;
