// Casts rays at the tree of boxes that the class Bvh describes. No ray slips between triangles that
// share an edge (Woop, Benthin and Wald, 2013).

// A box's exit is put off by this, to cover the rounding of its distance.
#define SLACK 1.0000005

// Finite, so that a product with zero is no NaN.
float finite_inverse(float x) { return pick(f_abs(x) > 1e-25, 1.0 / x, 1e25); }

void cross_box(vector low, vector high, float reach, output float enter, output float leave)
{
    enter = most(most(least(low[0], high[0]), least(low[1], high[1])), most(least(low[2], high[2]), 0.0));
    leave = SLACK * least(least(most(low[0], high[0]), most(low[1], high[1])), least(most(low[2], high[2]), reach));
}

// Where a triangle's words start. Those of NOTHING are zeros.
int surface_of(int triangle) { return scene_int(SCENE_SURFACES) + SURFACE_WORDS * triangle; }

// The nearest triangle within reach, but for the two that are skipped, or NOTHING. `second` and `third`
// are the weights of its corners.
//
// Wide code takes all its lanes to each box that any of them meets. The order of the visits changes no
// result: a hit is never nearer than its own box, and of two that are as near the lower number wins.
#ifdef ON_DEVICE
// Unless `holder` is NOTHING, this looks only in the one leaf that it names.
int search(int holder, vector origin, vector direction, float reach, int skip, int also_skip, int any_will_do,
           output float length, output float second, output float third) SHARED
#else
int traverse(vector origin, vector direction, float reach, int skip, int also_skip, int any_will_do,
             output float length, output float second, output float third) SHARED
#endif
{
    vector per = vector(finite_inverse(direction[0]), finite_inverse(direction[1]), finite_inverse(direction[2]));

    // Triangles are tested in axes that are swapped and sheared so that the ray runs along z.
    int axis_x = 0, axis_y = 3, axis_z = 6;
    vector start = origin, along = vector(direction[0], direction[1], per[2]);
    float size_x = f_abs(direction[0]), size_y = f_abs(direction[1]), size_z = f_abs(direction[2]);
    if (size_x > most(size_y, size_z)) {
        axis_x = 3; axis_y = 6; axis_z = 0;
        start = vector(origin[1], origin[2], origin[0]);
        along = vector(direction[1], direction[2], per[0]);
    } else if (size_y > size_z) {
        axis_x = 6; axis_y = 0; axis_z = 3;
        start = vector(origin[2], origin[0], origin[1]);
        along = vector(direction[2], direction[0], per[1]);
    }
    float shear_x = along[0] * along[2], shear_y = along[1] * along[2];

    int nodes = scene_int(SCENE_NODES), leaves = scene_int(SCENE_LEAVES);
    int waiting[TREE_DEPTH];
    float entries[TREE_DEPTH];
    entries[0] = 0.0;
    int top = 1, child = 0, found = NOTHING;
    float entered = 0.0;
    length = reach;
#ifdef ON_DEVICE
    if (holder != NOTHING) {
        int node = nodes + TREE_NODE * (holder >> 1), box = node + 6 * (holder & 1);
        float left;
        cross_box((scene_vector(box) - origin) * per, (scene_vector(box + 3) - origin) * per, length, entered, left);
        child = pick(entered <= left, scene_int(node + 12 + (holder & 1)), -1);
    }
#endif
    while (1) {
        while (child >= 0) {
            vector low_a, high_a, low_b, high_b;
            int a, b;
            shared_words(nodes + TREE_NODE * child, low_a, high_a, low_b, high_b, a, b);
            float enter_a, leave_a, enter_b, leave_b;
            cross_box((low_a - origin) * per, (high_a - origin) * per, length, enter_a, leave_a);
            cross_box((low_b - origin) * per, (high_b - origin) * per, length, enter_b, leave_b);
            int meets_a = enter_a <= leave_a, meets_b = enter_b <= leave_b;
            if (any_lane(meets_a)) {
                child = a;
                entered = pick(meets_a, enter_a, FAR);
                if (any_lane(meets_b)) {
                    float other = pick(meets_b, enter_b, FAR);
                    int b_is_first = any_lane(meets_a & (other < entered));
                    child = pick(b_is_first, b, a);
                    waiting[top] = a ^ b ^ child;
                    entries[top] = pick(b_is_first, entered, other);
                    entered = pick(b_is_first, other, entered);
                    top++;
                }
            } else if (any_lane(meets_b)) {
                child = b;
                entered = pick(meets_b, enter_b, FAR);
            } else {
                child = -1;
                break;
            }
        }
        int at = leaves + TREE_TRIANGLE * (~child >> 3);
        for (int left = ~child & 7; left > 0; left--) {
            vector z = scene_vector(at + axis_z) - start[2];
            vector x = scene_vector(at + axis_x) - start[0] - shear_x * z;
            vector y = scene_vector(at + axis_y) - start[1] - shear_y * z;
            vector weights = outer(x, y);
            float sum = total(weights);
            // The sum of their sizes is the size of their sum only if no two have opposite signs.
            if (size_of(weights) == f_abs(sum)) {
                float ahead = inner(weights, z) * along[2] / sum, away = most(ahead, entered);
                int triangle = scene_int(at + 9);
                int is_nearer = (away < length) | ((away == length) & (triangle < found));
                if ((ahead > 0.0) & is_nearer & (triangle != skip) & (triangle != also_skip)) {
                    found = triangle;
                    length = away;
                    second = weights[1] / sum;
                    third = weights[2] / sum;
                }
            }
            at += TREE_TRIANGLE;
        }
        if (any_will_do && !any_lane(found == NOTHING)) break;
        do top--; while (!any_lane(!(entries[top] > length)));
        if (top == 0) break;
        child = waiting[top];
        entered = entries[top];
    }
    return found;
}

#ifdef ON_DEVICE
// How far the ray engine's distances may be from ours, as a part of the distance and of the origin's size.
#define ENGINE_DOUBT 2e-5

// The ray engine only says in which leaf to look, so a hit has the same bits with it as without. Where our own
// test disagrees, or another triangle is about as near, the whole tree is searched after all.
int traverse(vector origin, vector direction, float reach, int skip, int also_skip, int any_will_do,
             output float length, output float second, output float third)
{
    float size = size_of(origin);
    if (load_constant(CONSTANT_HAS_ENGINE) && (is_finite(size + size_of(direction)) & (reach >= 0.0))) {
        int met, rival = NOTHING;
        float away, unused, far = least(reach + ENGINE_DOUBT * (reach + size), LARGEST);
        cast_ray(origin, direction, 0.0, far, skip, also_skip, any_will_do, met, away);
        if (met == NOTHING) {
            length = reach;
            second = 0.0;
            third = 0.0;
            return NOTHING;
        }
        float doubt = ENGINE_DOUBT * (away + size);
        if (any_will_do == 0) cast_ray(origin, direction, most(away - doubt, 0.0), away + doubt, skip, met, 1, rival, unused);
        if (rival == NOTHING) {
            int found = search(scene_int(surface_of(met) + SURFACE_HOLDER), origin, direction, reach, skip, also_skip, any_will_do,
                           length, second, third);
            if ((found == met) | ((found != NOTHING) & any_will_do)) return found;
        }
    }
    return search(NOTHING, origin, direction, reach, skip, also_skip, any_will_do, length, second, third);
}
#endif

int is_blocked(vector origin, vector direction, float reach, int skip, int also_skip)
{
    float length, second, third;
    return traverse(origin, direction, reach, skip, also_skip, 1, length, second, third) != NOTHING;
}

// The value where the second and the third of three corners have these weights.
vector between(int corners, float second, float third)
{
    vector a, b, c;
    shared_words(corners, a, b, c);
    return a + (b - a) * second + (c - a) * third;
}

// Where a ray starts, a few rounding errors off the surface on its own side.
vector origin_towards(vector position, vector flat, vector direction)
{
    return position + flat * with_sign(1e-6 * size_of(position), inner(flat, direction));
}
