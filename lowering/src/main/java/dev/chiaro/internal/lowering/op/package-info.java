/**
 * The seam between the lowering of control flow and that of single ops, which see only their
 * operands and the builder.
 */
@NullMarked
package dev.chiaro.internal.lowering.op;

import org.jspecify.annotations.NullMarked;
