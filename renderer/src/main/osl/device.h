// On a GPU each thread follows one path at a time, from the camera to its end, through the kernels that the class
// Wavefront runs on whole waves. The order of the steps is the same, and so are the bits.

#define PROBE_START load_constant(CONSTANT_PROBE_START)
#define PATH_START (PROBE_START + PROBE_WORDS)
#define SITE_START (PATH_START + PATH_COLUMNS)
#define OUTPUTS_START load_constant(CONSTANT_OUTPUTS_START)
#define LAYER_PLANES load_constant(CONSTANT_LAYER_PLANES)

// Fills in the site's globals, runs the group of a key, and has the other kernels follow its closure.
void shade(int key, int is_only_shown)
{
    int recipe = scene_int(SCENE_RECIPES) + LAYER_PLANES + RECIPE_WORDS * key;
    put_word(CONTROL_WANTED, pick(is_only_shown, WANTED_CHART, scene_int(recipe + RECIPE_WANTED)));
    describe(SITE_START);
    if (is_only_shown) return;
    for (int plane = 0; plane < LAYER_PLANES; plane++) put_word(OUTPUTS_START + 1 + plane, 0.0);
    int group = scene_int(recipe + RECIPE_GROUP), steps = scene_int(recipe + RECIPE_STEP_COUNT);
    if (group != NOTHING) call_group(group);
    if (load_constant(CONSTANT_HAS_TREES) && steps == NOTHING) {
        list_tree(sites_at(SITE_START));
    } else {
        int first = scene_int(SCENE_RECIPES) + scene_int(recipe + RECIPE_STEPS);
        for (int word = 0; word < 2 * steps; word++) put_word(CONTROL_STEPS + word, scene_int(first + word));
        put_word(CONTROL_STEP_COUNT, steps);
        put_word(CONTROL_LOBE_COUNT, scene_int(recipe + RECIPE_LOBE_COUNT));
    }
}

// Shades a path's hit, and then the light that it has aimed at. One loop serves both, so that the code is there once.
void visit(Bank path, int item, int items)
{
    for (int is_light = 0; is_light < 2; is_light++) {
        int key = get_int(path, pick(is_light, PATH_LIGHT_KEY, PATH_KEY));
        if (key == KEY_ENDED) break;
        if (is_light)
            approach_light(SITE_START);
        else
            meet(path, sites_at(SITE_START), PATH_START);
        int view = pick(key == KEY_BACKGROUND, VIEW_LIGHT, scene_int(SCENE_VIEW));
        int is_only_shown = (view != VIEW_LIGHT) & (view != VIEW_ALBEDO);
        int has_media = USES(MEDIA) & (is_light == 0) & (key != KEY_BACKGROUND);
        shade(key, is_only_shown);
        if (is_only_shown == 0) {
            if (has_media) {
                put_word(CONTROL_MATERIAL, key);
                meet_media(PATH_START, SITE_START);
            }
            prepare(SITE_START);
            if ((is_light == 0) & (key >= KEY_MATERIALS) & (get_int(path, PATH_BOUNCES) == 0)) {
                for (int plane = 0; plane < LAYER_PLANES; plane++) {
                    float value = own_float(scene_int(scene_int(SCENE_RECIPES) + plane));
                    put_result(NOTE_VALUES + (3 + plane) * items + item, pick(is_finite(value), value, 0.0));
                }
            }
        }
        if (is_light) {
            take_light(SITE_START);
        } else if (view != VIEW_LIGHT) {
            show(PATH_START, SITE_START);
        } else {
            scatter(PATH_START, SITE_START);
            if (has_media) cross_media(PATH_START, SITE_START);
            shadow(PATH_START, SITE_START);
        }
    }
}

void start_path(Bank path, int pixel, int sample)
{
    int row = pixel / scene_int(SCENE_WIDTH);
    put_int(path, PATH_COLUMN, pixel - row * scene_int(SCENE_WIDTH));
    put_int(path, PATH_ROW, row);
    put_int(path, PATH_SAMPLE, sample);
    launch(PATH_START);
    put_vector(path, PATH_ORIGIN, scene_vector(SCENE_EYE));
    put_int(path, PATH_TRIANGLE, NOTHING);
}

// The items are the samples of some pixels, pixel by pixel. A thread whose path has ended takes the next in the same
// turn of the loop, so that it casts its ray together with those of its warp.
void follow(int first_pixel, int items) DEVICE_KERNEL
{
    Bank path = paths_at(PATH_START);
    put_word(CONTROL_SOURCE, PATH_START);
    put_word(CONTROL_MEDIA, load_constant(CONSTANT_MEDIA_START));
    put_word(CONTROL_SAW_DISPERSION, 0);
    put_word(OUTPUTS_START, 1.0);
    put_int(sites_at(SITE_START), SITE_ORDER, 0);
    put_int(path, PATH_SLOT, 0);
    int item = 0, is_new = 1, samples = scene_int(SCENE_SAMPLES);
    while (1) {
        if (is_new) {
            next_item(item);
            if (item >= items) break;
            start_path(path, first_pixel + item / samples, item % samples);
            for (int plane = 0; plane < LAYER_PLANES; plane++) put_result(NOTE_VALUES + (3 + plane) * items + item, 0.0);
        }
        cast(path, is_new);
        visit(path, item, items);
        is_new = get_int(path, PATH_KEY) != KEY_FLYING;
        if (is_new) {
            vector light = get_vector(path, PATH_RADIANCE);
            light = pick(is_finite(total(light)), light, BLACK);
            for (int plane = 0; plane < 3; plane++) put_result(NOTE_VALUES + plane * items + item, light[plane]);
        }
    }
    if (own_int(CONTROL_SAW_DISPERSION)) put_result(NOTE_DISPERSION, 1);
}

// Casts the ray of a shader's own trace().
void probe_alone() DEVICE_KERNEL { probe(PROBE_START, SITE_START); }
