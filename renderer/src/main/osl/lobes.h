// Makes the lobe that a closure describes, and evaluates and samples all the lobes of a site. A
// direction is drawn from one of them, and weighed against all by the balance heuristic.

#define IS(name) (USES(BIT(name)) & (kind == CLOSURE_##name))
#define IS_ANY(bits) (USES(bits) & (((bits) >> kind & 1) != 0))
#define OREN_NAYARS (BIT(OREN_NAYAR) | BIT(OREN_NAYAR_DIFFUSE_BSDF))

// These closures have their normal tilted just into sight, if a bump has turned it away.
#define ALWAYS_VISIBLE (BOUNDARIES | OREN_NAYARS | BIT(BURLEY_DIFFUSE_BSDF) | BIT(TRANSLUCENT_BSDF) | BIT(SHEEN_BSDF) | BIT(THINLAYER))

Summary make_lobe(int kind, Bank arguments, Bank lobe, vector own_normal, Viewpoint at, output vector coated)
{
    vector given = get_vector(arguments, 0);
    vector n = pick(has_direction(given), unit(given), own_normal);
    float cosine = inner(n, at.view);
    if (IS_ANY(ALWAYS_VISIBLE) & (cosine < 1e-4)) n = unit(n + at.view * (1e-4 - cosine));
    Bank call = from_column(arguments, 3);
    Summary made = Summary(MODEL_LAMBERT, n, BLACK, WHITE, WHITE, WHITE, 1.0);
    if (IS_ANY(BOUNDARIES)) {
        make_boundary(kind, call, lobe, at, coated, made);
    } else if (IS_ANY(OREN_NAYARS | BIT(BURLEY_DIFFUSE_BSDF))) {
        int has_albedo = kind != CLOSURE_OREN_NAYAR;
        float sigma = saturate(get(call, 3 * has_albedo));
        made.tint = pick(has_albedo, get_vector(call, 0), WHITE);
        made.model = pick((kind == CLOSURE_OREN_NAYAR_DIFFUSE_BSDF) & (get_int(call, 4) != 0), MODEL_KEEPING_OREN_NAYAR, MODEL_OREN_NAYAR);
        made.model = pick(kind == CLOSURE_BURLEY_DIFFUSE_BSDF, MODEL_BURLEY, pick(sigma > 0.0, made.model, MODEL_LAMBERT));
        put(lobe, DIFFUSE_SIGMA, sigma);
        put_vector(lobe, DIFFUSE_ALBEDO, made.tint);
    } else if (IS_ANY(BIT(TRANSLUCENT) | BIT(TRANSLUCENT_BSDF))) {
        made.axis = -n;
        made.tint = pick(kind == CLOSURE_TRANSLUCENT, WHITE, get_vector(call, 0));
    } else if (IS_ANY(BIT(TRANSPARENT) | BIT(TRANSPARENT_BSDF))) {
        make_singular(made, -at.view, WHITE);
    } else if (IS(REFLECTION)) {
        made.cover = dielectric_share(f_abs(cosine), get(call, 0));
        make_singular(made, mirrored(at.view, n), pick(cosine > 0.0, made.cover, BLACK));
    } else if (IS(REFRACTION)) {
        // The index is the one behind the normal over that in front of it.
        float eta = get(call, 0);
        int is_behind = (cosine < 0.0) & (eta > 0.0);
        eta = pick(is_behind, 1.0 / eta, eta);
        make_singular(made, refracted(at.view, pick(is_behind, -n, n), eta), vector(1.0 - dielectric_share(f_abs(cosine), eta)));
    } else if (IS(PHONG)) {
        make_phong(call, lobe, at, made);
    } else if (IS(WARD)) {
        make_ward(call, lobe, at, made);
    } else if (IS(MICROFACET)) {
        make_microfacet(call, lobe, at, made);
    } else if (IS(SHEEN_BSDF)) {
        make_sheen(call, lobe, at, made);
    } else if (IS(SUBSURFACE_BSSRDF)) {
        make_subsurface(call, lobe, own_normal, at, made);
    } else if (IS(CHIANG_HAIR_BSDF)) {
        make_hair(call, lobe, at, made);
    } else if (IS(THINLAYER)) {
        make_sheet(call, lobe, at, made);
    } else if (HAS_VOLUMES & (kind == STEP_EMERGE)) {
        made.axis = -own_normal;
    }
    return made;
}

#define HAS_MODEL(name, bits) (USES(bits) & (model == MODEL_##name))

// A lobe's BSDF times the cosine of the light's direction, and how likely sampling is to draw that, for
// each steradian. Where the density is not above zero the value means nothing.
void respond_lobe(Bank lobe, int model, vector world_light, output vector value, output float density)
{
    vector light = to_local(frame_of(lobe), world_light), view = get_vector(lobe, LOBE_VIEW);
    density = pick(model <= MODEL_BURLEY, light[2] * (1.0 / PI), 0.0);
    value = density;
    if (HAS_MODEL(OREN_NAYAR, OREN_NAYARS)) value *= oren_nayar_gain(get(lobe, DIFFUSE_SIGMA), view, light);
    if (HAS_MODEL(KEEPING_OREN_NAYAR, BIT(OREN_NAYAR_DIFFUSE_BSDF)))
        value *= keeping_oren_nayar_gain(get(lobe, DIFFUSE_SIGMA), get_vector(lobe, DIFFUSE_ALBEDO), view, light);
    if (HAS_MODEL(BURLEY, BIT(BURLEY_DIFFUSE_BSDF))) value *= burley_gain(get(lobe, DIFFUSE_SIGMA), view, light);
    if (HAS_MODEL(PHONG, BIT(PHONG))) respond_phong(lobe, world_light, light[2], value, density);
    if (HAS_MODEL(WARD, BIT(WARD))) respond_ward(lobe, view, light, value, density);
    if (HAS_MODEL(FACETS, BOUNDARIES | BIT(MICROFACET))) respond_facets(lobe, view, light, value, density);
    if (HAS_MODEL(FIBRE_SHEEN, BIT(SHEEN_BSDF)) & (light[2] > 0.0)) {
        value = fibre_value(get(lobe, LOBE_ROUGHNESS), view, light);
        density = 1.0 / TWO_PI;
    }
    if (HAS_MODEL(LAYER_SHEEN, BIT(SHEEN_BSDF))) {
        density = layer_sheen_density(lobe, light);
        value = density;
    }
    if (HAS_MODEL(HAIR, BIT(CHIANG_HAIR_BSDF))) respond_hair(lobe, light, value, density);
    if (HAS_MODEL(SHEET, BIT(THINLAYER))) respond_sheet(lobe, view, light, value, density);
}

// Zero if the draw is lost.
vector sample_lobe(Bank lobe, int model, float u, float v, float w)
{
    vector view = get_vector(lobe, LOBE_VIEW);
    float height = pick(model == MODEL_SINGULAR, 1.0, pick(model == MODEL_FIBRE_SHEEN, 1.0 - v, root(1.0 - v)));
    if (HAS_MODEL(PHONG, BIT(PHONG))) height = raised(1.0 - v, get(lobe, LOBE_ROUGHNESS));
    vector light = direction_at(height, u);
    if (HAS_MODEL(WARD, BIT(WARD))) light = sample_ward(lobe, view, u, v);
    if (HAS_MODEL(FACETS, BOUNDARIES | BIT(MICROFACET))) light = sample_facets(lobe, view, u, v, w);
    if (HAS_MODEL(LAYER_SHEEN, BIT(SHEEN_BSDF))) light = map_layer_sheen(lobe, light);
    if (HAS_MODEL(HAIR, BIT(CHIANG_HAIR_BSDF))) light = sample_hair(lobe, u, v, w);
    if (HAS_MODEL(SHEET, BIT(THINLAYER))) light = sample_sheet(lobe, view, u, v, w);
    return to_world(frame_of(lobe), light);
}

// Decides how often to draw from each lobe, for a path with this throughput. Returns whether any is worth it.
int share_chances(Bank site, vector throughput)
{
    int count = own_int(CONTROL_LOBE_COUNT);
    float sum = 0.0;
    for (int index = 0; index < count; index++) {
        Bank lobe = lobe_of(site, index);
        float worth = largest(get_vector(lobe, LOBE_WORTH) * throughput);
        worth = pick((worth > 0.0) & (worth < FAR), worth, 0.0);
        put(lobe, LOBE_CHANCE, worth);
        sum += worth;
    }
    for (int index = 0; index < count; index++) {
        Bank lobe = lobe_of(site, index);
        put(lobe, LOBE_CHANCE, get(lobe, LOBE_CHANCE) / sum);
    }
    return sum > 0.0;
}

// The response of all the lobes of the site that starts there.
void respond(int site_start, vector light, output vector value, output float density) SHARED
{
    for (int index = 0; index < own_int(CONTROL_LOBE_COUNT); index++) {
        Bank lobe = lobe_of(sites_at(site_start), index);
        int model = get_int(lobe, LOBE_MODEL);
        if (model >= MODEL_LAMBERT) {
            vector part = BLACK;
            float likely = 0.0;
            respond_lobe(lobe, model, light, part, likely);
            value += pick(likely > 0.0, get_vector(lobe, LOBE_WEIGHT) * part, BLACK);
            density += pick(likely > 0.0, get(lobe, LOBE_CHANCE) * likely, 0.0);
        }
    }
}

// A direction in which a path goes on, and the factor of its throughput, which is black if it ends.
// The density is infinite if no other way of sampling could find it. `walk` is the lobe under whose
// surface the path goes, or NOTHING.
struct Bounce { vector direction; vector weight; float density; float roughness; int walk; };

Bounce draw_bounce(Bank site, float u, float v, float w)
{
    Bounce bounce = Bounce(BLACK, BLACK, FAR, 0.0, NOTHING);
    int is_spread = 0;
    float rest = u;
    for (int index = 0; index < own_int(CONTROL_LOBE_COUNT); index++) {
        Bank lobe = lobe_of(site, index);
        float chance = get(lobe, LOBE_CHANCE);
        if ((rest >= 0.0) & (rest < chance)) {
            int model = get_int(lobe, LOBE_MODEL);
            bounce.direction = sample_lobe(lobe, model, least(rest / chance, BELOW_ONE), v, w);
            bounce.weight = get_vector(lobe, LOBE_WEIGHT) / chance;
            bounce.roughness = get(lobe, LOBE_ROUGHNESS);
            bounce.walk = pick(model == MODEL_WALK, index, NOTHING);
            is_spread = model >= MODEL_LAMBERT;
        }
        rest -= chance;
    }
    int is_drawn = has_direction(bounce.direction);
    if (is_spread & is_drawn) {
        vector value;
        respond(site.start, bounce.direction, value, bounce.density);
        bounce.weight = value / bounce.density;
    }
    bounce.weight = pick(is_drawn & (bounce.density > 0.0), bounce.weight, BLACK);
    return bounce;
}
