/* Moves the host's points through a program: globals in, a run for each lanes' worth, outputs out. */
#include <string.h>

#include "closures.h"
#include "errors.h"
#include "string_ids.h"

/* In a column of strings or closures, whose layer has not run. */
enum { UNWRITTEN = -1 };

static char *global_at(const chiaro_points *points, int scalar, int point) {
  const chiaro_layout *layout = points->layout;
  /* With a layout, `globals` may be null and the offsets whole addresses. */
  ptrdiff_t offset =
      layout ? layout->offset[scalar] + point * layout->stride[scalar]
             : (ptrdiff_t)(sizeof(chiaro_globals) * (size_t)point + sizeof(float) * (size_t)scalar);
  return (char *)((uintptr_t)points->globals + (uintptr_t)offset); // NOLINT(performance-no-int-to-ptr)
}

static inline void move_globals(const chiaro_context *context, const chiaro_move *moves, size_t count,
                                bool is_input) {
  const chiaro_points points = *context->points;
  unsigned char *workspace = context->workspace;
  const int end = context->first + context->count;
  for (int point = context->first; point < end; point++, workspace += sizeof(int32_t)) {
    for (const chiaro_move *move = moves; move < moves + count; move++) {
      char *global = global_at(&points, move->scalar, point);
      memcpy(is_input ? (char *)workspace + move->column : global,
             is_input ? global : (char *)workspace + move->column, sizeof(int32_t));
    }
  }
}

/* Null if the host skips the output. */
static char *output_at(const chiaro_context *context, size_t output, size_t component, int lane) {
  const chiaro_array *array =
      output < context->points->outputs_count ? &context->points->outputs[output] : NULL;
  if (!array || !array->data) {
    return NULL;
  }
  ptrdiff_t size =
      context->program->plan.outputs[output].content == CHIARO_HOLDS_NUMBERS ? sizeof(float) : sizeof(void *);
  int point = context->first + lane;
  return (char *)array->data + (array->indices ? array->indices[point] : point) * array->stride +
         (ptrdiff_t)component * (array->component_stride ? array->component_stride : size);
}

/* The code leaves alone the columns of a layer that does not run, and of a lobe that is not made. */
static void clear_outputs(const chiaro_context *context) {
  const chiaro_program_plan *plan = &context->program->plan;
  bool has_entries = plan->entry_layers_count;
  for (size_t output = 0; output < plan->outputs_count; output++) {
    const chiaro_columns *cells = &plan->outputs[output];
    for (size_t i = 0; (has_entries || cells->content != CHIARO_HOLDS_NUMBERS) && i < cells->columns_count;
         i++) {
      for (int lane = 0; cells->columns[i] != ABSENT && lane < context->count; lane++) {
        int32_t *word = context_words(context, cells->columns[i]) + lane;
        const char *current = output_at(context, output, i, lane);
        *word = has_entries ? UNWRITTEN : 0;
        if (current && cells->content == CHIARO_HOLDS_NUMBERS) {
          memcpy(word, current, sizeof *word);
        }
      }
    }
  }
}

static void store_cell(chiaro_context *context, chiaro_content content, int32_t word, int lane, char *to) {
  if (content == CHIARO_HOLDS_NUMBERS) {
    memcpy(to, &word, sizeof word);
  } else if (word != UNWRITTEN && content == CHIARO_HOLDS_STRINGS) {
    chiaro_string string = strings_for_host(context, word);
    memcpy(to, &string, sizeof string);
  } else if (word != UNWRITTEN) {
    const chiaro_closure *closure = closures_for_host(context, word, lane);
    memcpy(to, (const void *)&closure, sizeof(void *));
  }
}

static void store_outputs(chiaro_context *context) {
  const chiaro_program_plan *plan = &context->program->plan;
  move_globals(context, plan->written, plan->written_count, false);
  for (int lane = 0; context->points->ci && lane < context->count; lane++) {
    context->points->ci[context->first + lane] =
        plan->ci == ABSENT ? NULL : closures_for_host(context, context_words(context, plan->ci)[lane], lane);
  }
  for (size_t output = 0; output < plan->outputs_count; output++) {
    const chiaro_columns *cells = &plan->outputs[output];
    for (size_t i = 0; i < cells->columns_count && output_at(context, output, 0, 0); i++) {
      int column = cells->columns[i];
      for (int lane = 0; (column != ABSENT || !plan->entry_layers_count) && lane < context->count; lane++) {
        store_cell(context, cells->content, column == ABSENT ? 0 : context_words(context, column)[lane], lane,
                   output_at(context, output, i, lane));
      }
    }
  }
}

static bool has_ended_well(chiaro_context *context, int status) {
  if (status != RUN_PAUSED) {
    context->paused_at = NULL;
  }
  if (status == CHIARO_RUN_CANCELLED) {
    context_check(context, error_new(CHIARO_CANCELLED, "shading was cancelled"));
  }
  return !context->failure;
}

/* Runs the points in the lanes to their end, or to the choice of the first entry layer. */
static bool start(chiaro_context *context) {
  const chiaro_program *program = context->program;
  if (__atomic_load_n(context_words(context, CHIARO_AT_CANCELLED), __ATOMIC_RELAXED)) {
    return has_ended_well(context, CHIARO_RUN_CANCELLED);
  }
  (*context_pointer(context, CHIARO_AT_RECORDS))[CHIARO_RECORDS_TOP] = CHIARO_FIRST_RECORD;
  move_globals(context, program->plan.inputs, program->plan.inputs_count, true);
  if (program->plan.uniforms_count) {
    program_store_uniforms(program, context->workspace);
  }
  clear_outputs(context);
  return has_ended_well(context, program->start(context->workspace, context->count));
}

static bool run_layer(chiaro_context *context, int layer) {
  for (int lane = 0; lane < context->paused_at->lanes; lane++) {
    context_words(context, context->paused_at->results)[lane] = layer;
  }
  return has_ended_well(context, context->program->resume(context->workspace));
}

static const chiaro_error *enter(chiaro_context *context, const chiaro_program *program,
                                 const chiaro_points *points) {
  if (!context || !program || !points || points->count < 0) {
    return error_new(CHIARO_MISUSE, "shading needs a context, a program and some points");
  }
  if (context->is_busy) {
    return error_new(CHIARO_MISUSE, "the context is already shading; use another for this");
  }
  if (!points->globals && !points->layout && (program->plan.inputs_count || program->plan.written_count)) {
    return error_new(CHIARO_MISUSE, "the program uses globals, and the points have none");
  }
  context->is_busy = true;
  context->points = points;
  return NULL;
}

static const chiaro_error *leave(chiaro_context *context) {
  const chiaro_error *failure = context->failure;
  context->failure = NULL;
  context->is_busy = false;
  return failure;
}

const chiaro_error *chiaro_shade(chiaro_context *context, const chiaro_program *program,
                                 const chiaro_points *points) {
  const chiaro_error *misuse = enter(context, program, points);
  if (misuse) {
    return misuse;
  }
  const chiaro_program_plan *plan = &program->plan;
  context_prepare(context, program);
  for (int first = 0; first < points->count && !context->failure; first += context->count) {
    context->first = first;
    context->count = points->count - first < plan->lanes ? points->count - first : plan->lanes;
    bool is_well = start(context);
    for (size_t i = 0; is_well && context->paused_at && i < plan->entry_layers_count; i++) {
      is_well = run_layer(context, plan->entry_layers[i]);
    }
    if (is_well) {
      store_outputs(context);
    }
    if (context->has_unfinished_java) {
      context_finish_java(context, true);
    }
  }
  context->paused_at = NULL;
  return leave(context);
}

const chiaro_error *chiaro_shade_begin(chiaro_context *context, const chiaro_program *program,
                                       const chiaro_points *points) {
  const chiaro_error *misuse = enter(context, program, points);
  if (misuse) {
    return misuse;
  }
  if (!program->plan.entry_layers_count || points->count < 1 || points->count > program->plan.lanes) {
    context_check(context,
                  error_new(CHIARO_MISUSE,
                            "shading by layers needs a program with entry layers, and 1 to %d points",
                            program->plan.lanes));
  } else if (context_prepare(context, program)) {
    context->first = 0;
    context->count = points->count;
    start(context);
  }
  return leave(context);
}

const chiaro_error *chiaro_shade_layer(chiaro_context *context, int layer, const chiaro_points *points) {
  if (!context || !context->paused_at || !points || points->count != context->count) {
    return error_new(CHIARO_MISUSE, "a layer needs the context and the points of chiaro_shade_begin");
  }
  const chiaro_error *misuse = enter(context, context->program, points);
  if (misuse) {
    return misuse;
  }
  const chiaro_program_plan *plan = &context->program->plan;
  size_t entry = 0;
  while (entry < plan->entry_layers_count && plan->entry_layers[entry] != layer) {
    entry++;
  }
  if (entry == plan->entry_layers_count) {
    context_check(context, error_new(CHIARO_MISUSE, "layer %d is not an entry layer", layer));
  } else if (run_layer(context, layer)) {
    store_outputs(context);
  }
  if (context->has_unfinished_java) {
    context_finish_java(context, false);
  }
  return leave(context);
}
