// A site is a point to shade. These kernels make sites, fill in their globals, and take the light that
// they give off. A ray is a cone, whose width and spread stand for its differentials.

void put_site(Bank site, int triangle, float second, float third, vector direction, float width, float spread, int type)
{
    put_int(site, SITE_TRIANGLE, triangle);
    put(site, SITE_SECOND, second);
    put(site, SITE_THIRD, third);
    put_vector(site, SITE_I, direction);
    put(site, SITE_WIDTH, width);
    put(site, SITE_SPREAD, spread);
    put_int(site, SITE_RAY_TYPE, type);
}

// Where the path lies that a site was made for.
int source_of(Bank site) { return own_int(CONTROL_SOURCE) + get_int(site, SITE_ORDER); }

#define SOURCE(column) (source + PATH_##column * PATH_STRIDE)

// Makes a site of a path's hit. The columns that the path does not keep lie at `source`.
void meet(Bank path, Bank site, int source)
{
    int triangle = get_int(path, PATH_TRIANGLE), bounces = get_int(path, PATH_BOUNCES);
    float spread = get(path, PATH_SPREAD), width = get(path, PATH_WIDTH) + spread * get(path, PATH_DISTANCE);
    // A blurred background would light the scene wrongly, so only the camera's rays filter it.
    float blurs = pick((triangle == NOTHING) & (bounces > 0), 0.0, 1.0);
    put_site(site, triangle, own_float(SOURCE(SECOND)), own_float(SOURCE(THIRD)), get_vector(path, PATH_DIRECTION),
             blurs * width, blurs * spread, pick(bounces == 0, RAY_CAMERA, RAY_BOUNCE));
    put(site, SITE_BLUR, own_float(SOURCE(BLUR)));
}

// Moves paths to their sorted places, and makes sites of their hits.
void arrive(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int source = source_of(site);
    for (int column = 0; column < PATH_KEPT; column++) put_int(path, column, own_int(source + column * PATH_STRIDE));
    meet(path, site, source);
}

// Makes sites of the lights that paths have aimed at and can see.
void approach_light(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    int source = source_of(site);
    put_site(site, own_int(SOURCE(LIGHT_TRIANGLE)), own_float(SOURCE(LIGHT_SECOND)), own_float(SOURCE(LIGHT_THIRD)),
             own_vector(SOURCE(LIGHT_DIRECTION), PATH_STRIDE), own_float(SOURCE(WIDTH)), 0.0, RAY_SHADOW);
    put(site, SITE_BLUR, 0.0);
}

void take_light(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    int source = source_of(site);
    vector light = own_vector(SOURCE(LIGHT_WEIGHT), PATH_STRIDE) * get_vector(site, SITE_EMISSION);
    put_words(SOURCE(RADIANCE), PATH_STRIDE, own_vector(SOURCE(RADIANCE), PATH_STRIDE) + light);
}

// Makes sites of the background's cells, whose numbers are the sites' order.
void face_sky(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    vector direction = sky_direction((float)get_int(site, SITE_ORDER) + 0.5, (float)own_int(CONTROL_ROW) + 0.5);
    put_site(site, NOTHING, 0.0, 0.0, direction, 0.0, f_sqrt(4.0 * PI) / (float)scene_int(SCENE_SKY_SIDE), 0);
    put(site, SITE_BLUR, 0.0);
}

// Makes sites of corners to displace. Their order is three times the triangle, plus the corner.
void face_corner(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    int number = get_int(site, SITE_ORDER), triangle = number / 3, corner = number - 3 * triangle;
    vector position = scene_vector(surface_of(triangle) + SURFACE_CORNERS + 3 * corner);
    put_site(site, triangle, (float)(corner == 1), (float)(corner == 2), unit(position - scene_vector(SCENE_EYE)),
             0.0, 0.0, RAY_DISPLACEMENT);
}

// Gives both normals of a point, turned to face a ray, and returns whether they were turned.
int face_ray(int triangle, float second, float third, vector direction, output vector smooth, output vector flat)
{
    vector plain, unused, also_unused;
    shared_words(surface_of(triangle) + SURFACE_FLAT, plain, unused, also_unused);
    vector blended = between(surface_of(triangle) + SURFACE_NORMALS, second, third);
    int is_back = inner(plain, direction) > 0.0;
    float side = pick(is_back, -1.0, 1.0);
    smooth = side * pick(has_direction(blended), unit(blended), plain);
    flat = side * plain;
    return is_back;
}

float inverse_or_zero(float x) { return pick(f_abs(x) > 1e-30, 1.0 / x, 0.0); }

// How far a point moves over the surface when the ray takes a unit step across itself.
vector footprint(vector across, vector direction, vector n)
{
    float cosine = -inner(n, direction);
    return across + direction * pick(f_abs(cosine) > 1e-3, inner(across, n) / cosine, 0.0);
}

void describe(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    int triangle = get_int(site, SITE_TRIANGLE), wanted = own_int(CONTROL_WANTED);
    float second = get(site, SITE_SECOND), third = get(site, SITE_THIRD);
    vector direction = get_vector(site, SITE_I), n, flat, first, to_second, to_third;
    // Only a displacement sees the back of a surface as it is.
    vector sight = pick(get_int(site, SITE_RAY_TYPE) == RAY_DISPLACEMENT, BLACK, direction);
    put_int(site, SITE_BACKFACING, face_ray(triangle, second, third, sight, n, flat));
    put_vector(site, SITE_N, n);
    put_vector(site, SITE_NG, flat);
    shared_words(surface_of(triangle) + SURFACE_CORNERS, first, to_second, to_third);
    to_second -= first;
    to_third -= first;
    put_vector(site, SITE_P, first + to_second * second + to_third * third);
    put(site, SITE_AREA, scene_float(surface_of(triangle) + SURFACE_AREA));
    put(site, SITE_OUTER_INDEX, 1.0);
    vector step_x = BLACK, step_y = BLACK;
    if (wanted & WANTED_DERIVATIVES) {
        Frame across = any_frame(direction);
        step_x = get(site, SITE_WIDTH) * footprint(across.x, direction, n);
        step_y = get(site, SITE_WIDTH) * footprint(across.y, direction, n);
        put_vector(site, SITE_P_DX, step_x);
        put_vector(site, SITE_P_DY, step_y);
        put_vector(site, SITE_I_DX, get(site, SITE_SPREAD) * across.x);
        put_vector(site, SITE_I_DY, get(site, SITE_SPREAD) * across.y);
        // The handedness is flipped unless cross(Dx(P), Dy(P)), which points along the ray, agrees with the normal.
        put_int(site, SITE_FLIPPED, inner(n, direction) < 0.0);
    }
    if (wanted & WANTED_CHART) {
        // Each holds the three corners' values.
        vector us, vs, unused;
        shared_words(surface_of(triangle) + SURFACE_US, us, vs, unused);
        vector uv = vector(us[0], vs[0], 0.0);
        vector uv_second = vector(us[1], vs[1], 0.0) - uv, uv_third = vector(us[2], vs[2], 0.0) - uv;
        float per_area = inverse_or_zero(uv_second[0] * uv_third[1] - uv_second[1] * uv_third[0]);
        put_vector(site, SITE_UV, uv + uv_second * second + uv_third * third);
        put_vector(site, SITE_DPDU, (to_second * uv_third[1] - to_third * uv_second[1]) * per_area);
        put_vector(site, SITE_DPDV, (to_third * uv_second[0] - to_second * uv_third[0]) * per_area);
        if (wanted & WANTED_DERIVATIVES) {
            vector turn = n * inverse_or_zero(inner(n, outer(to_second, to_third)));
            vector turned_x = outer(turn, step_x), turned_y = outer(turn, step_y);
            put_vector(site, SITE_UV_DX, uv_second * inner(turned_x, to_third) - uv_third * inner(turned_x, to_second));
            put_vector(site, SITE_UV_DY, uv_second * inner(turned_y, to_third) - uv_third * inner(turned_y, to_second));
        }
    }
}

// Ends paths with what a view other than the light shows of their sites.
void show(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int view = scene_int(SCENE_VIEW);
    int column = pick(view == VIEW_NORMAL, SITE_N, pick(view == VIEW_U_TANGENT, SITE_DPDU, pick(view == VIEW_V_TANGENT, SITE_DPDV, SITE_NG)));
    vector shown = pick(view == VIEW_UV, get_vector(site, SITE_UV), 0.5 * (unit(get_vector(site, column)) + 1.0));
    if (view == VIEW_ALBEDO)
        shown = get_vector(site, SITE_EMISSION) + scene_float(SCENE_ALBEDO_SCALE) * get_vector(site, SITE_ALBEDO);
    put_vector(path, PATH_RADIANCE, shown);
    put_int(path, PATH_KEY, KEY_ENDED);
    put_int(path, PATH_LIGHT_KEY, KEY_ENDED);
}
