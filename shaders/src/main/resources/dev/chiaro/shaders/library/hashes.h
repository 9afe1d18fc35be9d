// Bob Jenkins' lookup3 hash of one to five words, and the noises that are no more than that.

#define HASH_CONSTANT (-559038737)

int stir(int a, int b, int count) { return (a ^ b) - rotl(b, count); }

int finish_hash(int first, int second, int third)
{
    int c = stir(third, second, 14);
    int a = stir(first, c, 11);
    int b = stir(second, a, 25);
    c = stir(c, b, 16);
    a = stir(a, c, 4);
    b = stir(b, a, 14);
    return stir(c, b, 24);
}

void churn(output int a, output int c, int b, int count)
{
    a = (a - c) ^ rotl(c, count);
    c += b;
}

int hash_seed(int words) { return HASH_CONSTANT + 4 * words + 13; }

int hash_words(int i) { return finish_hash(hash_seed(1) + i, hash_seed(1), hash_seed(1)); }

int hash_words(int i, int j) { return finish_hash(hash_seed(2) + i, hash_seed(2) + j, hash_seed(2)); }

int hash_words(int i, int j, int k)
{
    return finish_hash(hash_seed(3) + i, hash_seed(3) + j, hash_seed(3) + k);
}

// The state after the first three of four or five words.
void absorb(int words, int i, int j, int k, output int a, output int b, output int c)
{
    a = hash_seed(words) + i;
    b = hash_seed(words) + j;
    c = hash_seed(words) + k;
    churn(a, c, b, 4);
    churn(b, a, c, 6);
    churn(c, b, a, 8);
    churn(a, c, b, 16);
    churn(b, a, c, 19);
    churn(c, b, a, 4);
}

int hash_words(int i, int j, int k, int l)
{
    int a, b, c;
    absorb(4, i, j, k, a, b, c);
    return finish_hash(a + l, b, c);
}

int hash1(int i) SHARED { return hash_words(i); }

int hash2(int i, int j) SHARED { return hash_words(i, j); }

int hash3(int i, int j, int k) SHARED { return hash_words(i, j, k); }

int hash4(int i, int j, int k, int l) SHARED { return hash_words(i, j, k, l); }

// The word as an unsigned fraction of 2^32, rounded once.
float to_unit(int h)
{
    return f_fma((float)lshr(h, 16), 1.0 / 65536.0, (float)(h & 0xffff) * (1.0 / 4294967296.0));
}

float random1(int i) SHARED { return to_unit(hash_words(i)); }

float random2(int i, int j) SHARED { return to_unit(hash_words(i, j)); }

float random3(int i, int j, int k) SHARED { return to_unit(hash_words(i, j, k)); }

float random4(int i, int j, int k, int l) SHARED { return to_unit(hash_words(i, j, k, l)); }

// A component's number is one more word of the key.
#define BY_COMPONENT(word) vector(to_unit(word(0)), to_unit(word(1)), to_unit(word(2)))

vector random1_triple(int i) SHARED
{
#define WORD(n) hash_words(i, n)
    return BY_COMPONENT(WORD);
#undef WORD
}

vector random2_triple(int i, int j) SHARED
{
#define WORD(n) hash_words(i, j, n)
    return BY_COMPONENT(WORD);
#undef WORD
}

vector random3_triple(int i, int j, int k) SHARED
{
    int a, b, c;
    absorb(4, i, j, k, a, b, c);
#define WORD(n) finish_hash(a + n, b, c)
    return BY_COMPONENT(WORD);
#undef WORD
}

vector random4_triple(int i, int j, int k, int l) SHARED
{
    int a, b, c;
    absorb(5, i, j, k, a, b, c);
#define WORD(n) finish_hash(a + l, b + n, c)
    return BY_COMPONENT(WORD);
#undef WORD
}

int cell_key(float x) EXPORT { return to_int(f_floor(x)); }

int hash_key(float x) EXPORT { return bits(one_nan(x)); }

float wrap_coordinate(float x, float period) EXPORT
{
    float whole = pick(f_floor(period) < 1.0, 1.0, f_floor(period));
    return x - whole * f_floor(x / whole);
}

float unsigned_noise(float n) EXPORT { return 0.5 * (n + 1.0); }
