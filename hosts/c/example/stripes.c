/*
 * Compiles a shader and shades four points with it.
 *
 *     cc stripes.c $(pkg-config --cflags --libs chiaro) -o stripes
 */
#include <chiaro.h>
#include <stdio.h>
#include <stdlib.h>

static void check(const chiaro_error *error) {
  if (error) {
    fprintf(stderr, "%s\n", error->message);
    exit(1);
  }
}

int main(void) {
  const char *source = "shader stripes(float count = 1, output color c = 0) {\n"
                       "  c = mod(u * count, 1) < 0.5 ? color(1, 0, 0) : color(0, 0, 1);\n"
                       "}\n";
  chiaro_shader *shader = NULL;
  chiaro_system *system = NULL;
  check(chiaro_shader_compile("stripes.osl", source, NULL, &shader));
  check(chiaro_system_new(NULL, &system));

  /* Once for each material. */
  chiaro_group *group = NULL;
  chiaro_program *program = NULL;
  chiaro_setting count = {.name = "count", .value = {{CHIARO_FLOAT, 0}, &(float){2}}};
  chiaro_output output = {.layer = 0, .name = "c"};
  chiaro_program_options options = {.lanes = 16, .outputs = &output, .outputs_count = 1};
  check(chiaro_group_new(system, "awning", &group));
  check(chiaro_group_add_layer(group, "pattern", shader, &count, 1));
  check(chiaro_group_compile(group, &options, NULL, &program));
  chiaro_release(group);
  chiaro_release(shader);
  chiaro_release(system);

  /* Once for each thread, and then as often as you like. */
  chiaro_context *context = NULL;
  check(chiaro_context_new(&context));
  chiaro_globals globals[] = {{.u = 0.1F}, {.u = 0.3F}, {.u = 0.6F}, {.u = 0.8F}};
  float colors[4][3];
  chiaro_array array = {.data = colors, .stride = sizeof colors[0]};
  check(
      chiaro_shade(context, program,
                   &(chiaro_points){.count = 4, .globals = globals, .outputs = &array, .outputs_count = 1}));
  for (int i = 0; i < 4; i++) {
    printf("%g %g %g\n", colors[i][0], colors[i][1], colors[i][2]);
  }
  chiaro_context_free(context);
  chiaro_program_free(program);
  return 0;
}
