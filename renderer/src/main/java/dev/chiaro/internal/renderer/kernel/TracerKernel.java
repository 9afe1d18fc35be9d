package dev.chiaro.internal.renderer.kernel;

import java.util.Locale;

/** The kernels that a rendering runs, each named as its function. */
public enum TracerKernel {
  LAUNCH,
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

  /** Rays soon go their own ways through the tree, so a processor casts them one by one. */
  boolean castsRays() {
    return this == EXTEND || this == SHADOW || this == PROBE;
  }

  boolean knowsClosures() {
    return this == PREPARE || this == SCATTER;
  }
}
