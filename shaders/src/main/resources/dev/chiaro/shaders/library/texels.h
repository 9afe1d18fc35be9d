// Interpolation between the texels of one level of an image. textures.h decides where to probe.
// Both branch on options, which all lanes mostly share, so that vectors skip what is not asked for.

// The codes of the Java classes Wrap and ImageOptions.
#define WRAP_DEFAULT 0
#define WRAP_BLACK 1
#define WRAP_CLAMP 2
#define WRAP_PERIODIC 3
#define WRAP_MIRROR 4
#define WRAP_SHARED_BORDER 5
#define INTERP_SMART 0
#define INTERP_CLOSEST 1
#define INTERP_CUBIC 3

// A column or a row that is black, and the rows whose texels are the means of the first and the last.
#define NOWHERE -1
#define NORTH_POLE -2
#define SOUTH_POLE -3

// Four channels from `first` on, where two columns cross two rows: the top left and the top right,
// then the bottom ones. A volume's levels are its slices. It gives 1 if the file cannot be read.
int image_texels(int image, int level, int first, int left, int right, int top, int bottom,
                 output vector rgb0, output float a0, output vector rgb1, output float a1,
                 output vector rgb2, output float a2, output vector rgb3, output float a3) INTRINSIC;

struct Texel { vector rgb; float a; };

Texel mixed(Texel p, float p_weight, Texel q, float q_weight)
{
    return Texel(p.rgb * p_weight + q.rgb * q_weight, p.a * p_weight + q.a * q_weight);
}

void gain(output Texel sum, Texel more)
{
    sum.rgb += more.rgb;
    sum.a += more.a;
}

// A weighted sum of texels. `weight` is added up just as a channel is, so that white stays exactly 1.
struct Sum {
    Texel value, along_s, along_t;
    float weight;
    float cover;    // The weight of the texels that lie in the image, if the level `fills`
    int fault;
};

struct Level { int image, index, first; float width, height; int swrap, twrap, border, fills; };

// Two neighbouring columns or rows: where they are, their weights, and how those change.
struct Pair { int low, high; float low_weight, high_weight, low_rate, high_rate; };

// A whole number from 0 to 2^23 as an int.
int whole(float x) { return bits(x + 8388608.0) & 0x7fffff; }

// Texel `i` of an axis. Floats hold the whole numbers, since vectors cannot divide ints.
int wrapped(float i, float size, int wrap)
{
    float last = size - 1.0;
    float period = pick(wrap == WRAP_MIRROR, size + size,
                        pick((wrap == WRAP_SHARED_BORDER) & (last > 0.0), last, size));
    float turn = i - period * f_floor((i + 0.5) / period);
    float at = pick(wrap >= WRAP_PERIODIC, osl_min(turn, size + last - turn), i);
    float inside = confine(at, 0.0, last);
    return pick((wrap == WRAP_BLACK) & (inside != at), NOWHERE, whole(inside));
}

// Places a pair at texel `i` and the next. Few lie on an edge, so this branch pays even on vectors.
void place(output Pair pair, float i, float size, int wrap)
{
    pair.low = whole(i);
    pair.high = pair.low + 1;
    if (!((i >= 0.0) & (i < size - 2.0))) {
        pair.low = wrapped(i, size, wrap);
        pair.high = wrapped(i + 1.0, size, wrap);
    }
}

float covered(Pair pair)
{
    return pick(pair.low != NOWHERE, pair.low_weight, 0.0)
           + pick(pair.high != NOWHERE, pair.high_weight, 0.0);
}

void add_texels(output Sum sum, Level level, Pair x, Pair y)
{
    Texel a, b, c, d;
    sum.fault |= image_texels(level.image, level.index, level.first, x.low, x.high, y.low, y.high,
                              a.rgb, a.a, b.rgb, b.a, c.rgb, c.a, d.rgb, d.a);
    Texel top = mixed(a, x.low_weight, b, x.high_weight);
    Texel bottom = mixed(c, x.low_weight, d, x.high_weight);
    gain(sum.value, mixed(top, y.low_weight, bottom, y.high_weight));
    gain(sum.along_t, mixed(top, y.low_rate, bottom, y.high_rate));
    gain(sum.along_s, mixed(mixed(a, x.low_rate, b, x.high_rate), y.low_weight,
                            mixed(c, x.low_rate, d, x.high_rate), y.high_weight));
    float across = x.low_weight + x.high_weight;
    sum.weight += across * y.low_weight + across * y.high_weight;
    if (level.fills) {
        float inside = covered(x);
        sum.cover += inside * pick(y.low != NOWHERE, y.low_weight, 0.0)
                     + inside * pick(y.high != NOWHERE, y.high_weight, 0.0);
    }
}

// The texels on both sides of `x`, which is whole at a texel's centre, or else the closest alone.
Pair linear_pair(float x, float size, int wrap, int closest, float weight)
{
    float low = f_floor(x), along = x - low;
    Pair pair = Pair(0, 0, (1.0 - along) * weight, along * weight, -size * weight, size * weight);
    place(pair, low, size, wrap);
    if (closest) {
        int at = pick(along > 0.5, pair.high, pair.low);
        pair = Pair(at, NOWHERE, weight, 0.0, 0.0, 0.0);
    }
    return pair;
}

// The four texels around `x` under a cubic B-spline.
void cubic_pairs(float x, float size, int wrap, float weight, output Pair before, output Pair after)
{
    float low = f_floor(x), f = x - low, g = 1.0 - f;
    float ff = f * f * weight, gg = g * g * weight, middle = 0.666666667 * weight;
    before = Pair(0, 0, 0.166666667 * gg * g, middle - ff * (1.0 - 0.5 * f),
                  -0.5 * size * gg, size * (1.5 * ff - 2.0 * f * weight));
    after = Pair(0, 0, middle - gg * (1.0 - 0.5 * g), 0.166666667 * ff * f,
                 size * (2.0 * g * weight - 1.5 * gg), 0.5 * size * ff);
    place(before, low - 1.0, size, wrap);
    place(after, low + 1.0, size, wrap);
}

// With a border, the outermost texels' centres lie on the image's edges.
float in_texels(float s, float size, int border)
{
    return s * pick(border, size - 1.0, size) - pick(border, 0.0, 0.5);
}

void probe(output Sum sum, Level level, float s, float t, int cubic, int closest, float weight)
{
    float x = in_texels(s, level.width, level.border), y = in_texels(t, level.height, level.border);
    if (cubic) {
        Pair left, right, upper, lower;
        cubic_pairs(x, level.width, level.swrap, 1.0, left, right);
        cubic_pairs(y, level.height, level.twrap, weight, upper, lower);
        add_texels(sum, level, left, upper);
        add_texels(sum, level, right, upper);
        add_texels(sum, level, left, lower);
        add_texels(sum, level, right, lower);
    } else {
        add_texels(sum, level, linear_pair(x, level.width, level.swrap, closest, 1.0),
                   linear_pair(y, level.height, level.twrap, closest, weight));
    }
}
