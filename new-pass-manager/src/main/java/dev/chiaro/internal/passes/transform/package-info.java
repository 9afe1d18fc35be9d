/** The optimising and lowering passes, one a file. None changes a bit of any result. */
@NullMarked
package dev.chiaro.internal.passes.transform;

import org.jspecify.annotations.NullMarked;
