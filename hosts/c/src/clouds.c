#include "clouds.h"

#include "sites.h"

enum { NEIGHBOR_WORDS = 5, MOST_NEIGHBORS = 1 << 20, FIRST_ITEM = 5 };

static int clamp(int value, int most) {
  if (value < 0) {
    return 0;
  }
  return value < most ? value : most;
}

/* Each of these returns false if the cloud is not the host's. */

static bool search(const askers *one) {
  chiaro_cloud_search request = {.cloud = askers_string(one, 0),
                                 .limit = clamp(askers_int(one, 6), MOST_NEIGHBORS)};
  askers_read(one, 0, 2, 3, request.center);
  askers_read(one, 0, 5, 1, &request.radius);
  size_t limit = (size_t)request.limit;
  request.indices = askers_scratch(one, limit * sizeof *request.indices);
  request.distances = askers_scratch(one, limit * sizeof *request.distances);
  request.directions =
      one->site->has_derivatives ? askers_scratch(one, limit * sizeof *request.directions) : NULL;
  int count = request.indices && request.distances ? one->services->cloud_search(one->call, &request) : 0;
  *askers_result(one, 0, 0) = clamp(count, request.limit);
  int kept = clamp(clamp(count, request.limit), one->site->result_count / NEIGHBOR_WORDS);
  for (size_t i = 0; i < (size_t)kept; i++) {
    askers_write(one, 0, 1 + NEIGHBOR_WORDS * i, 1, &request.indices[i]);
    askers_write(one, 0, 2 + NEIGHBOR_WORDS * i, 1, &request.distances[i]);
    askers_write(one, 0, 3 + NEIGHBOR_WORDS * i, request.directions ? 3 : 0,
                 request.directions ? request.directions[i] : NULL);
  }
  return count >= 0;
}

static bool get(const askers *one) {
  const chiaro_site *site = one->site;
  const chiaro_shape *shape = site->shapes;
  int count = clamp(clamp(askers_int(one, 4), (int)site->arguments_count - FIRST_ITEM),
                    (site->result_count - 2) / shape->components);
  chiaro_question question = {askers_string(one, 0), askers_string(one, 2), -1, shape->type, false,
                              shape_bytes(shape)};
  int *indices = askers_scratch(one, (size_t)count * sizeof *indices);
  void *answers = askers_scratch(one, (size_t)count * question.size);
  if (!indices || !answers) {
    return true;
  }
  askers_read(one, 0, FIRST_ITEM, (size_t)count, indices);
  int status = one->services->cloud_get(one->call, &question, indices, count, answers);
  int filled = status > 0 ? count * shape->components : 0;
  askers_write_bool(one, 0, 0, status > 0);
  *askers_result(one, 0, 1) = filled;
  askers_write_data(one, 0, 2, (size_t)filled, answers);
  return status >= 0;
}

static bool add_point(const askers *one) {
  const chiaro_site *site = one->site;
  float position[3];
  askers_read(one, 0, 2, 3, position);
  chiaro_cloud_attribute *attributes = askers_scratch(one, site->shapes_count * sizeof *attributes);
  size_t at = FIRST_ITEM;
  for (size_t i = 0; attributes && i < site->shapes_count; i++) {
    const chiaro_shape *shape = &site->shapes[i];
    void *data = askers_scratch(one, shape_bytes(shape));
    if (!data) {
      return true;
    }
    attributes[i] = (chiaro_cloud_attribute){askers_string(one, at), shape->type, data};
    at += 2;
    for (int component = 0; component < shape->components; component++, at++) {
      if (shape->content == CHIARO_HOLDS_STRINGS) {
        ((chiaro_string *)data)[component] = askers_string(one, at);
      } else {
        askers_read(one, 0, at, 1, (float *)data + component);
      }
    }
  }
  int status = attributes ? one->services->cloud_write(one->call, askers_string(one, 0), position, attributes,
                                                       (int)site->shapes_count)
                          : 0;
  *askers_result(one, 0, 0) = status > 0;
  return status >= 0;
}

static bool ask_host(const askers *one) {
  if (one->site->server == CHIARO_BY_CLOUD_SEARCH) {
    return one->services->cloud_search && search(one);
  }
  if (one->site->server == CHIARO_BY_CLOUD_GET) {
    return one->services->cloud_get && get(one);
  }
  return one->services->cloud_write && add_point(one);
}

void clouds_serve(chiaro_context *context, int number, unsigned waiting) {
  const chiaro_site *site = &context->program->plan.sites[number];
  chiaro_call call;
  const askers *all = &(askers){context, &context->program->services, site, &call, 1, site->lanes};
  unsigned declined = 0;
  for (unsigned left = waiting; left; left &= left - 1) {
    int lane = __builtin_ctz(left);
    call = context_call(context, lane);
    arena_clear(&context->scratch);
    for (int i = 0; i < site->result_count; i++) {
      *askers_result(all, 0, (size_t)i) = 0;
    }
    declined |= ask_host(all) ? 0 : 1U << lane;
  }
  /* Java writes all lanes, so the host's answers are put aside meanwhile. */
  size_t words = (size_t)site->result_count * (size_t)site->lanes;
  int32_t *results = context_words(context, site->results);
  int32_t *aside = declined ? askers_scratch(all, words * sizeof *aside) : NULL;
  if (aside) {
    memcpy(aside, results, words * sizeof *aside);
    *context_words(context, CHIARO_AT_LANES) = (int32_t)declined;
    sites_ask_java(context, number);
    for (size_t i = 0; i < words; i++) {
      results[i] = declined >> i % (size_t)site->lanes & 1 ? results[i] : aside[i];
    }
  }
}
