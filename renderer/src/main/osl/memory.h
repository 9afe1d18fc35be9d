// The kernels' memory: the scene, which all threads share, and the thread's own block of columns.

// The build compiles the kernels twice. With ON_DEVICE they are plain functions, which device.h calls.
#ifdef ON_DEVICE
#define KERNEL
#define DEVICE_KERNEL [[ int export = 1, int kernel = 1 ]]
#else
#define KERNEL [[ int export = 1, int kernel = 1 ]]
#endif

// A number that is known when a kernel is loaded. Code that it rules out is never compiled.
int load_constant(int which) INTRINSIC;

// Gives 1 for a condition of 1. Wide code also does if the condition holds in another lane, so use it only
// where a needless 1 changes no result.
int any_lane(int condition) INTRINSIC;

// These read words in a row. A kernel must not read by own_words what it has itself written.
void shared_words(int at, output int a) INTRINSIC;
void shared_words(int at, output float a) INTRINSIC;
void shared_words(int at, output vector a) INTRINSIC;
void shared_words(int at, output vector a, output vector b, output vector c) INTRINSIC;
// Here `at` must be a multiple of four.
void shared_words(int at, output vector a, output vector b, output vector c, output vector d,
                  output int e, output int f) INTRINSIC;
void own_words(int at, output int a) INTRINSIC;
void own_words(int at, output float a) INTRINSIC;
void put_word(int at, int value) INTRINSIC;
void put_word(int at, float value) INTRINSIC;

// These take the point's own word of the column that starts there.
void get_column(int start, output int value) INTRINSIC;
void get_column(int start, output float value) INTRINSIC;
void put_column(int start, int value) INTRINSIC;
void put_column(int start, float value) INTRINSIC;

#ifdef ON_DEVICE
// A thread has one point, and reads what it has written.
#define own_words get_column

// Only a GPU has these. The class DeviceOp says what they do.
void next_item(output int item) INTRINSIC;
void put_result(int at, float value) INTRINSIC;
void put_result(int at, int value) INTRINSIC;
void call_group(int number) INTRINSIC;
void cast_ray(vector origin, vector direction, float near, float far, int skip, int also_skip, int any_will_do,
              output int triangle, output float length) INTRINSIC;
#endif

int scene_int(int at) { int word; shared_words(at, word); return word; }
float scene_float(int at) { float word; shared_words(at, word); return word; }
vector scene_vector(int at) { vector words; shared_words(at, words); return words; }
int own_int(int at) { int word; own_words(at, word); return word; }
float own_float(int at) { float word; own_words(at, word); return word; }

vector own_vector(int at, int stride)
{
    return vector(own_float(at), own_float(at + stride), own_float(at + 2 * stride));
}

void put_words(int at, int stride, vector value)
{
    put_word(at, value[0]);
    put_word(at + stride, value[1]);
    put_word(at + 2 * stride, value[2]);
}

// Columns side by side.
struct Bank { int start; int stride; };

#define PATH_STRIDE load_constant(CONSTANT_PATH_STRIDE)
#define SITE_STRIDE load_constant(CONSTANT_SITE_STRIDE)
#define HAS_VOLUMES (load_constant(CONSTANT_VOLUMES) != 0)

// Whether the scene has any of some closures, each given as its BIT.
#define BIT(kind) (1 << CLOSURE_##kind)
#define USES(bits) ((load_constant(CONSTANT_CLOSURES) & (bits)) != 0)

Bank paths_at(int start) { return Bank(start, PATH_STRIDE); }
Bank sites_at(int start) { return Bank(start, SITE_STRIDE); }
Bank from_column(Bank bank, int column) { return Bank(bank.start + column * bank.stride, bank.stride); }

float get(Bank bank, int column) { float word; get_column(bank.start + column * bank.stride, word); return word; }
int get_int(Bank bank, int column) { int word; get_column(bank.start + column * bank.stride, word); return word; }

vector get_vector(Bank bank, int column)
{
    return vector(get(bank, column), get(bank, column + 1), get(bank, column + 2));
}

void put(Bank bank, int column, float value) { put_column(bank.start + column * bank.stride, value); }
void put_int(Bank bank, int column, int value) { put_column(bank.start + column * bank.stride, value); }

void put_vector(Bank bank, int column, vector value)
{
    put(bank, column, value[0]);
    put(bank, column + 1, value[1]);
    put(bank, column + 2, value[2]);
}

// These read a closure's arguments in order.
float next(output Bank call) { float word = get(call, 0); call.start += call.stride; return word; }
int next_int(output Bank call) { int word = get_int(call, 0); call.start += call.stride; return word; }
vector next_vector(output Bank call) { vector words = get_vector(call, 0); call.start += 3 * call.stride; return words; }
