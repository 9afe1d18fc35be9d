#include "sites.h"

#include "askers.h"
#include "clouds.h"

enum {
  RAY_WORDS = sizeof(chiaro_ray) / sizeof(float),
  LOOKUP_WORDS = offsetof(chiaro_lookup, channels) / sizeof(float)
};

/* The arguments of a look-up. */
enum {
  FILE_NAME,
  POINT = 2,
  WRAP = POINT + LOOKUP_WORDS,
  FILL = WRAP + 3,
  FIRST_CHANNEL,
  SUBIMAGE,
  SUBIMAGE_NAME,
  INTERPOLATION,
  COLOR_SPACE,
  HAS_MISSING,
  MISSING,
  TAKES_PROBLEM = MISSING + 4
};

static bool has_bit(unsigned bits, int index) { return bits >> index & 1; }

static void serve_matrix(const askers *all, bool is_to_common) {
  static const chiaro_matrix identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
  size_t space = is_to_common ? 0 : 1;
  bool is_common = askers_int(all, space) == all->context->program->plan.common;
  unsigned (*service)(const chiaro_call *, chiaro_string, chiaro_matrix *) =
      is_to_common ? all->services->to_common : all->services->from_common;
  chiaro_matrix answers[CHIARO_MOST_LANES];
  unsigned known = service && !is_common ? service(all->call, askers_string(all, space), answers) : 0;
  for (int i = 0; i < all->count; i++) {
    askers_write_bool(all, i, space, is_common || has_bit(known, i));
    askers_write_bool(all, i, 1 - space, true);
    askers_write(all, i, 2, 16, has_bit(known, i) ? &answers[i] : &identity);
    chiaro_context *context = all->context;
    if (!is_common && !has_bit(known, i) && context->program->plan.reports_spaces &&
        context_enter_java(context)) {
      context_check(context,
                    chiaro_java_lack_space(context->hosted, askers_lane(all, i), askers_int(all, space)));
    }
  }
}

static void *image_named(const askers *all) {
  const literal *name = program_literal(all->context->program, askers_int(all, FILE_NAME));
  return name ? name->image : NULL;
}

/* Fills in the names of a question, and asks the host. */
static unsigned ask(const askers *all, chiaro_question *question, void *answers) {
  const chiaro_services *services = all->services;
  chiaro_server server = all->site->server;
  bool has_object = server == CHIARO_BY_ATTRIBUTE || server == CHIARO_BY_TEXTURE_INFO;
  question->object = has_object ? askers_string(all, 0) : strings_for_host(all->context, 0);
  question->name = askers_string(all, has_object ? 1 : 0);
  question->index = server == CHIARO_BY_ATTRIBUTE ? askers_int(all, 2) : -1;
  if (server == CHIARO_BY_TEXTURE_INFO) {
    float point[2];
    askers_read(all, 0, 4, 2, point);
    return services->texture_info ? services->texture_info(all->call, question, image_named(all),
                                                           askers_int(all, 3) ? point : NULL, answers)
                                  : 0;
  }
  unsigned (*service)(const chiaro_call *, const chiaro_question *, void *) = services->trace_message;
  if (server != CHIARO_BY_TRACE_MESSAGE) {
    service = has_object ? services->attribute : services->user_data;
  }
  return service ? service(all->call, question, answers) : 0;
}

/* The services whose answer is a datum of a type that the shader chooses. */
static void serve_datum(const askers *all) {
  const chiaro_site *site = all->site;
  size_t parts = site->has_derivatives ? 3 : 1;
  size_t components = parts * (size_t)site->shapes[0].components;
  chiaro_question question;
  question.type = site->shapes[0].type;
  question.has_derivatives = site->has_derivatives;
  question.size = parts * shape_bytes(site->shapes);
  size_t bytes = question.size * (size_t)all->count;
  _Alignas(16) char few[sizeof(chiaro_matrix)] = {0};
  char *answers = bytes <= sizeof few ? few : askers_scratch(all, bytes);
  unsigned found = answers ? ask(all, &question, answers) : 0;
  size_t start = site->server == CHIARO_BY_TRACE_MESSAGE || site->server == CHIARO_BY_TEXTURE_INFO ? 1 : 0;
  for (int i = 0; answers && i < all->count; i++) {
    char *answer = answers + question.size * (size_t)i;
    if (site->server == CHIARO_BY_TRACE_MESSAGE) {
      *askers_result(all, i, 0) = has_bit(found, i);
    } else if (site->server == CHIARO_BY_TEXTURE_INFO) {
      askers_write_bool(all, i, 0, true);
    }
    askers_write_bool(all, i, start, has_bit(found, i));
    if (has_bit(found, i)) {
      askers_write_data(all, i, start + 1, components, answer);
    }
  }
}

static void serve_trace(const askers *all) {
  chiaro_ray rays[CHIARO_MOST_LANES];
  for (int i = 0; i < all->count; i++) {
    askers_read(all, i, 0, RAY_WORDS, &rays[i]);
  }
  chiaro_trace_options options = {.shade = askers_int(all, RAY_WORDS + 2),
                                  .trace_set = askers_string(all, RAY_WORDS + 3)};
  askers_read(all, 0, RAY_WORDS, 1, &options.min_distance);
  askers_read(all, 0, RAY_WORDS + 1, 1, &options.max_distance);
  unsigned hits = all->services->trace ? all->services->trace(all->call, &options, rays) : 0;
  for (int i = 0; i < all->count; i++) {
    *askers_result(all, i, 0) = has_bit(hits, i);
  }
}

static void serve_texture(const askers *all, chiaro_lookup_kind kind) {
  float missing[4];
  askers_read(all, 0, MISSING, 4, missing);
  chiaro_texture_options options = {
      .kind = kind,
      .file = askers_string(all, FILE_NAME),
      .handle = image_named(all),
      .wrap = {askers_string(all, WRAP), askers_string(all, WRAP + 1), askers_string(all, WRAP + 2)},
      .interpolation = askers_string(all, INTERPOLATION),
      .color_space = askers_string(all, COLOR_SPACE),
      .subimage_name = askers_string(all, SUBIMAGE_NAME),
      .first_channel = askers_int(all, FIRST_CHANNEL),
      .subimage = askers_int(all, SUBIMAGE),
      .missing = askers_int(all, HAS_MISSING) ? missing : NULL,
      .has_derivatives = all->site->has_derivatives,
      .takes_problem = askers_int(all, TAKES_PROBLEM),
  };
  askers_read(all, 0, FILL, 1, &options.fill);
  chiaro_lookup lookups[CHIARO_MOST_LANES];
  for (int i = 0; i < all->count; i++) {
    lookups[i] = (chiaro_lookup){0};
    askers_read(all, i, POINT, LOOKUP_WORDS, &lookups[i]);
  }
  all->services->texture(all->call, &options, lookups);
  for (int i = 0; i < all->count; i++) {
    *askers_result(all, i, 1) = strings_id(all->context, lookups[i].problem);
    askers_write(all, i, 2, 12, (char *)&lookups[i] + offsetof(chiaro_lookup, channels));
  }
}

static bool is_texture_lookup(const chiaro_site *site) {
  return site->server == CHIARO_BY_TEXTURE || site->server == CHIARO_BY_TEXTURE_3D ||
         site->server == CHIARO_BY_ENVIRONMENT;
}

static bool is_on_cloud(const chiaro_site *site) {
  return site->server == CHIARO_BY_CLOUD_SEARCH || site->server == CHIARO_BY_CLOUD_GET ||
         site->server == CHIARO_BY_CLOUD_WRITE;
}

static chiaro_lookup_kind lookup_kind(const chiaro_site *site) {
  if (site->server == CHIARO_BY_TEXTURE) {
    return CHIARO_TEXTURE;
  }
  return site->server == CHIARO_BY_TEXTURE_3D ? CHIARO_TEXTURE_3D : CHIARO_ENVIRONMENT;
}

/* Whether two lanes differ only in the arguments that the service takes for each point. */
static bool ask_alike(const chiaro_context *context, const chiaro_site *site, int lane, int other) {
  bool is_lookup = is_texture_lookup(site);
  for (size_t i = site->server == CHIARO_BY_TRACE ? RAY_WORDS : 0; i < site->arguments_count; i++) {
    bool is_own = is_lookup && i >= POINT && i < WRAP;
    if (!is_own && site_argument(context, site, i, lane) != site_argument(context, site, i, other)) {
      return false;
    }
  }
  return true;
}

/* Takes the first waiting lane and all that ask alike, and returns the lanes that are left. */
static unsigned gather(const chiaro_context *context, const chiaro_site *site, unsigned waiting,
                       chiaro_call *call) {
  int first = __builtin_ctz(waiting);
  unsigned left = 0;
  call->count = 0;
  for (; waiting; waiting &= waiting - 1) {
    int lane = __builtin_ctz(waiting);
    if (lane == first || ask_alike(context, site, first, lane)) {
      call->points[call->count++] = context->first + lane;
    } else {
      left |= 1U << lane;
    }
  }
  return left;
}

static void serve(const askers *all) {
  switch (all->site->server) {
  case CHIARO_BY_TO_COMMON:
  case CHIARO_BY_FROM_COMMON:
    serve_matrix(all, all->site->server == CHIARO_BY_TO_COMMON);
    break;
  case CHIARO_BY_TRACE:
    serve_trace(all);
    break;
  case CHIARO_BY_TEXTURE:
  case CHIARO_BY_TEXTURE_3D:
  case CHIARO_BY_ENVIRONMENT:
    serve_texture(all, lookup_kind(all->site));
    break;
  default:
    serve_datum(all);
  }
}

static unsigned waiting_at(const chiaro_context *context, const chiaro_site *site) {
  return site->lanes == 1 ? 1 : (unsigned)*context_words(context, CHIARO_AT_LANES);
}

/* Most hosts shade point by point, so that gets its own copy of all the above, without the loops. */
__attribute__((flatten, noinline)) static int serve_one(chiaro_context *context, const chiaro_site *site) {
  chiaro_call call;
  call.host = context->program->services.host;
  call.user = context->points->user;
  call.count = 1;
  call.points[0] = context->first;
  arena_clear(&context->scratch);
  serve(&(askers){context, &context->program->services, site, &call, 1, 1});
  return context->failure ? RUN_FAILED : RUN_ON;
}

__attribute__((noinline)) static void serve_many(chiaro_context *context, const chiaro_site *site) {
  chiaro_call call = context_call(context, 0);
  for (unsigned waiting = waiting_at(context, site); waiting;) {
    waiting = gather(context, site, waiting, &call);
    arena_clear(&context->scratch);
    serve(&(askers){context, &context->program->services, site, &call, call.count, site->lanes});
  }
}

void sites_ask_java(chiaro_context *context, int number) {
  if (context_enter_java(context)) {
    context_check(context, chiaro_java_serve(context->hosted, context->program->compiled->hosted,
                                             (int64_t)(uintptr_t)context->workspace, number));
  }
}

__attribute__((noinline)) static int serve_other(chiaro_context *context, const chiaro_site *site,
                                                 int number) {
  if (site->server == CHIARO_BY_NEXT_LAYER) {
    context->paused_at = site;
    return RUN_PAUSED;
  }
  if (site->server == CHIARO_BY_JAVA) {
    sites_ask_java(context, number);
  } else if (is_on_cloud(site)) {
    clouds_serve(context, number, waiting_at(context, site));
  } else {
    serve_many(context, site);
  }
  return context->failure ? RUN_FAILED : RUN_ON;
}

int sites_serve(unsigned char *workspace, int number) {
  chiaro_context *context = *(chiaro_context **)(workspace - WORKSPACE_ALIGNMENT);
  const chiaro_site *site = &context->program->plan.sites[number];
  bool is_usual =
      site->server != CHIARO_BY_JAVA && site->server != CHIARO_BY_NEXT_LAYER && !is_on_cloud(site);
  return is_usual && site->lanes == 1 ? serve_one(context, site) : serve_other(context, site, number);
}
