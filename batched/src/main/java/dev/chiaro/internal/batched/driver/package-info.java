/**
 * The driver, which holds the control flow and the uniform values of a batch and calls kernels on
 * the stretches of lanes that are in use.
 */
@NullMarked
package dev.chiaro.internal.batched.driver;

import org.jspecify.annotations.NullMarked;
