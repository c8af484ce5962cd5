/* Memory for a proof: arenas that are filled block by block, and emptied at once. The blocks come
 * from a store, which takes them back for reuse. */
#pragma once

#include "daemon/runtime/workspace.h"

enum { CACHE_LINE = 64, ARENA_BLOCK_BYTES = 8192 - CACHE_LINE };

struct arena_block {
    struct arena_block *previous;
    _Alignas(CACHE_LINE) char data[ARENA_BLOCK_BYTES];
};

/* Its memory counts against a workspace's limits, but outlasts a rewind. So one class after another
 * can use it, and the system need not clear it for each. Set `workspace`, and zero the rest. */
struct store {
    struct workspace *workspace;
    size_t limit; /* in bytes; going past it halts the workspace */
    size_t taken; /* of the slabs that are in use */
    struct slab *used, *unused;
    char *next, *end;
    struct arena_block *spare;
};

/* Zero it to start. */
struct arena {
    char *next, *end;
    struct arena_block *last;
};

/* Takes back all that was taken. Call it when the workspace has been rewound. */
void store_reset(struct store *store);
void store_free(struct store *store);

/* Memory that starts on a cache line. */
void *store_take(struct store *store, size_t size);

bool arena_grow(struct arena *arena, struct store *store);

static inline void *arena_take(struct arena *arena, struct store *store, size_t size)
{
    assert(size <= ARENA_BLOCK_BYTES);
    if (UNLIKELY(size > (size_t)(arena->end - arena->next)) && !arena_grow(arena, store))
        return NULL;
    arena->next += size;
    return arena->next - size;
}

void arena_empty(struct arena *arena, struct store *store);
