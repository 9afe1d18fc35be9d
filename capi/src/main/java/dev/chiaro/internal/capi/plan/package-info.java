/** Tells {@code libchiaro} all that it needs to run a compiled group without the JVM. */
@NullMarked
package dev.chiaro.internal.capi.plan;

import org.jspecify.annotations.NullMarked;
