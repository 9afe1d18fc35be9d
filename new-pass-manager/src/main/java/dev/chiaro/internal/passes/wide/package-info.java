/** Turns code for one point into code for a batch. This is the one place that makes masks. */
@NullMarked
package dev.chiaro.internal.passes.wide;

import org.jspecify.annotations.NullMarked;
