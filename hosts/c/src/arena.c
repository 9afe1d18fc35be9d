#include "arena.h"

#include <stdlib.h>

enum { SMALLEST = 4 << 10, LARGEST = 128 << 20 };

void arena_grow(arena *from, size_t size) {
  size_t bytes = from->newest ? 2 * (from->end - from->start) : SMALLEST;
  while (bytes < size) {
    bytes *= 2;
  }
  chunk *added = bytes <= LARGEST ? malloc(sizeof *added + bytes) : NULL;
  if (added) {
    added->older = from->newest;
    uintptr_t start = (uintptr_t)(added + 1);
    *from = (arena){added, start, start, start + bytes};
  }
}

void arena_trim(arena *used) {
  while (used->newest && used->newest->older) {
    chunk *old = used->newest->older;
    used->newest->older = old->older;
    free(old);
  }
}

void arena_free(arena *used) {
  arena_trim(used);
  free(used->newest);
}
