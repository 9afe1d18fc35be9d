/**
 * Turns wide IR into driver steps: cuts straight-line code into kernels, and gives a column to each
 * wide value that outlives its kernel.
 */
@NullMarked
package dev.chiaro.internal.batched.plan;

import org.jspecify.annotations.NullMarked;
