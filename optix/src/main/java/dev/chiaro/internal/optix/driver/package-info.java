/** Binds the CUDA driver and OptiX, and runs programs through them. */
@NullMarked
package dev.chiaro.internal.optix.driver;

import org.jspecify.annotations.NullMarked;
