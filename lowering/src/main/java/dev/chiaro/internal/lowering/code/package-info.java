/**
 * Lowers the ops of one master: where its symbols are kept, its control flow, and the ops that only
 * move data. Shaders and the built-in library share all of it.
 */
@NullMarked
package dev.chiaro.internal.lowering.code;

import org.jspecify.annotations.NullMarked;
