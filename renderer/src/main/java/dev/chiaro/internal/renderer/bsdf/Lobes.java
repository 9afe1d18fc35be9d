package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.root;

import dev.chiaro.internal.renderer.bsdf.Microfacet.Summary;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;
import org.jspecify.annotations.Nullable;

/** Makes the lobe that a closure's arguments describe. */
final class Lobes {
  /** A Phong lobe that is narrower than this is lost in the rounding of a cosine. */
  private static final float MAX_EXPONENT = 1e6f;

  private static final float MAX_ALPHA = 100;

  private Lobes() {}

  /** The lobe, or null if the closure scatters nothing towards this viewer. */
  static @Nullable BsdfLobe of(ClosureKind kind, Component call, Viewpoint at) {
    Vec3 view = at.view();
    return switch (kind) {
      case DIFFUSE -> new Lambert(at.unit(call.vector(0)), Rgb.WHITE);
      case TRANSLUCENT -> new Lambert(at.unit(call.vector(0)).negated(), Rgb.WHITE);
      case SUBSURFACE_BSSRDF -> new Lambert(at.unit(call.vector(0)), call.color(1));
      case TRANSLUCENT_BSDF -> new Lambert(at.visible(call.vector(0)).negated(), call.color(1));
      case OREN_NAYAR ->
          new OrenNayar(at.visible(call.vector(0)), view, Rgb.WHITE, call.fraction(1), false);
      case OREN_NAYAR_DIFFUSE_BSDF ->
          new OrenNayar(
              at.visible(call.vector(0)),
              view,
              call.color(1),
              call.fraction(2),
              call.integer(3) != 0);
      case BURLEY_DIFFUSE_BSDF ->
          new Burley(at.visible(call.vector(0)), view, call.color(1), call.fraction(2));
      case TRANSPARENT, TRANSPARENT_BSDF -> SingularLobe.straight(view, Rgb.WHITE);
      case REFLECTION -> SingularLobe.reflection(at.unit(call.vector(0)), view, call.number(1));
      case REFRACTION -> SingularLobe.refraction(at.unit(call.vector(0)), view, call.number(1));
      case PHONG -> phong(call, at);
      case WARD -> ward(call, at);
      case MICROFACET -> microfacet(call, at);
      case CONDUCTOR_BSDF ->
          boundary(call, 2, at).metal(new Fresnel.Conductor(call.color(4), call.color(5)));
      case DIELECTRIC_BSDF -> dielectric(call, at);
      case GENERALIZED_SCHLICK_BSDF -> schlick(call, at);
      case SHEEN_BSDF -> at.inside() ? null : sheen(call, at);
      case EMISSION, BACKGROUND, UNIFORM_EDF, LAYER, ANISOTROPIC_VDF, MEDIUM_VDF -> null;
    };
  }

  private static @Nullable BsdfLobe phong(Component call, Viewpoint at) {
    Vec3 normal = at.unit(call.vector(0));
    float exponent = Scalars.clamp(call.number(1), 0, MAX_EXPONENT);
    return normal.dot(at.view()) > 0
        ? new Phong(normal, at.view().reflected(normal).normalized(), exponent)
        : null;
  }

  private static @Nullable BsdfLobe ward(Component call, Viewpoint at) {
    Frame frame = Frame.around(at.unit(call.vector(0)), call.vector(1));
    Vec3 view = frame.toLocal(at.view());
    return view.z() > 0 ? new Ward(frame, view, alpha(call, 2), alpha(call, 3)) : null;
  }

  /** Its last argument is 0 to reflect, 1 to refract and 2 for both. */
  private static @Nullable BsdfLobe microfacet(Component call, Viewpoint at) {
    Frame frame = Frame.around(at.unit(call.vector(1)), call.vector(2));
    Vec3 view = frame.toLocal(at.view());
    if (!(view.z() > 0)) {
      return null;
    }
    float eta = call.number(5);
    Rgb reflected = call.integer(6) == 1 ? Rgb.BLACK : Rgb.WHITE;
    Rgb transmitted = call.integer(6) == 0 ? Rgb.BLACK : Rgb.WHITE;
    if (Math.abs(eta - 1) < 1e-4f) {
      return SingularLobe.straight(at.view(), transmitted);
    }
    Facets.Kind ggx = transmitted.isBlack() ? Facets.Kind.BOUNDED_GGX : Facets.Kind.GGX;
    Facets.Kind kind = call.text(0).equals("ggx") ? ggx : Facets.Kind.BECKMANN;
    Facets facets = new Facets(kind, alpha(call, 3), alpha(call, 4));
    float roughness = Math.max(facets.alphaX(), facets.alphaY());
    Fresnel fresnel = new Fresnel.Dielectric(eta);
    Rgb share = fresnel.at(view.z());
    // Tilted facets let light through even where the mean surface reflects it all.
    Rgb passed = share.complement().plus(share.times(0.5f * Math.min(roughness, 1)));
    Rgb albedo = reflected.times(share).plus(transmitted.times(passed)).saturated();
    Summary summary = new Summary(albedo, Rgb.WHITE, roughness);
    return new Microfacet(frame, view, facets, fresnel, reflected, transmitted, 0, summary);
  }

  private static float alpha(Component call, int parameter) {
    return Scalars.clamp(Math.abs(call.number(parameter)), Facets.MIN_ALPHA, MAX_ALPHA);
  }

  private static BsdfLobe dielectric(Component call, Viewpoint at) {
    Fresnel fresnel = new Fresnel.Dielectric(RoughBoundary.eta(call.number(6), at.inside()));
    return boundary(call, 4, at).dielectric(fresnel, call.color(2), call.color(3), call.color(8));
  }

  /** It bends light as would the dielectric that reflects as much head-on. */
  private static BsdfLobe schlick(Component call, Viewpoint at) {
    Rgb facing = call.color(6).saturated();
    float amplitude = root(Math.min(facing.mean(), 0.99f));
    float eta = RoughBoundary.eta((1 + amplitude) / (1 - amplitude), at.inside());
    Fresnel fresnel = new Fresnel.Schlick(facing, call.color(7).saturated(), call.number(8), eta);
    return boundary(call, 4, at).dielectric(fresnel, call.color(2), call.color(3), Rgb.BLACK);
  }

  private static RoughBoundary boundary(Component call, int alphas, Viewpoint at) {
    Frame frame = Frame.around(at.visible(call.vector(0)), call.vector(1));
    return RoughBoundary.of(
        frame, at.view(), call.number(alphas), call.number(alphas + 1), at.blur());
  }

  private static BsdfLobe sheen(Component call, Viewpoint at) {
    Vec3 normal = at.visible(call.vector(0));
    float roughness = Viewpoint.roughened(call.fraction(2), at.blur());
    return call.integer(3) == 1
        ? LayerSheen.of(normal, at.view(), call.color(1), roughness)
        : new FibreSheen(normal, at.view(), call.color(1), roughness);
  }
}
