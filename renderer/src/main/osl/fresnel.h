// How much light a smooth boundary reflects.

#define FRESNEL_KIND LOBE_OWN
#define FRESNEL_ETA (LOBE_OWN + 1)        // The index on the far side over that on the viewer's
#define FRESNEL_FIRST (LOBE_OWN + 2)      // A metal's real index, or Schlick's colour head-on
#define FRESNEL_SECOND (LOBE_OWN + 5)     // The imaginary index, or the colour at the edge
#define FRESNEL_EXPONENT (LOBE_OWN + 8)
#define FRESNEL_FILM (LOBE_OWN + 9)       // Its thickness in nanometres, times the viewer's index
#define FRESNEL_FILM_ETA (LOBE_OWN + 10)
#define FRESNEL_END (LOBE_OWN + 11)

#define FRESNEL_DIELECTRIC 0
#define FRESNEL_CONDUCTOR 1
#define FRESNEL_SCHLICK 2

#define BOUNDARIES (BIT(DIELECTRIC_BSDF) | BIT(CONDUCTOR_BSDF) | BIT(GENERALIZED_SCHLICK_BSDF))

// Fresnel's equations for unpolarised light. An index of 0 reflects everything.
float dielectric_share(float cosine, float eta)
{
    float inside = eta * eta - 1.0 + cosine * cosine;
    float bent = root(inside);
    float across = (cosine - bent) / (cosine + bent);
    float along = (eta * eta * cosine - bent) / (eta * eta * cosine + bent);
    return pick(inside > 0.0, 0.5 * (across * across + along * along), 1.0);
}

// Snell's law, for a viewer in front of the normal who is not past the critical angle.
vector refracted(vector view, vector n, float eta)
{
    float cosine = inner(n, view);
    return unit(n * (cosine - root(eta * eta - 1.0 + cosine * cosine)) - view);
}

// The square re + i im of the index n + i k, and the root p + i q in Fresnel's equations.
struct Base { float re; float im; float p; float q; };

Base base_of(float cosine, float n, float k)
{
    float re = n * n - k * k, im = 2.0 * n * k;
    float inside = re - 1.0 + cosine * cosine;
    float length = f_sqrt(inside * inside + im * im);
    return Base(re, im, root(0.5 * (length + inside)), root(0.5 * (length - inside)));
}

float conductor_share(float cosine, float n, float k) SHARED
{
    Base b = base_of(cosine, n, k);
    float across = (squared(cosine - b.p) + b.q * b.q) / (squared(cosine + b.p) + b.q * b.q);
    float along = (squared(b.re * cosine - b.p) + squared(b.im * cosine - b.q))
                  / (squared(b.re * cosine + b.p) + squared(b.im * cosine + b.q));
    return saturate(0.5 * (across + along));
}

// Airy's sum for one polarisation. The film's top reflects the amplitude `top`, and its bottom
// (a - b) / (a + b). `turn` is the phase of one round trip, shortened by the loss of coherence. The
// x and y of these vectors are the parts of a complex number.
float airy_sum(float top, vector a, vector b, vector turn)
{
    vector less = a - b, more = a + b;
    vector bottom = vector(inner(less, more), less[1] * more[0] - less[0] * more[1], 0.0) / inner(more, more);
    float passed = 1.0 - top * top;
    float returned = passed * passed * inner(bottom, bottom) / (1.0 - top * top * inner(bottom, bottom));
    float re = -top * (bottom[0] * turn[0] - bottom[1] * turn[1]);
    float im = -top * (bottom[0] * turn[1] + bottom[1] * turn[0]);
    float fringes = (re - re * re - im * im) / (squared(1.0 - re) + im * im);
    return top * top + returned + 2.0 * (returned - passed) * fringes;
}

// A film that is so many wavelengths thick, after Belcour and Barla (2017). A channel is a band of
// wavelengths about 4% to either side, so the fringes of a thick film fade.
float film_share(float cosine, float waves, float eta, float n, float k) SHARED
{
    Base b = base_of(cosine, n, k);
    float eta2 = eta * eta, inside = eta2 - 1.0 + cosine * cosine, bent = root(inside);
    float turns = 2.0 * waves * bent;
    vector turn = direction_at(0.0, turns) * decay(0.5 * squared(TWO_PI * 0.04 * turns));
    vector below = vector(b.p, b.q, 0.0);
    float across = airy_sum((cosine - bent) / (cosine + bent), vector(bent, 0.0, 0.0), below, turn);
    float along = airy_sum((eta2 * cosine - bent) / (eta2 * cosine + bent),
                           vector(b.re, b.im, 0.0) * bent, below * eta2, turn);
    return pick(inside > 0.0, saturate(0.5 * (across + along)), 1.0);
}

// The index of the dielectric that reflects so much head-on.
float index_of(float facing) { float amplitude = root(least(facing, 0.99)); return (1.0 + amplitude) / (1.0 - amplitude); }

// The share for the lobe whose record starts there, at the cosine between the light and a facet.
vector fresnel(int start, float cosine) SHARED
{
    Bank lobe = sites_at(start);
    int kind = get_int(lobe, FRESNEL_KIND);
    float eta = get(lobe, FRESNEL_ETA);
    vector share = dielectric_share(cosine, eta), n = eta, k = 0;
    if (USES(BIT(CONDUCTOR_BSDF)) & (kind == FRESNEL_CONDUCTOR)) {
        n = get_vector(lobe, FRESNEL_FIRST);
        k = get_vector(lobe, FRESNEL_SECOND);
        share = vector(conductor_share(cosine, n[0], k[0]), conductor_share(cosine, n[1], k[1]),
                       conductor_share(cosine, n[2], k[2]));
    }
    if (USES(BIT(GENERALIZED_SCHLICK_BSDF)) & (kind == FRESNEL_SCHLICK)) {
        // Schlick's curve (1994) between any two colours, with total internal reflection.
        vector facing = get_vector(lobe, FRESNEL_FIRST);
        float edge = saturate(raised(1.0 - cosine, get(lobe, FRESNEL_EXPONENT)));
        share = facing * (1.0 - edge) + get_vector(lobe, FRESNEL_SECOND) * edge;
        share = pick(eta * eta + cosine * cosine < 1.0, WHITE, share);
        n = pick(eta < 1.0, n, vector(index_of(facing[0]), index_of(facing[1]), index_of(facing[2])));
    }
    float film = get(lobe, FRESNEL_FILM);
    if (USES(BOUNDARIES) & (film > 0.0)) {
        float film_eta = get(lobe, FRESNEL_FILM_ETA);
        share = vector(film_share(cosine, film / 612.0, film_eta, n[0], k[0]),
                       film_share(cosine, film / 549.0, film_eta, n[1], k[1]),
                       film_share(cosine, film / 465.0, film_eta, n[2], k[2]));
    }
    return share;
}
