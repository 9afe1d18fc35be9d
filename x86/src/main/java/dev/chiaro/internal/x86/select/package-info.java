/**
 * Chooses instructions for the IR, one function at a time. The same code serves one lane and many:
 * a wide value is a few vector registers, and a scalar float is the lowest lane of one.
 */
@NullMarked
package dev.chiaro.internal.x86.select;

import org.jspecify.annotations.NullMarked;
