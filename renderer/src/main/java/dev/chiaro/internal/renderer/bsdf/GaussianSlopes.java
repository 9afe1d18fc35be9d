package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Vec3;

/** Beckmann's surface at roughness 1, whose slopes along any line have the density exp(-x^2). */
final class GaussianSlopes {
  private static final double ROOT_PI = Math.sqrt(Math.PI);

  /** No float sees the slopes beyond this. */
  private static final float STEEPEST = 4;

  private GaussianSlopes() {}

  /** Smith's lambda for a direction with this cotangent. */
  static float hidden(float cotangent) {
    if (cotangent > STEEPEST) {
      return 0;
    }
    double bell = StrictMath.exp(-cotangent * cotangent);
    return (float) Math.max(0, 0.5 * (bell / (cotangent * ROOT_PI) - erfc(cotangent, bell)));
  }

  /** A visible normal, not of unit length (Heitz and d'Eon, 2014). */
  static Vec3 sampleVisible(Vec3 view, float u, float v) {
    Vec3 flat = new Vec3(view.x(), view.y(), 0);
    Frame frame = Frame.around(Vec3.Z, flat);
    return frame.toWorld(new Vec3(-slope(view.z(), flat.length(), u), slope(1, 0, v), 1));
  }

  /** Inverts {@link #area} by Newton's method, with bisection where that would leave the range. */
  private static float slope(float cosine, float sine, float u) {
    double low = -STEEPEST;
    double high = Math.min(STEEPEST, cosine / sine);
    double total = area(cosine, sine, high, StrictMath.exp(-high * high));
    double x = Math.min(2 * u - 1, 0.5 * high) - 0.5 * sine;
    for (int step = 0; step < 24; step++) {
      double bell = StrictMath.exp(-x * x);
      double excess = area(cosine, sine, x, bell) - u * total;
      if (Math.abs(excess) < 1e-5 * total) {
        break;
      }
      if (excess > 0) {
        high = x;
      } else {
        low = x;
      }
      x -= excess / ((cosine - sine * x) * bell);
      x = x > low && x < high ? x : 0.5 * (low + high);
    }
    return (float) x;
  }

  /** The area that slopes up to x show to the viewer; {@code bell} is exp(-x^2). */
  private static double area(float cosine, float sine, double x, double bell) {
    double tail = erfc(Math.abs(x), bell);
    return 0.5 * (cosine * ROOT_PI * (x < 0 ? tail : 2 - tail) + sine * bell);
  }

  /** Formula 7.1.26 of Abramowitz and Stegun, for x from 0 on. */
  private static double erfc(double x, double bell) {
    double t = 1 / (1 + 0.3275911 * x);
    double tail = 1.421413741 + t * (-1.453152027 + t * 1.061405429);
    return bell * t * (0.254829592 + t * (-0.284496736 + t * tail));
  }
}
