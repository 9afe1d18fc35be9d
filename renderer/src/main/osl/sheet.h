// The closure thinlayer: a sheet of rough glass so thin that light leaves it where it came in. What goes through is
// drawn as a second reflection, mirrored in the sheet (Kulla and Conty, 2017).

// Each side has its two alphas and its tint: first the viewer's, and then the far one.
#define SHEET_SIDE(is_far) (LOBE_OWN + 5 * (is_far))
// The tints of the diffuse light on both sides, and how often that is drawn.
#define SHEET_LATE SHEET_SIDE(2)
#define SHEET_LATE_CHANCE (SHEET_LATE + 6)

// The mean length of a trip of diffuse light, in thicknesses, as the reference has it.
#define DIFFUSE_TRIP 2.2

Facets sheet_facets(Bank lobe, int is_far)
{
    int at = SHEET_SIDE(0), far = SHEET_SIDE(1);
    return Facets(SHAPE_BOUNDED_GGX, pick(is_far, get(lobe, far), get(lobe, at)), pick(is_far, get(lobe, far + 1), get(lobe, at + 1)));
}

vector sheet_tint(Bank lobe, int is_far) { return pick(is_far, get_vector(lobe, SHEET_SIDE(1) + 2), get_vector(lobe, SHEET_SIDE(0) + 2)); }

float chance_to_pass(Bank lobe) { return saturate(total(sheet_tint(lobe, 1)) / total(sheet_tint(lobe, 0) + sheet_tint(lobe, 1))); }

void put_side(Bank lobe, int is_far, float roughness, float anisotropy, vector tint)
{
    put(lobe, SHEET_SIDE(is_far), most(squared(roughness) * (1.0 + anisotropy), MIN_ALPHA));
    put(lobe, SHEET_SIDE(is_far) + 1, most(squared(roughness) * (1.0 - anisotropy), MIN_ALPHA));
    put_vector(lobe, SHEET_SIDE(is_far) + 2, tint);
}

// Stokes's sums over all the trips between the faces, which reflect these shares of the light outside and inside.
void sum_trips(float outside, float inside, vector kept, output vector back, output vector through)
{
    through = (1.0 - outside) * (1.0 - inside) * kept / (1.0 - squared(inside) * kept * kept);
    back = outside + inside * kept * through;
}

void make_sheet(Bank arguments, Bank lobe, Viewpoint at, output Summary made)
{
    Bank call = arguments;
    made.tangent = next_vector(call);
    float eta = hold(next(call), MIN_INDEX, MAX_INDEX), roughness = roughened(saturate(next(call)), at);
    float anisotropy = saturate(next(call)), thickness = most(next(call), 0.0);
    vector reflected = saturate_each(next_vector(call)), passed = saturate_each(next_vector(call));
    vector extinction = hold_each(next_vector(call), 0.0, DENSEST);
    float cosine = hold(inner(made.axis, at.view), 1e-3, 1.0), bent = root(eta * eta - 1.0 + cosine * cosine);

    // Each face spreads what it refracts, the more so at a grazing angle (Belcour, 2018).
    float spread = (squared(1.0 - bent / cosine) + squared(1.0 - cosine / bent)) / cosine;
    float far_roughness = least(roughness * root(0.5 * root(spread)), root(roughness));

    // A smooth face reflects the same share inside as outside. A rough one scatters light to all angles, so inside it
    // reflects what it would of diffuse light, and a trip across is longer.
    float share = least(dielectric_share(cosine, eta), 0.9999);
    float enters = 1.0 - (eta - 1.0) / (4.08567 + 1.00071 * eta), leaves = enters / (eta * eta);
    float trapped = blend(share, 1.0 - leaves, roughness);
    vector back, through, clear_back, clear_through,   late_back, late_through;
    sum_trips(share, trapped, transmittance(extinction, thickness * blend(eta / bent, DIFFUSE_TRIP, roughness)), back, through);

    // Light that facets pass to each other is diffuse, and goes to either side of a face as often.
    float near_albedo = tabulated(TABLE_MIRROR, cosine, roughness, 0.0), far_albedo = tabulated(TABLE_MIRROR, cosine, far_roughness, 0.0);
    
    sum_trips(1.0 - 0.5 * enters, 1.0 - 0.5 * leaves, transmittance(extinction, thickness * DIFFUSE_TRIP), late_back, late_through);
    sum_trips(share, trapped, WHITE, clear_back, clear_through);
    float late = saturate(1.0 - clear_back[0] * near_albedo - clear_through[0] * far_albedo);
    put_side(lobe, 0, roughness, anisotropy, reflected * back );
    put_side(lobe, 1, far_roughness, anisotropy, passed * through );
    put_vector(lobe, SHEET_LATE, reflected * late * late_back);
    put_vector(lobe, SHEET_LATE + 3, passed * late * late_through);
    put(lobe, SHEET_LATE_CHANCE, late);
    made.model = MODEL_SHEET;
    made.albedo = reflected * (back * near_albedo + late * late_back) + passed * (through * far_albedo + late * late_through);
    // A path that goes through meets both faces.
    made.roughness = roughness * (1.0 + chance_to_pass(lobe) * (1.0 - roughness));
}

void respond_sheet(Bank lobe, vector view, vector light, output vector value, output float density)
{
    int is_far = light[2] < 0.0;
    Facets facets = sheet_facets(lobe, is_far);
    vector above = vector(light[0], light[1], f_abs(light[2])), facet = unit(view + above);
    float unmasked = 0.25 * facet_density(facets, facet) / view[2], masking = 1.0 + hidden(facets, view);
    value = sheet_tint(lobe, is_far) * unmasked / (masking + hidden(facets, above));
    density = pick(is_far, chance_to_pass(lobe), 1.0 - chance_to_pass(lobe)) * favour(facets, view, facet) * unmasked / masking;
    value += pick(is_far, get_vector(lobe, SHEET_LATE + 3), get_vector(lobe, SHEET_LATE)) * above[2] * (1.0 / PI);
    density = blend(density, above[2] * (0.5 / PI), get(lobe, SHEET_LATE_CHANCE));
}

// Zero if the draw is lost.
vector sample_sheet(Bank lobe, vector view, float u, float v, float w)
{
    float late = get(lobe, SHEET_LATE_CHANCE);
    int is_far = pick(w < late, w < 0.5 * late, w - late < (1.0 - late) * chance_to_pass(lobe));
    vector above = pick(w < late, direction_at(root(1.0 - v), u), mirrored(view, sample_facet(sheet_facets(lobe, is_far), view, u, v)));
    return pick(above[2] > 0.0, vector(above[0], above[1], pick(is_far, -above[2], above[2])), BLACK);
}
