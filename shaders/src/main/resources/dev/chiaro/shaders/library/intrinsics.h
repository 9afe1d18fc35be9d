// The IR's primitives that OSL has no operator for, and the small helpers that every part uses.

#define INTRINSIC [[ int builtin = 1 ]]
#define EXPORT [[ int export = 1 ]]
#define SHARED [[ int shared = 1 ]]
#define TABULATED(count) [[ int export = 1, int entries = count ]]

float f_abs(float x) INTRINSIC;
float f_sqrt(float x) INTRINSIC;
float f_floor(float x) INTRINSIC;
float f_fma(float a, float b, float c) INTRINSIC;
int i_min(int a, int b) INTRINSIC;
int i_max(int a, int b) INTRINSIC;
int lshr(int x, int count) INTRINSIC;
int rotl(int x, int count) INTRINSIC;
int bits(float x) INTRINSIC;
float from_bits(int x) INTRINSIC;

// Both sides are computed. Combine conditions with & and |, as && and || branch.
int pick(int condition, int yes, int no) INTRINSIC;
float pick(int condition, float yes, float no) INTRINSIC;
vector pick(int condition, vector yes, vector no) INTRINSIC;

// The value without its derivatives.
float detach(float x) INTRINSIC;
vector detach(vector x) INTRINSIC;
// The value, whose derivative gains k times that of x.
float slope(float value, float x, float k) INTRINSIC;
float along_x(float x) INTRINSIC;
vector along_x(vector x) INTRINSIC;
float along_y(float x) INTRINSIC;
vector along_y(vector x) INTRINSIC;

#define PI 3.14159265358979
#define HALF_PI 1.57079632679490
#define TWO_PI 6.28318530717959
#define LN2 0.693147180559945
#define SMALLEST_NORMAL 1.17549435e-38
#define LARGEST 3.40282347e38
#define SIGN_BIT (1 << 31)
#define ONE_BITS 0x3f800000

// A function of x alone, given its value and its derivative there.
float with_rate(float value, float x, float rate) { return slope(detach(value), x, rate); }

float flip(float x, int sign_bit) { return from_bits(bits(x) ^ sign_bit); }

// Processors differ in the sign and the payload of the NaNs that they make. Where the bits of a NaN
// could reach a number, this takes the one that x86 makes, as the reference mostly sees it.
float one_nan(float x) { return pick(x == x, x, from_bits(SIGN_BIT | 0x7fc00000)); }

float with_sign(float magnitude, float x)
{
    return from_bits((bits(magnitude) & 0x7fffffff) | (bits(x) & SIGN_BIT));
}

// Clamps to a range whose top is positive, without derivatives. NaN gives the bottom.
float confine(float x, float low, float high)
{
    return from_bits(i_min(bits(pick(x >= low, x, low)), bits(high)));
}

// Rounds away what is too small to count beside 1, so that no later product is denormal.
float flush(float x) { return 1.0 - (1.0 - x); }

float blend(float a, float b, float t) { return a * (1.0 - t) + b * t; }

int is_finite(float x) { return f_abs(x) <= LARGEST; }

// The conversion of x86: the lowest int for NaN and for all that is out of range.
int to_int(float x) { return pick(x < 2147483648.0, (int)x, SIGN_BIT); }

float inner(vector a, vector b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

vector outer(vector a, vector b)
{
    return vector(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}
