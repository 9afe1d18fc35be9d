/*
 * Chiaro's C API: compile Open Shading Language, and shade with it as machine code.
 *
 * A function that can fail returns an error, which is null for success and is otherwise yours to
 * pass to chiaro_free. Its result comes through its last parameter, which it leaves alone when it
 * fails. Text is UTF-8, and a null text is an empty one. In a struct of options, zero is each
 * member's default, and a null pointer to such a struct asks for all defaults.
 *
 * A shader, a system and a program may be used by many threads at once. A group and a context
 * belong to one thread at a time. Objects can be released in any order.
 */
#ifndef CHIARO_H
#define CHIARO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CHIARO_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and memory ---- */

typedef enum chiaro_failure {
  CHIARO_BAD_INPUT,       /* A mistake in a shader, a group or a file, or a shader past a limit. */
  CHIARO_REFUSED_SETTING, /* A layer was added, but without a setting that does not fit it. */
  CHIARO_MISUSE,          /* The call breaks a rule of this header. */
  CHIARO_CANCELLED,       /* See chiaro_context_cancel. */
  CHIARO_UNAVAILABLE,     /* No memory, no Java runtime, or no processor with AVX2. */
  CHIARO_INTERNAL         /* A fault in Chiaro. */
} chiaro_failure;

typedef struct chiaro_diagnostic {
  bool is_error;
  const char *file;
  int line; /* From 1, or 0 if there is no place. */
  int column;
  const char *message;
} chiaro_diagnostic;

typedef struct chiaro_error {
  chiaro_failure kind;
  const char *message; /* Ready to print, with all the diagnostics. */
  const chiaro_diagnostic *diagnostics;
  size_t diagnostics_count;
} chiaro_error;

/* Frees an error, or a text or a struct that was a function's result, with all that it points to. */
CHIARO_API void chiaro_free(const void *block);

/* Lets go of a shader, a system or a group. Null is allowed, as in all functions that free. */
CHIARO_API void chiaro_release(void *object);

/* ---- Types and values ---- */

typedef enum chiaro_base {
  CHIARO_INT,
  CHIARO_FLOAT,
  CHIARO_STRING,
  CHIARO_COLOR,
  CHIARO_POINT,
  CHIARO_VECTOR,
  CHIARO_NORMAL,
  CHIARO_MATRIX,
  CHIARO_CLOSURE,
  CHIARO_STRUCT
} chiaro_base;

typedef struct chiaro_type {
  chiaro_base base;
  int length; /* 0 if it is no array, and -1 for an array of any length. */
} chiaro_type;

typedef struct chiaro_value {
  chiaro_type type;
  const void *data; /* All components, as int, float or const char *. Null if there are none. */
} chiaro_value;

/* ---- Shaders ---- */

typedef struct chiaro_shader chiaro_shader;

typedef struct chiaro_compile_options {
  const char *const *folders; /* Where #include looks. */
  size_t folders_count;
  const char *const *macros; /* Each is "NAME", "NAME=VALUE", or "!NAME" to undefine. */
  size_t macros_count;
  const char *prelude; /* The path of a header to include before the source. */
  bool warnings_are_errors;
} chiaro_compile_options;

typedef struct chiaro_metadata {
  const char *name;
  chiaro_value value;
} chiaro_metadata;

typedef struct chiaro_parameter {
  const char *name;
  chiaro_type type;
  bool is_output;
  bool is_computed; /* Its default is an expression, and `value` only a placeholder. */
  chiaro_value value;
  const char *struct_name;
  const char *const *fields; /* A struct's. Each is also a parameter, called NAME.FIELD. */
  size_t fields_count;
  const chiaro_metadata *metadata;
  size_t metadata_count;
} chiaro_parameter;

typedef struct chiaro_shader_info {
  const char *name;
  const char *kind; /* "surface", "shader" and so on. */
  const chiaro_parameter *parameters;
  size_t parameters_count;
  const chiaro_metadata *metadata;
  size_t metadata_count;
  const char *warnings; /* The compiler's. */
} chiaro_shader_info;

/* Compiles a source file, or a source that messages will call `name`. */
CHIARO_API const chiaro_error *
chiaro_shader_compile_file(const char *path, const chiaro_compile_options *options, chiaro_shader **result);
CHIARO_API const chiaro_error *chiaro_shader_compile(const char *name, const char *source,
                                                     const chiaro_compile_options *options,
                                                     chiaro_shader **result);

/* Reads or writes the .oso format, as a file or as text. */
CHIARO_API const chiaro_error *chiaro_shader_read(const char *path, chiaro_shader **result);
CHIARO_API const chiaro_error *chiaro_shader_parse(const char *name, const char *oso, chiaro_shader **result);
CHIARO_API const chiaro_error *chiaro_shader_write(chiaro_shader *shader, const char *path);
CHIARO_API const chiaro_error *chiaro_shader_oso(chiaro_shader *shader, const char **result);

CHIARO_API const chiaro_error *chiaro_shader_describe(chiaro_shader *shader,
                                                      const chiaro_shader_info **result);

/* ---- Shading systems ---- */

typedef struct chiaro_system chiaro_system;

/* One of the options that testshade takes with --options. */
typedef struct chiaro_option {
  const char *name;
  const char *value;
} chiaro_option;

/* A parameter of a closure. In your struct a string is a chiaro_string, and a closure a pointer. */
typedef struct chiaro_closure_field {
  chiaro_value value;  /* Its type, and for a keyword any default but zero. */
  int offset;          /* In your struct. */
  const char *keyword; /* Null for a positional parameter. Those come first. */
} chiaro_closure_field;

typedef struct chiaro_closure_type {
  const char *name;
  int id; /* Yours to choose, from 0 on. */
  int size;
  int alignment;  /* At most 64. Any struct is aligned at 16. */
  bool has_hooks; /* Whether the services prepare_closure and finish_closure are called for it. */
  const chiaro_closure_field *fields;
  size_t fields_count;
} chiaro_closure_type;

typedef struct chiaro_system_options {
  const chiaro_option *options;
  size_t options_count;
  const char *const *shader_folders;
  size_t shader_folders_count;
  const char *const *image_folders;
  size_t image_folders_count;
  const char *const *writable_folders; /* Shaders write no file but below these. */
  size_t writable_folders_count;
  const char *const *ray_types; /* The name of each bit of chiaro_globals.raytype. */
  size_t ray_types_count;       /* With none, every ray is a "camera" ray. */
  const chiaro_closure_type *closures;
  size_t closures_count;
  bool ignores_sources;    /* Loading by name takes only NAME.oso, and never compiles NAME.osl. */
  float meters_per_unit;   /* Of common space; by default 1. */
  float seconds_per_frame; /* By default 1/24. */
} chiaro_system_options;

CHIARO_API const chiaro_error *chiaro_system_new(const chiaro_system_options *options,
                                                 chiaro_system **result);

/* The warnings about options and loaded sources since the last call, a line each. */
CHIARO_API const chiaro_error *chiaro_system_warnings(chiaro_system *system, const char **result);

/* Makes a shader known by a name, or finds one by its name: a registered one, or else a file. */
CHIARO_API const chiaro_error *chiaro_system_register(chiaro_system *system, const char *name,
                                                      chiaro_shader *shader);
CHIARO_API const chiaro_error *chiaro_system_load(chiaro_system *system, const char *name,
                                                  chiaro_shader **result);

/* Has Chiaro's own cache read an image again, or with no name all changed ones. Nothing may shade. */
CHIARO_API const chiaro_error *chiaro_system_invalidate_image(chiaro_system *system, const char *name);

/* Writes the files that pointcloud_write has collected points for. */
CHIARO_API const chiaro_error *chiaro_system_save_clouds(chiaro_system *system);

/* ---- Groups: networks of shaders ---- */

typedef struct chiaro_group chiaro_group;

typedef struct chiaro_setting {
  const char *name;
  chiaro_value value;
  bool is_interpolated; /* The service user_data may replace it at each point. */
  bool is_interactive;  /* chiaro_program_set can change it. */
} chiaro_setting;

typedef struct chiaro_group_info {
  const char *name;
  const char *const *layers; /* A layer's number is its place here. */
  size_t layers_count;
  const char *warnings; /* Of chiaro_group_parse. */
} chiaro_group_info;

typedef struct chiaro_match {
  int layer;
  const char *name;
  chiaro_type type;
} chiaro_match;

typedef struct chiaro_matches {
  const chiaro_match *items;
  size_t items_count;
} chiaro_matches;

CHIARO_API const chiaro_error *chiaro_group_new(chiaro_system *system, const char *name,
                                                chiaro_group **result);

/* The original may be of another system. */
CHIARO_API const chiaro_error *chiaro_group_copy(chiaro_system *system, chiaro_group *original,
                                                 chiaro_group **result);

CHIARO_API const chiaro_error *chiaro_group_add_layer(chiaro_group *group, const char *name,
                                                      chiaro_shader *shader, const chiaro_setting *settings,
                                                      size_t settings_count);
CHIARO_API const chiaro_error *chiaro_group_set(chiaro_group *group, int layer,
                                                const chiaro_setting *setting);
CHIARO_API const chiaro_error *chiaro_group_connect(chiaro_group *group, const char *source_layer,
                                                    const char *source, const char *target_layer,
                                                    const char *target);

/* Adds the layers and connections of a serialized group, or gives that text. */
CHIARO_API const chiaro_error *chiaro_group_parse(chiaro_group *group, const char *text);
CHIARO_API const chiaro_error *chiaro_group_serialize(chiaro_group *group, const char **result);

/* Writes the group and its shaders to a .zip, .tar or .tar.gz file. */
CHIARO_API const chiaro_error *chiaro_group_archive(chiaro_group *group, const char *path);

CHIARO_API const chiaro_error *chiaro_group_describe(chiaro_group *group, const chiaro_group_info **result);
CHIARO_API const chiaro_error *chiaro_group_shader(chiaro_group *group, int layer, chiaro_shader **result);

/* Finds "LAYER.NAME", or each layer's "NAME" from the last layer to the first. */
CHIARO_API const chiaro_error *chiaro_group_find(chiaro_group *group, const char *path,
                                                 const chiaro_matches **result);

/* ---- Your services, which the machine code calls directly ---- */

enum { CHIARO_MOST_LANES = 16 };

/*
 * A string while shading. It is a text, which lasts until the context shades again, unless you have
 * the services `intern` and `text`. Then it is your own token, and 0 is the empty string.
 */
typedef union chiaro_string {
  const char *text;
  uint64_t token;
} chiaro_string;

/*
 * The points that call a service together. An array of arguments or answers has an item for each,
 * in this order. A service that returns `unsigned` sets bit i if it has answered item i.
 */
typedef struct chiaro_call {
  void *host; /* From chiaro_services. */
  void *user; /* From chiaro_points. */
  int count;
  int points[CHIARO_MOST_LANES];
} chiaro_call;

/* Each answer is `size` bytes: the components, then any x derivatives, then any y derivatives. */
typedef struct chiaro_question {
  chiaro_string object; /* An attribute's object, an image or a point cloud; else empty. */
  chiaro_string name;
  int index; /* The element of an array attribute, or -1. */
  chiaro_type type;
  bool has_derivatives;
  size_t size;
} chiaro_question;

typedef struct chiaro_matrix {
  float cells[16]; /* By rows, for row vectors. */
} chiaro_matrix;

typedef struct chiaro_ray {
  float origin[3], origin_dx[3], origin_dy[3];
  float direction[3], direction_dx[3], direction_dy[3];
} chiaro_ray;

typedef struct chiaro_trace_options {
  float min_distance, max_distance;
  bool shade;
  chiaro_string trace_set;
} chiaro_trace_options;

typedef enum chiaro_lookup_kind { CHIARO_TEXTURE, CHIARO_TEXTURE_3D, CHIARO_ENVIRONMENT } chiaro_lookup_kind;

typedef struct chiaro_texture_options {
  chiaro_lookup_kind kind;
  chiaro_string file;
  void *handle; /* From texture_handle, or null if the name is only known while shading. */
  chiaro_string wrap[3], interpolation, color_space, subimage_name;
  int first_channel, subimage;
  float fill;
  const float *missing; /* Null, or the four channels to give for a file that cannot be read. */
  bool has_derivatives; /* Whether the shader uses the channels' derivatives. */
  bool takes_problem;   /* Whether the shader takes the problem; else it is reported as an error. */
} chiaro_texture_options;

typedef struct chiaro_lookup {
  float point[3], point_dx[3], point_dy[3], point_dz[3]; /* s, t and 0, for a flat texture. */
  float blur[3], width[3];
  /* Yours to fill in. They start as zero, and the channels count even if there is a problem. */
  float channels[4], channels_dx[4], channels_dy[4];
  chiaro_string problem;
} chiaro_lookup;

typedef struct chiaro_cloud_search {
  chiaro_string cloud;
  float center[3], radius;
  int limit;
  /* Yours to fill in for each neighbor, nearest first. */
  int *indices;
  float *distances;
  float (*directions)[3]; /* Unit vectors towards the center; null unless derivatives need them. */
} chiaro_cloud_search;

typedef struct chiaro_cloud_attribute {
  chiaro_string name;
  chiaro_type type;
  const void *data;
} chiaro_cloud_attribute;

typedef enum chiaro_report_kind {
  CHIARO_REPORT_PRINT,
  CHIARO_REPORT_WARNING,
  CHIARO_REPORT_ERROR
} chiaro_report_kind;

/*
 * Any service may be null. None may throw or longjmp. One may shade, but with another context.
 * They are called on the thread that shades, or that compiles.
 */
typedef struct chiaro_services {
  void *host;

  /* Both or neither. See chiaro_string. */
  chiaro_string (*intern)(void *host, const char *text);
  const char *(*text)(void *host, chiaro_string string);

  /* Named spaces, "object" and "shader" too. Without from_common, to_common is inverted. */
  unsigned (*to_common)(const chiaro_call *call, chiaro_string space, chiaro_matrix *answers);
  unsigned (*from_common)(const chiaro_call *call, chiaro_string space, chiaro_matrix *answers);

  unsigned (*attribute)(const chiaro_call *call, const chiaro_question *question, void *answers);
  unsigned (*user_data)(const chiaro_call *call, const chiaro_question *question, void *answers);

  /* Sets the bits of the rays that hit. trace_message is asked about a point's last ray. */
  unsigned (*trace)(const chiaro_call *call, const chiaro_trace_options *options, const chiaro_ray *rays);
  unsigned (*trace_message)(const chiaro_call *call, const chiaro_question *question, void *answers);

  /* With `texture`, all images are yours. Without it, Chiaro reads and filters them. */
  void (*texture)(const chiaro_call *call, const chiaro_texture_options *options, chiaro_lookup *lookups);
  void *(*texture_handle)(void *host, chiaro_string file);
  /* `point` is null, or the s and t that choose a UDIM tile. */
  unsigned (*texture_info)(const chiaro_call *call, const chiaro_question *question, void *handle,
                           const float *point, void *answers);

  /*
   * Point clouds, for one point at a time. A negative result leaves the cloud to Chiaro, which reads
   * and writes files. Otherwise it is the number of neighbors, or 1 for success.
   */
  int (*cloud_search)(const chiaro_call *call, const chiaro_cloud_search *search);
  int (*cloud_get)(const chiaro_call *call, const chiaro_question *question, const int *indices, int count,
                   void *answers);
  int (*cloud_write)(const chiaro_call *call, chiaro_string cloud, const float *position,
                     const chiaro_cloud_attribute *attributes, int count);

  /* Called on your struct before and after its fields are filled in. */
  void (*prepare_closure)(const chiaro_call *call, int id, void *data);
  void (*finish_closure)(const chiaro_call *call, int id, void *data);

  /* What a point prints or complains of. By default that goes to standard output or error. */
  void (*report)(const chiaro_call *call, chiaro_report_kind kind, const char *text);
} chiaro_services;

/* ---- Programs: groups as machine code ---- */

typedef struct chiaro_program chiaro_program;

typedef struct chiaro_output {
  int layer;
  const char *name;
  bool has_derivatives; /* Of floats. They follow the components: all for x, then all for y. */
} chiaro_output;

typedef struct chiaro_program_options {
  int lanes; /* 1 (the default) to shade point by point, or 8 or 16 for batches. */
  const chiaro_output *outputs;
  size_t outputs_count;
  const int *entry_layers; /* The layers to run. By default the last, and those with outputs. */
  size_t entry_layers_count;
  bool flattens_closures; /* Asks for Ci as lobes. See chiaro_program_info.is_flat. */
} chiaro_program_options;

typedef enum chiaro_need_kind {
  CHIARO_NEED_ATTRIBUTE,
  CHIARO_NEED_USER_DATA,
  CHIARO_NEED_TEXTURE,
  CHIARO_NEED_CLOSURE,
  CHIARO_NEED_SPACE,
  CHIARO_NEED_RAY_TYPE
} chiaro_need_kind;

typedef struct chiaro_need {
  chiaro_need_kind kind;
  bool is_known; /* False if a name is only known while shading. */
  const char *object;
  const char *name;
  chiaro_type type; /* Of an attribute or of user data. */
} chiaro_need;

/* A closure component that the program can make. A point that lacks it has the weight zero. */
typedef struct chiaro_lobe {
  int id;
  int parent; /* The lobe in whose argument it lies, or -1. */
  int parent_field;
  int parent_element;
  int first_output; /* Its weight. An output for each field follows; a closure's stays empty. */
} chiaro_lobe;

/* What is left after optimization. */
typedef struct chiaro_program_info {
  const char *const *globals_read;
  size_t globals_read_count;
  const char *const *globals_written;
  size_t globals_written_count;
  const chiaro_need *needs;
  size_t needs_count;
  const chiaro_type *outputs; /* Those that you asked for, and then the lobes'. */
  size_t outputs_count;
  bool is_flat; /* False for a group that makes closures in a loop, say. Ci is a tree then. */
  const chiaro_lobe *lobes;
  size_t lobes_count;
} chiaro_program_info;

/* Call it on several threads to compile many groups. It copies `services`. */
CHIARO_API const chiaro_error *chiaro_group_compile(chiaro_group *group,
                                                    const chiaro_program_options *options,
                                                    const chiaro_services *services, chiaro_program **result);

/* It lasts as long as the program, and is not for chiaro_free. */
CHIARO_API const chiaro_program_info *chiaro_program_describe(const chiaro_program *program);

/* Changes an interactive parameter, from any thread and with no compiling. */
CHIARO_API const chiaro_error *chiaro_program_set(chiaro_program *program, int layer,
                                                  const chiaro_setting *setting);

CHIARO_API void chiaro_program_free(chiaro_program *program);

/* ---- Shading ---- */

typedef struct chiaro_context chiaro_context;

/* A shader's assignments to these are written back. */
typedef struct chiaro_globals {
  float P[3], dPdx[3], dPdy[3], dPdz[3];
  float I[3], dIdx[3], dIdy[3];
  float N[3], Ng[3];
  float u, dudx, dudy, v, dvdx, dvdy;
  float dPdu[3], dPdv[3];
  float time, dtime, dPdtime[3];
  float Ps[3], dPsdx[3], dPsdy[3];
  float surfacearea;
  int flipHandedness, backfacing, raytype;
} chiaro_globals;

/* Your own layout of the globals. Scalar k of point i is at globals + offset[k] + i * stride[k]. */
#define CHIARO_SCALAR(member) (offsetof(chiaro_globals, member) / sizeof(float))
typedef struct chiaro_layout {
  ptrdiff_t offset[sizeof(chiaro_globals) / sizeof(float)];
  ptrdiff_t stride[sizeof(chiaro_globals) / sizeof(float)];
} chiaro_layout;

/* Component c of point i is at data + (indices ? indices[i] : i) * stride + c * component_stride. */
typedef struct chiaro_array {
  void *data; /* Null to skip the output. */
  ptrdiff_t stride;
  ptrdiff_t component_stride; /* 0 if the components follow each other. */
  const int *indices;
} chiaro_array;

/*
 * A closure is null, a chiaro_sum or a chiaro_component, as its id says. It lasts until the context
 * shades again. A sum's `first` is always a component, so a loop walks a whole closure.
 */
typedef struct chiaro_closure {
  int id;
} chiaro_closure;

enum { CHIARO_SUM = -2 };

typedef struct chiaro_sum {
  int id;
  const chiaro_closure *first;
  const chiaro_closure *rest;
} chiaro_sum;

/* Your struct follows it, at (component + 1). */
typedef struct chiaro_component {
  int id;
  float weight[3];
} chiaro_component;

typedef struct chiaro_points {
  int count;
  void *globals;
  const chiaro_layout *layout; /* Null if `globals` is an array of chiaro_globals. */
  const chiaro_array *outputs; /* In the order of chiaro_program_info.outputs. */
  size_t outputs_count;
  const chiaro_closure **ci; /* Null, or room for each point's Ci. */
  void *user;
} chiaro_points;

/* A thread's working memory, for all programs of all systems. */
CHIARO_API const chiaro_error *chiaro_context_new(chiaro_context **result);
CHIARO_API void chiaro_context_free(chiaro_context *context);

/* From any thread: ends what the context is shading, and all that it is asked to shade later. */
CHIARO_API void chiaro_context_cancel(chiaro_context *context);

CHIARO_API const chiaro_error *chiaro_shade(chiaro_context *context, const chiaro_program *program,
                                            const chiaro_points *points);

/*
 * Runs a program's entry layers one at a time and in any order, for at most its lanes' worth of
 * points. The first call reads the globals, and each of the others writes the outputs so far.
 */
CHIARO_API const chiaro_error *chiaro_shade_begin(chiaro_context *context, const chiaro_program *program,
                                                  const chiaro_points *points);
CHIARO_API const chiaro_error *chiaro_shade_layer(chiaro_context *context, int layer,
                                                  const chiaro_points *points);

#ifdef __cplusplus
}
#endif

#endif
