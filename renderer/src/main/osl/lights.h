// What paths aim at: the table of the background, and the triangles of lights.

// The table's cells have equal areas: rows are even steps of z, and columns even turns about it.
vector sky_direction(float x, float y)
{
    float side = (float)scene_int(SCENE_SKY_SIDE);
    return direction_at(1.0 - 2.0 * y / side, x / side);
}

// A cell's radiance, and how likely its directions are to be drawn, for each steradian.
vector sky_cell(int x, int y, output float density)
{
    vector radiance = scene_vector(scene_int(SCENE_SKY_CELLS) + 3 * (y * scene_int(SCENE_SKY_SIDE) + x));
    density = most(largest(radiance), 0.0) * scene_float(SCENE_SKY_DENSITY);
    return radiance;
}

vector sky_from(vector direction, output float density)
{
    int side = scene_int(SCENE_SKY_SIDE);
    float turns = osl_atan2(direction[1], direction[0]) * (1.0 / TWO_PI);
    int x = (int)((float)side * pick(turns < 0.0, turns + 1.0, turns));
    int y = (int)((float)side * 0.5 * (1.0 - direction[2]));
    return sky_cell(i_max(i_min(x, side - 1), 0), i_max(i_min(y, side - 1), 0), density);
}

// The table of rows comes first, and then each row's own.
vector sample_sky(float u, float v, output vector direction, output float density)
{
    int side = scene_int(SCENE_SKY_SIDE), tables = scene_int(SCENE_SKY_CHOICES);
    float across, down;
    int y = choose(tables, side, v, down);
    int x = choose(tables + (y + 1) * (2 * side + 1), side, u, across);
    direction = sky_direction((float)x + across, (float)y + down);
    return sky_cell(x, y, density);
}

// Folds the square onto a triangle with little distortion (Heitz, 2019).
int sample_light(float u, float v, output float second, output float third)
{
    float across;
    int item = choose(scene_int(SCENE_LIGHT_CHOICE), scene_int(SCENE_LIGHT_COUNT), u, across);
    float fold = 0.5 * least(across, v);
    second = across - fold;
    third = v - fold;
    return scene_int(scene_int(SCENE_LIGHTS) + item);
}

// How likely a point of a light is to be drawn, for each steradian as seen from a distance.
float light_density(int triangle, vector flat, vector direction, float length)
{
    float by_area = scene_float(surface_of(triangle) + SURFACE_LIGHT_DENSITY);
    return by_area * length * length / most(f_abs(inner(flat, direction)), 1e-20);
}
