/**
 * What the lowering of every op builds with: steps on scalars, tables, and calls of the library.
 */
@NullMarked
package dev.chiaro.internal.lowering.op;

import org.jspecify.annotations.NullMarked;
