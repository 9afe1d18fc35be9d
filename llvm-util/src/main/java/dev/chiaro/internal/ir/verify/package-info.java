/**
 * The verifier, which checks types, scopes and every memory access against the layout of its root.
 */
@NullMarked
package dev.chiaro.internal.ir.verify;

import org.jspecify.annotations.NullMarked;
