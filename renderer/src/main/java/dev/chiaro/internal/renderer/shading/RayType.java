package dev.chiaro.internal.renderer.shading;

/** Why a point is shaded, as {@code raytype} tells a shader. */
public enum RayType {
  CAMERA("camera"),
  /** After any bounce. */
  BOUNCE("diffuse"),
  /** For the emission of a light that a path aims at. */
  SHADOW("shadow"),
  DISPLACEMENT("displacement"),
  /** For the table of the background, which serves all rays but the camera's. */
  TABLE("");

  private final String oslName;

  RayType(String oslName) {
    this.oslName = oslName;
  }

  boolean isCalled(String name) {
    return !name.isEmpty() && oslName.equals(name);
  }
}
