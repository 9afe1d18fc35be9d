package dev.chiaro.internal.lowering.group;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What "rgb" means: the CIE chromaticities of red, green, blue and white. */
public enum ColorSystem {
  REC709("Rec709", 0.64f, 0.33f, 0.30f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  SRGB("sRGB", 0.64f, 0.33f, 0.30f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  NTSC("NTSC", 0.67f, 0.33f, 0.21f, 0.71f, 0.14f, 0.08f, 0.3101f, 0.3162f),
  EBU("EBU", 0.64f, 0.33f, 0.29f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  PAL("PAL", 0.64f, 0.33f, 0.29f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  SECAM("SECAM", 0.64f, 0.33f, 0.29f, 0.60f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  SMPTE("SMPTE", 0.63f, 0.34f, 0.31f, 0.595f, 0.155f, 0.07f, 0.3127f, 0.3291f),
  HDTV("HDTV", 0.67f, 0.33f, 0.21f, 0.71f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  CIE("CIE", 0.7355f, 0.2645f, 0.2658f, 0.7243f, 0.1669f, 0.0085f, 1 / 3f, 1 / 3f),
  ADOBE_RGB("AdobeRGB", 0.64f, 0.33f, 0.21f, 0.71f, 0.15f, 0.06f, 0.3127f, 0.3291f),
  XYZ("XYZ", 1, 0, 0, 1, 0, 0, 1 / 3f, 1 / 3f),
  ACES2065_1("ACES2065-1", 0.7347f, 0.2653f, 0, 1, 0.0001f, -0.077f, 0.32168f, 0.33767f),
  ACES_CG("ACEScg", 0.713f, 0.293f, 0.165f, 0.83f, 0.128f, 0.044f, 0.32168f, 0.33767f);

  private final String spaceName;

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Float> chromaticities;

  ColorSystem(
      String spaceName,
      float redX,
      float redY,
      float greenX,
      float greenY,
      float blueX,
      float blueY,
      float whiteX,
      float whiteY) {
    this.spaceName = spaceName;
    this.chromaticities = List.of(redX, redY, greenX, greenY, blueX, blueY, whiteX, whiteY);
  }

  /** Returns the system with this {@link #spaceName}, or null. */
  public static @Nullable ColorSystem named(String name) {
    for (ColorSystem system : values()) {
      if (system.spaceName.equals(name)) {
        return system;
      }
    }
    return null;
  }

  /** The name in options and shaders. */
  public String spaceName() {
    return spaceName;
  }

  /** The x and y of red, green, blue and white. */
  public List<Float> chromaticities() {
    return chromaticities;
  }
}
