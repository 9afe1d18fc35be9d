// Takes paths one bounce further. Each aims at one light and at the background, and draws its next
// direction from the surface. The power heuristic weighs the three against each other.

// A shadow ray stops this much short, so as not to meet the neighbours of its light.
#define SHADOW_REACH 0.9999

// The factor of light that was aimed at, from some distance and with some density.
vector weigh(Bank site, vector direction, float length, float density)
{
    vector value;
    float other;
    respond(site.start, direction, value, other);
    value *= heuristic(density, other) / density;
    if (USES(MEDIA)) {
        int is_near = inner(direction, get_vector(site, SITE_NG)) > 0.0;
        value *= transmittance(pick(is_near, get_vector(site, SITE_NEAR_EXTINCTION), get_vector(site, SITE_FAR_EXTINCTION)), length);
    }
    return value;
}

void aim_at_sky(Bank path, Bank site, float u, float v)
{
    vector direction;
    float density;
    put_vector(site, SITE_SKY_LIGHT, sample_sky(u, v, direction, density) * get_vector(path, PATH_THROUGHPUT));
    put_vector(site, SITE_SKY_DIRECTION, direction);
    put_vector(site, SITE_SKY_ORIGIN, origin_towards(get_vector(site, SITE_P), get_vector(site, SITE_NG), direction));
    vector light = weigh(site, direction, FAR, density) * get_vector(site, SITE_SKY_LIGHT);
    put_vector(site, SITE_SKY_LIGHT, light);
    put_int(site, SITE_AIMS_AT_SKY, (density > 0.0) & is_lit(light));
}

void aim_at_light(Bank path, Bank site, float u, float v)
{
    float second, third;
    int triangle = sample_light(u, v, second, third);
    vector position = get_vector(site, SITE_P), target = between(surface_of(triangle) + SURFACE_CORNERS, second, third);
    vector origin = origin_towards(position, get_vector(site, SITE_NG), target - position);
    float length = f_sqrt(inner(target - origin, target - origin));
    vector direction = (target - origin) / length;
    put_int(path, PATH_LIGHT_TRIANGLE, triangle);
    put(path, PATH_LIGHT_SECOND, second);
    put(path, PATH_LIGHT_THIRD, third);
    put_vector(path, PATH_LIGHT_DIRECTION, direction);
    put_vector(site, SITE_LIGHT_ORIGIN, origin);
    put(site, SITE_LIGHT_REACH, SHADOW_REACH * length);
    float density = light_density(triangle, scene_vector(surface_of(triangle) + SURFACE_FLAT), direction, length);
    vector weight = weigh(site, direction, length, density) * get_vector(path, PATH_THROUGHPUT);
    put_vector(path, PATH_LIGHT_WEIGHT, weight);
    int is_aimed = (triangle != get_int(site, SITE_TRIANGLE)) & (length > 0.0) & is_lit(weight);
    put_int(path, PATH_LIGHT_KEY, pick(is_aimed, KEY_MATERIALS + scene_int(surface_of(triangle) + SURFACE_MATERIAL), KEY_ENDED));
}

void go_on(Bank path, Bank site, Bounce bounce, float u)
{
    vector throughput = get_vector(path, PATH_THROUGHPUT) * bounce.weight;
    int bounces = get_int(path, PATH_BOUNCES);
    put_int(path, PATH_KEY, pick(survives(bounces, u, throughput), KEY_FLYING, KEY_ENDED));
    put_vector(path, PATH_THROUGHPUT, throughput);
    put_vector(path, PATH_ORIGIN, origin_towards(get_vector(site, SITE_P), get_vector(site, SITE_NG), bounce.direction));
    put_vector(path, PATH_DIRECTION, unit(bounce.direction));
    put(path, PATH_DENSITY, bounce.density);
    put(path, PATH_WIDTH, get(site, SITE_WIDTH));
    put(path, PATH_SPREAD, most(get(path, PATH_SPREAD), bounce.roughness));
    put(path, PATH_BLUR, least(bounce.roughness, 1.0));
    put_int(path, PATH_BOUNCES, bounces + 1);
    if (HAS_VOLUMES & USES(BIT(SUBSURFACE_BSSRDF)) & (bounce.walk != NOTHING)) {
        store_medium(medium_place(path, MEDIUM_MOST), from_column(lobe_of(site, bounce.walk), LOBE_OWN));
        put_int(path, PATH_MEDIA, get_int(path, PATH_MEDIA) + IS_WALKING);
    }
}

void scatter(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int triangle = get_int(site, SITE_TRIANGLE);
    int is_phantom = USES(MEDIA) & (get_int(site, SITE_IS_PHANTOM) != 0) & (triangle != NOTHING);
    vector throughput = get_vector(path, PATH_THROUGHPUT), glow = get_vector(site, SITE_EMISSION);
    if ((size_of(glow) != 0.0) & (is_phantom == 0)) {
        float density = light_density(triangle, get_vector(site, SITE_NG), get_vector(site, SITE_I), get(path, PATH_DISTANCE));
        glow *= throughput * heuristic(get(path, PATH_DENSITY), density);
        put_vector(path, PATH_RADIANCE, get_vector(path, PATH_RADIANCE) + glow);
    }
    put_int(path, PATH_KEY, KEY_ENDED);
    put_int(path, PATH_LIGHT_KEY, KEY_ENDED);
    put_int(site, SITE_AIMS_AT_SKY, 0);
    int scatters = share_chances(site, throughput);
    if ((scatters | is_phantom) & (triangle != NOTHING) & (get_int(path, PATH_BOUNCES) < scene_int(SCENE_MAX_BOUNCES))) {
        float u, v, w, roulette;
        if (is_phantom == 0) {
            draw(path, FOR_LIGHT, u, v);
            if (scene_int(SCENE_SKY_SIDE) > 0) aim_at_sky(path, site, u, v);
            if (scene_int(SCENE_LIGHT_COUNT) > 0) aim_at_light(path, site, u, v);
        }
        draw(path, FOR_DIRECTION, u, v);
        draw(path, FOR_CHOICES, w, roulette);
        Bounce bounce = draw_bounce(site, u, v, w);
        if (is_phantom) bounce = Bounce(get_vector(site, SITE_I), WHITE, FAR, get(site, SITE_BLUR), NOTHING);
        go_on(path, site, bounce, roulette);
    }
}
