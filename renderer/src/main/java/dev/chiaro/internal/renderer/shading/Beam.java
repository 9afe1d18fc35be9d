package dev.chiaro.internal.renderer.shading;

import dev.chiaro.internal.renderer.math.Vec3;

/**
 * A ray at its far end, as a cone whose size stands for its differentials.
 *
 * @param direction of unit length
 * @param width how far a step of one pixel moves the end
 * @param spread how far that step turns the direction
 */
public record Beam(Vec3 direction, float width, float spread, RayType type) {}
