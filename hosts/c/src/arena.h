/* Memory that is handed out piece by piece, and taken back all at once. */
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct arena {
  struct chunk *newest;
  uintptr_t start;
  uintptr_t next;
  uintptr_t end;
} arena;

/* Adds a chunk with room for `size` bytes, unless there is no memory or the arena has 256 MiB. */
void arena_grow(arena *from, size_t size);

/* Frees all but the newest chunk, which is the largest. */
void arena_trim(arena *used);

void arena_free(arena *used);

/* Null if there is no room. The address `lead` bytes into the piece has the alignment. */
static inline void *arena_take(arena *from, size_t size, size_t alignment, size_t lead) {
  if (from->next + size + alignment > from->end) {
    arena_grow(from, size + alignment);
    if (from->next + size + alignment > from->end) {
      return NULL;
    }
  }
  uintptr_t piece = ((from->next + lead + alignment - 1) & -alignment) - lead;
  from->next = piece + size;
  return (char *)from->newest + (piece - (uintptr_t)from->newest);
}

typedef struct chunk {
  struct chunk *older;
} chunk;

static inline void arena_clear(arena *used) {
  if (used->newest && used->newest->older) {
    arena_trim(used);
  }
  used->next = used->start;
}
