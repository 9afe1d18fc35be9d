package dev.chiaro.internal.renderer.bsdf;

import static dev.chiaro.internal.renderer.math.Scalars.PI;
import static dev.chiaro.internal.renderer.math.Scalars.root;
import static dev.chiaro.internal.renderer.math.Scalars.square;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Frame;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * Sheen from a thin volume of fibres, as a cosine lobe under a linear map (Zeltner, Burley and
 * Chiang, 2022).
 *
 * @param frame has the viewer over its x axis
 * @param scale how the map widens x and y
 * @param shear how much of z it adds to x
 */
record LayerSheen(Frame frame, float scale, float shear, Rgb albedo, float roughness)
    implements BsdfLobe {
  /** Takes the map and the albedo from Stephen Hill's fit of the paper's table, for MaterialX. */
  static LayerSheen of(Vec3 normal, Vec3 view, Rgb tint, float roughness) {
    float c = Scalars.saturate(normal.dot(view));
    float r = Math.max(root(roughness), 0.02f);
    float scale = r * (2.58126f * c + 0.813703f * r) / (1 + c * (0.310327f * c + 2.60994f * r));
    float shear =
        root(1 - c)
            * (r - 1)
            * (r * r * r)
            / (2.54053e-5f + c * (1.71228f - 1.71506f * r) + 1.34174f * r * r);
    float width = r * (0.0206607f + 1.58491f * r) / (0.0379424f + r * (1.32227f + r));
    float centre =
        r * (-0.193854f + r * (-1.14885f + r * (1.7932f - 0.95943f * r * r))) / (0.046391f + r);
    float floor =
        r * (6.54023e-4f + r * (0.119681f * r - 0.0207818f)) / (1.26264f + r * (r - 1.92021f));
    float bell = Scalars.exp(-0.5f * square((c - centre) / width)) / (width * root(2 * PI));
    Rgb albedo = tint.times(Scalars.saturate(bell + floor));
    return new LayerSheen(Frame.around(normal, view), scale, shear, albedo, roughness);
  }

  @Override
  public Response evaluate(Vec3 worldLight) {
    Vec3 light = frame.toLocal(worldLight);
    Vec3 mapped = new Vec3(scale * light.x() + shear * light.z(), scale * light.y(), light.z());
    return Response.diffuse(albedo, mapped.z() * square(scale / mapped.dot(mapped)));
  }

  @Override
  public Vec3 sample(float u, float v, float w) {
    Vec3 plain = Directions.cosineWeighted(u, v);
    Vec3 light = new Vec3(plain.x() - shear * plain.z(), plain.y(), scale * plain.z());
    return frame.toWorld(light.normalized());
  }

  @Override
  public Rgb cover() {
    return Rgb.grey(albedo.max());
  }
}
