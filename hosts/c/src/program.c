#include "program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "errors.h"

static const chiaro_error *load_code(chiaro_program *program) {
  const chiaro_program_plan *plan = &program->plan;
  void *code = mmap(NULL, plan->code_count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (code == MAP_FAILED) {
    return error_no_memory();
  }
  program->code = code;
  memcpy(code, plan->code, plan->code_count);
  if (mprotect(code, plan->code_count, PROT_READ | PROT_EXEC)) {
    return error_new(CHIARO_UNAVAILABLE, "the system refuses executable memory");
  }
  program->start = (int (*)(void *, int))((char *)code + plan->start);
  program->resume = (int (*)(void *))((char *)code + plan->resume);
  return NULL;
}

static bool load_literals(chiaro_program *program) {
  const chiaro_services *services = &program->services;
  unsigned slots = 8;
  while (slots < 4 * program->plan.strings_count) {
    slots *= 2;
  }
  program->literal_mask = slots - 1;
  program->empty = program_string(program, "");
  program->literals = calloc(slots, sizeof *program->literals);
  for (size_t i = 0; program->literals && i < program->plan.strings_count; i++) {
    const chiaro_literal *given = &program->plan.strings[i];
    unsigned slot = (unsigned)given->id % slots;
    while (program->literals[slot].text) {
      slot = (slot + 1) % slots;
    }
    chiaro_string string = program_string(program, given->text);
    bool has_handle = given->names_image && services->texture_handle;
    program->literals[slot] = (literal){given->id, given->text, string,
                                        has_handle ? services->texture_handle(services->host, string) : NULL};
  }
  return program->literals;
}

static bool load_closures(chiaro_program *program) {
  const chiaro_program_plan *plan = &program->plan;
  size_t kinds = plan->closures_count ? (size_t)plan->closures[plan->closures_count - 1].kind + 1 : 1;
  program->closures = (const chiaro_closure_struct **)calloc(kinds, sizeof *program->closures);
  for (size_t i = 0; program->closures && i < plan->closures_count; i++) {
    program->closures[plan->closures[i].kind] = &plan->closures[i];
  }
  return program->closures;
}

static void set_uniforms(chiaro_program *program, const chiaro_word *words) {
  program->version++;
  for (size_t i = 0; i < program->plan.uniforms_count; i++) {
    program->uniforms[i] = words[i].bits;
  }
  program->version++;
}

void program_store_uniforms(const chiaro_program *program, unsigned char *workspace) {
  unsigned version = 0;
  do {
    version = program->version;
    for (size_t i = 0; i < program->plan.uniforms_count; i++) {
      *(int *)(workspace + program->plan.uniforms[i].offset) = program->uniforms[i];
    }
  } while (version % 2 || version != program->version);
}

static const chiaro_error *load(chiaro_program *program) {
  program->plan = program->compiled->plan;
  program->uniforms = calloc(program->plan.uniforms_count + 1, sizeof *program->uniforms);
  if (!program->uniforms || !load_literals(program) || !load_closures(program)) {
    return error_no_memory();
  }
  set_uniforms(program, program->plan.uniforms);
  return load_code(program);
}

static bool has_avx512(void) {
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}

const chiaro_error *chiaro_group_compile(chiaro_group *group, const chiaro_program_options *options,
                                         const chiaro_services *services, chiaro_program **result) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) {
    return error_new(CHIARO_UNAVAILABLE, "the processor lacks AVX2, FMA or BMI2");
  }
  if (!result || (services && !services->intern != !services->text)) {
    return error_new(CHIARO_MISUSE, result ? "the services intern and text come together"
                                           : "the pointer for the result is null");
  }
  chiaro_program *program = calloc(1, sizeof *program);
  if (!program) {
    return error_no_memory();
  }
  pthread_mutex_init(&program->setting, NULL);
  if (services) {
    program->services = *services;
  }
  chiaro_abilities abilities = {.serves_textures = program->services.texture,
                                .inverts_spaces = program->services.from_common,
                                .has_avx512 = has_avx512()};
  const chiaro_error *error = chiaro_java_compile(group, options, &abilities, &program->compiled);
  error = error ? error : load(program);
  if (error) {
    chiaro_program_free(program);
  } else {
    *result = program;
  }
  return error;
}

const chiaro_program_info *chiaro_program_describe(const chiaro_program *program) {
  return &program->compiled->info;
}

const chiaro_error *chiaro_program_set(chiaro_program *program, int layer, const chiaro_setting *setting) {
  if (!program) {
    return error_new(CHIARO_MISUSE, "the program is null");
  }
  pthread_mutex_lock(&program->setting);
  const chiaro_uniforms *uniforms = NULL;
  const chiaro_error *error = chiaro_java_set(program->compiled->hosted, layer, setting, &uniforms);
  if (!error) {
    set_uniforms(program, uniforms->words);
    chiaro_free(uniforms);
  }
  pthread_mutex_unlock(&program->setting);
  return error;
}

void chiaro_program_free(chiaro_program *program) {
  if (!program) {
    return;
  }
  if (program->code) {
    munmap(program->code, program->plan.code_count);
  }
  if (program->compiled) {
    chiaro_release(program->compiled->hosted);
  }
  chiaro_free(program->compiled);
  free(program->literals);
  free((void *)program->closures);
  free(program->uniforms);
  pthread_mutex_destroy(&program->setting);
  free(program);
}
