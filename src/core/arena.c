#include "core/arena.h"

#include <stdlib.h>

#include "core/log.h"

enum { ALIGNMENT = 64 };

/* Arenas hold few, large arrays, so each gets a block of its own. That wastes nothing, leaves
 * untouched pages unmapped, and lets AddressSanitizer see an overrun. */
typedef struct ArenaBlock {
    struct ArenaBlock *older;
} ArenaBlock;

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    const size_t header = sizeof(ArenaBlock) + ALIGNMENT;
    const bool fits = size == 0 || count <= (SIZE_MAX - header) / size;
    ArenaBlock *block = fits ? calloc(1, header + count * size) : NULL;
    if (block == NULL) {
        log_line("out of memory: could not get %zu items of %zu bytes", count, size);
        exit(EXIT_FAILURE);
    }
    block->older = arena->newest;
    arena->newest = block;
    arena->used += count * size;

    unsigned char *start = (unsigned char *)(block + 1);
    return start + (ALIGNMENT - (uintptr_t)start % ALIGNMENT);
}

void arena_free(Arena *arena) {
    ArenaBlock *block = arena->newest;
    *arena = (Arena){0}; /* first, since an arena may live in its own memory */
    while (block != NULL) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}
