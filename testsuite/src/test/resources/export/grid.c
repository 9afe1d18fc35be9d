/* Shades a grid on two threads with the export named "test", which has LANES lanes if that is
   defined. For each point it prints the bits of Cout, and a digest of the calls of services. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test.h"

enum { WIDTH = 23, HEIGHT = 13, POINTS = WIDTH * HEIGHT, THREADS = 2 };

#ifdef LANES
#define GLOBALS_OF(lanes) chiaro_globals##lanes
#define GLOBALS(lanes) GLOBALS_OF(lanes)
typedef GLOBALS(LANES) globals;
#define AT [lane]
#else
typedef chiaro_globals globals;
enum { LANES = 1 };
#define AT
#endif

static uint32_t picture[POINTS][4];

static uint32_t bits(float value) {
  uint32_t raw = 0x7fc00000;
  if (value == value) memcpy(&raw, &value, sizeof raw);
  return raw;
}

void chiaro_print(chiaro_context *context, int32_t point, const char *types,
                  const chiaro_value *arguments, chiaro_value *results) {
  uint32_t *digest = &picture[*(int *)context->renderer + point][3];
  for (int i = 0; types[i] != ':'; i++) {
    chiaro_value value = arguments[i];
    *digest = 31 * *digest + (types[i] == 'f'   ? bits(value.f)
                              : types[i] == 's' ? (uint32_t)value.s
                                                : (uint32_t)value.i);
  }
}

void chiaro_error(chiaro_context *context, int32_t point, const char *types,
                  const chiaro_value *arguments, chiaro_value *results) {
  chiaro_print(context, point, types, arguments, results);
}

static void *shade(void *thread) {
  test_scratch *scratch = malloc(sizeof *scratch);
  memset(scratch, 0xab, sizeof *scratch);
  for (int first = (intptr_t)thread * LANES; first < POINTS; first += THREADS * LANES) {
    int count = POINTS - first < LANES ? POINTS - first : LANES;
    globals in = {0};
    for (int lane = 0; lane < count; lane++) {
      in.P[0] AT = in.u AT = ((first + lane) % WIDTH + 0.5f) / WIDTH;
      in.P[1] AT = in.v AT = ((first + lane) / WIDTH + 0.5f) / HEIGHT;
      in.dPdx[0] AT = in.dudx AT = 1.0f / WIDTH;
      in.dPdy[1] AT = in.dvdy AT = 1.0f / HEIGHT;
      in.P[2] AT = in.N[2] AT = 1;
    }
    test_outputs out;
    chiaro_context context = {0, &first};
#ifdef GLOBALS
    test_shade(&test_defaults, &in, &out, scratch, &context, UINT64_MAX >> (64 - count));
#else
    test_shade(&test_defaults, &in, &out, scratch, &context);
#endif
    for (int lane = 0; lane < count; lane++)
      for (int channel = 0; channel < 3; channel++)
        picture[first + lane][channel] = bits(out.Cout[channel] AT);
  }
  free(scratch);
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  for (intptr_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, shade, (void *)i);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < POINTS; i++)
    printf("%08x %08x %08x %08x\n", picture[i][0], picture[i][1], picture[i][2], picture[i][3]);
}
