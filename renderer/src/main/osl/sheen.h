// The two models of sheen_bsdf.

#define SHEEN_SCALE LOBE_OWN
#define SHEEN_SHEAR (LOBE_OWN + 1)

#define MIN_FIBRE_ROUGHNESS 0.06

// Albedo changes fastest at low roughness, so the table's steps are closer there.
float fibre_roughness_at(float place) { return MIN_FIBRE_ROUGHNESS + place * place * (1.0 - MIN_FIBRE_ROUGHNESS); }

// Upright fibres: the distribution of Conty Estevez and Kulla (2017), with the visibility term of
// Neubelt and Pettineo (2013). It is sampled evenly.
float fibre_value(float roughness, vector view, vector light)
{
    vector middle = unit(view + light);
    float exponent = 1.0 / most(roughness, MIN_FIBRE_ROUGHNESS);
    float fibres = (2.0 + exponent) * raised(root(1.0 - middle[2] * middle[2]), exponent) / TWO_PI;
    return fibres * 0.25 * light[2] / (light[2] + view[2] - light[2] * view[2]);
}

// A thin volume of fibres, as a cosine lobe under a linear map (Zeltner, Burley and Chiang, 2022). The
// map and the albedo are Stephen Hill's fit of the paper's table, for MaterialX.
float fit_layer_sheen(Bank lobe, float c, float roughness)
{
    float r = most(root(roughness), 0.02);
    put(lobe, SHEEN_SCALE, r * (2.58126 * c + 0.813703 * r) / (1.0 + c * (0.310327 * c + 2.60994 * r)));
    put(lobe, SHEEN_SHEAR,
        root(1.0 - c) * (r - 1.0) * (r * r * r) / (2.54053e-5 + c * (1.71228 - 1.71506 * r) + 1.34174 * r * r));
    float width = r * (0.0206607 + 1.58491 * r) / (0.0379424 + r * (1.32227 + r));
    float centre = r * (-0.193854 + r * (-1.14885 + r * (1.7932 - 0.95943 * r * r))) / (0.046391 + r);
    float lowest = r * (6.54023e-4 + r * (0.119681 * r - 0.0207818)) / (1.26264 + r * (r - 1.92021));
    return saturate(decay(0.5 * squared((c - centre) / width)) / (width * f_sqrt(TWO_PI)) + lowest);
}

void make_sheen(Bank call, Bank lobe, Viewpoint at, output Summary made)
{
    float cosine = saturate(inner(made.axis, at.view));
    made.tint = get_vector(call, 0);
    made.roughness = roughened(saturate(get(call, 3)), at);
    if (get_int(call, 4) == 1) {
        made.model = MODEL_LAYER_SHEEN;
        made.tangent = at.view;
        made.tint *= fit_layer_sheen(lobe, cosine, made.roughness);
    } else {
        made.model = MODEL_FIBRE_SHEEN;
        float place = root((made.roughness - MIN_FIBRE_ROUGHNESS) / (1.0 - MIN_FIBRE_ROUGHNESS));
        made.albedo = tabulated(TABLE_SHEEN, cosine, place, 0.0);
    }
    made.cover = largest(made.tint * made.albedo);
    made.model = pick(at.inside, MODEL_NONE, made.model);
}

// Its value and its density are the same.
float layer_sheen_density(Bank lobe, vector light)
{
    float scale = get(lobe, SHEEN_SCALE);
    vector mapped = vector(scale * light[0] + get(lobe, SHEEN_SHEAR) * light[2], scale * light[1], light[2]);
    return light[2] * squared(scale / inner(mapped, mapped)) / PI;
}

vector map_layer_sheen(Bank lobe, vector plain)
{
    return unit(vector(plain[0] - get(lobe, SHEEN_SHEAR) * plain[2], plain[1], get(lobe, SHEEN_SCALE) * plain[2]));
}
