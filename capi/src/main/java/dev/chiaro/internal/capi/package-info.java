/**
 * The Java side of {@code libchiaro}. Each public method of a class whose name ends in {@code
 * Calls} is a C function, and each record that crosses is a C struct. {@link
 * dev.chiaro.internal.capi.Bridge} is the one way in.
 */
@NullMarked
package dev.chiaro.internal.capi;

import org.jspecify.annotations.NullMarked;
