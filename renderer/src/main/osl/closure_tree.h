// Lists a closure that a group has left as a tree, as the class TreeClosures does for a batch: by kind, and then from
// left to right. The class BlockPlan describes the nodes.

#define NODES load_constant(CONSTANT_NODES_START)

// After the nodes come the listed closures, each as its kind and what holds it, and then the parts that wait their turn,
// each as its node, what holds it and its weight. A layer's top holds as twice its number, and its base as one more.
#define LISTED(number) (NODES + NODE_WORDS + 2 * (number))
#define WAITING(depth) (LISTED(NODE_MOST_CLOSURES) + 5 * (depth))

int column_of(int listed) { return SITE_COLUMNS + NODE_MOST_CLOSURES * LOBERECORD_COLUMNS + NODE_WIDEST * listed; }

void postpone(output int depth, int node, int holder, vector weight)
{
    if (node != 0) {
        put_word(WAITING(depth), node);
        put_word(WAITING(depth) + 1, holder);
        put_words(WAITING(depth) + 2, 1, weight);
        depth++;
    }
}

// Gives each closure its columns, and returns how many there are, or NOTHING past the limits.
int spread_tree(Bank site)
{
    if (own_int(NODES) > NODES + NODE_WORDS) return NOTHING;
    int depth = 0, count = 0;
    postpone(depth, own_int(NODES + 1), NOTHING, WHITE);
    while (depth > 0) {
        // Each part that waits has at least one closure.
        if (count + depth > NODE_MOST_CLOSURES) return NOTHING;
        depth--;
        int node = own_int(WAITING(depth)), holder = own_int(WAITING(depth) + 1), kind = own_int(node);
        vector weight = own_vector(WAITING(depth) + 2, 1);
        if (kind == NODE_PRODUCT) {
            postpone(depth, own_int(node + 1), holder, weight * own_vector(node + 2, 1));
        } else if (kind == NODE_SUM) {
            postpone(depth, own_int(node + 2), holder, weight);
            postpone(depth, own_int(node + 1), holder, weight);
        } else {
            Bank call = from_column(site, column_of(count));
            put_vector(call, 0, weight);
            for (int word = 0; word < own_int(node + 1); word++) put_int(call, 3 + word, own_int(node + 2 + word));
            put_word(LISTED(count), kind);
            put_word(LISTED(count) + 1, holder);
            if (kind == CLOSURE_LAYER) {
                postpone(depth, own_int(node + 3), 2 * count + 1, WHITE);
                postpone(depth, own_int(node + 2), 2 * count, WHITE);
            }
            count++;
        }
    }
    return count;
}

int rank_of(int listed) { return own_int(LISTED(listed)) * NODE_MOST_CLOSURES + listed; }

void add_step(output int steps, int kind, int listed)
{
    put_word(CONTROL_STEPS + 2 * steps, kind);
    put_word(CONTROL_STEPS + 2 * steps + 1, column_of(listed));
    steps++;
}

void list_tree(Bank site)
{
    int count = spread_tree(site), steps = 0, lobes = 0, holder = NOTHING, last = -1;
    if (count == NOTHING) put_result(NOTE_TOO_MANY_CLOSURES, 1);
    while (1) {
        int best = NOTHING;
        for (int listed = 0; listed < count; listed++)
            if ((own_int(LISTED(listed) + 1) == holder) & (rank_of(listed) > last))
                best = pick((best == NOTHING) | (rank_of(listed) < rank_of(best)), listed, best);
        if (best != NOTHING) {
            int kind = own_int(LISTED(best));
            add_step(steps, kind, best);
            lobes += ((EMITTERS | MEDIA | BIT(LAYER)) >> kind & 1) == 0;
            holder = pick(kind == CLOSURE_LAYER, 2 * best, holder);
            last = pick(kind == CLOSURE_LAYER, -1, rank_of(best));
        } else if (holder == NOTHING) {
            break;
        } else {
            int layer = holder >> 1, is_top = (holder & 1) == 0;
            add_step(steps, pick(is_top, STEP_BASE, STEP_END), layer);
            last = pick(is_top, -1, rank_of(layer));
            holder = pick(is_top, holder + 1, own_int(LISTED(layer) + 1));
        }
    }
    put_word(CONTROL_STEP_COUNT, steps);
    put_word(CONTROL_LOBE_COUNT, lobes);
}
