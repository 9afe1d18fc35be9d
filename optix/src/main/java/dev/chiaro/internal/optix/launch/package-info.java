/**
 * The host's side of a launch, on any device: answers and inputs go up, and outputs and records
 * come back.
 */
@NullMarked
package dev.chiaro.internal.optix.launch;

import org.jspecify.annotations.NullMarked;
