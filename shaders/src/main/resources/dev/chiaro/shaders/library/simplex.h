// Simplex noise in one to four dimensions, after Stefan Gustavson's description, with its analytic
// gradient. A corner at offset d with gradient g adds t^4 (g . d), where t falls to zero with |d|^2.
// Each component of a triple has its own seed.

int scramble(int a, int b, int c) { return finish_hash(a, b, c ^ HASH_CONSTANT); }

// Sums over the corners, from which the value and the gradient follow. `radial` gathers
// t^3 (g . d) d and `direct` gathers t^4 g.
#define SUMS float value, radial[4], direct[4]
#define INTO output float value, output float radial[4], output float direct[4]

// The first corner starts each sum, so that no zero is added.
float tally(int first, float sum, float term) { return pick(first, term, sum + term); }

void add_corner(int first, float reach, float ramp, float d[4], float g[4], INTO)
{
    float t = from_bits(i_max(bits(reach), 0));
    float square = t * t, fourth = square * square;
    float pull = square * t * ramp;
    value = tally(first, value, fourth * ramp);
#define AXIS(n)                                                                               \
    radial[n] = tally(first, radial[n], pull * d[n]);                                         \
    direct[n] = tally(first, direct[n], fourth * g[n])
    EACH_OF_FOUR(AXIS);
#undef AXIS
}

// The added zero makes the value at a lattice point 0 and never -0.
float simplex_result(float scale, float p[4], int dimensions, float value, float radial[4],
                     float direct[4])
{
    float r = f_fma(scale, value, 0.0);
#define AXIS(n) if (n < dimensions) r = slope(r, p[n], (radial[n] * -8.0 + direct[n]) * scale)
    EACH_OF_FOUR(AXIS);
#undef AXIS
    return r;
}

float simplex1(float p, int seed) SHARED
{
    float x = detach(p) - f_floor(p), far = x - 1.0;
    int i = cell_key(p);
    float g0 = gradient1(scramble(i, seed, 0)), g1 = gradient1(scramble(i + 1, seed, 0));
    float t0 = 1.0 - x * x, t1 = 1.0 - far * far;
    float direct0 = t0 * t0 * (t0 * t0) * g0, direct1 = t1 * t1 * (t1 * t1) * g1;
    float radial = t0 * t0 * t0 * g0 * (x * x) + t1 * t1 * t1 * g1 * (far * far);
    return slope(0.36 * (direct0 * x + direct1 * far), p, (radial * -8.0 + (direct0 + direct1)) * 0.36);
}

// An offset from the first corner, as seen from a later one.
float from_corner(float x, int stepped, float unskew) { return pick(stepped, x - 1.0, x) + unskew; }

void corner2(int first, int h, float x, float y, INTO)
{
    float d[4] = { x, y, 0.0, 0.0 };
    float g[4] = { nibble(nibbles(-1, 1, -1, 1, -1, 0, 0, 1), h),
                   nibble(nibbles(-1, 0, 0, 1, 1, -1, 1, -1), h), 0.0, 0.0 };
    add_corner(first, 0.5 - x * x - y * y, f_fma(g[1], y, g[0] * x), d, g, value, radial, direct);
}

float simplex2(float px, float py, int seed) SHARED
{
    float unskew = 0.211324865;
    float skew = detach((px + py) * 0.366025403);
    float fi = f_floor(px + skew), fj = f_floor(py + skew);
    int i = to_int(fi), j = to_int(fj);
    float back = (float)(i + j) * unskew;
    float x = detach(px) - (fi - back), y = detach(py) - (fj - back);
    int x_first = x > y, y_first = x_first == 0;

    SUMS;
    corner2(1, scramble(i, j, seed), x, y, value, radial, direct);
    corner2(0, scramble(pick(x_first, i + 1, i), pick(y_first, j + 1, j), seed),
            from_corner(x, x_first, unskew), from_corner(y, y_first, unskew), value, radial, direct);
    corner2(0, scramble(i + 1, j + 1, seed), from_corner(x, 1, 2.0 * unskew),
            from_corner(y, 1, 2.0 * unskew), value, radial, direct);
    float p[4] = { px, py, 0.0, 0.0 };
    return simplex_result(64.0, p, 2, value, radial, direct);
}

void corner3(int first, int h, float x, float y, float z, INTO)
{
    int place = h << 1;
    float d[4] = { x, y, z, 0.0 };
    float g[4] = { doubled(signs(1, 0, -1, 0, 1, 0, -1, 0, 1, 1, -1, -1, 1, -1, 0, 0), place),
                   doubled(signs(0, 1, 0, -1, 0, 1, 0, -1, -1, 1, 1, -1, 0, 0, 1, -1), place),
                   doubled(signs(1, 1, 1, 1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, -1, -1), place), 0.0 };
    add_corner(first, 0.5 - x * x - y * y - z * z, f_fma(g[2], z, f_fma(g[1], y, g[0] * x)), d, g,
               value, radial, direct);
}

float simplex3(float px, float py, float pz, int seed) SHARED
{
    float unskew = 0.166666667;
    float skew = detach((px + py + pz) * 0.333333333);
    float fi = f_floor(px + skew), fj = f_floor(py + skew), fk = f_floor(pz + skew);
    int i = to_int(fi), j = to_int(fj), k = to_int(fk);
    float back = (float)(i + j + k) * unskew;
    float x = detach(px) - (fi - back), y = detach(py) - (fj - back), z = detach(pz) - (fk - back);
    int xy = x >= y, xz = x >= z, yz = y >= z, yx = x < y, zx = x < z, zy = y < z;
    int near = scramble(k, seed, 0), far = scramble(k + 1, seed, 0);

    // The path to the far corner steps along the axes from the largest offset to the smallest.
#define CORNER(steps, di, dj, dk)                                                             \
    corner3(0, scramble(pick(di, i + 1, i), pick(dj, j + 1, j), pick(dk, far, near)),         \
            from_corner(x, di, steps * unskew), from_corner(y, dj, steps * unskew),           \
            from_corner(z, dk, steps * unskew), value, radial, direct)
    SUMS;
    corner3(1, scramble(i, j, near), x, y, z, value, radial, direct);
    CORNER(1.0, xy & xz, yx & yz, zx & zy);
    CORNER(2.0, xy | xz, yx | yz, zx | zy);
    CORNER(3.0, 1, 1, 1);
#undef CORNER
    float p[4] = { px, py, pz, 0.0 };
    return simplex_result(0.5 * 68.0, p, 3, value, radial, direct);
}

void corner4(int first, int h, float x, float y, float z, float w, INTO)
{
    int place = h << 1, high = h & 16;
    float d[4] = { x, y, z, w };
    float g[4] = {
        doubled(pick(high, signs(1, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1, 1, -1, -1, -1, -1),
                     signs(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, -1, -1, -1, -1)), place),
        doubled(pick(high, signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1),
                     signs(1, 1, 1, 1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0)), place),
        doubled(pick(high, signs(0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1),
                     signs(1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1)), place),
        doubled(pick(high, signs(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0),
                     signs(1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1)), place) };
    float ramp = f_fma(g[3], w, f_fma(g[2], z, f_fma(g[1], y, g[0] * x)));
    add_corner(first, 0.5 - x * x - y * y - z * z - w * w, ramp, d, g, value, radial, direct);
}

float simplex4(float px, float py, float pz, float pw, int seed) SHARED
{
    float unskew = 0.138196601;
    float skew = detach((px + py + pz + pw) * 0.309016994);
    float fi = f_floor(px + skew), fj = f_floor(py + skew);
    float fk = f_floor(pz + skew), fl = f_floor(pw + skew);
    int i = to_int(fi), j = to_int(fj), k = to_int(fk), l = to_int(fl);
    float back = (float)(i + j + k + l) * unskew;
    float x = detach(px) - (fi - back), y = detach(py) - (fj - back);
    float z = detach(pz) - (fk - back), w = detach(pw) - (fl - back);

    // An axis is stepped along once as many steps have been taken as there are larger offsets.
    int xy = x > y, xz = x > z, xw = x > w, yz = y > z, yw = y > w, zw = z > w;
    int ahead_x = 3 - xy - xz - xw, ahead_y = 2 + xy - yz - yw;
    int ahead_z = 1 + xz + yz - zw, ahead_w = xw + yw + zw;
#define STEP(steps, di, dj, dk, dl)                                                           \
    corner4(0, scramble(i + (di), j + (dj), scramble(k + (dk), l + (dl), seed)),              \
            from_corner(x, di, steps * unskew), from_corner(y, dj, steps * unskew),           \
            from_corner(z, dk, steps * unskew), from_corner(w, dl, steps * unskew),           \
            value, radial, direct)
#define CORNER(steps) STEP(steps, ahead_x < steps, ahead_y < steps, ahead_z < steps, ahead_w < steps)
    SUMS;
    corner4(1, scramble(i, j, scramble(k, l, seed)), x, y, z, w, value, radial, direct);
    CORNER(1);
    CORNER(2);
    CORNER(3);
    STEP(4, 1, 1, 1, 1);
#undef CORNER
#undef STEP
    float p[4] = { px, py, pz, pw };
    return simplex_result(0.5 * 54.0, p, 4, value, radial, direct);
}
