/**
 * What a GPU or the emulator offers, and what the process keeps on it between launches: programs,
 * images and buffers. Threads share all of that through {@code SharedDevice}.
 */
@NullMarked
package dev.chiaro.internal.optix.device;

import org.jspecify.annotations.NullMarked;
