/**
 * Prints a module as LLVM text that stands alone; {@code docs/export.md} gives its conventions.
 *
 * <p>The text keeps every bit of {@code Primitive.evaluate} and holds no undefined value. Scalar
 * text keeps to what LLVM 7 reads, since libNVVM is built on that.
 */
@NullMarked
package dev.chiaro.internal.ir.llvm;

import org.jspecify.annotations.NullMarked;
