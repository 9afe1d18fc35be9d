// The standard library of OSL, included before every shader. The compiler itself declares the
// globals and the functions whose arguments OSL cannot describe, such as printf, noise and texture.
//
// The functions with a body are inlined into the shader. The order of their float operations is
// part of compatibility, since it decides the last bits of a picture. So is the order of overloads:
// of two that fit a call equally well, the later is taken.

#ifndef STDOSL_H
#define STDOSL_H

#ifndef M_PI
#define M_E 2.7182818284590452
#define M_LN2 0.6931471805599453
#define M_LN10 2.3025850929940457
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_SQRT2 1.4142135623730950
#define M_SQRT1_2 0.7071067811865475
#define M_PI 3.1415926535897932
#define M_2PI 6.2831853071795865
#define M_4PI 12.566370614359173
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_2_PI 0.6366197723675813
#define M_2_SQRTPI 1.1283791670955126
#endif

// A call of a function marked OP_ is the op, or the closure, of that name.
#define OP_ [[ int builtin = 1 ]];

// Each applies a macro of one type to several types.
#define TRIPLES_(each) each(normal) each(vector) each(point) each(color)
#define FLOATS_(each) TRIPLES_(each) each(float)

// Mathematics, component by component

#define ONE_ARGUMENT_(T) \
    T sin(T x) OP_    T cos(T x) OP_    T tan(T x) OP_ \
    T asin(T x) OP_   T acos(T x) OP_   T atan(T x) OP_ \
    T sinh(T x) OP_   T cosh(T x) OP_   T tanh(T x) OP_ \
    T exp(T x) OP_    T exp2(T x) OP_   T expm1(T x) OP_ \
    T log(T x) OP_    T log2(T x) OP_   T log10(T x) OP_   T logb(T x) OP_ \
    T sqrt(T x) OP_   T cbrt(T x) OP_   T inversesqrt(T x) OP_ \
    T abs(T x) OP_    T fabs(T x) OP_   T sign(T x) OP_ \
    T floor(T x) OP_  T ceil(T x) OP_   T round(T x) OP_   T trunc(T x) OP_ \
    T radians(T angle) { return angle * (M_PI / 180.0); } \
    T degrees(T angle) { return angle * (180.0 / M_PI); }
FLOATS_(ONE_ARGUMENT_)

#define SAME_ARGUMENTS_(T) \
    T atan2(T y, T x) OP_ \
    T pow(T base, T power) OP_ \
    T fmod(T x, T period) OP_ \
    T min(T a, T b) OP_ \
    T max(T a, T b) OP_ \
    T step(T edge, T x) OP_ \
    T mix(T from, T to, T amount) OP_ \
    T select(T if_zero, T otherwise, T test) OP_ \
    T mod(T x, T period) { return x - period * floor(x / period); } \
    T clamp(T x, T low, T high) { return max(min(x, high), low); }
FLOATS_(SAME_ARGUMENTS_)

#define FLOAT_LAST_(T) \
    T pow(T base, float power) OP_ \
    T fmod(T x, float period) OP_ \
    T mix(T from, T to, float amount) OP_ \
    T select(T if_zero, T otherwise, float test) OP_ \
    T mod(T x, float period) { return x - period * floor(x / period); }
TRIPLES_(FLOAT_LAST_)

#define INT_LAST_(T) T select(T if_zero, T otherwise, int test) OP_
FLOATS_(INT_LAST_)

#define LOG_BASE_(T) T log(T x, float base) { return log(x) / log(base); }
LOG_BASE_(point) LOG_BASE_(vector) LOG_BASE_(color) LOG_BASE_(float)

int abs(int x) OP_
int fabs(int x) OP_
int min(int a, int b) OP_
int max(int a, int b) OP_
int clamp(int x, int low, int high) { return max(min(x, high), low); }

// The quotient is an int before it is floored, so this rounds towards zero: mod(-7, 3) is -1.
int mod(int x, int period) { return x - period * int(floor(x / period)); }

float hypot(float x, float y) { return sqrt(x * x + y * y); }
float hypot(float x, float y, float z) { return sqrt(x * x + y * y + z * z); }
float erf(float x) OP_
float erfc(float x) OP_
int isfinite(float x) OP_
int isinf(float x) OP_
int isnan(float x) OP_

// Steps

float smoothstep(float low, float high, float x) OP_

float linearstep(float low, float high, float x)
{
    return low != high ? clamp((x - low) / (high - low), 0.0, 1.0) : step(low, x);
}

// A linear step whose two corners are replaced by parabolas that reach `radius` to either side.
// The corners are mirror images, so one parabola serves both, measured from where it leaves the flat.
float smooth_linearstep(float low, float high, float x, float radius)
{
    float scale = 1.0 / (high - low);
    float t = (x - low) * scale, r = radius * scale;
    int lower = (t < r) | (t <= -r);
    float depth = select(1.0 + r - t, t + r, lower);
    float rise = 0.25 / r * depth * depth;
    float corner = select(select(1.0 - rise, rise, lower), float(!lower), depth <= 0.0);
    return select(step(low, x), select(corner, t, !lower & (t <= 1.0 - r)), low != high);
}

#define STEPS_(T) \
    T smoothstep(T a, T b, T x) { \
        return T(smoothstep(a[0], b[0], x[0]), smoothstep(a[1], b[1], x[1]), \
                 smoothstep(a[2], b[2], x[2])); \
    } \
    T linearstep(T a, T b, T x) { \
        return T(linearstep(a[0], b[0], x[0]), linearstep(a[1], b[1], x[1]), \
                 linearstep(a[2], b[2], x[2])); \
    } \
    T smooth_linearstep(T a, T b, T x, T r) { \
        return T(smooth_linearstep(a[0], b[0], x[0], r[0]), \
                 smooth_linearstep(a[1], b[1], x[1], r[1]), \
                 smooth_linearstep(a[2], b[2], x[2], r[2])); \
    }
STEPS_(color) STEPS_(vector)

// The share of a box filter around `edge` that x has passed. It is as wide as both widths together.
float aastep(float edge, float x, float edge_width, float x_width)
{
    float box = fabs(edge_width) + fabs(x_width);
    float entry = edge - box / 2;
    int reached = !(x <= entry), passed = x >= edge + box / 2;
    return select(float(reached), (x - entry) / box, reached > passed);
}
float aastep(float edge, float x, float x_width) { return aastep(edge, x, filterwidth(edge), x_width); }
float aastep(float edge, float x) { return aastep(edge, x, filterwidth(x)); }

// Geometry

float dot(vector a, vector b) OP_
vector cross(vector a, vector b) OP_
float length(vector a) OP_
normal normalize(normal a) OP_
vector normalize(vector a) OP_
float distance(point a, point b) OP_

// The distance from `probe` to the nearest point of a line segment.
float distance(point start, point end, point probe)
{
    vector along = end - start;
    float length2 = dot(along, along);
    point nearest = start;
    if (length2 != 0.0)
        nearest += clamp(dot(probe - start, along) / length2, 0.0, 1.0) * along;
    return distance(probe, nearest);
}

vector faceforward(vector n, vector incident, vector reference)
{
    return dot(incident, reference) > 0 ? -n : n;
}
vector faceforward(vector n, vector incident) { return faceforward(n, incident, Ng); }

vector reflect(vector incident, vector n) { return incident - 2 * dot(n, incident) * n; }

// Zero on total internal reflection.
vector refract(vector incident, vector n, float eta)
{
    float cos_in = dot(incident, n);
    float cos2_out = 1 - eta * eta * (1 - cos_in * cos_in);
    return cos2_out < 0 ? vector(0) : eta * incident - n * (eta * cos_in + sqrt(cos2_out));
}

// The Fresnel equations for unpolarised light at a dielectric, in the form and with the g of Cook
// and Torrance (1982). Where g would be imaginary, all the light is reflected.
#define G_SQUARED_(cosine) (1.0 / (eta * eta) - 1.0 + cosine * cosine)

void fresnel(vector incident, normal n, float eta, output float reflectance,
             output float transmittance)
{
    float cosine = fabs(dot(incident, n));
    float g2 = G_SQUARED_(cosine), g = sqrt(g2);
    // The amplitude of light polarised across the plane of incidence, and of the other over that.
    float across = (g - cosine) / (g + cosine);
    float along = (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0);
    reflectance = select(1.0, 0.5 * (1.0 + along * along) * (across * across), g2 >= 0.0);
    transmittance = select(0.0, (1.0 - reflectance) * eta * eta, g2 >= 0.0);
}

void fresnel(vector incident, normal n, float eta, output float reflectance,
             output float transmittance, output vector reflected, output vector refracted)
{
    float cosine = dot(incident, n);
    fresnel(incident, n, eta, reflectance, transmittance);
    reflected = reflect(incident, n);
    refracted = select(vector(0), refract(incident, n, eta), G_SQUARED_(cosine) >= 0.0);
}

// Matrices and coordinate systems

float determinant(matrix a) OP_
matrix transpose(matrix a) OP_
int getmatrix(string from, string to, output matrix result) OP_
int getmatrix(string from, output matrix result) { return getmatrix(from, "common", result); }
float transformu(string to, float x) OP_
float transformu(string from, string to, float x) OP_

#define TRANSFORM_(T) \
    T transform(matrix by, T x) OP_ \
    T transform(string from, string to, T x) OP_ \
    T transform(string to, T x) { return transform("common", to, x); }
TRANSFORM_(normal) TRANSFORM_(vector) TRANSFORM_(point)

// Turns `q` about the line from `origin` to `tip`, by Rodrigues' formula.
point rotate(point q, float angle, point origin, point tip)
{
    vector k = normalize(tip - origin);
    float sine, cosine;
    sincos(angle, sine, cosine);
    vector squares = k * k;
    vector diagonal = squares + (1.0 - squares) * cosine;
    vector shared = vector(k.y * k.z, k.x * k.z, k.x * k.y) * (1.0 - cosine);
    vector plus = shared + k * sine, minus = shared - k * sine;
    matrix turn = matrix(diagonal.x, plus.z, minus.y, 0,
                         minus.z, diagonal.y, plus.x, 0,
                         plus.y, minus.x, diagonal.z, 0,
                         0, 0, 0, 1);
    // The offset is a vector, so the matrix is applied without its last row and column.
    return transform(turn, q - origin) + origin;
}
point rotate(point q, float angle, vector axis) { return rotate(q, angle, point(0), axis); }

// Color

float luminance(color rgb) OP_
color blackbody(float kelvin) OP_
color wavelength_color(float nanometers) OP_
color transformc(string from, string to, color x) OP_
color transformc(string to, color x) { return transformc("rgb", to, x); }

// Hashes and strings

int hash(int x) OP_
int hash(float x) OP_
int hash(float x, float y) OP_
int hash(point xyz) OP_
int hash(point xyz, float w) OP_
int hash(string text) OP_

int strlen(string text) OP_
int getchar(string text, int position) OP_
int startswith(string text, string start) OP_
int endswith(string text, string end) OP_
int stoi(string text) OP_
float stof(string text) OP_
string substr(string text, int first, int count) OP_
string substr(string text, int first) { return substr(text, first, strlen(text)); }

string concat(string s1, string s2, string s3) { return concat(concat(s1, s2), s3); }
string concat(string s1, string s2, string s3, string s4) { return concat(concat(s1, s2), s3, s4); }
string concat(string s1, string s2, string s3, string s4, string s5)
{
    return concat(concat(s1, s2), s3, s4, s5);
}
string concat(string s1, string s2, string s3, string s4, string s5, string s6)
{
    return concat(concat(s1, s2), s3, s4, s5, s6);
}

// Rays

int backfacing() OP_
int raytype(string name) OP_
#define RAY_TEST_(kind) int is##kind##ray() { return raytype(#kind); }
RAY_TEST_(camera) RAY_TEST_(shadow) RAY_TEST_(diffuse) RAY_TEST_(glossy)

// Closures. Each also takes pairs of a name and a value after its fixed arguments.

#define CLOSURE_MIX_(T) \
    closure color mix(closure color from, closure color to, T amount) { \
        return from * (1 - amount) + to * amount; \
    }
CLOSURE_MIX_(float) CLOSURE_MIX_(color)

closure color background() OP_
closure color debug(string channel) OP_
closure color diffuse(normal n) OP_
closure color emission() OP_
closure color holdout() OP_
closure color oren_nayar(normal n, float roughness) OP_
closure color phong(normal n, float power) OP_
closure color refraction(normal n, float ior) OP_
closure color subsurface(float ior, float anisotropy, color mean_free_path, color tint) OP_
closure color translucent(normal n) OP_
closure color transparent() OP_
closure color ward(normal n, vector tangent, float rough_u, float rough_v) OP_

closure color reflection(normal n, float ior) OP_
closure color reflection(normal n) { return reflection(n, 0.0); }

closure color microfacet(string model, normal n, vector tangent, float rough_u, float rough_v,
                         float ior, int transmits) OP_
closure color microfacet(string model, normal n, float rough, float ior, int transmits)
{
    return microfacet(model, n, vector(0), rough, rough, ior, transmits);
}

// The physically based closures of MaterialX

#ifndef NO_MATERIALX_CLOSURES

closure color burley_diffuse_bsdf(normal n, color tint, float rough) OP_
closure color oren_nayar_diffuse_bsdf(normal n, color tint, float rough) OP_
closure color sheen_bsdf(normal n, color tint, float rough) OP_
closure color translucent_bsdf(normal n, color tint) OP_
closure color transparent_bsdf() OP_
closure color conductor_bsdf(normal n, vector tangent, float rough_u, float rough_v, color eta,
                             color k, string model) OP_
closure color dielectric_bsdf(normal n, vector tangent, color reflected, color transmitted,
                              float rough_u, float rough_v, float eta, string model) OP_
closure color generalized_schlick_bsdf(normal n, vector tangent, color reflected,
                                       color transmitted, float rough_u, float rough_v,
                                       color facing, color grazing, float power, string model) OP_
// The three lobes are reflection (r), transmission (tt) and internal reflection (trt).
closure color chiang_hair_bsdf(normal n, vector tangent, color r, color tt, color trt, float eta,
                               float along_r, float along_tt, float along_trt,
                               float around_r, float around_tt, float around_trt,
                               float tilt, color absorption) OP_
closure color subsurface_bssrdf(normal n, color tint, color mean_free_path, float g) OP_
closure color uniform_edf(color radiance) OP_
closure color anisotropic_vdf(color tint, color attenuation, float g) OP_
closure color medium_vdf(color tint, float depth, color transmitted, float g, float eta,
                         int rank) OP_
closure color layer(closure color coat, closure color substrate) OP_

// The complex index of refraction of a metal with the given colors, after Gulbrandsen (2014).
void artistic_ior(color facing, color edge, output color eta, output color k)
{
    color f = clamp(facing, 0.0, 0.99);
    color root = sqrt(f);
    eta = mix((1.0 + root) / (1.0 - root), (1.0 - f) / (1.0 + f), edge);
    color above = eta + 1.0, below = eta - 1.0;
    k = sqrt(max((above * above * f - below * below) / (1.0 - f), 0.0));
}

#endif

#undef OP_
#undef TRIPLES_
#undef FLOATS_
#undef ONE_ARGUMENT_
#undef SAME_ARGUMENTS_
#undef FLOAT_LAST_
#undef INT_LAST_
#undef LOG_BASE_
#undef STEPS_
#undef G_SQUARED_
#undef TRANSFORM_
#undef RAY_TEST_
#undef CLOSURE_MIX_

#endif
