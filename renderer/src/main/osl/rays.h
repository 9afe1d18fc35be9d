// Starts paths, and takes their rays to the next surface, through whatever medium they are in.

// From here on even a path that loses nothing may be ended, so that all paths end.
#define LONG_PATH 256
// After so many steps under a surface a path goes straight out.
#define LONG_WALK 1024

// A number between -1 and 1 whose density falls straight from the middle.
float tent(float u) { return with_sign(1.0 - root(1.0 - f_abs(2.0 * u - 1.0)), u - 0.5); }

// The host has given each path its slot, its pixel and the number of its sample.
void launch(int path_start) KERNEL
{
    Bank path = paths_at(path_start);
    int column = get_int(path, PATH_COLUMN), row = get_int(path, PATH_ROW);
    int width = scene_int(SCENE_WIDTH), height = scene_int(SCENE_HEIGHT);
    int seed = stirred(row * width + column), sample = reversed(get_int(path, PATH_SAMPLE));
    float x = (float)column + 0.5, y = (float)row + 0.5;
    if (scene_int(SCENE_JITTERS)) {
        float u, v;
        sobol_pair(seed, sample, u, v);
        x += tent(u);
        y += tent(v);
    }
    Frame axes;
    shared_words(SCENE_AXES, axes.x, axes.y, axes.z);
    float pixel = scene_float(SCENE_PIXEL);
    vector direction = unit(to_world(axes, vector(pixel * (x - 0.5 * (float)width), pixel * (0.5 * (float)height - y), 1.0)));
    float cosine = inner(direction, axes.z);
    put_vector(path, PATH_DIRECTION, direction);
    put_vector(path, PATH_THROUGHPUT, WHITE);
    put_vector(path, PATH_RADIANCE, BLACK);
    put(path, PATH_DENSITY, FAR);
    put(path, PATH_WIDTH, 0.0);
    // The root of the pixel's solid angle.
    put(path, PATH_SPREAD, pixel * cosine * root(cosine));
    put(path, PATH_BLUR, 0.0);
    put_int(path, PATH_BOUNCES, 0);
    put_int(path, PATH_SEED, seed);
    put_int(path, PATH_SAMPLE, sample);
    put_int(path, PATH_MEDIA, 0);
}

// Russian roulette. Returns whether a path goes on, and makes up for those that do not.
int survives(int bounces, float u, output vector throughput)
{
    float chance = least(largest(throughput), pick(bounces < LONG_PATH, 1.0, 0.95));
    chance = pick(bounces >= i_min(scene_int(SCENE_ROULETTE_DEPTH), LONG_PATH), chance, 1.0);
    throughput /= chance;
    return (u < chance) & is_lit(throughput) & is_finite(total(throughput));
}

// Takes a path from one scattering to the next until it meets a surface, and returns that. In a medium
// each is a bounce. A whole walk under a surface is one, so it has a roulette of its own.
int fly(Bank path, output int has_ended, output float length, output float second, output float third)
{
    int is_walking = get_int(path, PATH_MEDIA) >= IS_WALKING, from = get_int(path, PATH_TRIANGLE), found = NOTHING;
    Medium medium = medium_at(is_walking ? medium_place(path, MEDIUM_MOST) : ruling_medium(path, NOTHING));
    vector origin = get_vector(path, PATH_ORIGIN), direction = get_vector(path, PATH_DIRECTION);
    vector throughput = get_vector(path, PATH_THROUGHPUT);
    float at_entry = largest(throughput);
    int stream = get_int(path, PATH_SEED) + FOR_FLIGHT * (get_int(path, PATH_BOUNCES) + 1), sample = get_int(path, PATH_SAMPLE);
    for (int steps = 0; has_ended == 0; steps++) {
        float u, v, w, unused;
        sobol_pair(stream + (3 * steps << 16), sample, u, v);
        vector chances = hold_each(throughput, 1e-30, LARGEST);
        chances /= total(chances);
        int is_late = is_walking & (steps == LONG_WALK);
        float flight = pick(is_late, FAR, draw_flight(medium, chances, u, v));
        found = traverse(origin, direction, flight, from, NOTHING, 0, length, second, third);
        int is_scattered = (found == NOTHING) & (flight < FAR);
        if (is_late == 0) throughput *= flight_weight(medium, chances, length, is_scattered);
        if (is_scattered == 0) break;
        sobol_pair(stream + (3 * steps + 1 << 16), sample, u, v);
        sobol_pair(stream + (3 * steps + 2 << 16), sample, w, unused);
        origin += direction * flight;
        direction = unit(scattered(direction, medium.forward, u, v));
        from = NOTHING;
        if (is_walking) {
            float chance = least(4.0 * largest(throughput) / at_entry, 1.0);
            throughput /= chance;
            has_ended = (w < chance) == 0;
        } else {
            int bounces = get_int(path, PATH_BOUNCES);
            has_ended = (survives(bounces, w, throughput) == 0) | (bounces >= scene_int(SCENE_MAX_BOUNCES));
            put_int(path, PATH_BOUNCES, bounces + 1);
            put(path, PATH_DENSITY, FAR);
        }
    }
    put_vector(path, PATH_DIRECTION, direction);
    put_vector(path, PATH_THROUGHPUT, throughput);
    return found;
}

// Records a path's next hit, and the key by which it is sorted.
void land(Bank path, int is_new, int media, int has_ended, int found, float reached, float second, float third)
{
    int key = KEY_ENDED;
    if (found != NOTHING) {
        key = KEY_MATERIALS + scene_int(surface_of(found) + SURFACE_MATERIAL);
        if (media >= IS_WALKING) {
            key = KEY_EMERGING;
            put_int(path, PATH_MEDIA, media - IS_WALKING);
            // The way in and the way out are one bounce, but must not share its numbers.
            put_int(path, PATH_BOUNCES, get_int(path, PATH_BOUNCES) - 1);
            put_int(path, PATH_SEED, stirred(get_int(path, PATH_SEED)));
        }
    } else if ((has_ended == 0) & (media < IS_WALKING)) {
        if (is_new) {
            key = pick(scene_int(SCENE_SHOWS_BACKGROUND), KEY_BACKGROUND, KEY_ENDED);
        } else if (scene_int(SCENE_SKY_SIDE) > 0) {
            float density;
            vector light = sky_from(get_vector(path, PATH_DIRECTION), density);
            light *= get_vector(path, PATH_THROUGHPUT) * heuristic(get(path, PATH_DENSITY), density);
            put_vector(path, PATH_RADIANCE, get_vector(path, PATH_RADIANCE) + light);
        } else {
            key = pick(scene_int(SCENE_HAS_BACKGROUND), KEY_BACKGROUND, KEY_ENDED);
        }
    }
    put_int(path, PATH_KEY, key);
    put_int(path, PATH_TRIANGLE, found);
    put(path, PATH_DISTANCE, pick(found == NOTHING, 0.0, reached));
    put(path, PATH_SECOND, second);
    put(path, PATH_THIRD, third);
}

// Casts the rays of new paths. Neighbours go the same way, so these suit wide code.
void sight(int path_start) KERNEL
{
    Bank path = paths_at(path_start);
    float length, second, third;
    int found = traverse(scene_vector(SCENE_EYE), get_vector(path, PATH_DIRECTION), FAR, NOTHING, NOTHING, 0, length, second, third);
    land(path, 1, 0, 0, found, length, second, third);
}

// Casts a path's ray from its origin.
void cast(Bank path, int is_new)
{
    float length, second, third;
    int found, has_ended = 0, media = pick(HAS_VOLUMES, get_int(path, PATH_MEDIA), 0);
    if (media != 0)
        found = fly(path, has_ended, length, second, third);
    else
        found = traverse(get_vector(path, PATH_ORIGIN), get_vector(path, PATH_DIRECTION), FAR,
                         get_int(path, PATH_TRIANGLE), NOTHING, 0, length, second, third);
    land(path, is_new, media, has_ended, found, length, second, third);
}

// Casts the rays of paths that have bounced.
void extend(int path_start) KERNEL
{
    Bank path = paths_at(path_start);
    if (get_int(path, PATH_KEY) == KEY_FLYING) cast(path, 0);
}

// Casts the rays that a path has aimed. The background's light counts at once, and a light that can be
// seen keeps its key, to be shaded later.
void shadow(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int from = get_int(site, SITE_TRIANGLE);
    if (get_int(site, SITE_AIMS_AT_SKY)
        && !is_blocked(get_vector(site, SITE_SKY_ORIGIN), get_vector(site, SITE_SKY_DIRECTION), FAR, from, NOTHING))
        put_vector(path, PATH_RADIANCE, get_vector(path, PATH_RADIANCE) + get_vector(site, SITE_SKY_LIGHT));
    if (get_int(path, PATH_LIGHT_KEY) != KEY_ENDED
        && is_blocked(get_vector(site, SITE_LIGHT_ORIGIN), get_vector(path, PATH_LIGHT_DIRECTION),
                      get(site, SITE_LIGHT_REACH), from, get_int(path, PATH_LIGHT_TRIANGLE)))
        put_int(path, PATH_LIGHT_KEY, KEY_ENDED);
}

// Casts the ray of a shader's own trace(), whose words lie in a row.
void probe(int probe_start, int site_start) KERNEL
{
    Bank ray = Bank(probe_start, 1), site = sites_at(site_start);
    vector origin = get_vector(ray, PROBE_ORIGIN), given = get_vector(ray, PROBE_DIRECTION), direction = unit(given);
    int from_surface = size_of(origin - get_vector(site, SITE_P)) == 0.0, found = NOTHING;
    float near = hold(get(ray, PROBE_NEAR), 0.0, LARGEST), length = 0.0, second = 0.0, third = 0.0;
    origin = pick(from_surface, origin_towards(origin, get_vector(site, SITE_NG), direction), origin) + near * direction;
    if (has_direction(given) & is_finite(size_of(origin)))
        found = traverse(origin, direction, hold(get(ray, PROBE_FAR) - near, 0.0, LARGEST),
                         pick(from_surface, get_int(site, SITE_TRIANGLE), NOTHING), NOTHING, 0, length, second, third);
    vector n, flat;
    face_ray(found, second, third, direction, n, flat);
    put_int(ray, PROBE_TRIANGLE, found);
    put(ray, PROBE_DISTANCE, near + length);
    put_vector(ray, PROBE_P, between(surface_of(found) + SURFACE_CORNERS, second, third));
    put_vector(ray, PROBE_N, n);
    put_vector(ray, PROBE_NG, flat);
}
