package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Reflection and refraction by a rough boundary (Walter and others, 2007), with masking that is
 * correlated by height.
 *
 * @param view in the frame, and above the surface
 * @param reflected scales what is reflected
 * @param transmitted scales what is let through
 * @param regained the light that facets pass to each other, over that which leaves at once; it is
 *     added to the reflection with the tint of one more bounce (Turquin, 2019)
 */
record Microfacet(
    Frame frame,
    Vec3 view,
    Facets facets,
    Fresnel fresnel,
    Rgb reflected,
    Rgb transmitted,
    float regained,
    Summary summary)
    implements BsdfLobe {
  /** What the model that made the lobe knows of it as a whole. */
  record Summary(Rgb albedo, Rgb cover, float roughness) {}

  @Override
  public Response evaluate(Vec3 worldLight) {
    Vec3 light = frame.toLocal(worldLight);
    boolean reflects = light.z() > 0;
    if ((reflects ? reflected : transmitted).isBlack() || light.z() == 0) {
      return Response.NONE;
    }
    float eta = reflects ? 1 : fresnel.eta();
    Vec3 sum = view.plus(light, eta);
    float length = sum.length();
    Vec3 facet = sum.times(Math.copySign(1 / length, sum.z()));
    float cosView = facet.dot(view);
    float cosLight = facet.dot(light);
    float favour = facets.favour(view, facet);
    if (!(cosView > 0 && cosLight * light.z() > 0 && favour > 0)) {
      return Response.NONE;
    }
    float jacobian = square(eta / length) * Math.abs(cosLight);
    float unmasked = facets.density(facet) * cosView / view.z() * jacobian;
    float masking = 1 + facets.hidden(view);
    float lit = unmasked / (masking + facets.hidden(light));
    Rgb share = fresnel.at(cosView);
    float chance = chanceToReflect(share);
    Rgb tint =
        reflects
            ? reflected.times(share).times(Rgb.WHITE.plus(share.times(regained)))
            : transmitted.times(share.complement());
    float drawn = favour * unmasked / masking;
    return new Response(tint.times(lit), drawn * (reflects ? chance : 1 - chance));
  }

  @Override
  public @Nullable Vec3 sample(float u, float v, float w) {
    Vec3 facet = facets.sampleVisible(view, u, v);
    boolean reflects = transmitted.isBlack() || w < chanceToReflect(fresnel.at(facet.dot(view)));
    if (reflects && reflected.isBlack()) {
      return null;
    }
    Vec3 light = reflects ? view.reflected(facet) : Fresnel.refracted(view, facet, fresnel.eta());
    return (light.z() > 0) == reflects ? frame.toWorld(light) : null;
  }

  private float chanceToReflect(Rgb share) {
    float through = transmitted.times(share.complement()).mean();
    float back = reflected.times(share).mean();
    return through > 0 ? Scalars.saturate(back / (back + through)) : 1;
  }

  @Override
  public Rgb albedo() {
    return summary.albedo;
  }

  @Override
  public Rgb cover() {
    return summary.cover;
  }

  @Override
  public float roughness() {
    return summary.roughness;
  }
}
