/* Memory that is taken piece by piece and freed whole. A zeroed Arena is empty and ready. */
#pragma once

#include "core/base.h"

typedef struct Arena {
    struct ArenaBlock *newest;
    size_t used; /* bytes handed out */
} Arena;

/* Returns zeroed memory aligned to 64 bytes, which lives until arena_free. Never NULL: with no
 * memory left, the program ends with a message and status 1. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))
