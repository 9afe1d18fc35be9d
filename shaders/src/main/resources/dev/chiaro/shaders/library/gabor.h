// Gabor noise (Lagae and others, 2009 and 2011): a sparse sum of windowed waves. It filters itself
// by slicing each kernel along the surface and multiplying its spectrum with the pixel's.
//
// A cell's random numbers are its seed times the powers of STEP. So each number of an impulse comes
// straight from that impulse's seed, and one that is out of reach costs only those of its place.

#define STEP (-1255789435)
#define STEP2 (STEP * STEP)
#define STEP3 (STEP2 * STEP)
#define STEP4 (STEP2 * STEP2)

// The ways in which waves may run. Any other mode means any way in the xy plane.
#define ANY_WAY 0
#define GIVEN_WAY 1

vector unit(vector a) { return a / f_sqrt(inner(a, a)); }

// An impulse takes three numbers for its place, up to two for its wave, and one for its phase.
int impulse_stride(int mode) { return STEP4 * pick(mode == GIVEN_WAY, 1, pick(mode == ANY_WAY, STEP2, STEP)); }

vector impulse_place(int seed)
{
    return vector(to_unit(seed * STEP3), to_unit(seed * STEP2), to_unit(seed * STEP));
}

// The direction and the frequency: a point of the unit circle, lifted to the sphere or stretched.
vector impulse_wave(int seed, int mode, vector direction)
{
    vector wave = direction;
    if (mode != GIVEN_WAY) {
        float s, c;
        osl_sincos(TWO_PI * to_unit(seed * STEP4), s, c);
        float height = blend(-1.0, 1.0, to_unit(seed * (STEP4 * STEP)));
        float girth = osl_sqrt(1.0 - height * height);
        wave = mode == ANY_WAY ? unit(vector(c * girth, s * girth, height))
                               : osl_length(direction) * vector(c, s, 0.0);
    }
    return wave;
}

// A Poisson draw, which leaves `seed` at the first impulse's. Rounding can make a factor 1, so the
// count has a bound of its own.
int impulse_count(output int seed, float none_left)
{
    int count = -1;
    float odds = 1.0;
    do {
        seed *= STEP;
        odds *= to_unit(seed);
        ++count;
    } while ((odds > none_left) & (count < 256));
    return count;
}

// A symmetric 2 x 2 matrix is held as the vector (xx, xy, yy).
float symmetric_determinant(vector m) { return m[0] * m[2] - m[1] * m[1]; }

vector symmetric_inverse(vector m) { return vector(m[2], -m[1], m[0]) / symmetric_determinant(m); }

vector symmetric_times(vector m, vector a)
{
    return vector(a[0] * m[0] + a[1] * m[1], a[0] * m[1] + a[1] * m[2], 0.0);
}

// Finds a frame on the surface and the pixel's covariance in it. Returns 0 if the pixel is too small.
int pixel_footprint(vector dx, vector dy, output vector tangent, output vector bitangent,
                    output vector up, output vector covariance)
{
    vector across = outer(dx, dy);
    up = unit(across);
    tangent = unit(pick(f_abs(up[0]) < 0.9, vector(0.0, up[2], -up[1]), vector(-up[2], 0.0, up[0])));
    bitangent = outer(up, tangent);
    float a = dx[0] * tangent[0] + dy[0] * tangent[1], b = dx[0] * bitangent[0] + dy[0] * bitangent[1];
    float c = dx[1] * tangent[0] + dy[1] * tangent[1], d = dx[1] * bitangent[0] + dy[1] * bitangent[1];
    covariance = 0.25 * vector(a * a + c * c, a * b + c * d, b * b + d * d);
    return (inner(across, across) >= 1.0e-6) & (symmetric_determinant(covariance) >= 1.0e-18);
}

// How far a number is from the range 0 to 1.
float outside_unit(float x) { return x - confine(x, 0.0, 1.0); }

float windowed_wave(float width, vector wave, float phase, vector x)
{
    return precise_exp(-PI * (width * width) * inner(x, x)) * osl_cos(TWO_PI * inner(wave, x) + phase);
}

// All of the filtering that is the same for each impulse: the surface's frame, and what the product
// of the two Gaussian spectra does to a kernel's height, frequency and width.
struct Lens {
    vector tangent, bitangent, up;
    vector damping, product;
    float gain, spread, width;
};

// Returns 0 if the pixel is too small to filter by.
int make_lens(output Lens lens, vector dx, vector dy, float width)
{
    vector pixel;
    int fits = pixel_footprint(dx, dy, lens.tangent, lens.bitangent, lens.up, pixel);
    lens.spread = width * width / TWO_PI;
    vector both = symmetric_inverse(pixel) * (1.0 / (TWO_PI * TWO_PI)) + vector(lens.spread, 0.0, lens.spread);
    lens.damping = symmetric_inverse(both);
    lens.product = symmetric_inverse(pixel * (TWO_PI * TWO_PI) + vector(1.0, 0.0, 1.0) / lens.spread);
    lens.gain = 1.0 / (TWO_PI * f_sqrt(symmetric_determinant(pixel)))
                / (TWO_PI * f_sqrt(symmetric_determinant(both)));
    lens.width = f_sqrt(TWO_PI * f_sqrt(symmetric_determinant(lens.product)));
    return fits;
}

vector on_surface(Lens lens, vector a) { return vector(inner(a, lens.tangent), inner(a, lens.bitangent), 0.0); }

float filtered_wave(Lens lens, float width, vector wave, float phase, vector x)
{
    float depth = -inner(lens.up, x);
    vector flat = on_surface(lens, wave);
    float height = lens.gain * precise_exp(-PI * (width * width) * (depth * depth)
                                           - 0.5 * inner(symmetric_times(lens.damping, flat), flat));
    return height * windowed_wave(lens.width, symmetric_times(lens.product, flat) / lens.spread,
                                  phase - TWO_PI * depth * inner(wave, lens.up), on_surface(lens, x));
}

float gabor_sum(vector p, vector dx, vector dy, vector period, int periodic, int seed, int mode,
                int wants_filter, vector direction, float bandwidth, float impulses) SHARED
{
    float octaves = power_of_two(confine(bandwidth, 0.01, 100.0));
    float width = 2.0 * ((octaves - 1.0) / (octaves + 1.0)) * 2.128934;
    // Where the window has fallen to 2%. It is also the side of a cell.
    float radius = 1.11590123 / width;
    float volume = radius * radius * radius;
    float density = confine(impulses, 1.0, 32.0) / (4.18877983 * volume);
    float none_left = precise_exp(-density * volume);

    int stride = impulse_stride(mode);
    Lens lens;
    int filtered = (wants_filter != 0) & make_lens(lens, dx, dy, width);

    vector scaled = p * (1.0 / radius);
    vector home = vector(f_floor(scaled[0]), f_floor(scaled[1]), f_floor(scaled[2]));
    float total = 0.0;
    for (int n = 0; n < 27; ++n) {
        vector step = vector(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1);
        // No impulse of a cell that is over a radius away can count. The margin covers rounding.
        vector gap = scaled - home - step;
        gap = vector(outside_unit(gap[0]), outside_unit(gap[1]), outside_unit(gap[2]));
        if (inner(gap, gap) > 1.01)
            continue;
        vector cell = home + step;
        if (periodic)
            cell = vector(wrap_coordinate(cell[0], period[0]), wrap_coordinate(cell[1], period[1]),
                          wrap_coordinate(cell[2], period[2]));
        int state = hash4(cell_key(cell[0]), cell_key(cell[1]), cell_key(cell[2]), seed);
        state = pick(state == 0, 1, state);

        float sum = 0.0;
        for (int left = impulse_count(state, none_left); left > 0; --left) {
            vector x = radius * (scaled - home - step - impulse_place(state));
            if (inner(x, x) < radius * radius) {
                vector wave = impulse_wave(state, mode, detach(direction));
                float phase = TWO_PI * to_unit(state * stride);
                float kernel = 0.0;
                if (filtered)
                    kernel = filtered_wave(lens, width, wave, phase, x);
                if ((filtered & is_finite(kernel)) == 0)
                    kernel = windowed_wave(width, wave, phase, x);
                sum += kernel;
            }
            state *= stride;
        }
        total += sum;
    }
    // Six standard deviations span about -1 to 1.
    float variance = 1.0 / (5.65685425 * (width * width * width));
    return total * (1.0 / f_sqrt(density)) * (0.5 / (3.0 * f_sqrt(variance)));
}

float gabor(vector p, vector period, int periodic, int mode, int wants_filter, vector direction,
            float bandwidth, float impulses, int seed) EXPORT
{
    return gabor_sum(p, along_x(p), along_y(p), period, periodic, seed, mode, wants_filter, direction,
                     bandwidth, impulses);
}
