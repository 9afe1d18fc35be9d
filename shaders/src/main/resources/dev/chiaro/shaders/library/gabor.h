// Gabor noise (Lagae and others, 2009 and 2011): a sparse sum of windowed waves. It filters itself
// by slicing each kernel along the surface and multiplying its spectrum with the pixel's.

#define STEP (-1255789435)

float next_random(output int state)
{
    state *= STEP;
    return to_unit(state);
}

vector unit(vector a) { return a / f_sqrt(inner(a, a)); }

// A wave's direction and frequency: any way (mode 0), as given (1), or any way in the xy plane.
vector draw_wave(int mode, vector direction, int seed)
{
    vector wave = direction;
    int state = seed;
    if (mode != 1) {
        float s, c;
        osl_sincos(TWO_PI * next_random(state), s, c);
        if (mode == 0) {
            float height = blend(-1.0, 1.0, next_random(state));
            float girth = osl_sqrt(1.0 - height * height);
            wave = unit(vector(c * girth, s * girth, height));
        } else {
            wave = osl_length(direction) * vector(c, s, 0.0);
        }
    }
    return wave;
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

    vector tangent, bitangent, up, pixel;
    int filtered = (wants_filter != 0) & pixel_footprint(dx, dy, tangent, bitangent, up, pixel);
    float spread = width * width / TWO_PI;
    vector pixel_spectrum = symmetric_inverse(pixel) * (1.0 / (TWO_PI * TWO_PI));
    vector both = pixel_spectrum + vector(spread, 0.0, spread);
    vector damping = symmetric_inverse(both);
    vector product = symmetric_inverse(pixel * (TWO_PI * TWO_PI) + vector(1.0, 0.0, 1.0) / spread);
    float gain = 1.0 / (TWO_PI * f_sqrt(symmetric_determinant(pixel)))
                 / (TWO_PI * f_sqrt(symmetric_determinant(both)));
    float filtered_width = f_sqrt(TWO_PI * f_sqrt(symmetric_determinant(product)));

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

        // A Poisson draw. Rounding can make a factor 1, so the count has a bound of its own.
        int count = 0;
        for (float odds = next_random(state); (odds > none_left) & (count < 256); ++count)
            odds *= next_random(state);

        float sum = 0.0;
        for (int i = 0; i < count; ++i) {
            float z = next_random(state);
            float y = next_random(state);
            vector x = radius * (scaled - home - step - vector(next_random(state), y, z));
            // Most impulses are out of reach, and only use up the numbers that their waves would.
            int wave_seed = state;
            state *= pick(mode == 1, 1, pick(mode == 0, STEP * STEP, STEP));
            state *= STEP;
            if (inner(x, x) < radius * radius) {
                float phase = TWO_PI * to_unit(state);
                vector wave = draw_wave(mode, detach(direction), wave_seed);
                float kernel = 0.0;
                if (filtered) {
                    float depth = -inner(up, x);
                    vector flat = vector(inner(wave, tangent), inner(wave, bitangent), 0.0);
                    float weight = gain * precise_exp(-PI * (width * width) * (depth * depth)
                                                      - 0.5 * inner(symmetric_times(damping, flat), flat));
                    kernel = weight * windowed_wave(filtered_width, symmetric_times(product, flat) / spread,
                                                    phase - TWO_PI * depth * inner(wave, up),
                                                    vector(inner(x, tangent), inner(x, bitangent), 0.0));
                }
                if ((filtered & is_finite(kernel)) == 0)
                    kernel = windowed_wave(width, wave, phase, x);
                sum += kernel;
            }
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
