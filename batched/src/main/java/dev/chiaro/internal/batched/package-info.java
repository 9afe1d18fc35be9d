/** The wide back end: it widens a module, plans it, and shades a batch of points at a time. */
@NullMarked
package dev.chiaro.internal.batched;

import org.jspecify.annotations.NullMarked;
