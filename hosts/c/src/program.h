/* A compiled group, loaded. ProgramPlan.java says what the plan's members mean. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>

#include "boundary.h"

enum { ABSENT = -1 };

/* A string of the code, as the host wants it. */
typedef struct literal {
  int id;
  const char *text;
  chiaro_string string;
  void *image;
} literal;

struct chiaro_program {
  chiaro_program_plan plan;
  chiaro_services services;
  const chiaro_compiled *compiled;
  void *code;
  int (*start)(void *workspace, int count);
  int (*resume)(void *workspace);

  /* A table by id with open addressing. An empty slot has no text. */
  literal *literals;
  unsigned literal_mask;
  /* The commonest by far. */
  chiaro_string empty;

  /* By the kind of their records. */
  const chiaro_closure_struct **closures;

  /* The interactive parameters' words. The version is odd while they change. */
  _Atomic int *uniforms;
  _Atomic unsigned version;
  pthread_mutex_t setting;
};

/* Null for a string that is not in the code. */
static inline const literal *program_literal(const chiaro_program *program, int id) {
  for (unsigned slot = (unsigned)id;; slot++) {
    const literal *found = &program->literals[slot & program->literal_mask];
    if (found->id == id || !found->text) {
      return found->text ? found : NULL;
    }
  }
}

static inline chiaro_string program_string(const chiaro_program *program, const char *text) {
  const chiaro_services *services = &program->services;
  return services->intern ? services->intern(services->host, text) : (chiaro_string){.text = text};
}

/* Writes the interactive parameters as one call of chiaro_program_set left them. */
void program_store_uniforms(const chiaro_program *program, unsigned char *workspace);
