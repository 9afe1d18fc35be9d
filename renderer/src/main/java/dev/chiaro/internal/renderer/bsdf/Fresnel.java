package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/** How much light a smooth boundary reflects. */
sealed interface Fresnel {
  /** The share at the cosine between the light and the normal. */
  Rgb at(float cosine);

  /** The index on the far side over that on the viewer's, which bends what is not reflected. */
  float eta();

  /** Fresnel's equations for unpolarised light. An index of 0 reflects everything. */
  static float dielectric(float cosine, float eta) {
    float inside = square(eta) - 1 + square(cosine);
    if (!(inside > 0)) {
      return 1;
    }
    float bent = root(inside);
    float across = (cosine - bent) / (cosine + bent);
    float along = (square(eta) * cosine - bent) / (square(eta) * cosine + bent);
    return 0.5f * (square(across) + square(along));
  }

  /** Snell's law, for a viewer in front of the normal who is not past the critical angle. */
  static Vec3 refracted(Vec3 view, Vec3 normal, float eta) {
    float cosine = normal.dot(view);
    float bent = root(square(eta) - 1 + square(cosine));
    return view.negated().plus(normal, cosine - bent).normalized();
  }

  /** Glass, water or varnish. */
  record Dielectric(float eta) implements Fresnel {
    @Override
    public Rgb at(float cosine) {
      return Rgb.grey(dielectric(cosine, eta));
    }
  }

  /** A metal with the complex index {@code real + i imaginary}. */
  record Conductor(Rgb real, Rgb imaginary) implements Fresnel {
    @Override
    public Rgb at(float cosine) {
      return new Rgb(
          channel(cosine, real.red(), imaginary.red()),
          channel(cosine, real.green(), imaginary.green()),
          channel(cosine, real.blue(), imaginary.blue()));
    }

    /** The dielectric's equations in complex numbers: p + i q is the root in them. */
    private static float channel(float cosine, float n, float k) {
      float re = n * n - k * k;
      float im = 2 * n * k;
      float inside = re - 1 + square(cosine);
      float size = root(square(inside) + square(im));
      float p = root(0.5f * (size + inside));
      float q = root(0.5f * (size - inside));
      float across = (square(cosine - p) + q * q) / (square(cosine + p) + q * q);
      float along =
          (square(re * cosine - p) + square(im * cosine - q))
              / (square(re * cosine + p) + square(im * cosine + q));
      return Scalars.saturate(0.5f * (across + along));
    }

    @Override
    public float eta() {
      return 0;
    }
  }

  /** Schlick's curve (1994) between any two colours, with total internal reflection. */
  record Schlick(Rgb facing, Rgb grazing, float exponent, float eta) implements Fresnel {
    @Override
    public Rgb at(float cosine) {
      if (square(eta) + square(cosine) < 1) {
        return Rgb.WHITE;
      }
      float edge = Scalars.saturate(Scalars.pow(Scalars.saturate(1 - cosine), exponent));
      return facing.times(1 - edge).plus(grazing.times(edge));
    }
  }
}
