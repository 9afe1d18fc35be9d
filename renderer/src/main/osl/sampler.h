// Pairs of Sobol points with hashed Owen scrambling (Burley, 2020). A pair depends only on its pixel,
// its sample and its use, so a path is the same on whichever thread or machine it is traced.

// What a path draws a pair for, at each bounce. The camera's is use 0.
#define FOR_LIGHT 1
#define FOR_DIRECTION 2
#define FOR_CHOICES 3
#define FOR_FLIGHT 4

int stirred(int seed)
{
    int x = (seed ^ lshr(seed, 16) ^ 0x68bc21eb) * 0x7feb352d;
    x = (x ^ lshr(x, 15)) * -2073254261;
    return x ^ lshr(x, 16);
}

int swapped(int x, int mask, int by) { return (x & mask) << by | lshr(x, by) & mask; }

int reversed(int word)
{
    int x = swapped(swapped(swapped(word, 0x55555555, 1), 0x33333333, 2), 0x0f0f0f0f, 4);
    return rotl(swapped(x, 0x00ff00ff, 8), 16);
}

// Multiplies by Pascal's triangle modulo 2, which generates Sobol's second dimension.
int times_pascal(int word)
{
    int x = word ^ lshr(word, 1) & 0x55555555;
    x ^= lshr(x, 2) & 0x33333333;
    x ^= lshr(x, 4) & 0x0f0f0f0f;
    x ^= lshr(x, 8) & 0x00ff00ff;
    return x ^ lshr(x, 16);
}

// A permutation in which each bit depends only on those below it.
int scrambled(int word, int seed)
{
    int x = ((word ^ word * 0x3d20adea) + seed) * (lshr(seed, 16) | 1);
    x ^= x * 0x05526c56;
    return x ^ x * 0x53a22864;
}

// Reads the lowest bit as a half, the next as a quarter, and so on.
float fraction(int word) { return (float)lshr(reversed(word), 8) * (1.0 / 16777216.0); }

// Two numbers that are at least 0 and below 1. The sample comes with its bits reversed.
void sobol_pair(int stream, int sample, output float u, output float v) SHARED
{
    int seed = stirred(stream);
    int index = reversed(scrambled(sample, seed));
    u = fraction(scrambled(index, stirred(seed + 1)));
    v = fraction(scrambled(times_pascal(index), stirred(seed + 2)));
}

void draw(Bank path, int use, output float u, output float v)
{
    int stream = get_int(path, PATH_SEED) + FOR_FLIGHT * get_int(path, PATH_BOUNCES) + use;
    sobol_pair(stream, get_int(path, PATH_SAMPLE), u, v);
}

// Picks one of `count` items from a table that ChoiceTable wrote, and makes a new uniform number from
// where u lies in that item's share.
int choose(int table, int count, float u, output float reused)
{
    int item = scene_int(table + count + 1 + i_min((int)(u * (float)count), count - 1));
    float high = scene_float(table + item + 1);
    while ((high <= u) & (item < count - 1)) {
        item++;
        high = scene_float(table + item + 1);
    }
    float low = scene_float(table + item);
    reused = hold((u - low) / (high - low), 0.0, BELOW_ONE);
    return item;
}
