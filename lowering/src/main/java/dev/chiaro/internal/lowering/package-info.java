/**
 * Lowers a shader group to IR: one function a layer, built when a consumer first reads it, with the
 * parameters, connections and globals that join them. {@link
 * dev.chiaro.internal.lowering.GroupLowering} is the way in.
 */
@NullMarked
package dev.chiaro.internal.lowering;

import org.jspecify.annotations.NullMarked;
