// Kernels by which the tests reach parts of the tracer. They take and leave values in the first columns
// of a bank of paths.

void check_sobol(int start) KERNEL
{
    Bank io = paths_at(start);
    float u, v;
    sobol_pair(stirred((int)get(io, 0)) + (int)get(io, 2), reversed((int)get(io, 1)), u, v);
    put_vector(io, 0, vector(u, v, 0.0));
}

void check_choice(int start) KERNEL
{
    Bank io = paths_at(start);
    float reused;
    put(io, 0, (float)choose(0, (int)get(io, 1), get(io, 0), reused));
    put(io, 1, reused);
}

void check_ray(int start) KERNEL
{
    Bank io = paths_at(start);
    vector origin = get_vector(io, 0), direction = get_vector(io, 3);
    float reach = get(io, 6), length, second, third;
    put(io, 0, (float)traverse(origin, direction, reach, NOTHING, NOTHING, 0, length, second, third));
    put_vector(io, 1, vector(length, second, third));
    put(io, 4, (float)is_blocked(origin, direction, reach, NOTHING, NOTHING));
}

void check_response(int start, int site_start) KERNEL
{
    Bank io = paths_at(start);
    vector value;
    float density;
    share_chances(sites_at(site_start), WHITE);
    respond(site_start, get_vector(io, 0), value, density);
    put_vector(io, 0, value);
    put(io, 3, density);
}

void check_bounce(int start, int site_start) KERNEL
{
    Bank io = paths_at(start), site = sites_at(site_start);
    int sample = reversed((int)get(io, 0));
    float u, v, w, unused;
    sobol_pair(stirred(0), sample, u, v);
    sobol_pair(stirred(0) + 1, sample, w, unused);
    share_chances(site, WHITE);
    Bounce bounce = draw_bounce(site, u, v, w);
    put_vector(io, 0, bounce.direction);
    put_vector(io, 3, bounce.weight);
}

// Flies 2 units through the site's medium.
void check_flight(int start, int site_start) KERNEL
{
    Bank io = paths_at(start), site = sites_at(site_start);
    read_medium(site);
    Medium medium = Medium(get_vector(site, SITE_MEDIUM), get_vector(site, SITE_MEDIUM + 3), get(site, SITE_MEDIUM + 6), 1.0, 0, 0);
    float u, v;
    sobol_pair(stirred(0), reversed((int)get(io, 0)), u, v);
    float length = draw_flight(medium, vector(1.0 / 3.0), u, v);
    vector weight = flight_weight(medium, vector(1.0 / 3.0), least(length, 2.0), length < 2.0);
    vector left = transmittance(medium.extinction, 2.0), turned = scattered(vector(0, 0, 1), medium.forward, u, v);
    put_vector(io, 0, vector(pick(length < 2.0, 0.0, weight[0]), pick(length < 2.0, weight[0], 0.0), turned[2]));
    put(io, 3, left[0]);
}
