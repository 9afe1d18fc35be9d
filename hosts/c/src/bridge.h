/* The one way into Java, from any thread and any stack. The generated functions use it. */
#pragma once
#include <chiaro.h>

/*
 * Calls a function by its number. `result` receives `size` bytes, or with a size of 0 the address of
 * a block for chiaro_free.
 */
const chiaro_error *bridge_call(int function, const void *arguments, void *result, size_t size);
