package dev.chiaro;

import org.jspecify.annotations.Nullable;

/**
 * A renderer's own look-ups in images, which {@link ShadingSystem.Builder#textures} installs. Each
 * method returns whether it has dealt with the call, and false leaves it to Chiaro's own cache and
 * filters. So a renderer may take over everything, or only its volumes, or only some names.
 *
 * <p>Every shading thread calls it. One point may get the answer to two equal look-ups from one
 * call.
 */
public interface TextureSystem {
  /**
   * Resolves a file's name, once until it is {@linkplain ShadingSystem#invalidateImage
   * invalidated}. Each {@linkplain TextureLookup#handle look-up} in the file then has the result.
   */
  default @Nullable Object handle(String file) {
    return null;
  }

  /**
   * Serves the look-ups of several points. By default it calls the method for their kind on each.
   */
  default void lookUp(TextureBatch batch) {
    TextureBatch.Kind kind = batch.kind();
    for (int i = 0; i < batch.count(); i++) {
      TextureLookup lookup = batch.lookup(i);
      boolean isAnswered =
          switch (kind) {
            case TEXTURE -> texture(lookup);
            case TEXTURE_3D -> texture3d(lookup);
            case ENVIRONMENT -> environment(lookup);
          };
      if (isAnswered) {
        batch.answered(i);
      }
    }
  }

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
