// Uses two exports of material.osl side by side: "one" is scalar, and "four" has four lanes.
#include <stdio.h>
#include <string.h>

#include "four.h"
#include "one.h"

static const char *text_of(chiaro_string hash) {
  for (const chiaro_text *known = one_strings; known->text; known++)
    if (known->hash == hash) return known->text;
  return "?";
}

static chiaro_string hash_of(const char *text) {
  const chiaro_text *known = one_strings;
  while (strcmp(known->text, text)) known++;
  return known->hash;
}

void chiaro_attribute(chiaro_context *, int32_t point, const char *types, const chiaro_value *in,
                      chiaro_value *out) {
  printf("%d asks for %s %s (%s)\n", point, text_of(in[3].s), text_of(in[1].s), types);
  if (in[1].s == hash_of("height")) {
    out[0].i = 1;
    out[1].f = 10 + point;
    out[2].f = 0.25f;
  }
}

void chiaro_closure(chiaro_context *, int32_t point, const char *, const chiaro_value *in,
                    chiaro_value *out) {
  out[0].i = in[0].s == hash_of("diffuse") ? 100 + point : 0;
}

// The shader would print for ever.
void chiaro_print(chiaro_context *context, int32_t, const char *, const chiaro_value *,
                  chiaro_value *) {
  context->cancelled = ++*static_cast<int *>(context->renderer) >= 6;
}

void chiaro_error(chiaro_context *, int32_t, const char *, const chiaro_value *in, chiaro_value *) {
  puts(text_of(in[1].s));
}

static one_scratch scratch1;
static four_scratch scratch4;

int main() {
  int prints = 0;
  chiaro_context context = {0, &prints};

  chiaro_globals point = {};
  point.u = point.v = 0.75f;
  one_outputs out;
  one_shade(&one_defaults, &point, &out, &scratch1, &context);
  printf("%g %g %g, %d %d, %d, %s\n", out.Cout[0], out.Cout[1], out.Cout[2], out.counts[0],
         out.counts[1], out.Ci, text_of(out.register_));

  chiaro_globals4 batch = {};
  four_outputs outs = {};
  for (int lane = 0; lane < 4; lane++) {
    batch.u[lane] = batch.v[lane] = lane / 3.0f;
    outs.Cout[0][lane] = 77;
  }
  four_parameters parameters = {5, hash_of("plain")};
  four_shade(&parameters, &batch, &outs, &scratch4, &context, 0b1101);
  for (int lane = 0; lane < 4; lane++)
    printf("%g %g %g, %d %d, %d, %s\n", outs.Cout[0][lane], outs.Cout[1][lane], outs.Cout[2][lane],
           outs.counts[0][lane], outs.counts[1][lane], outs.Ci[lane], text_of(outs.register_[lane]));

  point.time = 1;
  one_shade(&one_defaults, &point, &out, &scratch1, &context);
  printf("cancelled after %d\n", prints);
}
