/**
 * Replaces each call of a service by what a GPU can do: read an answer that the host gave before
 * the launch, use memory, or leave a record that the host acts on afterwards.
 */
@NullMarked
package dev.chiaro.internal.optix.lower;

import org.jspecify.annotations.NullMarked;
