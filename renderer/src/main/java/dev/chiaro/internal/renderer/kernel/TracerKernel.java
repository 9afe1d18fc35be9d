package dev.chiaro.internal.renderer.kernel;

import java.util.Locale;

/** The kernels that a rendering runs, each named as its function. */
public enum TracerKernel {
  LAUNCH,
  SIGHT,
  EXTEND,
  ARRIVE,
  DESCRIBE,
  MEET_MEDIA,
  PREPARE,
  SCATTER,
  CROSS_MEDIA,
  SHADOW,
  APPROACH_LIGHT,
  TAKE_LIGHT,
  FACE_SKY,
  FACE_CORNER,
  SHOW,
  PROBE;

  String function() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Rays that have bounced go their own ways through the tree, so a processor casts them one by
   * one.
   */
  boolean goesRayByRay() {
    return this == EXTEND || this == SHADOW || this == PROBE;
  }

  boolean knowsClosures() {
    return this == PREPARE || this == SCATTER;
  }
}
