package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.bsdf.Microfacet.Summary;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * The GGX surface of MaterialX's specular closures, which make up for the light that a single
 * bounce on the facets loses (Turquin, 2019).
 *
 * @param view in the frame, and above the surface
 * @param roughness the root of the facets' mean alpha
 */
record RoughBoundary(Frame frame, Vec3 view, Facets facets, float roughness) {
  private static final float MIN_INDEX = 1.001f;
  private static final float MAX_INDEX = 5;
  private static final int INDICES = 32;
  private static final Summary UNKNOWN = new Summary(Rgb.WHITE, Rgb.WHITE, 1);

  private static final AlbedoTable MIRROR =
      new AlbedoTable(
          1, (view, rough, _) -> at(view, rough).bare(new Fresnel.Dielectric(0), Rgb.BLACK, 0));
  private static final AlbedoTable COAT_OUTSIDE = coat(false);
  private static final AlbedoTable COAT_INSIDE = coat(true);
  private static final AlbedoTable GLASS_OUTSIDE = glass(false);
  private static final AlbedoTable GLASS_INSIDE = glass(true);

  /** The boundary for a closure's alphas, made rougher by the blur that the path already has. */
  static RoughBoundary of(Frame frame, Vec3 view, float alphaX, float alphaY, float blur) {
    float x = Scalars.clamp(alphaX, Facets.MIN_ALPHA, 2);
    float y = Scalars.clamp(alphaY, Facets.MIN_ALPHA, 2);
    float mean = 0.5f * (x + y);
    float roughness = Viewpoint.roughened(root(mean), blur);
    float scale = square(roughness) / mean;
    return new RoughBoundary(
        frame,
        frame.toLocal(view),
        new Facets(Facets.Kind.BOUNDED_GGX, x * scale, y * scale),
        roughness);
  }

  /** The ratio of indices across a boundary with a material of this index inside. */
  static float eta(float index, boolean fromInside) {
    float held = Scalars.clamp(index, MIN_INDEX, MAX_INDEX);
    return fromInside ? 1 / held : held;
  }

  Microfacet metal(Fresnel fresnel) {
    Rgb albedo = fresnel.at(view.z());
    return lobe(fresnel, Rgb.WHITE, Rgb.BLACK, regained(), albedo, Rgb.WHITE);
  }

  /**
   * A coat if nothing is transmitted, and else glass. The tables are those of a true dielectric
   * with the same ratio of indices.
   *
   * @param absorption the optical depth of a coat, straight down
   */
  Microfacet dielectric(Fresnel fresnel, Rgb reflected, Rgb transmitted, Rgb absorption) {
    float eta = fresnel.eta();
    boolean inside = eta < 1;
    float step = root(((inside ? 1 / eta : eta) - MIN_INDEX) / (MAX_INDEX - MIN_INDEX));
    if (!transmitted.isBlack()) {
      float gain = 1 / (inside ? GLASS_INSIDE : GLASS_OUTSIDE).at(view.z(), roughness, step);
      Rgb share = fresnel.at(view.z()).times(0.8f).plus(Rgb.grey(0.1f));
      Rgb albedo = reflected.times(share).plus(transmitted.times(share.complement()));
      return lobe(fresnel, reflected.times(gain), transmitted.times(gain), 0, albedo, Rgb.WHITE);
    }
    float mirrored = (inside ? COAT_INSIDE : COAT_OUTSIDE).at(view.z(), roughness, step);
    Rgb passed = Rgb.grey(reflected.isBlack() ? 1 : 1 - mirrored);
    if (!absorption.isBlack()) {
      float cosine = Math.max(root(1 - (1 - square(view.z())) / square(eta)), 1e-6f);
      passed = passed.times(absorption.map(depth -> Scalars.exp(-depth / cosine)));
    }
    Rgb albedo = reflected.times(fresnel.at(view.z()).plus(Rgb.grey(mirrored))).times(0.5f);
    return lobe(fresnel, reflected, Rgb.BLACK, regained(), albedo, passed.complement());
  }

  private float regained() {
    return 1 / MIRROR.at(view.z(), roughness, 0) - 1;
  }

  private Microfacet lobe(
      Fresnel fresnel, Rgb reflected, Rgb transmitted, float regained, Rgb albedo, Rgb cover) {
    Summary summary = new Summary(albedo, cover, roughness);
    return new Microfacet(frame, view, facets, fresnel, reflected, transmitted, regained, summary);
  }

  private Microfacet bare(Fresnel fresnel, Rgb transmitted, float regained) {
    return new Microfacet(frame, view, facets, fresnel, Rgb.WHITE, transmitted, regained, UNKNOWN);
  }

  private static RoughBoundary at(Vec3 view, float roughness) {
    return of(Frame.around(Vec3.Z), view, square(roughness), square(roughness), 0);
  }

  private static Fresnel atStep(float step, boolean inside) {
    return new Fresnel.Dielectric(eta(MIN_INDEX + square(step) * (MAX_INDEX - MIN_INDEX), inside));
  }

  private static AlbedoTable coat(boolean inside) {
    return new AlbedoTable(
        INDICES,
        (view, roughness, step) -> {
          RoughBoundary boundary = at(view, roughness);
          return boundary.bare(atStep(step, inside), Rgb.BLACK, boundary.regained());
        });
  }

  private static AlbedoTable glass(boolean inside) {
    return new AlbedoTable(
        INDICES,
        (view, roughness, step) -> at(view, roughness).bare(atStep(step, inside), Rgb.WHITE, 0));
  }
}
