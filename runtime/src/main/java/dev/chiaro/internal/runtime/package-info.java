/**
 * Compiles a shader group for a back end, and shades with it: one {@link
 * dev.chiaro.internal.runtime.CompiledGroup} for all threads, and a {@link
 * dev.chiaro.internal.runtime.BatchContext} for each.
 */
@NullMarked
package dev.chiaro.internal.runtime;

import org.jspecify.annotations.NullMarked;
