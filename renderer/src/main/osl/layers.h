// Takes a site's closure apart, by the steps of the class LobeProgram: into the light that it gives off,
// and a record for each lobe. The base of a layer gets what its top does not cover.

// A layer's columns after its weight: what held outside it, and the cover of its top.
#define LAYER_SCALE 3
#define LAYER_COVER 6
#define LAYER_COATED 9
#define LAYER_TOP 12

#define EMITTERS (BIT(EMISSION) | BIT(BACKGROUND) | BIT(UNIFORM_EDF))

void prepare(int site_start) KERNEL
{
    Bank site = sites_at(site_start);
    Viewpoint at = Viewpoint(-get_vector(site, SITE_I), get_int(site, SITE_BACKFACING), get(site, SITE_BLUR),
                             get(site, SITE_OUTER_INDEX));
    // The weight that the enclosing layers give, how much the closures so far hide of what lies under
    // them, and what the coats among them let through.
    vector scale = WHITE, cover = BLACK, coated = WHITE, glow = BLACK, albedo = BLACK;
    int lobes = 0;
    for (int step = 0; step < own_int(CONTROL_STEP_COUNT); step++) {
        int kind = own_int(CONTROL_STEPS + 2 * step);
        Bank call = from_column(site, own_int(CONTROL_STEPS + 2 * step + 1));
        vector own = pick(kind == STEP_EMERGE, WHITE, get_vector(call, 0));
        if (IS(LAYER)) {
            put_vector(call, LAYER_SCALE, scale);
            put_vector(call, LAYER_COVER, cover);
            put_vector(call, LAYER_COATED, coated);
            scale *= own;
            cover = BLACK;
        } else if (USES(BIT(LAYER)) & (kind == STEP_BASE)) {
            vector top = saturate_each(cover);
            put_vector(call, LAYER_TOP, top);
            scale *= 1.0 - top;
            cover = BLACK;
        } else if (USES(BIT(LAYER)) & (kind == STEP_END)) {
            vector top = get_vector(call, LAYER_TOP);
            cover = get_vector(call, LAYER_COVER) + own * (top + saturate_each(cover) * (1.0 - top));
            scale = get_vector(call, LAYER_SCALE);
            coated = get_vector(call, LAYER_COATED);
        } else if (IS_ANY(EMITTERS)) {
            vector radiance = pick(kind == CLOSURE_UNIFORM_EDF, get_vector(call, 3), WHITE);
            glow += pick(size_of(own) != 0.0, own * scale * radiance, BLACK);
        } else if ((MEDIA >> kind & 1) == 0) {
            Bank lobe = lobe_of(site, lobes);
            lobes++;
            int model = MODEL_NONE;
            vector worth = BLACK;
            if (size_of(own) > 0.0) {
                Summary made = make_lobe(kind, from_column(call, 3), lobe, get_vector(site, SITE_N), at, coated);
                vector weight = own * scale * made.tint;
                cover += pick(made.model == MODEL_NONE, BLACK, own * made.cover);
                model = pick(is_lit(weight), made.model, MODEL_NONE);
                worth = pick(model == MODEL_NONE, BLACK, weight * made.albedo);
                Frame frame = frame_along(made.axis, made.tangent);
                put_vector(lobe, LOBE_WEIGHT, weight);
                put(lobe, LOBE_ROUGHNESS, made.roughness);
                put_vector(lobe, LOBE_FRAME, frame.x);
                put_vector(lobe, LOBE_FRAME + 3, frame.y);
                put_vector(lobe, LOBE_FRAME + 6, frame.z);
                put_vector(lobe, LOBE_VIEW, to_local(frame, at.view));
                // A walk's worth is raised only so that it is drawn often enough.
                albedo += pick(model == MODEL_WALK, weight * get_vector(call, 6), worth);
            }
            put_int(lobe, LOBE_MODEL, model);
            put_vector(lobe, LOBE_WORTH, worth);
        }
    }
    put_vector(site, SITE_EMISSION, glow);
    put_vector(site, SITE_ALBEDO, albedo);
}
