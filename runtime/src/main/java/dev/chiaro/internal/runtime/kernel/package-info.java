/**
 * The door by which the path tracer has its own inner work compiled by Chiaro's back ends. A kernel
 * is a function in the library's dialect that reads and writes blocks of memory. The build turns it
 * into IR text, and a back end compiles that when a rendering needs it.
 */
@NullMarked
package dev.chiaro.internal.runtime.kernel;

import org.jspecify.annotations.NullMarked;
