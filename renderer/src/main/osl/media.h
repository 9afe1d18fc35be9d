// Even volumes that absorb light, and scatter it as Henyey and Greenstein (1941) describe. A path lists
// the media that it has entered, and the one with the highest priority rules (Schmidt and Budge, 2002).
// After the list's places comes one for a walk under a surface.

// `forward` is the mean cosine of the angle of scattering.
struct Medium { vector extinction; vector albedo; float forward; float index; int priority; int material; };

#define MEDIUM_INDEX 7
#define MEDIUM_PRIORITY 8
#define MEDIUM_MATERIAL 9

// PATH_MEDIA counts the list, and has this bit during a walk.
#define IS_WALKING 256

#define DENSEST 1e8
#define FARTHEST 1e20
#define MEDIA (BIT(ANISOTROPIC_VDF) | BIT(MEDIUM_VDF))

int medium_place(Bank path, int entry)
{
    return own_int(CONTROL_MEDIA) + MEDIUM_WORDS * (get_int(path, PATH_SLOT) * (MEDIUM_MOST + 1) + entry);
}

Medium medium_at(int at)
{
    return Medium(own_vector(at, 1), own_vector(at + 3, 1), own_float(at + 6), own_float(at + MEDIUM_INDEX),
                  own_int(at + MEDIUM_PRIORITY), own_int(at + MEDIUM_MATERIAL));
}

// Copies one from columns.
void store_medium(int at, Bank from)
{
    for (int word = 0; word < MEDIUM_WORDS; word++) put_word(at + word, get_int(from, word));
}

void put_medium(Bank to, Medium medium)
{
    put_vector(to, 0, hold_each(medium.extinction, 0.0, DENSEST));
    put_vector(to, 3, saturate_each(medium.albedo));
    put(to, 6, hold(medium.forward, -0.99, 0.99));
    put(to, MEDIUM_INDEX, hold(medium.index, 1.0, MAX_INDEX));
    put_int(to, MEDIUM_PRIORITY, medium.priority);
    put_int(to, MEDIUM_MATERIAL, medium.material);
}

// Where the medium lies that rules if one entry is left out, or NOTHING. The newest wins a tie.
int ruling_medium(Bank path, int left_out)
{
    int count = get_int(path, PATH_MEDIA), best = NOTHING, highest = SIGN_BIT;
    for (int entry = 0; entry < count; entry++) {
        int at = medium_place(path, entry), priority = own_int(at + MEDIUM_PRIORITY);
        int wins = (entry != left_out) & (priority >= highest);
        best = pick(wins, at, best);
        highest = pick(wins, priority, highest);
    }
    return best;
}

vector extinction_at(int at) { return pick(at == NOTHING, BLACK, own_vector(at, 1)); }
vector transmittance(vector extinction, float length) { return decay_each(extinction * least(length, FARTHEST)); }

// Draws how far a path flies, by the scattering of a channel that is picked by its `chances`.
float draw_flight(Medium medium, vector chances, float u, float v)
{
    vector scattering = medium.extinction * medium.albedo;
    float rate = pick(v < chances[0], scattering[0], pick(v < chances[0] + chances[1], scattering[1], scattering[2]));
    float length = most(-logarithm(1.0 - u), 1e-7) / rate;
    return pick(length < FARTHEST, length, FAR);
}

// The factor of a path's throughput after a flight that ends by scattering or else at a surface.
vector flight_weight(Medium medium, vector chances, float length, int is_scattered)
{
    vector scattering = medium.extinction * medium.albedo, rate = pick(is_scattered, scattering, WHITE);
    return rate * transmittance(medium.extinction, length) / inner(chances, rate * transmittance(scattering, length));
}

vector scattered(vector direction, float g, float u, float v)
{
    float cosine = (1.0 + g * g - squared((1.0 - g * g) / (1.0 + g - 2.0 * g * v))) / (2.0 * g);
    cosine = pick(f_abs(g) < 1e-3, 1.0 - 2.0 * v, hold(cosine, -1.0, 1.0));
    return to_world(any_frame(direction), direction_at(cosine, u));
}

// The albedo of one event that gives a thick slab some albedo, by a fit of van de Hulst's tables
// (Kulla and Conty, 2017).
float single_albedo(float whole, float g)
{
    float s = 4.09712 + 4.20863 * whole - f_sqrt(9.59217 + whole * (41.6808 + whole * 17.7126));
    return (1.0 - s * s) / (1.0 - g * s * s);
}

// subsurface_bssrdf: the path goes in as into chalk, walks, and comes out as from chalk. A walk too
// short for floats to follow, or one from inside, is diffuse reflection.
void make_subsurface(Bank call, Bank lobe, vector own_normal, Viewpoint at, output Summary made)
{
    vector albedo = get_vector(call, 0), radius = get_vector(call, 3);
    made.model = MODEL_LAMBERT;
    made.tint = albedo;
    if (HAS_VOLUMES & (scene_int(SCENE_WALKS) != 0) & (at.inside == 0) & (largest(radius) > 1e-4)) {
        float g = hold(get(call, 6), -0.99, 0.99);
        vector whole = saturate_each(albedo);
        vector single = vector(single_albedo(whole[0], g), single_albedo(whole[1], g), single_albedo(whole[2], g));
        vector extinction = 1.0 / hold_each(radius, 1e-3 * largest(radius), FARTHEST);
        put_medium(from_column(lobe, LOBE_OWN), Medium(extinction, single, g, 1.0, 0, 0));
        made.model = MODEL_WALK;
        made.axis = -own_normal;
        // A thin object lets more through than its albedo says.
        made.albedo = 0.1 + 0.9 * whole;
        made.tint = pick(is_lit(albedo), WHITE, BLACK);
    }
}

// Reads the medium behind a surface, and returns whether there is one. The last counts.
int read_medium(Bank site)
{
    int has_one = 0;
    for (int step = 0; step < own_int(CONTROL_STEP_COUNT); step++) {
        int kind = own_int(CONTROL_STEPS + 2 * step);
        if ((kind == CLOSURE_ANISOTROPIC_VDF) | (kind == CLOSURE_MEDIUM_VDF)) {
            Bank call = from_column(site, own_int(CONTROL_STEPS + 2 * step + 1));
            vector weight = next_vector(call), albedo = next_vector(call);
            Medium medium = Medium(BLACK, albedo, 0.0, 1.0, 0, own_int(CONTROL_MATERIAL));
            if (kind == CLOSURE_ANISOTROPIC_VDF) {
                medium.extinction = weight * get_vector(call, 0);
                medium.forward = get(call, 3);
            } else {
                float depth = next(call);
                vector left = next_vector(call);
                vector rate = -vector(logarithm(left[0]), logarithm(left[1]), logarithm(left[2])) / depth;
                // With no colour at all it is empty, and only gives its index and its priority.
                medium.extinction = pick((depth > 0.0) & (is_lit(left) | is_lit(albedo)), weight * rate, BLACK);
                medium.forward = next(call);
                medium.index = next(call);
                medium.priority = next_int(call);
            }
            if (size_of(weight) > 0.0) {
                put_medium(from_column(site, SITE_MEDIUM), medium);
                has_one = 1;
            }
        }
    }
    return has_one;
}

// Finds what lies on each side of a surface. The surface of a medium inside one of a higher priority
// is a phantom, which paths go straight through.
void meet_media(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int has_one = read_medium(site), inside = get_int(site, SITE_BACKFACING), count = get_int(path, PATH_MEDIA);
    int own = pick(inside & has_one, count - 1, NOTHING);
    for (int entry = 0; entry < count; entry++)
        own = pick(inside & (own_int(medium_place(path, entry) + MEDIUM_MATERIAL) == own_int(CONTROL_MATERIAL)), entry, own);
    int around = ruling_medium(path, own);
    int priority = pick(own == NOTHING, get_int(site, SITE_MEDIUM + MEDIUM_PRIORITY),
                        own_int(medium_place(path, own) + MEDIUM_PRIORITY));
    int is_phantom = (has_one | (own != NOTHING)) & (around != NOTHING) & (own_int(around + MEDIUM_PRIORITY) > priority);
    int enters = has_one & (inside == 0) & (count < MEDIUM_MOST);
    put_vector(site, SITE_NEAR_EXTINCTION, extinction_at(ruling_medium(path, NOTHING)));
    put_vector(site, SITE_FAR_EXTINCTION, pick(enters, get_vector(site, SITE_MEDIUM), extinction_at(around)));
    put(site, SITE_OUTER_INDEX, pick(around == NOTHING, 1.0, own_float(around + MEDIUM_INDEX)));
    put_int(site, SITE_IS_PHANTOM, is_phantom);
    put_int(site, SITE_ENTERS, enters);
    put_int(site, SITE_LEAVES, own);
}

// Brings the list up to date for the paths that have gone through their surface.
void cross_media(int path_start, int site_start) KERNEL
{
    Bank path = paths_at(path_start), site = sites_at(site_start);
    int count = get_int(path, PATH_MEDIA), left = get_int(site, SITE_LEAVES);
    int goes_in = inner(get_vector(path, PATH_DIRECTION), get_vector(site, SITE_NG)) < 0.0;
    if ((get_int(path, PATH_KEY) == KEY_FLYING) & goes_in & (count < IS_WALKING)) {
        if (get_int(site, SITE_ENTERS)) {
            store_medium(medium_place(path, count), from_column(site, SITE_MEDIUM));
            put_int(path, PATH_MEDIA, count + 1);
        } else if (left != NOTHING) {
            int end = medium_place(path, count - 1);
            for (int at = medium_place(path, left); at < end; at++) put_word(at, own_int(at + MEDIUM_WORDS));
            put_int(path, PATH_MEDIA, count - 1);
        }
    }
}
