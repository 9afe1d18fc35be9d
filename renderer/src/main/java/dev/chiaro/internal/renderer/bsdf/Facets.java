package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;
import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * A distribution of microscopic normals around z, with Smith's masking. Each kind is stated at
 * roughness 1 and stretched to {@code alphaX} by {@code alphaY} (Heitz, 2014).
 */
record Facets(Kind kind, float alphaX, float alphaY) {
  /** Below this, floats cannot tell a facet from its neighbours. */
  static final float MIN_ALPHA = 1e-4f;

  enum Kind {
    GGX,
    /**
     * GGX without the facets that are sure to reflect into the surface (Eto and Tokuyoshi, 2023).
     * Reflection is the same with less noise. Glass needs it too, though it then refracts a little
     * less: a path that often drew in vain would gather a weight without bound inside it.
     */
    BOUNDED_GGX,
    BECKMANN
  }

  Facets {
    alphaX = Math.max(alphaX, MIN_ALPHA);
    alphaY = Math.max(alphaY, MIN_ALPHA);
  }

  /** The area of the facets with a unit normal, for each steradian. */
  float density(Vec3 normal) {
    float flat = square(normal.x() / alphaX) + square(normal.y() / alphaY);
    float up = square(normal.z());
    float unit =
        switch (kind) {
          case GGX, BOUNDED_GGX -> 1 / square(flat + up);
          case BECKMANN -> flat < 80 * up ? Scalars.exp(-flat / up) / square(up) : 0;
        };
    return unit / (PI * alphaX * alphaY);
  }

  /** Smith's lambda: the area that is hidden from a direction, over that which shows. */
  float hidden(Vec3 direction) {
    float tangent2 =
        (square(direction.x() * alphaX) + square(direction.y() * alphaY)) / square(direction.z());
    return switch (kind) {
      case GGX, BOUNDED_GGX -> 0.5f * (root(1 + tangent2) - 1);
      case BECKMANN -> GaussianSlopes.hidden(1 / root(tangent2));
    };
  }

  /** Draws a facet's normal in proportion to the area that it shows to the viewer. */
  Vec3 sampleVisible(Vec3 view, float u, float v) {
    Vec3 stretched = stretch(view);
    if (kind == Kind.BECKMANN) {
      return stretch(GaussianSlopes.sampleVisible(stretched, u, v));
    }
    // A point of a spherical cap (Dupuy and Benyoub, 2023).
    float z = 1 - v * (1 + capDepth(view) * stretched.z());
    return stretch(stretched.plus(Directions.at(z, u)));
  }

  /** How often {@link #sampleVisible} draws a facet, over its share of the visible area. */
  float favour(Vec3 view, Vec3 facet) {
    if (kind != Kind.BOUNDED_GGX) {
      return 1;
    }
    Vec3 stretched = stretch(view);
    float edge = capDepth(view) * stretched.z();
    if (view.reflected(facet).z() <= 0) {
      Vec3 unit = new Vec3(facet.x() / alphaX, facet.y() / alphaY, facet.z()).normalized();
      if (stretched.reflected(unit).z() < -edge) {
        return 0;
      }
    }
    return (1 + stretched.z()) / (1 + edge);
  }

  /** How much is kept of the part of the cap that lies below the equator. */
  private float capDepth(Vec3 view) {
    if (kind != Kind.BOUNDED_GGX) {
      return 1;
    }
    float alpha2 = square(Math.min(Math.min(alphaX, alphaY), 1));
    float reach2 = square(1 + root(1 - square(view.z())));
    return (1 - alpha2) * reach2 / (reach2 + alpha2 * square(view.z()));
  }

  private Vec3 stretch(Vec3 vector) {
    return new Vec3(vector.x() * alphaX, vector.y() * alphaY, vector.z()).normalized();
  }
}
