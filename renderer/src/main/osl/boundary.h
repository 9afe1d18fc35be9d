// MaterialX's specular closures: GGX that makes up for the light which a single bounce on the facets
// loses (Turquin, 2019). The tables are those of a true dielectric with the same ratio of indices.

#define MIN_INDEX 1.001
#define MAX_INDEX 5.0

// A ratio of indices, at a place of the tables from 0 to 1, and the reverse.
float index_at(float place) { return MIN_INDEX + place * place * (MAX_INDEX - MIN_INDEX); }
float place_of(float eta) { return root((most(eta, 1.0 / eta) - MIN_INDEX) / (MAX_INDEX - MIN_INDEX)); }

// The index on the far side over that on the viewer's, which is never too near 1.
float ratio_across(float index, Viewpoint at)
{
    float ratio = hold(index, MIN_INDEX, MAX_INDEX) / at.outer_index;
    float held = hold(most(ratio, 1.0 / ratio), MIN_INDEX, MAX_INDEX);
    return pick((ratio < 1.0) != (at.inside != 0), 1.0 / held, held);
}

// A metal, a coat if nothing is transmitted, and else glass. `coated` is what the coats over the lobe
// let through, and a coat lowers it.
void make_boundary(int kind, Bank arguments, Bank lobe, Viewpoint at, output vector coated, output Summary made)
{
    Bank call = arguments;
    made.tangent = next_vector(call);
    vector reflected = WHITE, transmitted = BLACK, absorption = BLACK;
    if (kind != CLOSURE_CONDUCTOR_BSDF) {
        reflected = next_vector(call);
        transmitted = next_vector(call);
    }
    float x = hold(next(call), MIN_ALPHA, 2.0), y = hold(next(call), MIN_ALPHA, 2.0);
    float index = 1.0;
    if (USES(BIT(CONDUCTOR_BSDF)) & (kind == CLOSURE_CONDUCTOR_BSDF)) {
        put_int(lobe, FRESNEL_KIND, FRESNEL_CONDUCTOR);
        put_vector(lobe, FRESNEL_FIRST, next_vector(call));
        put_vector(lobe, FRESNEL_SECOND, next_vector(call));
    } else if (USES(BIT(GENERALIZED_SCHLICK_BSDF)) & (kind == CLOSURE_GENERALIZED_SCHLICK_BSDF)) {
        vector facing = saturate_each(next_vector(call));
        put_int(lobe, FRESNEL_KIND, FRESNEL_SCHLICK);
        put_vector(lobe, FRESNEL_FIRST, facing);
        put_vector(lobe, FRESNEL_SECOND, saturate_each(next_vector(call)));
        put(lobe, FRESNEL_EXPONENT, next(call));
        index = index_of(mean(facing));
    } else {
        put_int(lobe, FRESNEL_KIND, FRESNEL_DIELECTRIC);
        index = next(call);
        absorption = next_vector(call);
        if (next(call) != 0.0) put_word(CONTROL_SAW_DISPERSION, 1);
    }
    float eta = ratio_across(index, at);
    float own_index = pick(at.inside & (kind != CLOSURE_CONDUCTOR_BSDF), hold(index, MIN_INDEX, MAX_INDEX), at.outer_index);
    float film = hold(next(call), 0.0, 1e6);
    put(lobe, FRESNEL_ETA, eta);
    put(lobe, FRESNEL_FILM, film * own_index);
    put(lobe, FRESNEL_FILM_ETA, hold(next(call), 1.0, MAX_INDEX) / own_index);

    float alpha = 0.5 * (x + y), cosine = inner(made.axis, at.view);
    float roughness = roughened(root(alpha), at), scale = roughness * roughness / alpha;
    float place = place_of(eta), regained = 0.0;
    int side = pick(eta < 1.0, TABLE_INDICES, 0);
    vector share = fresnel(lobe.start, cosine);
    made.model = MODEL_FACETS;
    made.roughness = roughness;
    made.albedo = share;
    if (is_lit(transmitted)) {
        vector guess = 0.1 + 0.8 * share;
        made.albedo = reflected * guess + transmitted * (1.0 - guess);
        // Transmission alone, under a coat, is the other half of the coat's boundary. The layer has
        // taken what that reflects, so the lobe passes on all the rest, where it can refract at all.
        int is_half = (is_lit(reflected) == 0) & (mean(coated) < 1.0);
        float kept = tabulated(side + pick(is_half, TABLE_THROUGH, TABLE_GLASS), cosine, roughness, place);
        if (is_half) {
            vector plain = 1.0 - dielectric_share(cosine, eta);
            vector own = pick((film > 0.0) & (plain[0] > 0.01), kept * (1.0 - share) / plain, vector(kept));
            float lowest = most(0.25 * largest(coated), 1e-3);
            made.albedo = transmitted * least(kept / lowest, 1.0);
            transmitted /= hold_each(own, lowest, 1.0);
        } else {
            reflected /= kept;
            transmitted /= kept;
        }
    } else {
        regained = 1.0 / tabulated(TABLE_MIRROR, cosine, roughness, 0.0) - 1.0;
        if (kind != CLOSURE_CONDUCTOR_BSDF) {
            vector back = tabulated(side + TABLE_COAT, cosine, roughness, place);
            if (film > 0.0) back = saturate_each(back + share - dielectric_share(cosine, eta));
            vector passed = pick(is_lit(reflected), 1.0 - back, WHITE);
            coated *= passed;
            if (is_lit(absorption))
                passed *= decay_each(absorption / most(root(1.0 - (1.0 - cosine * cosine) / (eta * eta)), 1e-6));
            made.albedo = 0.5 * reflected * (share + back);
            made.cover = 1.0 - passed;
        }
    }
    put_facets(lobe, Facets(SHAPE_BOUNDED_GGX, x * scale, y * scale), reflected, transmitted, regained);
}
