#include "errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const chiaro_error no_memory = {.kind = CHIARO_UNAVAILABLE, .message = "out of memory"};

const chiaro_error *error_no_memory(void) { return &no_memory; }

const chiaro_error *error_new(chiaro_failure kind, const char *format, ...) {
  enum { MOST_BYTES = 8192 };
  chiaro_error *error = malloc(sizeof *error + MOST_BYTES);
  if (!error) {
    return &no_memory;
  }
  char *message = (char *)(error + 1);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, MOST_BYTES, format, arguments);
  va_end(arguments);
  *error = (chiaro_error){.kind = kind, .message = message};
  return error;
}

void chiaro_free(const void *block) {
  if (block != &no_memory) {
    free((void *)block);
  }
}
