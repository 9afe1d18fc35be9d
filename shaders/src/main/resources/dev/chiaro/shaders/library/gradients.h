// Gradient tables that fit in a word, so that a look-up is a shift and never a gather. The hashes,
// gradients and scales of every noise are the reference's: a material must look the same here.

// 1 to 8, with either sign.
float gradient1(int h) { return flip((float)(1 + (h & 7)), (h & 8) << 28); }

// Eight small integers, the first in the top four bits.
int nibbles(int a, int b, int c, int d, int e, int f, int g, int h)
{
    return a << 28 | (b & 15) << 24 | (c & 15) << 20 | (d & 15) << 16 | (e & 15) << 12
           | (f & 15) << 8 | (g & 15) << 4 | (h & 15);
}

float nibble(int table, int h) { return (float)((table << (h << 2)) >> 28); }

int pairs(int a, int b, int c, int d) { return (a & 3) << 6 | (b & 3) << 4 | (c & 3) << 2 | (d & 3); }

// Sixteen entries of -1, 0 or 1, the first in the top two bits.
int signs(int a, int b, int c, int d, int e, int f, int g, int h,
          int i, int j, int k, int l, int m, int n, int o, int p)
{
    return pairs(a, b, c, d) << 24 | pairs(e, f, g, h) << 16 | pairs(i, j, k, l) << 8 | pairs(m, n, o, p);
}

// TWICE the entry that the low bits of `place` name, `place` being twice the hash. As the top bits
// of a float, the codes 01 and 11 are 2 and -2. Shift counts are taken modulo 32.
float doubled(int table, int place) { return from_bits((table << place) & (3 << 30)); }

// The same table with -0 for 0. Times a positive offset that leaves any sum alone, even -0.
int negative_zeros(int table) { return table | (~table & 0x55555555) << 1; }
