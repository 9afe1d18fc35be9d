// The filters of texture(), environment() and texture3d(). docs/textures.md describes them.

#define MOST_ASPECT 32.0
#define LEAST_WIDTH 1.0e-8
#define MOST_WIDTH 1000.0

// What every look-up takes: an ImageLayout, the point and the options. It gives four channels with
// their derivatives, and returns 1 if the file cannot be read.
#define LOOKUP                                                                                    \
    int image, int width, int height, int depth, int levels, int channels, int rounds_up,         \
    int border, int z_is_up, int pole_level, int own_swrap, int own_twrap, int is_udim,           \
    float sscale, float soffset, float tscale, float toffset, float extent,                       \
    vector p, vector dx, vector dy, float sblur, float tblur, float swidth, float twidth,         \
    float fill, int first, int swrap, int twrap, int rwrap, int interp,                           \
    output vector rgb, output float alpha, output vector rgb_dx, output float alpha_dx,           \
    output vector rgb_dy, output float alpha_dy

float level_size(int size, int level, int rounds_up)
{
    return (float)i_max(((size - rounds_up) >> level) + rounds_up, 1);
}

// The one or two levels that a filter reads, and the weight of the coarser when there are two.
struct Span { int fine, coarse, magnified; float blend; };

// Finds the first level in which the filter is no wider than a texel. `size` is that of level 0.
Span choose_levels(float filter, int size, int levels, int rounds_up)
{
    int level = i_min(i_max((bits(one_nan(filter * (float)size)) >> 23) - 127, 0), levels - 1);
    level += filter * level_size(size, level, rounds_up) > 1.0;
    level += filter * level_size(size, level, rounds_up) > 1.0;
    float blend = confine(2.0 * filter * level_size(size, level, rounds_up) - 1.0, 0.0, 1.0);
    return Span(i_min(i_max(level - (blend < 1.0), 0), levels - 1),
                i_min(i_max(level - (blend == 0.0), 0), levels - 1), level == 0, blend);
}

float level_weight(Span span, int level)
{
    return pick(span.fine == span.coarse, 1.0, pick(level == span.fine, 1.0 - span.blend, span.blend));
}

// Widens the minor axis and shortens the major one until their ratio is within bounds.
float limit_aspect(output float major, output float minor)
{
    float aspect = major / minor;
    int excessive = aspect > MOST_ASPECT;
    major = pick(excessive, 0.5 * (major + MOST_ASPECT * minor), major);
    minor = pick(excessive, major / MOST_ASPECT, minor);
    return confine(aspect, 1.0, MOST_ASPECT);
}

// A pixel's footprint: the lengths of its axes, and the direction of the major one.
struct Ellipse { float major, minor, along_s, along_t; };

Ellipse footprint(float dsdx, float dtdx, float dsdy, float dtdy)
{
    float a = dtdx * dtdx + dtdy * dtdy, c = dsdx * dsdx + dsdy * dsdy;
    float b = -2.0 * (dsdx * dtdx + dsdy * dtdy), gap = a - c;
    float root = f_sqrt(gap * gap + b * b);
    // In this form the axes are exact when they lie along s and t.
    float excess = pick(root > 0.0, 0.5 * b * b / (root + f_abs(gap)), 0.0);
    float lean = excess / root;
    float small = f_sqrt(confine(lean, 0.0, 1.0)), large = f_sqrt(1.0 - confine(lean, 0.0, 1.0));
    return Ellipse(confine(f_sqrt(osl_max(a, c) + excess), LEAST_WIDTH, MOST_WIDTH),
                   confine(f_sqrt(osl_min(a, c) - excess), LEAST_WIDTH, MOST_WIDTH),
                   -with_sign(pick(gap < 0.0, large, small), one_nan(b)),
                   pick(gap < 0.0, small, large));
}

Ellipse blurred(Ellipse e, float sblur, float tblur)
{
    float major = e.major + sblur * f_abs(e.along_s) + tblur * f_abs(e.along_t);
    float minor = e.minor + sblur * f_abs(e.along_t) + tblur * f_abs(e.along_s);
    int turns = minor > major;
    return Ellipse(pick(turns, minor, major), pick(turns, major, minor),
                   pick(turns, -e.along_t, e.along_s), pick(turns, e.along_s, e.along_t));
}

// The mean of a sum, with `fill` in the channels past the last of the `count` that there are.
void settle(Sum sum, int count, float fill, output vector rgb, output float alpha)
{
    float filler = fill * (sum.cover / sum.weight);
    rgb = sum.value.rgb / sum.weight;
    rgb = vector(pick(count > 0, rgb[0], filler), pick(count > 1, rgb[1], filler),
                 pick(count > 2, rgb[2], filler));
    alpha = pick(count > 3, sum.value.a / sum.weight, filler);
}

int chosen_wrap(int wrap, int own) { return pick(wrap == WRAP_DEFAULT, own, wrap); }

int osl_texture(LOOKUP) SHARED
{
    float s = p[0], t = p[1];
    if (is_udim) {
        s -= f_floor(s);
        t -= f_floor(t);
    }
    s = s * sscale + soffset;
    t = t * tscale + toffset;
    int s_wrap = chosen_wrap(swrap, own_swrap), t_wrap = chosen_wrap(twrap, own_twrap);
    // Dropping whole periods leaves few probes that need wrapping.
    s -= pick((s_wrap == WRAP_PERIODIC) & (border == 0), f_floor(s), 0.0);
    t -= pick((t_wrap == WRAP_PERIODIC) & (border == 0), f_floor(t), 0.0);
    float dsdx = dx[0] * sscale, dtdx = dx[1] * tscale, dsdy = dy[0] * sscale, dtdy = dy[1] * tscale;
    // A level of fewer texels than these would show its texels, unless they are smoothed.
    float sharp_width = f_floor(0.5 / osl_max(f_abs(dsdx), f_abs(dsdy)));
    float sharp_height = f_floor(0.5 / osl_max(f_abs(dtdx), f_abs(dtdy)));

    Ellipse e = footprint(dsdx * swidth, dtdx * twidth, dsdy * swidth, dtdy * twidth);
    if ((sblur != 0.0) | (tblur != 0.0)) {
        Ellipse wider = blurred(e, sblur, tblur);
        e = wider;
    }
    float aspect = limit_aspect(e.major, e.minor);
    Span span = choose_levels(e.minor, i_min(width, height), levels, rounds_up);
    // Probes that are closer than half a texel would add nothing.
    aspect = pick(span.magnified & (e.minor * extent < 0.5),
                  confine(2.0 * e.major * extent, 1.0, MOST_ASPECT), aspect);
    float probes = f_floor(2.0 * aspect - 1.0), reach = e.major - e.minor;

    Sum sum;
    for (int index = span.fine; index <= span.coarse; ++index) {
        Level level = Level(image, index, first, level_size(width, index, rounds_up),
                            level_size(height, index, rounds_up), s_wrap, t_wrap, border,
                            fill != 0.0);
        int coarse = (index == 0) | (level.width < sharp_width) | (level.height < sharp_height);
        int cubic = (interp == INTERP_CUBIC) | ((interp == INTERP_SMART) & coarse);
        for (float i = 0.5; i < probes; i += 1.0) {
            float offset = 2.0 * i / probes - 1.0, weight = level_weight(span, index);
            if (probes > 2.0) {
                float x = offset * e.major / reach;
                weight *= osl_exp(-0.5 * confine(x * x, 0.0, 100.0));
            }
            probe(sum, level, s + offset * reach * e.along_s, t + offset * reach * e.along_t,
                  cubic, interp == INTERP_CLOSEST, weight);
        }
    }

    settle(sum, channels - first, fill, rgb, alpha);
    Texel across = mixed(sum.along_s, dsdx / sum.weight, sum.along_t, dtdx / sum.weight);
    Texel down = mixed(sum.along_s, dsdy / sum.weight, sum.along_t, dtdy / sum.weight);
    rgb_dx = across.rgb;
    alpha_dx = across.a;
    rgb_dy = down.rgb;
    alpha_dy = down.a;
    return sum.fault;
}

vector direction_of(vector v)
{
    float size = f_sqrt(inner(v, v));
    return pick(size > 0.0, v / size, v);
}

// The angle decides the kind of interpolation, so it needs more digits than acos() has. The
// polynomial is 4.4.46 of Abramowitz and Stegun.
float angle_between(vector a, vector b)
{
    float cosine = inner(a, b), x = confine(f_abs(cosine), 0.0, 1.0);
    float tail = 0.0308918810 + x * (-0.0170881256 + x * (0.0066700901 - x * 0.0012624911));
    float series = 1.5707963050 + x * (-0.2145988016 + x * (0.0889789874 + x * (-0.0501743046 + x * tail)));
    float angle = f_sqrt(1.0 - x) * series;
    return osl_max(pick(cosine < 0.0, PI - angle, angle), LEAST_WIDTH);
}

// Within a texel of a pole, fades to the mean of the row that meets there. Returns the weight left.
float fade_to_pole(output Sum sum, Level level, float t, int fades, float weight)
{
    float rows = level.height - (float)level.border, y = t * rows, left = weight;
    if (fades & ((y < 1.0) | (y > rows - 1.0))) {
        float nearness = confine(pick(y < 1.0, 1.0 - y, y - f_floor(y)), 0.0, 1.0);
        float share = weight * nearness * nearness;
        add_texels(sum, level, Pair(0, NOWHERE, 1.0, 0.0, 0.0, 0.0),
                   Pair(pick(y < 1.0, NORTH_POLE, SOUTH_POLE), NOWHERE, share, 0.0, 0.0, 0.0));
        left -= share;
    }
    return left;
}

// The image is a map by latitude and longitude. The result has no derivatives.
int osl_environment(LOOKUP) SHARED
{
    vector centre = direction_of(p), beside = direction_of(p + dx), below = direction_of(p + dy);
    float x_angle = angle_between(centre, beside), y_angle = angle_between(centre, below);
    float sharp_height = f_floor(HALF_PI / osl_min(x_angle, y_angle));
    x_angle = x_angle * swidth + sblur;
    y_angle = y_angle * twidth + tblur;
    vector axis = pick(x_angle >= y_angle, beside, below);
    float major = osl_max(x_angle, y_angle), minor = osl_min(x_angle, y_angle);
    float probes = -f_floor(0.25 - limit_aspect(major, minor));
    Span span = choose_levels(minor / PI, height, levels, rounds_up);
    int closest = interp == INTERP_CLOSEST;

    Sum sum;
    for (float i = 0.5; i < probes; i += 1.0) {
        vector r = centre + (i / probes - 0.5) * axis;
        r = pick(z_is_up, r, vector(r[2], -r[0], r[1]));
        float s = osl_atan2(r[1], r[0]) / TWO_PI + 0.5;
        float t = 0.5 - osl_atan2(r[2], f_sqrt(r[0] * r[0] + r[1] * r[1])) / PI;
        s = confine(s, 0.0, 1.0);
        t = confine(t, 0.0, 1.0);
        for (int index = span.fine; index <= span.coarse; ++index) {
            Level level = Level(image, index, first, level_size(width, index, rounds_up),
                                level_size(height, index, rounds_up),
                                pick(border, WRAP_SHARED_BORDER, WRAP_PERIODIC), WRAP_CLAMP, border,
                                fill != 0.0);
            int coarse = (index == 0) | (level.height < sharp_height);
            int cubic = (interp == INTERP_CUBIC) | ((interp == INTERP_SMART) & coarse);
            float weight = fade_to_pole(sum, level, t, (index >= pole_level) & (closest == 0),
                                        level_weight(span, index));
            probe(sum, level, s, t, cubic, closest, weight);
        }
    }
    // OpenImageIO adds the fill once for each probe of each level, and pictures depend on it.
    float visits = probes * (float)(span.coarse - span.fine + 1);
    settle(sum, channels - first, fill * visits, rgb, alpha);
    return sum.fault;
}

void add_slice(output Sum sum, int image, int first, int z, Pair x, Pair y)
{
    add_texels(sum, Level(image, i_max(z, 0), first, 0.0, 0.0, 0, 0, 0, 1), x,
               Pair(pick(z == NOWHERE, z, y.low), pick(z == NOWHERE, z, y.high), y.low_weight,
                    y.high_weight, y.low_rate, y.high_rate));
}

vector in_volume(vector v, vector x_axis, vector y_axis, vector z_axis)
{
    return x_axis * v[0] + y_axis * v[1] + z_axis * v[2];
}

// A volume has no levels, so it is interpolated and not filtered. The axes and the origin take
// common space to its unit cube.
int osl_texture3d(LOOKUP, vector x_axis, vector y_axis, vector z_axis, vector origin) SHARED
{
    vector q = in_volume(p, x_axis, y_axis, z_axis) + origin;
    vector qx = in_volume(dx, x_axis, y_axis, z_axis), qy = in_volume(dy, x_axis, y_axis, z_axis);
    int closest = interp == INTERP_CLOSEST;
    Pair x = linear_pair(in_texels(q[0] * sscale + soffset, (float)width, 0), (float)width,
                         chosen_wrap(swrap, own_swrap), closest, 1.0);
    Pair y = linear_pair(in_texels(q[1] * tscale + toffset, (float)height, 0), (float)height,
                         chosen_wrap(twrap, own_twrap), closest, 1.0);
    Pair z = linear_pair(in_texels(q[2], (float)depth, 0), (float)depth,
                         chosen_wrap(rwrap, own_swrap), closest, 1.0);
    Sum near, far, sum;
    add_slice(near, image, first, z.low, x, y);
    add_slice(far, image, first, z.high, x, y);
    sum.value = mixed(near.value, z.low_weight, far.value, z.high_weight);
    sum.weight = near.weight * z.low_weight + far.weight * z.high_weight;
    sum.cover = near.cover * z.low_weight + far.cover * z.high_weight;
    settle(sum, channels - first, fill, rgb, alpha);
    Texel along_s = mixed(near.along_s, z.low_weight * sscale, far.along_s, z.high_weight * sscale);
    Texel along_t = mixed(near.along_t, z.low_weight * tscale, far.along_t, z.high_weight * tscale);
    Texel along_r = mixed(near.value, z.low_rate, far.value, z.high_rate);
    rgb_dx = along_s.rgb * qx[0] + along_t.rgb * qx[1] + along_r.rgb * qx[2];
    alpha_dx = along_s.a * qx[0] + along_t.a * qx[1] + along_r.a * qx[2];
    rgb_dy = along_s.rgb * qy[0] + along_t.rgb * qy[1] + along_r.rgb * qy[2];
    alpha_dy = along_s.a * qy[0] + along_t.a * qy[1] + along_r.a * qy[2];
    return near.fault | far.fault;
}
