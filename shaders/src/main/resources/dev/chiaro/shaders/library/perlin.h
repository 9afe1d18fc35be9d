// Perlin noise in one to four dimensions, plain and periodic. The components of a triple take their
// gradients from successive bytes of the same hashes. Products with a gradient are exact, so fusing
// them changes no bit.

float fade(float t) { return t * t * t * (t * (t * 6.0 - 15.0) + 10.0); }

// The lattice lines on each side of x, and its offset from the first.
float lattice(float x, output int cell[2])
{
    cell[0] = cell_key(x);
    cell[1] = cell[0] + 1;
    return x - f_floor(x);
}

float lattice(float x, float period, output int cell[2])
{
    int repeat = i_max(cell_key(period), 1);
    int first = cell_key(x) % repeat;
    cell[0] = pick(first < 0, first + repeat, first);
    cell[1] = pick(cell[0] + 1 == repeat, 0, cell[0] + 1);
    return x - f_floor(x);
}

// The offset from corner n along an axis.
float offset(float x, int n, int axis) { return pick(n >> axis & 1, x - 1.0, x); }

float component(int table, int place, int n, int axis)
{
    return doubled(pick(n >> axis & 1, table, negative_zeros(table)), place);
}

void corners(int i[2], output int h[2])
{
    h[0] = hash_words(i[0]);
    h[1] = hash_words(i[1]);
}

float interpolate(int h[2], int byte, float x)
{
    int shift = 8 * byte;
    return 0.25 * blend(gradient1(h[0] >> shift) * x, gradient1(h[1] >> shift) * (x - 1.0), fade(x));
}

void corners(int i[2], int j[2], output int h[4])
{
#define CORNER(n) h[n] = hash_words(i[n & 1], j[n >> 1])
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

void corners(int i[2], int j[2], int k[2], output int h[8])
{
#define CORNER(n) h[n] = hash_words(i[(n) & 1], j[(n) >> 1 & 1], k[(n) >> 2])
#define EDGE(n) CORNER(n); CORNER(n + 4)
    EACH_OF_FOUR(EDGE);
#undef EDGE
#undef CORNER
}

int byte_place(int h, int byte) { return (h >> 8 * byte) << 1; }

// Twice the gradient at corner n.
vector gradient(int h[8], int byte, int n)
{
    int place = byte_place(h[n], byte);
    return vector(component(signs(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0), place, n, 0),
                  component(signs(1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1), place, n, 1),
                  component(signs(0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1), place, n, 2));
}

float ramp(vector g, int n, vector p)
{
    return f_fma(g[2], offset(p[2], n, 2), f_fma(g[1], offset(p[1], n, 1), g[0] * offset(p[0], n, 0)));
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
#define CUBE(mix, corner, first, x, y, z)                                                     \
    mix(mix(mix(corner(first), corner(first + 4), z),                                         \
            mix(corner(first + 1), corner(first + 5), z), x),                                 \
        mix(mix(corner(first + 2), corner(first + 6), z),                                     \
            mix(corner(first + 3), corner(first + 7), z), x), y)

// The commonest noise states its gradient, which costs a third of differentiating it step by step.
float interpolate(int h[8], int byte, float x, float y, float z)
{
    vector p = detach(vector(x, y, z));
    float s = fade(p[0]), t = fade(p[1]), r = fade(p[2]);
    vector g[8];
    float edge[4], rise[4];
#define EDGE(n)                                                                               \
    {                                                                                         \
        g[n] = gradient(h, byte, n);                                                          \
        g[n + 4] = gradient(h, byte, n + 4);                                                  \
        float near = ramp(g[n], n, p), far = ramp(g[n + 4], n + 4, p);                        \
        edge[n] = blend(near, far, r);                                                        \
        rise[n] = far - near;                                                                 \
    }
    EACH_OF_FOUR(EDGE);
#undef EDGE
    float front = blend(edge[0], edge[1], s), back = blend(edge[2], edge[3], s);
    float scale = 0.5 * 0.9820;
    float value = scale * blend(front, back, t);

#define GRADIENT(n) g[n]
    vector mean = CUBE(toward, GRADIENT, 0, s, t, r);
#undef GRADIENT
    vector across = vector(toward(edge[1] - edge[0], edge[3] - edge[2], t), back - front,
                           toward(toward(rise[0], rise[1], s), toward(rise[2], rise[3], s), t));
#define RATE(axis) scale * f_fma(across[axis], fade_rate(p[axis]), mean[axis])
    return slope(slope(slope(value, x, RATE(0)), y, RATE(1)), z, RATE(2));
#undef RATE
}

void corner_pair(int i[2], int j[2], int k[2], int l[2], int n, output int h[16])
{
    int a, b, c;
    absorb(4, i[n & 1], j[n >> 1 & 1], k[n >> 2], a, b, c);
    h[n] = finish_hash(a + l[0], b, c);
    h[n + 8] = finish_hash(a + l[1], b, c);
}

void corners(int i[2], int j[2], int k[2], int l[2], output int h[16])
{
#define FACE(n) corner_pair(i, j, k, l, n, h); corner_pair(i, j, k, l, n + 4, h)
    EACH_OF_FOUR(FACE);
#undef FACE
}

// One of 32 gradients: `place` names an entry of the low or the high table.
float component(int low, int high, int place, int n, int axis)
{
    int far = n >> axis & 1;
    return doubled(pick(place & 32, pick(far, high, negative_zeros(high)),
                        pick(far, low, negative_zeros(low))), place);
}

float ramp(int h[16], int byte, int n, float x, float y, float z, float w)
{
    int place = byte_place(h[n], byte);
    float gx = component(signs(1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1),
                         signs(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0), place, n, 0);
    float gy = component(signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1),
                         signs(0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1), place, n, 1);
    float gz = component(signs(1, 1, 1, 1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0),
                         signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1), place, n, 2);
    float gw = component(signs(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1),
                         signs(1, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1, 1, -1, -1, -1, -1), place, n, 3);
    float sum = f_fma(gy, offset(y, n, 1), gx * offset(x, n, 0));
    return f_fma(gw, offset(w, n, 3), f_fma(gz, offset(z, n, 2), sum));
}

float interpolate(int h[16], int byte, float x, float y, float z, float w)
{
    float s = fade(x), t = fade(y), r = fade(z);
#define RAMP(n) ramp(h, byte, n, x, y, z, w)
    float near = CUBE(blend, RAMP, 0, s, t, r), far = CUBE(blend, RAMP, 8, s, t, r);
    return (0.5 * 0.8344) * blend(near, far, fade(w));
#undef RAMP
}

// Each dimension has four entries, which differ in how they find the lattice and in how many bytes
// of the hashes they use.
#define PLAIN(axis, cell) lattice(p[axis], cell)
#define PERIODIC(axis, cell) lattice(p[axis], period[axis], cell)

#define CELL1(find) int i[2], h[2]; float x = find(0, i); corners(i, h)
#define CELL2(find) int i[2], j[2], h[4]; float x = find(0, i), y = find(1, j); corners(i, j, h)
#define CELL3(find)                                                                           \
    int i[2], j[2], k[2], h[8];                                                               \
    float x = find(0, i), y = find(1, j), z = find(2, k);                                     \
    corners(i, j, k, h)
#define CELL4(find)                                                                           \
    int i[2], j[2], k[2], l[2], h[16];                                                        \
    float x = find(0, i), y = find(1, j), z = find(2, k), w = find(3, l);                     \
    corners(i, j, k, l, h)

#define VALUE1(byte) interpolate(h, byte, x)
#define VALUE2(byte) interpolate(h, byte, x, y)
#define VALUE3(byte) interpolate(h, byte, x, y, z)
#define VALUE4(byte) interpolate(h, byte, x, y, z, w)

#define PERLIN(n)                                                                             \
    float perlin##n(float p[n]) SHARED { CELL##n(PLAIN); return VALUE##n(0); }                \
    vector perlin##n##_triple(float p[n]) SHARED                                              \
    {                                                                                         \
        CELL##n(PLAIN);                                                                       \
        return vector(VALUE##n(0), VALUE##n(1), VALUE##n(2));                                 \
    }                                                                                         \
    float periodic_perlin##n(float p[n], float period[n]) SHARED                              \
    {                                                                                         \
        CELL##n(PERIODIC);                                                                    \
        return VALUE##n(0);                                                                   \
    }                                                                                         \
    vector periodic_perlin##n##_triple(float p[n], float period[n]) SHARED                    \
    {                                                                                         \
        CELL##n(PERIODIC);                                                                    \
        return vector(VALUE##n(0), VALUE##n(1), VALUE##n(2));                                 \
    }

PERLIN(1)
PERLIN(2)
PERLIN(3)
PERLIN(4)
