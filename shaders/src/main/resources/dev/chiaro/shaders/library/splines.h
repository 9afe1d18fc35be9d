// Cubic splines, one segment at a time. A basis is a matrix whose row k weighs the segment's four
// knots into the coefficient of t^(3 - k).

matrix catmull_rom_basis() EXPORT
{
    return matrix(-0.5, 1.5, -1.5, 0.5, 1.0, -2.5, 2.0, -0.5, -0.5, 0.0, 0.5, 0.0, 0.0, 1.0, 0.0, 0.0);
}

matrix bezier_basis() EXPORT { return matrix(-1, 3, -3, 1, 3, -6, 3, 0, -3, 3, 0, 0, 1, 0, 0, 0); }

matrix bspline_basis() EXPORT
{
    float sixth = 1.0 / 6.0;
    return matrix(-sixth, 0.5, -0.5, sixth, 0.5, -1.0, 0.5, 0.0, -0.5, 0.0, 0.5, 0.0,
                  sixth, 4.0 / 6.0, sixth, 0.0);
}

matrix hermite_basis() EXPORT { return matrix(2, 1, -2, 1, -3, -2, 3, -1, 0, 1, 0, 0, 1, 0, 0, 0); }

matrix linear_basis() EXPORT { return matrix(0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1, 0, 0, 1, 0, 0); }

matrix constant_basis() EXPORT { return matrix(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0); }

int spline_segments(int knots, int step) EXPORT { return i_max(knots - 4, 0) / step + 1; }

float spline_boundary(int segment, int segments) EXPORT
{
    return 1.0 / (float)segments * (float)segment;
}

float spline_position(float x, int segments)
{
    return pick(x > 1.0, 1.0, pick(x >= 0.0, x, 0.0)) * (float)segments;
}

void spline_place(float x, int segments, output int segment, output float t) EXPORT
{
    float position = spline_position(x, segments);
    segment = i_min((int)position, segments - 1);
    t = position - (float)segment;
}

// The picks let zero weights fold away.
float weigh_knots(matrix basis, int k, float knots[4])
{
    float sum = pick(basis[k][0] == 0.0, 0.0, basis[k][0] * knots[0]);
    sum = pick(basis[k][1] == 0.0, sum, sum + basis[k][1] * knots[1]);
    sum = pick(basis[k][2] == 0.0, sum, sum + basis[k][2] * knots[2]);
    return pick(basis[k][3] == 0.0, sum, sum + basis[k][3] * knots[3]);
}

void spline_coefficients(matrix basis, float knots[4], output float c[4]) EXPORT
{
    c[0] = weigh_knots(basis, 0, knots);
    c[1] = weigh_knots(basis, 1, knots);
    c[2] = weigh_knots(basis, 2, knots);
    c[3] = weigh_knots(basis, 3, knots);
}

float spline_cubic(float c[4], float t) EXPORT { return ((c[0] * t + c[1]) * t + c[2]) * t + c[3]; }

// Says whether y is at or past an end of the spline, and if so which. `second` and `last_but_one`
// are the knots that tell which way the spline runs.
void spline_ends(float y, float start, float end, float second, float last_but_one,
                 output int outside, output float x) EXPORT
{
    int rising = second < last_but_one;
    int before = pick(rising, y <= start, y >= start);
    outside = before | pick(rising, y >= end, y <= end);
    x = pick(before, 0.0, 1.0);
}

// Looks for y in one segment, which runs from value `first` at `start` to value `last` at `end`:
// by false position, then by bisection. If y is not there, x is the nearer end.
void spline_solve(float y, float c[4], int segment, int segments, float start, float end,
                  float first, float last, output int found, output float x) SHARED
{
    int rising = first < last;
    float least = pick(rising, first, last);
    found = (y >= least) & (y <= pick(rising, last, first));
    x = pick(found | ((y < least) == rising), start, end);

    float left = start, right = end, at_left = first, at_right = last;
    int done = (found == 0) | (f_abs(first - last) < 1.0e-6);
    for (int turn = 0; (turn < 32) & (done == 0); ++turn) {
        float t = (y - at_left) / (at_right - at_left);
        x = blend(left, right, pick((turn >= 24) | (t <= 0.0) | (t >= 1.0), 0.5, t));
        // Rounding may put x in a neighbouring segment, and the constant basis jumps there.
        float along = spline_position(x, segments) - (float)segment;
        int beyond = (along >= 1.0) & (segment + 1 < segments);
        float value = pick(beyond, last, pick(along < 0.0, first, spline_cubic(c, along)));
        if ((value < y) == rising) {
            left = x;
            at_left = value;
        } else {
            right = x;
            at_right = value;
        }
        done = (f_abs(right - left) < 1.0e-6) | (f_abs(value - y) < 1.0e-6);
    }
}
