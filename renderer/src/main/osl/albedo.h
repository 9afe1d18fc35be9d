// Integrates the tables of albedo. The build runs this once, with a point for each cell.

// Two Fibonacci numbers, which make an even lattice.
#define LATTICE_POINTS 610
#define LATTICE_STRIDE 377

// The columns hold the cell's cosine, roughness and index, each from 0 to 1, and whether the viewer is on
// the denser side. They then hold the albedos of a mirror, a coat, glass, its transmission and sheen.
void tabulate(int start) KERNEL
{
    Bank cell = sites_at(start);
    vector view = direction_at(most(squared(get(cell, 0)), 1e-3), 0.0);
    float alpha = most(squared(get(cell, 1)), MIN_ALPHA), index = index_at(get(cell, 2));
    float eta = pick(get(cell, 3) > 0.0, 1.0 / index, index);
    int has_sheen = (get(cell, 2) == 0.0) & (get(cell, 3) == 0.0);
    Facets facets = Facets(SHAPE_BOUNDED_GGX, alpha, alpha);
    float masking = 1.0 + hidden(facets, view), fibre_roughness = fibre_roughness_at(get(cell, 1));
    float mirror = 0.0, once = 0.0, twice = 0.0, through = 0.0, fibres = 0.0;
    for (int i = 0; i < LATTICE_POINTS; i++) {
        float u = ((float)(i * LATTICE_STRIDE % LATTICE_POINTS) + 0.5) / LATTICE_POINTS, v = ((float)i + 0.5) / LATTICE_POINTS;
        vector facet = sample_facet(facets, view, u, v);
        vector back = mirrored(view, facet), bent = refracted(view, facet, eta);
        float share = dielectric_share(inner(view, facet), eta);
        float seen = masking / (LATTICE_POINTS * favour(facets, view, vector(0, 0, 1)));
        float reflected = pick(back[2] > 0.0, seen / (masking + hidden(facets, back)), 0.0);
        mirror += reflected;
        once += reflected * share;
        twice += reflected * share * share;
        through += pick(bent[2] < 0.0, (1.0 - share) * seen / (masking + hidden(facets, bent)), 0.0);
        if (has_sheen) fibres += fibre_value(fibre_roughness, view, direction_at(1.0 - v, u)) * (TWO_PI / LATTICE_POINTS);
    }
    put(cell, 0, mirror);
    put(cell, 1, once + twice * (1.0 / mirror - 1.0));
    put(cell, 2, once + through);
    put(cell, 3, through);
    put(cell, 4, fibres);
}
