// Colour spaces. A colour system is a matrix from CIE XYZ to its RGB, or the inverse.

vector chromaticity(float x, float y) { return vector(x, y, 1.0 - (x + y)); }

matrix xyz_to_rgb_matrix(float red_x, float red_y, float green_x, float green_y, float blue_x,
                         float blue_y, float white_x, float white_y) EXPORT
{
    vector red = chromaticity(red_x, red_y), green = chromaticity(green_x, green_y);
    vector blue = chromaticity(blue_x, blue_y), white = chromaticity(white_x, white_y);
    vector r = outer(green, blue), g = outer(blue, red), b = outer(red, green);
    r /= inner(r, white) * (1.0 / white_y);
    g /= inner(g, white) * (1.0 / white_y);
    b /= inner(b, white) * (1.0 / white_y);
    return matrix(r[0], g[0], b[0], 0.0, r[1], g[1], b[1], 0.0, r[2], g[2], b[2], 0.0,
                  0.0, 0.0, 0.0, 1.0);
}

matrix rgb_to_xyz_matrix(matrix xyz_to_rgb) EXPORT
{
    matrix inverse;
    invert_affine(xyz_to_rgb, inverse);
    return inverse;
}

// The weights are made to sum to exactly 1 where rounding alone keeps them from it.
vector luminance_weights(matrix rgb_to_xyz) EXPORT
{
    vector w = matrix_column(rgb_to_xyz, 1);
    float rest = 1.0 - w[0] - w[1];
    return vector(w[0], w[1], pick(f_abs(rest - w[2]) < 0.001, rest, w[2]));
}

vector hsv_to_rgb(vector hsv) SHARED
{
    float saturation = hsv[1], top = hsv[2];
    float hue = 6.0 * (hsv[0] - f_floor(hsv[0]));
    float sector = f_floor(hue), f = hue - sector;
    int grey = saturation < 0.0001;
    float bottom = pick(grey, top, top * (1.0 - saturation));
    float falling = pick(grey, top, top * (1.0 - saturation * f));
    float rising = pick(grey, top, top * (1.0 - saturation * (1.0 - f)));
    int before1 = hue < 1.0, before2 = hue < 2.0, before3 = hue < 3.0;
    int before4 = hue < 4.0, before5 = hue < 5.0;
    return vector(
        pick(before2, pick(before1, top, falling), pick(before4, bottom, pick(before5, rising, top))),
        pick(before3, pick(before1, rising, top), pick(before4, falling, bottom)),
        pick(before3, pick(before2, bottom, rising), pick(before5, top, falling)));
}

// Which of two equal components is taken shows in the derivatives.
float lowest(vector c)
{
    float rest = pick(c[1] < c[2], c[1], c[2]);
    return pick(c[0] < rest, c[0], rest);
}

float highest(vector c)
{
    float rest = pick(c[1] < c[2], c[2], c[1]);
    return pick(c[0] < rest, rest, c[0]);
}

vector rgb_to_hsv(vector c) SHARED
{
    float top = highest(c);
    float chroma = top - lowest(c);
    float saturation = pick(top > 0.0, chroma / top, 0.0);
    int red = c[0] >= top, green = c[1] >= top;
    float lean = pick(red, c[1] - c[2], pick(green, c[2] - c[0], c[0] - c[1]));
    float hue = pick(red, 0.0, pick(green, 2.0 / 6.0, 4.0 / 6.0)) + lean / (6.0 * chroma);
    return vector(pick(saturation > 0.0, pick(hue < 0.0, hue + 1.0, hue), 0.0), saturation, top);
}

// Lightness lies midway between the highest and the lowest component. Saturation is how far it takes
// the highest towards twice the lightness, or for a light colour towards 1. No top above 0 is black.
vector hsl_to_rgb(vector hsl) EXPORT
{
    float lightness = hsl[2];
    int dark = lightness <= 0.5;
    float top = lightness * (1.0 + pick(dark, hsl[1], -hsl[1])) + pick(dark, 0.0, hsl[1]);
    float chroma = top - (2.0 * lightness - top);
    return hsv_to_rgb(pick(top <= 0.0, vector(0.0), vector(hsl[0], chroma / top, top)));
}

vector rgb_to_hsl(vector c) EXPORT
{
    vector hsv = rgb_to_hsv(c);
    float bottom = lowest(c), top = hsv[2];
    float l = (bottom + top) * 0.5;
    float s = (top - bottom) / pick(l <= 0.5, top + bottom, 2.0 - top - bottom);
    return vector(hsv[0], pick(bottom == top, 0.0, s), l);
}

vector yiq_to_rgb(vector c) EXPORT
{
    return vector(inner(c, vector(1.0, 0.9557, 0.6199)), inner(c, vector(1.0, -0.2716, -0.6469)),
                  inner(c, vector(1.0, -1.1082, 1.7051)));
}

vector rgb_to_yiq(vector c) EXPORT
{
    return vector(inner(c, vector(0.299, 0.587, 0.114)), inner(c, vector(0.596, -0.275, -0.321)),
                  inner(c, vector(0.212, -0.523, 0.311)));
}

vector xyy_to_xyz(vector c) EXPORT
{
    float sum = pick(c[1] > 1.0e-6, c[2] / c[1], 0.0);
    return vector(sum * c[0], c[2], sum * (1.0 - c[0] - c[1]));
}

vector xyz_to_xyy(vector c) EXPORT
{
    float sum = c[0] + c[1] + c[2];
    float share = pick(sum >= 1.0e-6, 1.0 / sum, 0.0);
    return vector(c[0] * share, c[1] * share, c[1]);
}

float srgb_decode(float x)
{
    return pick(x <= 0.04045, x * (1.0 / 12.92), precise_pow((x + 0.055) * (1.0 / 1.055), 2.4));
}

float srgb_encode(float x)
{
    return pick(x <= 0.0031308, 12.92 * x, 1.055 * precise_pow(x, 1.0 / 2.4) - 0.055);
}

vector srgb_to_rgb(vector c) EXPORT
{
    return vector(srgb_decode(c[0]), srgb_decode(c[1]), srgb_decode(c[2]));
}

vector rgb_to_srgb(vector c) EXPORT
{
    return vector(srgb_encode(c[0]), srgb_encode(c[1]), srgb_encode(c[2]));
}

float power_curve(float x, float power) { return pick(x > 0.0, precise_pow(x, power), x); }

vector power_curves(vector c, float power)
{
    return vector(power_curve(c[0], power), power_curve(c[1], power), power_curve(c[2], power));
}

// A standard space has sRGB's curve or a power, and a matrix of three rows if it `mixes`.
#define STANDARD int is_srgb, float power, int mixes, vector red, vector green, vector blue

vector standard_to_rgb(vector c, STANDARD) EXPORT
{
    vector light = c;
    if (is_srgb)
        light = srgb_to_rgb(c);
    else if (power != 1.0)
        light = power_curves(c, power);
    return pick(mixes, vector(inner(light, red), inner(light, green), inner(light, blue)), light);
}

vector rgb_to_standard(vector c, STANDARD) EXPORT
{
    vector light = pick(mixes, vector(inner(c, red), inner(c, green), inner(c, blue)), c);
    vector stored = light;
    if (is_srgb)
        stored = rgb_to_srgb(light);
    else if (power != 1.0)
        stored = power_curves(light, 1.0 / power);
    return stored;
}

// The last of the Java class CurveNodes that is not past `x`, and how far it is to the next.
int curve_place(float x, output float along) EXPORT
{
    float size = pick(f_abs(x) < 65535.0, f_abs(x), 65535.0);
    int octave = i_max((bits(size) >> 23) - 113, 0);
    float steps = size * from_bits((149 - octave) << 23);
    along = steps - f_floor(steps);
    return (int)steps + 256 * octave + pick(x < 0.0, 31 * 256 + 1, 0);
}

float curve_between(float low, float high, float along) EXPORT { return low + along * (high - low); }

// The first float of the cell of a lattice that holds a colour, and where in the cell that lies.
int cube_place(vector c, int side, output vector along) EXPORT
{
    float last = (float)(side - 1);
    vector p = vector(confine(c[0], 0.0, 1.0), confine(c[1], 0.0, 1.0), confine(c[2], 0.0, 1.0)) * last;
    int r = i_min((int)p[0], side - 2), g = i_min((int)p[1], side - 2), b = i_min((int)p[2], side - 2);
    along = p - vector((float)r, (float)g, (float)b);
    return 3 * (r + side * (g + side * b));
}

// Each corner is named for the colour that it would be in a lattice of one cell.
#define CELL                                                                                      \
    vector f, vector black, vector red, vector green, vector yellow, vector blue, vector magenta, \
    vector cyan, vector white

vector part_way(vector from, vector to, float along) { return from + along * (to - from); }

vector cube_trilinear(CELL) EXPORT
{
    return part_way(part_way(part_way(black, red, f[0]), part_way(green, yellow, f[0]), f[1]),
                  part_way(part_way(blue, magenta, f[0]), part_way(cyan, white, f[0]), f[1]), f[2]);
}

// Walks from black to white along the edges, first in the channel that is furthest along.
vector cube_tetrahedral(CELL) EXPORT
{
    float most = highest(f), least = lowest(f), middle = f[0] + f[1] + f[2] - most - least;
    vector first = pick(f[0] == most, red, pick(f[1] == most, green, blue));
    vector second = pick(f[2] == least, yellow, pick(f[1] == least, magenta, cyan));
    return black + most * (first - black) + middle * (second - first) + least * (white - second);
}
