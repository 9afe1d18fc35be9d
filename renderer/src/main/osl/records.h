// A lobe is one way in which a site scatters light towards a viewer who is already fixed. Each has a
// record of columns: these first, and then those of its model.

#define LOBE_MODEL 0
#define LOBE_WORTH 1      // About how much light it scatters, with its weight
#define LOBE_CHANCE 4
#define LOBE_WEIGHT 5
#define LOBE_ROUGHNESS 8  // How much it blurs a ray, from 0 for a mirror to 1 for chalk
#define LOBE_FRAME 9
#define LOBE_VIEW 18      // In the frame
#define LOBE_OWN 21

#define MODEL_NONE 0
#define MODEL_SINGULAR 1  // Takes light only from the frame's z, so only sampling can find it
#define MODEL_WALK 2
#define MODEL_LAMBERT 3
#define MODEL_OREN_NAYAR 4
#define MODEL_KEEPING_OREN_NAYAR 5
#define MODEL_BURLEY 6
#define MODEL_PHONG 7
#define MODEL_WARD 8
#define MODEL_FACETS 9
#define MODEL_FIBRE_SHEEN 10
#define MODEL_LAYER_SHEEN 11
#define MODEL_HAIR 12
#define MODEL_SHEET 13

// How a path meets a surface. `blur` is the roughness of its last bounce, and `outer_index` the index
// of refraction around the object.
struct Viewpoint { vector view; int inside; float blur; float outer_index; };

// What is known of a lobe as a whole. `tint` scales its value, and `cover` is how much light it keeps
// from what lies under it in a layer.
struct Summary { int model; vector axis; vector tangent; vector tint; vector albedo; vector cover; float roughness; };

Bank lobe_of(Bank site, int index) { return from_column(site, SITE_COLUMNS + LOBERECORD_COLUMNS * index); }

Frame frame_of(Bank lobe)
{
    return Frame(get_vector(lobe, LOBE_FRAME), get_vector(lobe, LOBE_FRAME + 3), get_vector(lobe, LOBE_FRAME + 6));
}

void make_singular(output Summary made, vector direction, vector tint)
{
    made.model = MODEL_SINGULAR;
    made.axis = direction;
    made.tint = tint;
    made.roughness = 0.0;
}

// MaterialX's lobes are at least as rough as the bounce before them. That trades sharp caustics, which
// a path tracer seldom finds, for a picture without bright specks.
float roughened(float roughness, Viewpoint at) { return roughness + at.blur * (1.0 - roughness); }

float in_layer(int cell, float x, float y)
{
    return blend(blend(scene_float(cell), scene_float(cell + 1), x),
                 blend(scene_float(cell + TABLE_COSINES), scene_float(cell + TABLE_COSINES + 1), x), y);
}

// Looks up an albedo that albedo.h has integrated, from the layer `first` on. The other arguments run
// from 0 to 1. Albedo changes fastest at grazing angles, so the cosines are closer there.
float tabulated(int first, float cosine, float roughness, float index) SHARED
{
    float x = saturate(root(cosine)) * (TABLE_COSINES - 1.0);
    float y = saturate(roughness) * (TABLE_ROUGHNESSES - 1.0);
    float z = saturate(index) * (TABLE_INDICES - 1.0);
    int column = i_min((int)x, TABLE_COSINES - 2), row = i_min((int)y, TABLE_ROUGHNESSES - 2), layer = (int)z;
    int cell = scene_int(SCENE_ALBEDOS) + ((first + layer) * TABLE_ROUGHNESSES + row) * TABLE_COSINES + column;
    x -= (float)column;
    y -= (float)row;
    z -= (float)layer;
    float albedo = in_layer(cell, x, y);
    if (z > 0.0) albedo = blend(albedo, in_layer(cell + TABLE_ROUGHNESSES * TABLE_COSINES, x, y), z);
    return albedo;
}
