#include "context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "errors.h"
#include "sites.h"
#include "string_ids.h"

static bool grow_workspace(chiaro_context *context, int bytes) {
  size_t size = ((size_t)bytes / WORKSPACE_ALIGNMENT + 2) * WORKSPACE_ALIGNMENT;
  unsigned char *block = aligned_alloc(WORKSPACE_ALIGNMENT, size);
  if (!block) {
    return false;
  }
  memset(block, 0, size);
  *(chiaro_context **)block = context;
  pthread_mutex_lock(&context->moving);
  if (context->workspace) {
    memcpy(block + WORKSPACE_ALIGNMENT, context->workspace, CHIARO_HEADER_BYTES);
    free(context->workspace - WORKSPACE_ALIGNMENT);
  }
  context->workspace = block + WORKSPACE_ALIGNMENT;
  context->workspace_bytes = bytes;
  pthread_mutex_unlock(&context->moving);
  return true;
}

static void leave_system(chiaro_context *context) {
  chiaro_release(context->hosted);
  context->hosted = NULL;
  context->has_unfinished_java = false;
  strings_forget(context);
  *context_pointer(context, CHIARO_AT_RECORDS) = context->no_records;
  *context_pointer(context, CHIARO_AT_WINDOW) = NULL;
}

const chiaro_error *chiaro_context_new(chiaro_context **result) {
  if (!result) {
    return error_new(CHIARO_MISUSE, "the pointer for the result is null");
  }
  chiaro_context *context = calloc(1, sizeof *context);
  if (!context) {
    return error_no_memory();
  }
  pthread_mutex_init(&context->moving, NULL);
  if (!grow_workspace(context, 4096)) {
    free(context);
    return error_no_memory();
  }
  *(int (**)(unsigned char *, int))(context->workspace + CHIARO_AT_SERVE) = sites_serve;
  leave_system(context);
  *result = context;
  return NULL;
}

void chiaro_context_free(chiaro_context *context) {
  if (context) {
    leave_system(context);
    strings_free(context);
    arena_free(&context->results);
    arena_free(&context->scratch);
    free(context->workspace - WORKSPACE_ALIGNMENT);
    pthread_mutex_destroy(&context->moving);
    free(context);
  }
}

void chiaro_context_cancel(chiaro_context *context) {
  pthread_mutex_lock(&context->moving);
  __atomic_store_n(context_words(context, CHIARO_AT_CANCELLED), 1, __ATOMIC_RELAXED);
  pthread_mutex_unlock(&context->moving);
}

bool context_check(chiaro_context *context, const chiaro_error *error) {
  if (context->failure) {
    chiaro_free(error);
  } else {
    context->failure = error;
  }
  return !context->failure;
}

bool context_enter_java(chiaro_context *context) {
  if (!context->hosted) {
    context_check(context, chiaro_java_context(context->program->compiled->hosted, &context->hosted));
  }
  context->has_unfinished_java = context->hosted;
  return !context->failure;
}

bool context_prepare(chiaro_context *context, const chiaro_program *program) {
  context->paused_at = NULL;
  context->program = program;
  if (context->system != program->compiled->system) {
    leave_system(context);
    context->system = program->compiled->system;
  } else if (context->has_unfinished_java) {
    context_finish_java(context, true);
  }
  if (context->strings) {
    strings_collect(context);
  }
  arena_clear(&context->results);
  if (program->plan.workspace_bytes > context->workspace_bytes &&
      !grow_workspace(context, program->plan.workspace_bytes)) {
    return context_check(context, error_no_memory());
  }
  if (program->plan.reads_window && !*context_pointer(context, CHIARO_AT_WINDOW)) {
    sites_ask_java(context, -1);
  }
  return !context->failure;
}

chiaro_call context_call(const chiaro_context *context, int lane) {
  return (chiaro_call){context->program->services.host, context->points->user, 1, {context->first + lane}};
}

static void report(const chiaro_context *context, const chiaro_line *line) {
  if (context->program->services.report) {
    chiaro_call call = context_call(context, line->lane);
    context->program->services.report(&call, line->kind, line->text);
  } else if (line->kind == CHIARO_REPORT_PRINT) {
    fputs(line->text, stdout);
  } else {
    size_t length = strlen(line->text);
    fprintf(stderr, "%s: %s%s", line->kind == CHIARO_REPORT_ERROR ? "ERROR" : "WARNING", line->text,
            length && line->text[length - 1] == '\n' ? "" : "\n");
  }
}

void context_finish_java(chiaro_context *context, bool is_over) {
  const chiaro_printed *printed = NULL;
  context_check(context, chiaro_java_finish(context->hosted, is_over, &printed));
  if (printed) {
    context->has_unfinished_java = !is_over;
    for (size_t i = 0; i < printed->lines_count; i++) {
      report(context, &printed->lines[i]);
    }
    strings_note_epoch(context, printed->epoch);
    chiaro_free(printed);
  }
}
