/* Memory for a proof: arenas that are filled block by block, and emptied at once. The blocks come
 * from a workspace, by way of a store that takes them back for reuse. */
#pragma once

#include "daemon/runtime/workspace.h"

enum { CACHE_LINE = 64, ARENA_BLOCK_BYTES = 8192 - CACHE_LINE };

struct arena_block {
    struct arena_block *previous;
    _Alignas(CACHE_LINE) char data[ARENA_BLOCK_BYTES];
};

/* Set `workspace` and `limit`, and zero the rest. */
struct store {
    struct workspace *workspace;
    size_t limit; /* in bytes; going past it halts the workspace */
    size_t taken;
    char *next, *end;
    struct arena_block *spare;
};

/* Zero it to start. */
struct arena {
    char *next, *end;
    struct arena_block *last;
};

/* Memory that starts on a cache line, and lasts as long as the workspace's. */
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
