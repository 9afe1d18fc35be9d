/* Some lanes that wait at a site with the same question, and the ways to read and answer it. */
#pragma once
#include <string.h>

#include "errors.h"
#include "string_ids.h"

typedef struct askers {
  chiaro_context *context;
  const chiaro_services *services;
  const chiaro_site *site;
  const chiaro_call *call;
  /* Copies of the call's and the site's, which the compiler can know when there is one lane. */
  int count;
  int lanes;
} askers;

static inline int askers_lane(const askers *all, int asker) {
  return all->lanes == 1 ? 0 : all->call->points[asker] - all->context->first;
}

static inline int32_t site_argument(const chiaro_context *context, const chiaro_site *site, size_t position,
                                    int lane) {
  const chiaro_argument *argument = &site->arguments[position];
  return argument->column == ABSENT ? argument->bits
                                    : context_words(context, argument->column)[argument->varies ? lane : 0];
}

/* An argument that all share. */
static inline int32_t askers_int(const askers *all, size_t position) {
  return site_argument(all->context, all->site, position, askers_lane(all, 0));
}

static inline chiaro_string askers_string(const askers *all, size_t position) {
  return strings_for_host(all->context, askers_int(all, position));
}

/* Copies some of one asker's arguments. */
static inline void askers_read(const askers *all, int asker, size_t first, size_t count, void *to) {
  int lane = askers_lane(all, asker);
  for (size_t i = 0; i < count; i++) {
    int32_t word = site_argument(all->context, all->site, first + i, lane);
    memcpy((char *)to + sizeof word * i, &word, sizeof word);
  }
}

static inline int32_t *askers_result(const askers *all, int asker, size_t position) {
  return context_words(all->context, all->site->results) + position * (size_t)all->lanes +
         askers_lane(all, asker);
}

static inline void askers_write(const askers *all, int asker, size_t first, size_t count, const void *from) {
  int32_t *result = askers_result(all, asker, first);
  size_t lanes = (size_t)all->lanes;
  if (lanes == 1 && __builtin_constant_p(count)) {
    memcpy(result, from, sizeof *result * count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    memcpy(result + i * lanes, (const char *)from + sizeof *result * i, sizeof *result);
  }
}

/* Writes components that the host has given, whose strings become ids. */
static inline void askers_write_data(const askers *all, int asker, size_t first, size_t count,
                                     const void *from) {
  if (all->site->shapes[0].content != CHIARO_HOLDS_STRINGS) {
    askers_write(all, asker, first, count, from);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    *askers_result(all, asker, first + i) = strings_id(all->context, ((const chiaro_string *)from)[i]);
  }
}

/* In a vector, true has all bits set. */
static inline void askers_write_bool(const askers *all, int asker, size_t position, bool value) {
  *askers_result(all, asker, position) = all->lanes == 1 ? value : -(int)value;
}

/* Zeros that last until the next service, or null after a failure. */
static inline void *askers_scratch(const askers *all, size_t size) {
  void *piece = arena_take(&all->context->scratch, size, 16, 0);
  if (!piece) {
    context_check(all->context, error_no_memory());
    return NULL;
  }
  return memset(piece, 0, size);
}

static inline size_t shape_bytes(const chiaro_shape *shape) {
  return (size_t)shape->components *
         (shape->content == CHIARO_HOLDS_STRINGS ? sizeof(chiaro_string) : sizeof(float));
}
