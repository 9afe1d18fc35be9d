// The hair of Chiang, Bitterli, Tappan and Burley (2016). The frame has z along the fibre and the
// viewer over x. Light crosses the fibre 0, 1, 2 or more times, and each of those ways has these columns.

#define HAIR_WAYS 4
#define HAIR_TINT 0
#define HAIR_CHANCE 3
#define HAIR_VARIANCE 4
#define HAIR_SPREAD 5
#define HAIR_ANGLE 6  // The mean angle about the fibre
#define HAIR_SINE 7   // The viewer's, tilted by the cuticle

Bank hair_way(Bank lobe, int way) { return from_column(lobe, LOBE_OWN + 8 * way); }

// The surface is the fibre's own, so the normal tells how far from its axis the ray hit, and its back
// lets all light out.
void make_hair(Bank call, Bank lobe, Viewpoint at, output Summary made)
{
    vector n = made.axis, given = get_vector(call, 0);
    Frame plain = any_frame(n);
    Frame frame = frame_along(pick(has_direction(given), unit(given), plain.x), at.view);
    vector across = to_local(frame, n);
    float offset = hold(-across[1] / most(root(1.0 - across[2] * across[2]), 1e-6), -1.0, 1.0);
    float sine = hold(inner(at.view, frame.z), -1.0, 1.0), cosine = most(root(1.0 - sine * sine), 1e-4);
    float eta = hold(get(call, 12), MIN_INDEX, MAX_INDEX);
    float bent_offset = offset * cosine / root(eta * eta - sine * sine);
    float crossing = 2.0 * root(1.0 - bent_offset * bent_offset) / root(1.0 - squared(sine / eta));
    vector left = decay_each(hold_each(get_vector(call, 20), 0.0, 1e6) * crossing);
    float share = least(dielectric_share(cosine * root(1.0 - offset * offset), eta), 0.9999);
    float tilt = 0.5 * (saturate(get(call, 19)) - 0.5), outside = osl_asin(offset), inside = osl_asin(bent_offset);
    vector sum = BLACK, carried = squared(1.0 - share) * left;
    for (int way = 0; way < HAIR_WAYS; way++) {
        Bank part = hair_way(lobe, way);
        int named = i_min(way, 2), is_rest = way == HAIR_WAYS - 1;
        vector kept = pick(way == 0, vector(share), pick(is_rest, carried / (1.0 - share * left), carried));
        carried *= pick(way == 0, WHITE, share * left);
        kept *= hold_each(get_vector(call, 3 + 3 * named), 0.0, LARGEST);
        sum += kept;
        put_vector(part, HAIR_TINT, kept);
        put(part, HAIR_VARIANCE, hold(get(call, 13 + named), 1e-3, 100.0));
        put(part, HAIR_SPREAD, pick(is_rest, 100.0, hold(get(call, 16 + named), 1e-3, 100.0)));
        put(part, HAIR_ANGLE, (float)way * (2.0 * inside + PI) - 2.0 * outside);
        vector turn = direction_at(0.0, pick(is_rest, 0.0, (float)(2 - 3 * way) * tilt));
        put(part, HAIR_SINE, hold(sine * turn[0] + cosine * turn[1], -1.0, 1.0));
    }
    for (int way = 0; way < HAIR_WAYS; way++) {
        Bank part = hair_way(lobe, way);
        put(part, HAIR_CHANCE, total(get_vector(part, HAIR_TINT)) / total(sum));
    }
    made.model = MODEL_HAIR;
    made.axis = frame.z;
    made.tangent = at.view;
    made.albedo = sum;
    made.roughness = saturate(root(get(call, 13)));
    if (at.inside) {
        make_singular(made, -at.view, WHITE);
        made.albedo = WHITE;
    }
}

// exp(-x) times Bessel's I0(x), by the formulas 9.8.1 and 9.8.2 of Abramowitz and Stegun.
float damped_bessel(float x)
{
    float s = squared(x / 3.75), t = 3.75 / x;
    float near = 1.0 + s * (3.5156229 + s * (3.0899424 + s * (1.2067492 + s * (0.2659732 + s * (0.0360768 + s * 0.0045813)))));
    float tail = 0.00916281 + t * (-0.02057706 + t * (0.02635537 + t * (-0.01647633 + t * 0.00392377)));
    float far = 0.39894228 + t * (0.01328592 + t * (0.00225319 + t * (-0.00157565 + t * tail)));
    return pick(x < 3.75, near * decay(x), far / f_sqrt(x));
}

// How much of a logistic distribution lies within half a turn of its mean.
float logistic_share(float spread) { float tail = decay(PI / spread); return (1.0 - tail) / (1.0 + tail); }

void respond_hair(Bank lobe, vector light, output vector value, output float density)
{
    float angle = osl_atan2(light[1], light[0]), cosine = root(1.0 - light[2] * light[2]);
    for (int way = 0; way < HAIR_WAYS; way++) {
        Bank part = hair_way(lobe, way);
        float variance = get(part, HAIR_VARIANCE), spread = get(part, HAIR_SPREAD), sine = get(part, HAIR_SINE);
        float cosines = cosine * root(1.0 - sine * sine);
        float along = damped_bessel(cosines / variance) * decay((1.0 - cosines + sine * light[2]) / variance)
                      / (variance * (1.0 - decay(2.0 / variance)));
        float off = angle - get(part, HAIR_ANGLE);
        float fall = decay(f_abs(off - TWO_PI * f_floor(off / TWO_PI + 0.5)) / spread);
        float both = along * fall / (spread * squared(1.0 + fall) * logistic_share(spread));
        value += both * get_vector(part, HAIR_TINT);
        density += both * get(part, HAIR_CHANCE);
    }
}

vector sample_hair(Bank lobe, float u, float v, float w)
{
    float rest = w, variance = 1.0, spread = 1.0, sine = 0.0, angle = 0.0, reused = 0.5;
    for (int way = 0; way < HAIR_WAYS; way++) {
        Bank part = hair_way(lobe, way);
        float chance = get(part, HAIR_CHANCE);
        if ((rest >= 0.0) & (rest < chance)) {
            variance = get(part, HAIR_VARIANCE);
            spread = get(part, HAIR_SPREAD);
            sine = get(part, HAIR_SINE);
            angle = get(part, HAIR_ANGLE);
            reused = rest / chance;
        }
        rest -= chance;
    }
    float height = 1.0 + variance * logarithm(1.0 - v + v * decay(2.0 / variance));
    vector cone = direction_at(hold(height, -1.0, 1.0), reused);
    float below = 0.5 + (u - 0.5) * logistic_share(spread);
    angle += hold(spread * logarithm(below / (1.0 - below)), -PI, PI);
    return direction_at(hold(cone[0] * root(1.0 - sine * sine) - cone[2] * sine, -1.0, 1.0), angle / TWO_PI);
}
