/**
 * An interpreter for the PTX that Chiaro writes. It knows only that text and NVIDIA's PTX manual,
 * and shares no code with the writer, so that it can find the writer's faults.
 */
@NullMarked
package dev.chiaro.internal.optix.emulator;

import org.jspecify.annotations.NullMarked;
