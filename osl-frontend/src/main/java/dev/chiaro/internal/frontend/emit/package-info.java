/**
 * Turns the typed tree into a master: every call of an OSL function is inlined, and every struct
 * becomes one symbol for each field. Nothing is optimised.
 */
@NullMarked
package dev.chiaro.internal.frontend.emit;

import org.jspecify.annotations.NullMarked;
