package dev.chiaro.internal.renderer.kernel;

import static dev.chiaro.DataType.CLOSURE;
import static dev.chiaro.DataType.COLOR;
import static dev.chiaro.DataType.FLOAT;
import static dev.chiaro.DataType.INT;
import static dev.chiaro.DataType.NORMAL;
import static dev.chiaro.DataType.STRING;
import static dev.chiaro.DataType.VECTOR;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import java.util.Locale;

/** The closures that the renderer knows, each named as in OSL. */
public enum ClosureKind {
  EMISSION,
  BACKGROUND,
  DIFFUSE,
  OREN_NAYAR,
  TRANSLUCENT,
  PHONG,
  WARD,
  REFLECTION,
  REFRACTION,
  MICROFACET,
  TRANSPARENT,
  OREN_NAYAR_DIFFUSE_BSDF,
  BURLEY_DIFFUSE_BSDF,
  DIELECTRIC_BSDF,
  CONDUCTOR_BSDF,
  GENERALIZED_SCHLICK_BSDF,
  TRANSLUCENT_BSDF,
  TRANSPARENT_BSDF,
  SUBSURFACE_BSSRDF,
  SHEEN_BSDF,
  CHIANG_HAIR_BSDF,
  UNIFORM_EDF,
  LAYER,
  ANISOTROPIC_VDF,
  MEDIUM_VDF,
  THINLAYER;

  /** The distribution of {@code microfacet} that is not Beckmann's. */
  public static final String GGX = "ggx";

  /** By id. */
  private static final ClosureKind[] ALL = values();

  /** Tells a shading system of all of them. */
  public static ShadingSystem.Builder register(ShadingSystem.Builder system) {
    for (int id = 0; id < ALL.length; id++) {
      system.closure(ALL[id].type(id).withKeyword("label", STRING));
    }
    return system;
  }

  public static ClosureKind of(ClosureType type) {
    return ALL[type.id()];
  }

  @SuppressWarnings("EnumOrdinal") // The same build gives the kernels these numbers.
  public int id() {
    return ordinal();
  }

  /** Its bit in a set of kinds. */
  public int bit() {
    return 1 << id();
  }

  private ClosureType type(int id) {
    return switch (this) {
      case EMISSION, BACKGROUND, TRANSPARENT, TRANSPARENT_BSDF -> taking(id);
      case DIFFUSE, TRANSLUCENT -> taking(id, NORMAL);
      case OREN_NAYAR, PHONG, REFLECTION, REFRACTION -> taking(id, NORMAL, FLOAT);
      case WARD -> taking(id, NORMAL, VECTOR, FLOAT, FLOAT);
      case MICROFACET -> taking(id, STRING, NORMAL, VECTOR, FLOAT, FLOAT, FLOAT, INT);
      case OREN_NAYAR_DIFFUSE_BSDF ->
          taking(id, NORMAL, COLOR, FLOAT).withKeyword("energy_compensation", INT);
      case BURLEY_DIFFUSE_BSDF -> taking(id, NORMAL, COLOR, FLOAT);
      case DIELECTRIC_BSDF ->
          withFilm(
              taking(id, NORMAL, VECTOR, COLOR, COLOR, FLOAT, FLOAT, FLOAT, STRING)
                  .withKeyword("absorption", COLOR)
                  .withKeyword("dispersion", FLOAT));
      case CONDUCTOR_BSDF ->
          withFilm(taking(id, NORMAL, VECTOR, FLOAT, FLOAT, COLOR, COLOR, STRING));
      case GENERALIZED_SCHLICK_BSDF ->
          withFilm(
              taking(id, NORMAL, VECTOR, COLOR, COLOR, FLOAT, FLOAT, COLOR, COLOR, FLOAT, STRING));
      case TRANSLUCENT_BSDF -> taking(id, NORMAL, COLOR);
      case SUBSURFACE_BSSRDF -> taking(id, NORMAL, COLOR, COLOR, FLOAT);
      case SHEEN_BSDF -> taking(id, NORMAL, COLOR, FLOAT).withKeyword("mode", INT);
      case CHIANG_HAIR_BSDF ->
          taking(
              id, NORMAL, VECTOR, COLOR, COLOR, COLOR, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT, FLOAT,
              FLOAT, FLOAT, COLOR);
      case THINLAYER -> taking(id, NORMAL, VECTOR, FLOAT, FLOAT, FLOAT, FLOAT, COLOR, COLOR, COLOR);
      case UNIFORM_EDF -> taking(id, COLOR);
      case LAYER -> taking(id, CLOSURE, CLOSURE);
      case ANISOTROPIC_VDF -> taking(id, COLOR, COLOR, FLOAT);
      case MEDIUM_VDF -> taking(id, COLOR, FLOAT, COLOR, FLOAT, FLOAT, INT);
    };
  }

  private ClosureType taking(int id, DataType... parameters) {
    return ClosureType.of(id, name().toLowerCase(Locale.ROOT), parameters);
  }

  /** MaterialX passes these to every specular closure. The thickness is in nanometres. */
  private static ClosureType withFilm(ClosureType type) {
    return type.withKeyword("thinfilm_thickness", FLOAT)
        .withKeyword("thinfilm_ior", Value.of(1.5f));
  }
}
