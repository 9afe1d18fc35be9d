/** Replaces calls of services by IR, where that is much quicker and gives the same results. */
@NullMarked
package dev.chiaro.internal.runtime.inline;

import org.jspecify.annotations.NullMarked;
