// Division, rounding, ordering and steps.

int osl_to_int(float x) EXPORT { return to_int(x); }

float osl_div(float a, float b) EXPORT
{
    float q = a / b;
    return pick(is_finite(q), q, 0.0);
}

float osl_fmod(float a, float b) EXPORT
{
    return slope(detach(pick(b != 0.0, a - (float)to_int(a / b) * b, 0.0)), a, 1.0);
}

// The remainder without rounding error, which a constant divisor gets. Each pass removes 24 bits of
// the quotient, and may overshoot by one divisor.
float exact_fmod(float a, float b) SHARED
{
    float divisor = f_abs(b);
    float rest = f_fma(-f_floor(f_abs(a) / divisor), divisor, f_abs(a));
    rest = f_fma(-f_floor(rest / divisor), divisor, rest);
    return with_rate(with_sign(pick(rest < 0.0, rest + divisor, rest), a), a, 1.0);
}

float osl_abs(float x) EXPORT { return f_abs(x); }

float osl_sign(float x) EXPORT { return pick(x < 0.0, -1.0, pick(x == 0.0, 0.0, 1.0)); }

float osl_floor(float x) EXPORT { return f_floor(x); }

float osl_ceil(float x) EXPORT { return -f_floor(-x); }

float osl_trunc(float x) EXPORT { return with_sign(f_floor(f_abs(x)), x); }

// Halves go away from zero. Adding a whole 0.5 would round the float just below it up to 1.
float osl_round(float x) EXPORT { return with_sign(f_floor(f_abs(x) + 0.49999997), x); }

float osl_min(float a, float b) EXPORT { return pick(a > b, b, a); }

float osl_max(float a, float b) EXPORT { return pick(a <= b, b, a); }

float osl_clamp(float x, float low, float high) EXPORT { return osl_max(osl_min(x, high), low); }

float osl_mix(float a, float b, float t) EXPORT { return blend(a, b, t); }

float osl_step(float edge, float x) EXPORT { return pick(x < edge, 0.0, 1.0); }

float osl_smoothstep(float low, float high, float x) EXPORT
{
    float t = (x - low) / (high - low);
    return pick(x < low, 0.0, pick(x >= high, 1.0, (3.0 - 2.0 * t) * (t * t)));
}

float osl_degrees(float x) EXPORT { return x * 57.2957795130823; }

float osl_radians(float x) EXPORT { return x * 0.0174532925199433; }

int osl_isnan(float x) EXPORT { return x != x; }

int osl_isinf(float x) EXPORT { return f_abs(x) > LARGEST; }

int osl_isfinite(float x) EXPORT { return is_finite(x); }

float osl_sqrt(float x) EXPORT { return f_sqrt(pick(x >= 0.0, x, 0.0)); }

float osl_inversesqrt(float x) EXPORT
{
    float r = 1.0 / f_sqrt(x);
    return pick(x > 0.0, with_rate(r, x, -0.5 * r / x), 0.0);
}

// A third of the exponent is the first guess, and two Newton steps follow.
float osl_cbrt(float x) SHARED
{
    float size = f_abs(x);
    float r = from_bits(0x2a5137a0 + bits(size) / 3);
    r = 0.333333333 * (2.0 * r + size / (r * r));
    r = 0.333333333 * (2.0 * r + size / (r * r));
    return pick(x == 0.0, detach(x), with_rate(with_sign(r, x), x, 1.0 / (3.0 * r * r)));
}
