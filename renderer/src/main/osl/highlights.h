// The highlights of Phong and of Ward.

// Phong's frame lies around the mirror direction, so its record has the normal too.
#define PHONG_EXPONENT LOBE_OWN
#define PHONG_NORMAL (LOBE_OWN + 1)
#define WARD_ALPHAS LOBE_OWN

// A narrower lobe is lost in the rounding of a cosine.
#define MAX_EXPONENT 1e6

// As Lafortune and Willems state it (1994).
void make_phong(Bank call, Bank lobe, Viewpoint at, output Summary made)
{
    float exponent = hold(get(call, 0), 0.0, MAX_EXPONENT);
    put(lobe, PHONG_EXPONENT, exponent);
    put_vector(lobe, PHONG_NORMAL, made.axis);
    made.model = pick(inner(made.axis, at.view) > 0.0, MODEL_PHONG, MODEL_NONE);
    made.axis = unit(mirrored(at.view, made.axis));
    made.roughness = 1.0 / (exponent + 1.0);
}

void respond_phong(Bank lobe, vector world_light, float aligned, output vector value, output float density)
{
    float exponent = get(lobe, PHONG_EXPONENT), cosine = inner(get_vector(lobe, PHONG_NORMAL), world_light);
    float peak = pick((cosine > 0.0) & (aligned > 0.0), raised(aligned, exponent) / TWO_PI, 0.0);
    value = (exponent + 2.0) * peak * cosine;
    density = (exponent + 1.0) * peak;
}

// Ward's anisotropic highlight (1992), with the density that Walter worked out for it (2005).
void make_ward(Bank call, Bank lobe, Viewpoint at, output Summary made)
{
    float x = hold(f_abs(get(call, 3)), MIN_ALPHA, 100.0), y = hold(f_abs(get(call, 4)), MIN_ALPHA, 100.0);
    put(lobe, WARD_ALPHAS, x);
    put(lobe, WARD_ALPHAS + 1, y);
    made.model = pick(inner(made.axis, at.view) > 0.0, MODEL_WARD, MODEL_NONE);
    made.tangent = get_vector(call, 0);
    made.roughness = most(x, y);
}

void respond_ward(Bank lobe, vector view, vector light, output vector value, output float density)
{
    float x = get(lobe, WARD_ALPHAS), y = get(lobe, WARD_ALPHAS + 1);
    vector middle = unit(view + light);
    float bell = decay((squared(middle[0] / x) + squared(middle[1] / y)) / squared(middle[2])) / (4.0 * PI * x * y);
    value = bell * root(light[2] / view[2]);
    density = pick(light[2] > 0.0, bell / (inner(middle, view) * squared(middle[2]) * middle[2]), 0.0);
}

vector sample_ward(Bank lobe, vector view, float u, float v)
{
    vector tilt = root(-logarithm(1.0 - v)) * direction_at(0.0, u);
    return mirrored(view, unit(vector(get(lobe, WARD_ALPHAS) * tilt[0], get(lobe, WARD_ALPHAS + 1) * tilt[1], 1.0)));
}
