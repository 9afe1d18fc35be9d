// Small functions of numbers, colours and directions.

#define FAR from_bits(0x7f800000)
#define BELOW_ONE 0.99999994
#define NOTHING (-1)
#define BLACK vector(0)
#define WHITE vector(1)

// Where the first is NaN, these give the second.
float least(float a, float b) { return pick(a < b, a, b); }
float most(float a, float b) { return pick(a > b, a, b); }
float hold(float x, float low, float high) { return least(most(x, low), high); }

vector hold_each(vector x, float low, float high)
{
    return vector(hold(x[0], low, high), hold(x[1], low, high), hold(x[2], low, high));
}

float saturate(float x) { return hold(x, 0.0, 1.0); }
vector saturate_each(vector x) { return hold_each(x, 0.0, 1.0); }
float squared(float x) { return x * x; }
float fifth_power(float x) { return squared(x * x) * x; }
float root(float x) { return f_sqrt(most(x, 0.0)); }
float largest(vector x) { return most(x[0], most(x[1], x[2])); }
float total(vector x) { return x[0] + x[1] + x[2]; }
float mean(vector x) { return total(x) * (1.0 / 3.0); }
float size_of(vector x) { return f_abs(x[0]) + f_abs(x[1]) + f_abs(x[2]); }
int is_lit(vector x) { return (x[0] > 0.0) | (x[1] > 0.0) | (x[2] > 0.0); }

// exp(-depth), which is 0 where it would be denormal.
float decay(float depth) { return pick(depth < 80.0, precise_exp(-hold(depth, -80.0, 80.0)), 0.0); }
vector decay_each(vector depth) { return vector(decay(depth[0]), decay(depth[1]), decay(depth[2])); }
float logarithm(float x) { return LN2 * binary_log(x); }

// A power of a base from 0 to 1.
float raised(float base, float exponent)
{
    return pick(exponent == 0.0, 1.0, pick(base > 1e-30, precise_pow(hold(base, 1e-30, 1.0), exponent), 0.0));
}

// The sine of an angle in whole turns, by its Taylor series on a quarter turn.
float sine_of_turns(float turns)
{
    float near = turns - f_floor(turns + 0.5);
    float x = TWO_PI * with_sign(0.25 - f_abs(0.25 - f_abs(near)), near);
    float s = x * x;
    float tail = 1.0 / 5040.0 - s * (1.0 / 362880.0 - s * (1.0 / 39916800.0));
    return x * (1.0 - s * (1.0 / 6.0 - s * (1.0 / 120.0 - s * tail)));
}

float cosine_of_turns(float turns) { return sine_of_turns(turns + 0.25); }

int has_direction(vector x) { float length2 = inner(x, x); return (length2 > 1e-36) & (length2 < FAR); }

// Zero stays zero.
vector unit(vector x)
{
    float length2 = inner(x, x);
    return x * pick(length2 > 0.0, 1.0 / f_sqrt(length2), 0.0);
}

vector mirrored(vector x, vector axis) { return 2.0 * inner(x, axis) * axis - x; }

// The unit vector at a height, and at an angle about z in whole turns.
vector direction_at(float z, float turns) SHARED
{
    float radius = root((1.0 - z) * (1.0 + z));
    return vector(radius * cosine_of_turns(turns), radius * sine_of_turns(turns), z);
}

// A direction of the upper half, with the density z / pi.
vector cosine_weighted(float u, float v) { return direction_at(root(1.0 - v), u); }

// Three unit axes at right angles.
struct Frame { vector x; vector y; vector z; };

// Some frame around a unit normal (Duff and others, 2017).
Frame any_frame(vector n)
{
    float side = with_sign(1.0, n[2]);
    float a = -1.0 / (side + n[2]);
    float b = n[0] * n[1] * a;
    return Frame(vector(1.0 + side * n[0] * n[0] * a, side * b, -side * n[0]),
                 vector(b, side + n[1] * n[1] * a, -n[1]), n);
}

// The frame whose x is nearest to a tangent, or any if the tangent tells nothing.
Frame frame_along(vector n, vector tangent)
{
    Frame frame = any_frame(n);
    vector across = outer(n, tangent);
    if (inner(across, across) > 1e-8 * inner(tangent, tangent) + 1e-36) {
        frame.x = unit(outer(across, n));
        frame.y = outer(n, frame.x);
    }
    return frame;
}

vector to_local(Frame frame, vector x) { return vector(inner(x, frame.x), inner(x, frame.y), inner(x, frame.z)); }
vector to_world(Frame frame, vector x) { return frame.x * x[0] + frame.y * x[1] + frame.z * x[2]; }

// The power heuristic's share for the way of sampling that was used (Veach, 1997).
float heuristic(float used, float other) { return pick(used == FAR, 1.0, 1.0 / (1.0 + squared(other / used))); }
