// Exponentials, logarithms, powers and what is built on them. The coefficients are those of
// OpenImageIO's fast approximations, whose last bits show in shaders that hash with them.

float power_of_two(float x) SHARED
{
    float limited = confine(x, -126.0, 126.0);
    int whole = (int)limited;
    float f = flush(limited - (float)whole);
    float r = f * 1.33336498402e-3 + 9.810352697968e-3;
    r = ((f * r + 5.551834031939e-2) * f + 0.2401793301105) * f + 0.693144857883;
    return from_bits(bits(f * r + 1.0) + (whole << 23));
}

int exponent_of(float x) { return lshr(bits(x), 23) - 127; }

float mantissa_of(float x) { return from_bits((bits(x) & 0x007fffff) | ONE_BITS); }

float binary_log(float x) SHARED
{
    float limited = confine(x, SMALLEST_NORMAL, LARGEST);
    float f = mantissa_of(limited) - 1.0;
    float square = f * f;
    float high = f * -0.00931049621349 + 0.05206469089414;
    high = ((f * high - 0.13753123777116) * f + 0.24187369696082) * f - 0.34730547155299;
    float low = (f * 0.47868480909345 - 0.72116591947498) * f + 1.442689881667200;
    return (square * square * high + f * low) + (float)exponent_of(limited);
}

float power_of_e(float x) { return power_of_two(detach(x) * 1.44269504088896); }

float osl_exp2(float x) EXPORT
{
    float r = power_of_two(detach(x));
    return with_rate(r, x, r * LN2);
}

float osl_exp(float x) EXPORT
{
    float r = power_of_e(x);
    return with_rate(r, x, r);
}

float osl_expm1(float x) EXPORT
{
    float e = power_of_e(x), small = flush(x);
    float series = with_sign(0.5 * (small * small) + small, x);
    return with_rate(pick(f_abs(x) < 0.03, series, e - 1.0), x, e);
}

float scaled_log(float x, float per_bit, float log_of_base)
{
    float run = x * log_of_base;
    return with_rate(binary_log(detach(x)) * per_bit, x, pick(run < SMALLEST_NORMAL, 0.0, 1.0 / run));
}

float osl_log(float x) EXPORT { return scaled_log(x, LN2, 1.0); }

float osl_log2(float x) EXPORT { return scaled_log(x, 1.0, LN2); }

float osl_log10(float x) EXPORT { return scaled_log(x, 0.301029995663981, 2.30258509299405); }

float osl_logb(float x) EXPORT
{
    return (float)exponent_of(confine(f_abs(x), SMALLEST_NORMAL, LARGEST));
}

// A negative base has a power only if the exponent is whole. Most of this folds for a constant y.
float power(float x, float y, float log_of_size)
{
    float size = power_of_two(y * log_of_size);
    float half = 0.5 * y;
    float of_negative = pick(f_floor(y) != y, 0.0, pick(f_floor(half) != half, -size, size));
    float r = pick(x < 0.0, of_negative, size);
    r = pick(y == 2.0, pick(x * x > LARGEST, LARGEST, x * x), pick(y == 1.0, x, r));
    return pick(y == 0.0, 1.0, pick(x == 0.0, 0.0, r));
}

float sloped_power(float base, float exponent, int stepped)
{
    float x = detach(base), y = detach(exponent);
    float log_of_size = binary_log(f_abs(x));
    float lower = power(x, y - 1.0, log_of_size);
    float r = pick(stepped, lower * x, power(x, y, log_of_size));
    return slope(slope(r, base, y * lower), exponent, pick(x > 0.0, log_of_size * LN2, 0.0) * r);
}

float osl_pow(float x, float y) EXPORT { return sloped_power(x, y, 0); }

// Where derivatives are taken the reference saves a power, and has x * x^(y - 1) for the value.
float stepped_pow(float x, float y) EXPORT { return sloped_power(x, y, 1); }

float hyperbolic_sine(float x)
{
    float e = power_of_e(f_abs(x));
    float a = flush(f_abs(x)), square = a * a;
    float series = ((2.03945513931e-4 * square + 8.32990277558e-3) * square + 0.1666673421859) * a;
    return with_sign(pick(f_abs(x) > 1.0, 0.5 * e - 0.5 / e, series * square + a), x);
}

float hyperbolic_cosine(float x)
{
    float e = power_of_e(f_abs(x));
    return 0.5 * e + 0.5 / e;
}

float osl_sinh(float x) SHARED { return with_rate(hyperbolic_sine(x), x, hyperbolic_cosine(x)); }

float osl_cosh(float x) SHARED { return with_rate(hyperbolic_cosine(x), x, hyperbolic_sine(x)); }

float osl_tanh(float x) SHARED
{
    float c = hyperbolic_cosine(x);
    float size = 1.0 - 2.0 / (1.0 + power_of_e(2.0 * f_abs(x)));
    return with_rate(with_sign(size, one_nan(x)), x, 1.0 / (c * c));
}

// Abramowitz and Stegun, 7.1.28.
float osl_erf(float x) SHARED
{
    float a = flush(f_abs(x));
    float r = ((0.0000430638 * a + 0.0002765672) * a + 0.0001520143) * a + 0.0092705272;
    r = ((r * a + 0.0422820123) * a + 0.0705230784) * a + 1.0;
    r *= r;
    r *= r;
    r *= r;
    r *= r;
    return with_rate(with_sign(1.0 - 1.0 / r, x), x, power_of_e(-x * x) * 1.12837916709551);
}

float osl_erfc(float x) EXPORT { return 1.0 - osl_erf(x); }

// The rest is good to a few units in the last place, for built-ins that the reference computes with
// the C library.

// 2 to the power of (whole + fraction), for a fraction of at most about 1/2 in size.
float precise_scale(float whole, float fraction)
{
    float f = fraction * LN2;
    float r = f_fma(f_fma(f_fma(f, 1.0 / 5040.0, 1.0 / 720.0), f, 1.0 / 120.0), f, 1.0 / 24.0);
    r = f_fma(f_fma(f_fma(f_fma(r, f, 1.0 / 6.0), f, 0.5), f, 1.0), f, 1.0);
    return r * from_bits(((int)confine(whole, -127.0, 128.0) + 127) << 23);
}

float precise_exp(float x) SHARED
{
    float whole = f_floor(x * 1.44269502 + 0.5);
    float r = precise_scale(whole, f_fma(x, 1.92596299e-8, f_fma(x, 1.44269502, -whole)));
    return with_rate(r, x, r);
}

// For a positive base. The exponent's product with the base's own exponent is kept exact.
float precise_pow(float x, float y) SHARED
{
    int upper = mantissa_of(x) > 1.41421356;
    float m = pick(upper, 0.5, 1.0) * mantissa_of(x);
    float e = (float)(exponent_of(x) + upper);
    float z = (m - 1.0) / (m + 1.0), zz = z * z;
    float tail = zz * f_fma(f_fma(f_fma(zz, 1.0 / 9.0, 1.0 / 7.0), zz, 0.2), zz, 1.0 / 3.0);
    float log_of_m = 2.88539008177793 * f_fma(z, tail, z);
    float whole = f_floor(y * (e + log_of_m) + 0.5);
    float r = precise_scale(whole, f_fma(y, log_of_m, f_fma(y, e, -whole)));
    return with_rate(pick(x == x, r, x), x, y * r / x);
}
