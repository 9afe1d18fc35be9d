/**
 * The GPU back end. A module's services are lowered for the device, it is written as PTX, and a
 * driver or the emulator runs that. {@code docs/gpu.md} is the manual.
 */
@NullMarked
package dev.chiaro.internal.optix;

import org.jspecify.annotations.NullMarked;
