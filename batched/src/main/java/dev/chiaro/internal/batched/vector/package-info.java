/** Writes the bytecode of single vector operations. It knows nothing of kernels. Internal. */
@NullMarked
package dev.chiaro.internal.batched.vector;

import org.jspecify.annotations.NullMarked;
