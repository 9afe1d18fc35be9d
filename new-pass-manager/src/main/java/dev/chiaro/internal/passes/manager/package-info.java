/**
 * The pass manager, which knows no particular pass: it runs steps, caches analyses and reports to
 * instrumentation.
 */
@NullMarked
package dev.chiaro.internal.passes.manager;

import org.jspecify.annotations.NullMarked;
