/*
 * In the code a string is an id. A program knows those of its own strings. For one that is built or
 * given while shading, Java is asked, and the context remembers the answer.
 */
#pragma once
#include "context.h"

/* The text of an id that is not in the program, or an empty one after a failure. */
const char *strings_text(chiaro_context *context, int id);

int strings_id(chiaro_context *context, chiaro_string string);

static inline chiaro_string strings_for_host(chiaro_context *context, int id) {
  if (id == 0) {
    return context->program->empty;
  }
  const literal *known = program_literal(context->program, id);
  return known ? known->string : program_string(context->program, strings_text(context, id));
}

/* Java lends ids for an epoch. What is forgotten stays readable until strings_collect. */
void strings_note_epoch(chiaro_context *context, int epoch);
void strings_forget(chiaro_context *context);
void strings_collect(chiaro_context *context);
void strings_free(chiaro_context *context);
