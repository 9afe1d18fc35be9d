/**
 * Lowers a shader group to IR: one function a layer, built when a consumer first reads it, with the
 * parameters, connections and globals that join them. {@link
 * dev.chiaro.internal.frontend.lower.GroupLowering} is the way in.
 */
@NullMarked
package dev.chiaro.internal.frontend.lower;

import org.jspecify.annotations.NullMarked;
