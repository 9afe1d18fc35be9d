/**
 * Kernels: straight-line wide code as data, with two ways to run it. Shared one-operation loops
 * start at once, and generated Vector API code takes over where a kernel is hot.
 */
@NullMarked
package dev.chiaro.internal.batched.kernel;

import org.jspecify.annotations.NullMarked;
