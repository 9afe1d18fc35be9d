#include "string_ids.h"

#include <stdlib.h>
#include <string.h>

#include "errors.h"

enum { BUCKETS = 1024 };

typedef struct entry {
  struct entry *next_by_id;
  struct entry *next_by_text;
  int id;
  char text[];
} entry;

struct string_cache {
  int epoch;
  entry *forgotten;
  entry *by_id[BUCKETS];
  entry *by_text[BUCKETS];
};

static unsigned bucket_of(const char *text) {
  unsigned hash = 0;
  for (; *text; text++) {
    hash = 31 * hash + (unsigned char)*text;
  }
  return hash % BUCKETS;
}

static const char *remember(chiaro_context *context, int id, const char *text) {
  if (!context->strings) {
    context->strings = calloc(1, sizeof *context->strings);
  }
  size_t size = strlen(text) + 1;
  string_cache *cache = context->strings;
  entry *added = cache ? malloc(sizeof *added + size) : NULL;
  if (!added) {
    context_check(context, error_no_memory());
    return "";
  }
  entry **by_id = &cache->by_id[(unsigned)id % BUCKETS];
  entry **by_text = &cache->by_text[bucket_of(text)];
  added->next_by_id = *by_id;
  added->next_by_text = *by_text;
  added->id = id;
  memcpy(added->text, text, size);
  *by_id = *by_text = added;
  return added->text;
}

const char *strings_text(chiaro_context *context, int id) {
  for (entry *at = context->strings ? context->strings->by_id[(unsigned)id % BUCKETS] : NULL; at;
       at = at->next_by_id) {
    if (at->id == id) {
      return at->text;
    }
  }
  const char *text = NULL;
  if (!context_enter_java(context) || !context_check(context, chiaro_java_text(context->hosted, id, &text))) {
    return "";
  }
  const char *kept = remember(context, id, text);
  chiaro_free(text);
  return kept;
}

int strings_id(chiaro_context *context, chiaro_string string) {
  const chiaro_services *services = &context->program->services;
  const char *text = string.token && services->text ? services->text(services->host, string) : string.text;
  if (!text || !*text) {
    return 0;
  }
  for (entry *at = context->strings ? context->strings->by_text[bucket_of(text)] : NULL; at;
       at = at->next_by_text) {
    if (strcmp(at->text, text) == 0) {
      return at->id;
    }
  }
  int id = 0;
  if (context_enter_java(context) && context_check(context, chiaro_java_intern(context->hosted, text, &id))) {
    remember(context, id, text);
  }
  return id;
}

void strings_note_epoch(chiaro_context *context, int epoch) {
  if (context->strings && context->strings->epoch != epoch) {
    strings_forget(context);
    context->strings->epoch = epoch;
  }
}

void strings_forget(chiaro_context *context) {
  string_cache *cache = context->strings;
  for (int bucket = 0; cache && bucket < BUCKETS; bucket++) {
    for (entry *at = cache->by_id[bucket]; at; at = at->next_by_id) {
      at->next_by_text = cache->forgotten;
      cache->forgotten = at;
    }
    cache->by_id[bucket] = cache->by_text[bucket] = NULL;
  }
  if (cache) {
    cache->epoch = 0;
  }
}

void strings_collect(chiaro_context *context) {
  while (context->strings && context->strings->forgotten) {
    entry *old = context->strings->forgotten;
    context->strings->forgotten = old->next_by_text;
    free(old);
  }
}

void strings_free(chiaro_context *context) {
  strings_forget(context);
  strings_collect(context);
  free(context->strings);
}
