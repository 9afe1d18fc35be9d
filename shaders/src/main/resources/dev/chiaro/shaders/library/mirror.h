// image_texels for machine code, which reads the tiles that its thread has copied into a window of
// memory, and asks the image cache only for the others. The class TexelMirror fills the window, and
// describes its layout.

int window_word(int offset) INTRINSIC;

#define MIRROR_IMAGES 131072
#define MIRROR_TABLE (4 * MIRROR_IMAGES)
#define MIRROR_SLOT_BITS 13
#define FORMAT_UINT8 0
#define FORMAT_UINT16 1
#define FORMAT_HALF 2

// Where a tile starts, or 0. It is a call, so that lanes in one tile look just once.
int tagged_tile(int tag) SHARED
{
    int entry = MIRROR_TABLE + (lshr(tag * -1640531535, 32 - MIRROR_SLOT_BITS) << 3);
    return pick(window_word(entry) == tag, window_word(entry + 4), 0);
}

// The rows of the poles are never there.
int mirrored_tile(int plane, int x, int y) { return tagged_tile(plane << 20 | (y >> 6) << 10 | x >> 6); }

// These are the correctly rounded quotients by 255 and by 65535.
float unit_of_byte(int word, int shift) EXPORT
{
    float whole = (float)(lshr(word, shift) & 0xff);
    return f_fma(whole, 0.003921568859368563, whole * -2.319175823606301e-10);
}

float unit_of_short(int word) EXPORT
{
    float whole = (float)(word & 0xffff);
    return f_fma(whole, 1.5259021893143654e-5, whole * 3.552767888909125e-15);
}

// Moves the fields to a float's, and scales by the difference of the exponents' biases.
float float_of_half(int word) EXPORT
{
    int fields = (word & 0x7fff) << 13;
    float size = pick((word & 0x7c00) == 0x7c00, from_bits(fields | 0x7f800000),
                      from_bits(fields) * from_bits(0x77800000));
    return flip(size, (word << 16) & SIGN_BIT);
}

Texel texel_of_bytes(int at)
{
    int word = window_word(at);
    return Texel(vector(unit_of_byte(word, 0), unit_of_byte(word, 8), unit_of_byte(word, 16)),
                 unit_of_byte(word, 24));
}

float short_sample(int word, int format)
{
    return pick(format == FORMAT_HALF, float_of_half(word), unit_of_short(word));
}

// It is a call, as the other formats are too rare to repay four copies.
void wider_texel(int at, int format, output vector rgb, output float a) SHARED
{
    int low = window_word(at), high = window_word(at + 4);
    if (format > FORMAT_HALF) {
        rgb = vector(from_bits(low), from_bits(high), from_bits(window_word(at + 8)));
        a = from_bits(window_word(at + 12));
    } else {
        rgb = vector(short_sample(low, format), short_sample(lshr(low, 16), format),
                     short_sample(high, format));
        a = short_sample(lshr(high, 16), format);
    }
}

// Keeps the first `count` channels.
void keep_channels(Texel texel, int count, output vector rgb, output float a)
{
    rgb = vector(pick(count > 0, texel.rgb[0], 0.0), pick(count > 1, texel.rgb[1], 0.0),
                 pick(count > 2, texel.rgb[2], 0.0));
    a = pick(count > 3, texel.a, 0.0);
}

int mirrored_texels(int image, int level, int first, int left, int right, int top, int bottom,
                    output vector rgb0, output float a0, output vector rgb1, output float a1,
                    output vector rgb2, output float a2, output vector rgb3, output float a3) SHARED
{
    int facts = window_word(4 * i_min(image, MIRROR_IMAGES - 1));
    int format = facts & 3, channels = facts >> 2 & 0x7ff, plane = lshr(facts, 13) + level;
    int sample_shift = (format + 1) >> 1, texel_bytes = channels << sample_shift;
    int count = channels - first;
    int tile[4], counts[4] = { count, count, count, count };
    tile[0] = mirrored_tile(plane, left, top);
    tile[1] = tile[2] = tile[3] = tile[0];
    int lacks = (facts == 0) | (tile[0] == 0);
    if ((((left ^ right) | (top ^ bottom)) >> 6 | (left | top) >> 31) != 0) {
        lacks = facts == 0;
#define COLUMN(n) pick(n & 1, right, left)
#define ROW(n) pick(n >> 1, bottom, top)
#define CORNER(n)                                                                             \
    {                                                                                         \
        int is_black = (COLUMN(n) == NOWHERE) | (ROW(n) == NOWHERE);                          \
        if (n > 0) tile[n] = mirrored_tile(plane, COLUMN(n), ROW(n));                         \
        counts[n] = pick(is_black, 0, count);                                                 \
        lacks |= (is_black == 0) & (tile[n] == 0);                                            \
    }
        EACH_OF_FOUR(CORNER);
#undef CORNER
    }
    int near = (left & 63) * texel_bytes + (first << sample_shift);
    int far = (right & 63) * texel_bytes + (first << sample_shift);
    int upper = (top & 63) * (texel_bytes << 6), lower = (bottom & 63) * (texel_bytes << 6);
    int at[4] = { tile[0] + upper + near, tile[1] + upper + far, tile[2] + lower + near,
                  tile[3] + lower + far };
    Texel p, q, r, s;
    if (format == FORMAT_UINT8) {
        p = texel_of_bytes(at[0]);
        q = texel_of_bytes(at[1]);
        r = texel_of_bytes(at[2]);
        s = texel_of_bytes(at[3]);
    } else {
        wider_texel(at[0], format, p.rgb, p.a);
        wider_texel(at[1], format, q.rgb, q.a);
        wider_texel(at[2], format, r.rgb, r.a);
        wider_texel(at[3], format, s.rgb, s.a);
    }
    keep_channels(p, counts[0], rgb0, a0);
    keep_channels(q, counts[1], rgb1, a1);
    keep_channels(r, counts[2], rgb2, a2);
    keep_channels(s, counts[3], rgb3, a3);
    // This may change the window, so it comes after every read.
    int fault = 0;
    if (lacks)
        fault = image_texels(image, level, first, left, right, top, bottom,
                             rgb0, a0, rgb1, a1, rgb2, a2, rgb3, a3);
    return fault;
}
