#pragma once
#include <chiaro.h>

/* A new error. If there is no memory for it, the error says that instead. */
__attribute__((format(printf, 2, 3), returns_nonnull)) const chiaro_error *error_new(chiaro_failure kind,
                                                                                     const char *format, ...);

__attribute__((returns_nonnull)) const chiaro_error *error_no_memory(void);
