/* A thread's state while it shades. */
#pragma once
#include "arena.h"
#include "program.h"

/* What a run ends with, beside CHIARO_RUN_CANCELLED. A service returns one of these too. */
enum { RUN_ON, RUN_PAUSED, RUN_FAILED };

enum { WORKSPACE_ALIGNMENT = 64 };

typedef struct string_cache string_cache;

struct chiaro_context {
  /* The code's memory. The word WORKSPACE_ALIGNMENT bytes before it points back here. */
  unsigned char *workspace;
  int workspace_bytes;
  /* Held while the workspace moves, or is cancelled. */
  pthread_mutex_t moving;

  const chiaro_program *program;
  const chiaro_points *points;
  /* The points in the lanes. */
  int first;
  int count;
  bool is_busy;
  /* The first thing that went wrong in this call. */
  const chiaro_error *failure;
  /* Where a program with entry layers waits to be told the next. */
  const chiaro_site *paused_at;

  /* Java's side, for the programs of one system. It is made when a shader first needs it. */
  int64_t system;
  chiaro_hosted_context *hosted;
  bool has_unfinished_java;
  string_cache *strings;
  /* Stands in for Java's buffer of closure records, and has no room. */
  int32_t no_records[CHIARO_FIRST_RECORD];

  /* What the host may read until the next call, and what one service needs. */
  arena results;
  arena scratch;
};

/* Words of the workspace. */
static inline int32_t *context_words(const chiaro_context *context, int offset) {
  return (int32_t *)(context->workspace + offset);
}

static inline int32_t **context_pointer(const chiaro_context *context, int offset) {
  return (int32_t **)(context->workspace + offset);
}

/* Keeps an error for the caller, unless it is null or not the first. Returns whether all is well. */
bool context_check(chiaro_context *context, const chiaro_error *error);

/* Makes sure of Java's side, which is about to be used. */
bool context_enter_java(chiaro_context *context);

/* Makes the context ready for a program. */
bool context_prepare(chiaro_context *context, const chiaro_program *program);

/* Reports what Java's services have printed. If the points are done, Java forgets them. */
void context_finish_java(chiaro_context *context, bool is_over);

/* A call for the point in one lane. */
chiaro_call context_call(const chiaro_context *context, int lane);
