/**
 * Moves Java values to and from C memory, and writes the C side of that, from the Java types alone.
 */
@NullMarked
package dev.chiaro.internal.capi.boundary;

import org.jspecify.annotations.NullMarked;
