// Reflection and refraction by a rough boundary (Walter and others, 2007), with masking that is
// correlated by height. Each shape is stated at roughness 1 and stretched (Heitz, 2014).

#define FACETS_SHAPE FRESNEL_END
#define FACETS_ALPHAS (FRESNEL_END + 1)
#define FACETS_REFLECTED (FRESNEL_END + 3)
#define FACETS_TRANSMITTED (FRESNEL_END + 6)
// The light that facets pass to each other, over that which leaves at once. It is added to the
// reflection with the tint of one more bounce (Turquin, 2019).
#define FACETS_REGAINED (FRESNEL_END + 9)

#define SHAPE_GGX 0
// GGX without the facets that are sure to reflect into the surface (Eto and Tokuyoshi, 2023).
// Reflection is the same with less noise. Glass needs it too, though it then refracts a little less:
// a path that often drew in vain would gather a weight without bound inside it.
#define SHAPE_BOUNDED_GGX 1
#define SHAPE_BECKMANN 2

// Below this, floats cannot tell a facet from its neighbours.
#define MIN_ALPHA 1e-4
#define ROOT_PI 1.77245385
// No float sees Beckmann's slopes beyond this.
#define STEEPEST 4.0

struct Facets { int shape; float x; float y; };

int is_beckmann(Facets facets) { return USES(BIT(MICROFACET)) & (facets.shape == SHAPE_BECKMANN); }
vector stretched(Facets facets, vector x) { return unit(vector(x[0] * facets.x, x[1] * facets.y, x[2])); }

// erfc for x from 0 on, where `bell` is exp(-x^2): formula 7.1.26 of Abramowitz and Stegun.
float bell_tail(float x, float bell)
{
    float t = 1.0 / (1.0 + 0.3275911 * x);
    return bell * t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
}

// The area that Beckmann's slopes up to x show to the viewer.
float shown_area(float cosine, float sine, float x, float bell)
{
    float tail = bell_tail(f_abs(x), bell);
    return 0.5 * (cosine * ROOT_PI * pick(x < 0.0, tail, 2.0 - tail) + sine * bell);
}

// Inverts that by Newton's method, with bisection where a step would leave the range.
float visible_slope(float cosine, float sine, float u) SHARED
{
    float low = -STEEPEST, high = least(cosine / sine, STEEPEST);
    float all = shown_area(cosine, sine, high, decay(high * high));
    float x = least(2.0 * u - 1.0, 0.5 * high) - 0.5 * sine;
    for (int turn = 0; turn < 24; turn++) {
        float bell = decay(x * x);
        float excess = shown_area(cosine, sine, x, bell) - u * all;
        if (f_abs(excess) < 1e-5 * all) break;
        high = pick(excess > 0.0, x, high);
        low = pick(excess > 0.0, low, x);
        x -= excess / ((cosine - sine * x) * bell);
        x = pick((x > low) & (x < high), x, 0.5 * (low + high));
    }
    return x;
}

// The area of the facets with a unit normal, for each steradian.
float facet_density(Facets facets, vector n)
{
    float flat = squared(n[0] / facets.x) + squared(n[1] / facets.y), up = n[2] * n[2];
    float plain = 1.0 / squared(flat + up);
    if (is_beckmann(facets)) plain = pick(flat < 80.0 * up, decay(flat / up) / (up * up), 0.0);
    return plain / (PI * facets.x * facets.y);
}

// Smith's lambda: the area that is hidden from a direction, over that which shows.
float hidden(Facets facets, vector x)
{
    float tangent2 = (squared(x[0] * facets.x) + squared(x[1] * facets.y)) / (x[2] * x[2]);
    float lambda = 0.5 * (root(1.0 + tangent2) - 1.0);
    if (is_beckmann(facets)) {
        float cotangent = 1.0 / root(tangent2), bell = decay(cotangent * cotangent);
        lambda = 0.5 * (bell / (cotangent * ROOT_PI) - bell_tail(cotangent, bell));
        lambda = pick(cotangent > STEEPEST, 0.0, most(lambda, 0.0));
    }
    return lambda;
}

// How far below the equator the cap reaches from which facets are drawn.
float cap_edge(Facets facets, vector view, vector upright)
{
    float alpha2 = squared(least(least(facets.x, facets.y), 1.0));
    float reach2 = squared(1.0 + root(1.0 - view[2] * view[2]));
    float kept = (1.0 - alpha2) * reach2 / (reach2 + alpha2 * view[2] * view[2]);
    return upright[2] * pick(facets.shape == SHAPE_BOUNDED_GGX, kept, 1.0);
}

// Draws a facet by the area that it shows to the viewer (Heitz and d'Eon, 2014; Dupuy and Benyoub, 2023).
vector sample_facet(Facets facets, vector view, float u, float v)
{
    vector upright = stretched(facets, view);
    vector n = upright + direction_at(1.0 - v * (1.0 + cap_edge(facets, view, upright)), u);
    if (is_beckmann(facets)) {
        float sine = root(squared(upright[0]) + squared(upright[1]));
        vector ahead = pick(sine > 1e-6, upright / sine, vector(1, 0, 0));
        float x = -visible_slope(upright[2], sine, u), y = visible_slope(1.0, 0.0, v);
        n = vector(ahead[0] * x - ahead[1] * y, ahead[1] * x + ahead[0] * y, 1.0);
    }
    return stretched(facets, n);
}

// How often a facet is drawn, over its share of the visible area.
float favour(Facets facets, vector view, vector facet)
{
    vector upright = stretched(facets, view);
    float edge = cap_edge(facets, view, upright);
    float factor = (1.0 + upright[2]) / (1.0 + edge);
    vector back = mirrored(view, facet);
    if ((facets.shape == SHAPE_BOUNDED_GGX) & (back[2] <= 0.0)) {
        vector bounced = mirrored(upright, unit(vector(facet[0] / facets.x, facet[1] / facets.y, facet[2])));
        factor = pick(bounced[2] < -edge, 0.0, factor);
    }
    return factor;
}

Facets facets_of(Bank lobe)
{
    return Facets(get_int(lobe, FACETS_SHAPE), get(lobe, FACETS_ALPHAS), get(lobe, FACETS_ALPHAS + 1));
}

void put_facets(Bank lobe, Facets facets, vector reflected, vector transmitted, float regained)
{
    put_int(lobe, FACETS_SHAPE, facets.shape);
    put(lobe, FACETS_ALPHAS, most(facets.x, MIN_ALPHA));
    put(lobe, FACETS_ALPHAS + 1, most(facets.y, MIN_ALPHA));
    put_vector(lobe, FACETS_REFLECTED, reflected);
    put_vector(lobe, FACETS_TRANSMITTED, transmitted);
    put(lobe, FACETS_REGAINED, regained);
}

float chance_to_reflect(vector reflected, vector transmitted, vector share)
{
    float through = total(transmitted * (1.0 - share)), back = total(reflected * share);
    return pick(through > 0.0, saturate(back / (back + through)), 1.0);
}

void respond_facets(Bank lobe, vector view, vector light, output vector value, output float density)
{
    int reflects = light[2] > 0.0;
    vector reflected = get_vector(lobe, FACETS_REFLECTED), transmitted = get_vector(lobe, FACETS_TRANSMITTED);
    if (is_lit(pick(reflects, reflected, transmitted))) {
        Facets facets = facets_of(lobe);
        float eta = pick(reflects, 1.0, get(lobe, FRESNEL_ETA));
        vector sum = view + light * eta;
        float per_length = 1.0 / f_sqrt(inner(sum, sum));
        vector facet = sum * with_sign(per_length, sum[2]);
        float cos_view = inner(facet, view), cos_light = inner(facet, light);
        float jacobian = squared(eta * per_length) * f_abs(cos_light);
        float unmasked = facet_density(facets, facet) * cos_view / view[2] * jacobian;
        float masking = 1.0 + hidden(facets, view);
        float lit = unmasked / (masking + hidden(facets, light));
        float drawn = favour(facets, view, facet) * unmasked / masking;
        drawn = pick((cos_view > 0.0) & (cos_light * light[2] > 0.0), drawn, 0.0);
        vector share = fresnel(lobe.start, cos_view);
        float chance = chance_to_reflect(reflected, transmitted, share);
        value = lit * pick(reflects, reflected * share * (1.0 + share * get(lobe, FACETS_REGAINED)),
                           transmitted * (1.0 - share));
        density = drawn * pick(reflects, chance, 1.0 - chance);
    }
}

// Zero if the draw is lost.
vector sample_facets(Bank lobe, vector view, float u, float v, float w)
{
    vector facet = sample_facet(facets_of(lobe), view, u, v);
    vector reflected = get_vector(lobe, FACETS_REFLECTED), transmitted = get_vector(lobe, FACETS_TRANSMITTED);
    vector light = mirrored(view, facet);
    int reflects = 1;
    if (is_lit(transmitted)) {
        reflects = w < chance_to_reflect(reflected, transmitted, fresnel(lobe.start, inner(facet, view)));
        light = pick(reflects, light, refracted(view, facet, get(lobe, FRESNEL_ETA)));
    }
    return pick(pick(reflects, is_lit(reflected) & (light[2] > 0.0), light[2] < 0.0), light, BLACK);
}

// The closure microfacet, whose mode is 0 to reflect, 1 to refract and 2 for both.
void make_microfacet(Bank arguments, Bank lobe, Viewpoint at, output Summary made)
{
    Bank call = arguments;
    made.tangent = next_vector(call);
    float x = hold(f_abs(next(call)), MIN_ALPHA, 100.0), y = hold(f_abs(next(call)), MIN_ALPHA, 100.0);
    float eta = next(call);
    int mode = next_int(call), is_ggx = next_int(call);
    float reflected = pick(mode == 1, 0.0, 1.0), transmitted = pick(mode == 0, 0.0, 1.0);
    int shape = pick(is_ggx, pick(mode == 0, SHAPE_BOUNDED_GGX, SHAPE_GGX), SHAPE_BECKMANN);
    put_facets(lobe, Facets(shape, x, y), vector(reflected), vector(transmitted), 0.0);
    put_int(lobe, FRESNEL_KIND, FRESNEL_DIELECTRIC);
    put(lobe, FRESNEL_ETA, eta);
    put(lobe, FRESNEL_FILM, 0.0);
    float cosine = inner(made.axis, at.view), share = dielectric_share(cosine, eta);
    made.roughness = most(x, y);
    // Tilted facets let light through even where the mean surface reflects it all.
    float passed = 1.0 - share + 0.5 * share * least(made.roughness, 1.0);
    made.albedo = saturate(reflected * share + transmitted * passed);
    made.model = MODEL_FACETS;
    if (f_abs(eta - 1.0) < 1e-4) {
        make_singular(made, -at.view, vector(transmitted));
        made.albedo = WHITE;
    }
    made.model = pick(cosine > 0.0, made.model, MODEL_NONE);
}
