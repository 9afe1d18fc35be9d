#include "closures.h"

#include <string.h>

#include "errors.h"
#include "string_ids.h"

/* A part of a sum that is still to be walked. */
typedef struct branch {
  struct branch *next;
  int record;
  float weight[3];
} branch;

typedef struct walk {
  chiaro_context *context;
  const int32_t *records;
  int lane;
  int parts;
} walk;

static const chiaro_closure *build(walk *state, int record, int depth);

/* A record is a header with its kind and its stride, and then its fields a stride apart. */
static unsigned header(const walk *state, int record) { return (unsigned)state->records[record]; }

static size_t stride_of(const walk *state, int record) { return header(state, record) % CHIARO_RECORD_KINDS; }

static const int32_t *field(const walk *state, int record, size_t index) {
  return state->records + record + stride_of(state, record) * (1 + index);
}

static void *take(const walk *state, arena *from, size_t size, size_t alignment, size_t lead) {
  void *piece = arena_take(from, size, alignment, lead);
  if (!piece) {
    context_check(state->context, error_new(CHIARO_BAD_INPUT,
                                            "the closures of one call take more than the limit of 256 MiB"));
  }
  return piece;
}

static void call_hook(const walk *state, void (*hook)(const chiaro_call *, int, void *),
                      chiaro_component *component) {
  if (hook) {
    chiaro_call call = context_call(state->context, state->lane);
    hook(&call, component->id, component + 1);
  }
}

static chiaro_component *make_component(walk *state, const branch *at, int kind, int depth) {
  chiaro_context *context = state->context;
  const chiaro_closure_struct *type = context->program->closures[kind];
  chiaro_component *component = take(state, &context->results, sizeof *component + (size_t)type->size,
                                     (size_t)type->alignment, sizeof *component);
  if (!component) {
    return NULL;
  }
  *component = (chiaro_component){type->id, {at->weight[0], at->weight[1], at->weight[2]}};
  char *data = memset(component + 1, 0, (size_t)type->size);
  if (type->has_hooks) {
    call_hook(state, context->program->services.prepare_closure, component);
  }
  const int32_t *word = field(state, at->record, 0);
  size_t stride = stride_of(state, at->record);
  const chiaro_cell *end = type->cells + type->cells_count;
  for (const chiaro_cell *cell = type->cells; cell < end; cell++, word += stride) {
    if (cell->content == CHIARO_HOLDS_NUMBERS) {
      memcpy(data + cell->offset, word, sizeof *word);
    } else if (cell->content == CHIARO_HOLDS_STRINGS) {
      chiaro_string string = strings_for_host(context, *word);
      memcpy(data + cell->offset, &string, sizeof string);
    } else {
      const chiaro_closure *inner = build(state, *word, depth + 1);
      memcpy(data + cell->offset, (const void *)&inner, sizeof(void *));
    }
  }
  if (type->has_hooks) {
    call_hook(state, context->program->services.finish_closure, component);
  }
  return component;
}

/* Puts a component after those so far, and returns the link that now holds the last one. */
static const chiaro_closure **append(const walk *state, const chiaro_closure **last,
                                     const chiaro_component *component) {
  if (*last) {
    chiaro_sum *sum = take(state, &state->context->results, sizeof *sum, _Alignof(chiaro_sum), 0);
    if (!sum) {
      return last;
    }
    *sum = (chiaro_sum){CHIARO_SUM, *last, NULL};
    *last = (const chiaro_closure *)sum;
    last = &sum->rest;
  }
  *last = (const chiaro_closure *)component;
  return last;
}

static bool is_within_limits(walk *state, int depth) {
  if (depth > CHIARO_DEEPEST) {
    context_check(state->context,
                  error_new(CHIARO_BAD_INPUT, "closures nest deeper than the limit of %d", CHIARO_DEEPEST));
  } else if (++state->parts > CHIARO_MOST_PARTS) {
    context_check(state->context, error_new(CHIARO_BAD_INPUT, "a closure has more than the limit of %d parts",
                                            CHIARO_MOST_PARTS));
  }
  return !state->context->failure;
}

static const chiaro_closure *build(walk *state, int record, int depth) {
  const chiaro_closure *whole = NULL;
  const chiaro_closure **last = &whole;
  branch at = {NULL, record, {1, 1, 1}};
  while (at.record || at.next) {
    if (!at.record) {
      at = *at.next;
      continue;
    }
    if (!is_within_limits(state, depth)) {
      return NULL;
    }
    int kind = (int)(header(state, at.record) / CHIARO_RECORD_KINDS);
    if (kind == CHIARO_RECORD_SUM) {
      branch *second = take(state, &state->context->scratch, sizeof *second, _Alignof(branch), 0);
      if (!second) {
        return NULL;
      }
      *second = at;
      second->record = *field(state, at.record, 1);
      at.next = second;
    } else if (kind == CHIARO_RECORD_PRODUCT) {
      for (size_t channel = 0; channel < 3; channel++) {
        float factor = 0;
        memcpy(&factor, field(state, at.record, 1 + channel), sizeof factor);
        at.weight[channel] *= factor;
      }
    } else {
      last = append(state, last, make_component(state, &at, kind, depth));
    }
    at.record = kind <= CHIARO_RECORD_PRODUCT ? *field(state, at.record, 0) : 0;
  }
  return state->context->failure ? NULL : whole;
}

const chiaro_closure *closures_for_host(chiaro_context *context, int record, int lane) {
  arena_clear(&context->scratch);
  return build(&(walk){context, *context_pointer(context, CHIARO_AT_RECORDS), lane, 0}, record, 0);
}
