package dev.chiaro.internal.renderer.shading;

/** Why a point is shaded, as {@code raytype} tells a shader. */
public enum RayType {
  CAMERA,
  /** After any bounce. */
  BOUNCE,
  /** For the emission of a light that a path aims at. */
  SHADOW,
  DISPLACEMENT,
  /** For the table of the background, which serves all rays but the camera's. It has no name. */
  TABLE;

  /** What shaders call each bit. */
  public static String[] names() {
    return new String[] {"camera", "diffuse", "shadow", "displacement"};
  }

  int bit() {
    return switch (this) {
      case CAMERA -> 1;
      case BOUNCE -> 2;
      case SHADOW -> 4;
      case DISPLACEMENT -> 8;
      case TABLE -> 0;
    };
  }
}
