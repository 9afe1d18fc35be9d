package dev.chiaro;

/**
 * A renderer's own look-ups in images, which {@link ShadingSystem.Builder#textures} installs. Each
 * method returns whether it has dealt with the call, and false leaves it to Chiaro's own cache and
 * filters. So a renderer may take over everything, or only its volumes, or only some names.
 *
 * <p>Every shading thread calls it. The same arguments must give the same answer within a call of
 * {@link ShadingContext#shade}, since points that agree on them may share one.
 */
public interface TextureSystem {
  /** Serves {@code texture}, whose point is {@code (s, t, 0)}. */
  default boolean texture(TextureLookup lookup) {
    return false;
  }

  /** Serves {@code texture3d}. */
  default boolean texture3d(TextureLookup lookup) {
    return false;
  }

  /** Serves {@code environment}, whose point is a direction. */
  default boolean environment(TextureLookup lookup) {
    return false;
  }

  /** Serves {@code gettextureinfo}. A result that is left unset makes that give 0. */
  default boolean info(String file, String name, Datum result) {
    return false;
  }

  /** Serves the form of {@code gettextureinfo} that chooses a tile of a UDIM set by a point. */
  default boolean info(String file, float s, float t, String name, Datum result) {
    return info(file, name, result);
  }
}
