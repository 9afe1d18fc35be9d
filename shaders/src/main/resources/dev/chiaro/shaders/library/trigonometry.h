// Circular functions, with the coefficients of OpenImageIO's fast approximations.

// Adding this rounds to the nearest whole number, and leaves that number in the lowest bits.
#define ROUNDER 12582912.0

// Takes the nearest multiple of (period * pi) from x, with pi in four parts so that the products are
// exact. The sign bit of `odd` says whether the multiple was odd.
float reduce_angle(float x, float period, output int odd)
{
    float rounded = x * (0.318309886183791 / period) + ROUNDER;
    float turns = rounded - ROUNDER;
    odd = bits(rounded) << 31;
    float r = turns * (period * -3.140625) + x;
    r = turns * (period * -9.67502593994140625e-4) + r;
    r = turns * (period * -1.509906724095344543e-7) + r;
    return turns * (period * -5.126688136514179206e-12) + r;
}

void sine_and_cosine(float angle, output float sine, output float cosine)
{
    int odd;
    float x = HALF_PI - (HALF_PI - reduce_angle(angle, 1.0, odd));
    float square = x * x;

    float s = 2.6083159809786593541503e-06 * square - 0.0001981069071916863322258;
    s = (s * square + 0.00833307858556509017944336) * square - 0.166666597127914428710938;
    float turned = flip(x, odd);
    sine = confine(square * (s * turned) + turned, -1.0, 1.0);

    float c = -2.71811842367242206819355e-07 * square + 2.47990446951007470488548e-05;
    c = (c * square - 0.00138888787478208541870117) * square + 0.0416666641831398010253906;
    cosine = confine(flip((c * square - 0.5) * square + 1.0, odd), -1.0, 1.0);
}

float osl_sin(float x) SHARED
{
    float s, c;
    sine_and_cosine(x, s, c);
    return slope(s, x, c);
}

float osl_cos(float x) SHARED
{
    float s, c;
    sine_and_cosine(x, s, c);
    return slope(c, x, -s);
}

void osl_sincos(float x, output float sine, output float cosine) SHARED
{
    float s, c;
    sine_and_cosine(x, s, c);
    sine = slope(s, x, c);
    cosine = slope(c, x, -s);
}

float osl_tan(float angle) SHARED
{
    int odd;
    float x = reduce_angle(angle, 0.5, odd);
    x = pick(odd, x, 0.5 * HALF_PI - (0.5 * HALF_PI - x));
    float square = x * x;
    float r = 0.00927245803177356719970703 * square + 0.00331984995864331722259521;
    r = (r * square + 0.0242998078465461730957031) * square + 0.0534495301544666290283203;
    r = (r * square + 0.133383005857467651367188) * square + 0.333331853151321411132812;
    r = square * (r * x) + x;
    float c = osl_cos(detach(angle));
    return with_rate(pick(odd, -1.0 / r, r), angle, 1.0 / (c * c));
}

float arc_cosine_of_size(float x)
{
    float m = pick(f_abs(x) < 1.0, flush(f_abs(x)), 1.0);
    return f_sqrt(1.0 - m) * (1.5707963267 + m * (-0.213300989 + m * (0.077980478 + m * -0.02164095)));
}

float arc_sine_rate(float x) { return pick(f_abs(x) < 1.0, 1.0 / f_sqrt(1.0 - x * x), 0.0); }

float osl_asin(float x) SHARED
{
    return with_rate(with_sign(HALF_PI - arc_cosine_of_size(x), one_nan(x)), x, arc_sine_rate(x));
}

float osl_acos(float x) SHARED
{
    float r = arc_cosine_of_size(x);
    return with_rate(pick(x < 0.0, PI - r, r), x, 0.0 - arc_sine_rate(x));
}

// The angle in the first quadrant with the given ratio of its shorter side to its longer.
float quadrant_angle(float ratio, int steep)
{
    float s = flush(ratio), t = s * s;
    float r = s * (0.430165678 * t + 1.0) / ((0.0579354987 * t + 0.763007998) * t + 1.0);
    return pick(steep, HALF_PI - r, r);
}

float osl_atan(float x) SHARED
{
    float a = f_abs(x);
    float r = quadrant_angle(pick(a > 1.0, 1.0 / a, a), a > 1.0);
    return with_rate(with_sign(r, x), x, 1.0 / (1.0 + x * x));
}

float osl_atan2(float y, float x) SHARED
{
    float a = f_abs(x), b = f_abs(y);
    int steep = b > a;
    float ratio = pick(b == 0.0, 0.0, pick(a == b, 1.0, pick(steep, a, b) / pick(steep, b, a)));
    float r = quadrant_angle(ratio, steep);
    r = with_sign(pick(bits(one_nan(x)) < 0, PI - r, r), y);
    float square = x * x + y * y;
    float inverse = pick(square > 0.0, 1.0 / square, 0.0);
    return slope(slope(r, y, x * inverse), x, -y * inverse);
}
