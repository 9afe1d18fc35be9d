/** Lays a lowered module out in device memory, and writes it as PTX. */
@NullMarked
package dev.chiaro.internal.optix.ptx;

import org.jspecify.annotations.NullMarked;
