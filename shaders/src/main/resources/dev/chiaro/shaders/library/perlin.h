// Perlin noise in one to four dimensions, plain and periodic. The components of a triple take their
// gradients from successive bytes of the same hashes. Products with a gradient are exact, so fusing
// them changes no bit.
//
// Two things in the shape of this file are there for speed. What depends on the cell alone is in a
// function that takes the cell as ints, so a batch that lies in one cell hashes just once. And from
// three dimensions on, the corners are a row of calls that differ only in a constant, so code for
// one point can give each corner a lane.

float fade(float t) { return t * t * t * (t * (t * 6.0 - 15.0) + 10.0); }

// The lattice line before a cell, and the step to the one after it.
void lattice(int cell, output int lines[2])
{
    lines[0] = cell;
    lines[1] = 1;
}

void lattice(int cell, int period, output int lines[2])
{
    int repeat = i_max(period, 1), first = cell % repeat;
    lines[0] = pick(first < 0, first + repeat, first);
    lines[1] = pick(lines[0] + 1 == repeat, -lines[0], 1);
}

// Corner n's line along an axis, plus `seed`. All but the last sum is constant for a corner.
int line(int lines[2], int n, int axis, int seed) { return lines[0] + (seed + pick(n >> axis & 1, lines[1], 0)); }

int line(int lines[2], int n, int axis) { return line(lines, n, axis, 0); }

// The offset from corner n along an axis.
float offset(float x, int n, int axis) { return x - pick(n >> axis & 1, 1.0, 0.0); }

float component(int table, int place, int n, int axis)
{
    return doubled(pick(n >> axis & 1, table, negative_zeros(table)), place);
}

void corners(int i[2], output int h[2])
{
    h[0] = hash_words(i[0]);
    h[1] = hash_words(line(i, 1, 0));
}

float interpolate(int h[2], int byte, float x)
{
    int shift = 8 * byte;
    return 0.25 * blend(gradient1(h[0] >> shift) * x, gradient1(h[1] >> shift) * (x - 1.0), fade(x));
}

void corners(int i[2], int j[2], output int h[4])
{
#define CORNER(n) h[n] = hash_words(line(i, n, 0), line(j, n, 1))
    EACH_OF_FOUR(CORNER);
#undef CORNER
}

float ramp(int h[4], int byte, int n, float x, float y)
{
    int entry = h[n] >> 8 * byte;
    return f_fma(nibble(nibbles(1, -1, 1, -1, 2, 2, -2, -2), entry), offset(x, n, 0),
                 nibble(nibbles(2, 2, -2, -2, 1, -1, 1, -1), entry) * offset(y, n, 1));
}

float interpolate(int h[4], int byte, float x, float y)
{
    float s = fade(x);
    return 0.6616 * blend(blend(ramp(h, byte, 0, x, y), ramp(h, byte, 1, x, y), s),
                          blend(ramp(h, byte, 2, x, y), ramp(h, byte, 3, x, y), s), fade(y));
}

#define EACH_OF_EIGHT(m) m(0); m(1); m(2); m(3); m(4); m(5); m(6); m(7)
#define EACH_OF_SIXTEEN(m) EACH_OF_EIGHT(m); m(8); m(9); m(10); m(11); m(12); m(13); m(14); m(15)

int byte_place(int h, int byte) { return (h >> 8 * byte) << 1; }

// Corner n's part of the value. `g` is twice its gradient.
float ramp(int h, int byte, int n, vector p, output vector g)
{
    int place = byte_place(h, byte);
    g = vector(component(signs(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0), place, n, 0),
               component(signs(1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1), place, n, 1),
               component(signs(0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1), place, n, 2));
    return f_fma(g[2], offset(p[2], n, 2), f_fma(g[1], offset(p[1], n, 1), g[0] * offset(p[0], n, 0)));
}

int hash_corner(int n, int i[2], int j[2], int k[2])
{
    return finish_hash(line(i, n, 0, hash_seed(3)), line(j, n, 1, hash_seed(3)), line(k, n, 2, hash_seed(3)));
}

float perlin3_corner(int n, int i[2], int j[2], int k[2], vector p, output vector g) SHARED
{
    return ramp(hash_corner(n, i, j, k), 0, n, p, g);
}

void perlin3_corner_triple(int n, int i[2], int j[2], int k[2], vector p, output float r0,
                           output float r1, output float r2, output vector g0, output vector g1,
                           output vector g2) SHARED
{
    int h = hash_corner(n, i, j, k);
    r0 = ramp(h, 0, n, p, g0);
    r1 = ramp(h, 1, n, p, g1);
    r2 = ramp(h, 2, n, p, g2);
}

// Cheaper than blend, for derivatives, whose last bit does not matter.
float toward(float a, float b, float t) { return f_fma(b - a, t, a); }

vector toward(vector a, vector b, float t)
{
    return vector(toward(a[0], b[0], t), toward(a[1], b[1], t), toward(a[2], b[2], t));
}

float fade_rate(float t)
{
    float hump = f_fma(-t, t, t);
    return 30.0 * hump * hump;
}

// Blends the corners of a cube along z, then x, then y.
#define CUBE(mix, corners, first, x, y, z)                                                    \
    mix(mix(mix(corners[first], corners[first + 4], z),                                       \
            mix(corners[first + 1], corners[first + 5], z), x),                               \
        mix(mix(corners[first + 2], corners[first + 6], z),                                   \
            mix(corners[first + 3], corners[first + 7], z), x), y)

// The commonest noise states its gradient, which costs a third of differentiating it step by step.
float interpolate(float ramps[8], vector g[8], vector at)
{
    vector p = detach(at);
    float s = fade(p[0]), t = fade(p[1]), r = fade(p[2]);
    float edge[4], rise[4];
#define EDGE(n) edge[n] = blend(ramps[n], ramps[n + 4], r); rise[n] = ramps[n + 4] - ramps[n]
    EACH_OF_FOUR(EDGE);
#undef EDGE
    float front = blend(edge[0], edge[1], s), back = blend(edge[2], edge[3], s);
    float scale = 0.5 * 0.9820;
    float value = scale * blend(front, back, t);

    vector mean = CUBE(toward, g, 0, s, t, r);
    vector across = vector(toward(edge[1] - edge[0], edge[3] - edge[2], t), back - front,
                           toward(toward(rise[0], rise[1], s), toward(rise[2], rise[3], s), t));
#define RATE(axis) scale * f_fma(across[axis], fade_rate(p[axis]), mean[axis])
    return slope(slope(slope(value, at[0], RATE(0)), at[1], RATE(1)), at[2], RATE(2));
#undef RATE
}

// One of 32 gradients: `place` names an entry of the low or the high table.
float component(int low, int high, int place, int n, int axis)
{
    int far = n >> axis & 1;
    return doubled(pick(place & 32, pick(far, high, negative_zeros(high)),
                        pick(far, low, negative_zeros(low))), place);
}

float ramp(int h, int byte, int n, float p[4])
{
    int place = byte_place(h, byte);
    float gx = component(signs(1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1),
                         signs(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0), place, n, 0);
    float gy = component(signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1),
                         signs(0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1), place, n, 1);
    float gz = component(signs(1, 1, 1, 1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0),
                         signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1), place, n, 2);
    float gw = component(signs(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1),
                         signs(1, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1, 1, -1, -1, -1, -1), place, n, 3);
    float sum = f_fma(gy, offset(p[1], n, 1), gx * offset(p[0], n, 0));
    return f_fma(gw, offset(p[3], n, 3), f_fma(gz, offset(p[2], n, 2), sum));
}

#define CORNER4 int n, int i[2], int j[2], int k[2], int l[2], float p[4]
#define HASH4 hash_words(line(i, n, 0), line(j, n, 1), line(k, n, 2), line(l, n, 3))

float perlin4_corner(CORNER4) SHARED { return ramp(HASH4, 0, n, p); }

void perlin4_corner_triple(CORNER4, output float r0, output float r1, output float r2) SHARED
{
    int h = HASH4;
    r0 = ramp(h, 0, n, p);
    r1 = ramp(h, 1, n, p);
    r2 = ramp(h, 2, n, p);
}

float interpolate(float ramps[16], float p[4])
{
    float s = fade(p[0]), t = fade(p[1]), r = fade(p[2]);
    float near = CUBE(blend, ramps, 0, s, t, r), far = CUBE(blend, ramps, 8, s, t, r);
    return (0.5 * 0.8344) * blend(near, far, fade(p[3]));
}

// The bodies of the functions for one cell, given the lines around it and the offset `p` in it.
#define BY_BYTE(value) vector(value(0), value(1), value(2))
#define VALUE1(byte) interpolate(h, byte, p[0])
#define VALUE2(byte) interpolate(h, byte, p[0], p[1])
#define VALUE3(byte) interpolate(r##byte, g##byte, at)
#define VALUE4(byte) interpolate(r##byte, p)
#define SINGLE1 int h[2]; corners(i, h); return VALUE1(0)
#define TRIPLE1 int h[2]; corners(i, h); return BY_BYTE(VALUE1)
#define SINGLE2 int h[4]; corners(i, j, h); return VALUE2(0)
#define TRIPLE2 int h[4]; corners(i, j, h); return BY_BYTE(VALUE2)

#define ONE3(n) r0[n] = perlin3_corner(n, i, j, k, still, g0[n])
#define THREE3(n) perlin3_corner_triple(n, i, j, k, still, r0[n], r1[n], r2[n], g0[n], g1[n], g2[n])
#define LOCALS3                                                                               \
    vector at = vector(p[0], p[1], p[2]), still = detach(at), g0[8], g1[8], g2[8];            \
    float r0[8], r1[8], r2[8]
#define SINGLE3 LOCALS3; EACH_OF_EIGHT(ONE3); return VALUE3(0)
#define TRIPLE3 LOCALS3; EACH_OF_EIGHT(THREE3); return BY_BYTE(VALUE3)

#define ONE4(n) r0[n] = perlin4_corner(n, i, j, k, l, p)
#define THREE4(n) perlin4_corner_triple(n, i, j, k, l, p, r0[n], r1[n], r2[n])
#define SINGLE4 float r0[16]; EACH_OF_SIXTEEN(ONE4); return VALUE4(0)
#define TRIPLE4 float r0[16], r1[16], r2[16]; EACH_OF_SIXTEEN(THREE4); return BY_BYTE(VALUE4)

#define AXES1(m) m(0, i)
#define AXES2(m) AXES1(m); m(1, j)
#define AXES3(m) AXES2(m); m(2, k)
#define AXES4(m) AXES3(m); m(3, l)
#define PLAIN(axis, lines) int lines[2]; lattice(cell[axis], lines)
#define PERIODIC(axis, lines) int lines[2]; lattice(cell[axis], repeat[axis], lines)
#define SPLIT(axis, lines) cell[axis] = cell_key(x[axis]); p[axis] = x[axis] - f_floor(x[axis])
#define REPEAT(axis, lines) repeat[axis] = cell_key(period[axis])

// Each dimension has four entries, which differ in how they find the lattice and in how many bytes
// of the hashes they use.
#define ENTRIES(type, name, n, body)                                                          \
    type name##_cell(int cell[n], float p[n]) SHARED { AXES##n(PLAIN); body; }                \
    type name(float x[n]) EXPORT                                                              \
    {                                                                                         \
        int cell[n];                                                                          \
        float p[n];                                                                           \
        AXES##n(SPLIT);                                                                       \
        return name##_cell(cell, p);                                                          \
    }                                                                                         \
    type periodic_##name##_cell(int cell[n], int repeat[n], float p[n]) SHARED                \
    {                                                                                         \
        AXES##n(PERIODIC);                                                                    \
        body;                                                                                 \
    }                                                                                         \
    type periodic_##name(float x[n], float period[n]) EXPORT                                  \
    {                                                                                         \
        int cell[n], repeat[n];                                                               \
        float p[n];                                                                           \
        AXES##n(SPLIT);                                                                       \
        AXES##n(REPEAT);                                                                      \
        return periodic_##name##_cell(cell, repeat, p);                                       \
    }
#define PERLIN(n) ENTRIES(float, perlin##n, n, SINGLE##n) ENTRIES(vector, perlin##n##_triple, n, TRIPLE##n)

PERLIN(1)
PERLIN(2)
PERLIN(3)
PERLIN(4)
