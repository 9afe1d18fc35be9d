/**
 * Lowers the pure built-ins. Their arithmetic is in the library; this package sorts out operands,
 * and makes the inexact folds that the reference makes.
 */
@NullMarked
package dev.chiaro.internal.lowering.builtin;

import org.jspecify.annotations.NullMarked;
