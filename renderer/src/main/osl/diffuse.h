// Rough diffuse reflection. Each function gives a BSDF over Lambert's, with the normal along z.

#define DIFFUSE_SIGMA LOBE_OWN
#define DIFFUSE_ALBEDO (LOBE_OWN + 1)

#define FUJII_SCALE (0.5 - 2.0 / (3.0 * PI))
#define FUJII_MEAN (2.0 / 3.0 - 28.0 / (15.0 * PI))

float backwards(vector view, vector light)
{
    float flat = view[0] * light[0] + view[1] * light[1];
    return pick(flat > 0.0, flat / most(light[2], view[2]), flat);
}

// The qualitative model of Oren and Nayar (1994).
float oren_nayar_gain(float sigma, vector view, vector light)
{
    float variance = sigma * sigma;
    return 1.0 - 0.5 * variance / (variance + 0.33)
           + 0.45 * variance / (variance + 0.09) * most(backwards(view, light), 0.0);
}

// What Fujii's single scattering loses of the light from one direction.
float fujii_loss(float given, float sigma, float scale) SHARED
{
    float cosine = hold(given, 1e-4, 1.0), sine = root(1.0 - cosine * cosine);
    // This is (1 - sine^3) / cosine, in a form that does not cancel.
    float grazing = cosine * (1.0 + sine + sine * sine) / (1.0 + sine);
    float gain = sine * (osl_acos(cosine) - sine * cosine) + (2.0 / 3.0) * sine * (grazing - 1.0);
    return saturate(1.0 - scale * (1.0 + sigma * gain / PI));
}

// Portsmouth, Kutz and Hill (2024), who add multiple scattering to Fujii's model. It lacks one factor
// of the albedo.
vector keeping_oren_nayar_gain(float sigma, vector albedo, vector view, vector light)
{
    float scale = 1.0 / (1.0 + FUJII_SCALE * sigma);
    float mean_loss = most(1.0 - scale * (1.0 + FUJII_MEAN * sigma), 1e-7);
    float returned = fujii_loss(view[2], sigma, scale) * fujii_loss(light[2], sigma, scale) / mean_loss;
    return scale * (1.0 + sigma * backwards(view, light))
           + returned * (1.0 - mean_loss) * albedo / (1.0 - albedo * mean_loss);
}

// The diffuse term of Burley's model for Disney (2012). It does not keep energy exactly.
float burley_gain(float sigma, vector view, vector light)
{
    // 1 + view . light is twice the squared cosine between the light and the half vector.
    float grazing = sigma * (1.0 + inner(view, light)) - 0.5;
    return (1.0 + grazing * fifth_power(saturate(1.0 - light[2]))) * (1.0 + grazing * fifth_power(saturate(1.0 - view[2])));
}
