#include "daemon/proof/arena.h"

#include <sys/mman.h>

#define FIRST_SLAB_BYTES (128 * KIB)
#define SLAB_BYTES_MAX (32 * MIB)
#define HUGE_PAGE (2 * MIB)

static bool add_slab(struct store *store, size_t least)
{
    size_t size = size_min(size_max(store->taken * 3, FIRST_SLAB_BYTES), SLAB_BYTES_MAX);
    size = size_max(size_min(size, store->limit / 8), least);
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size = (size + alignment - 1) & -alignment;
    store->taken += size;
    if (store->taken > store->limit)
        return workspace_halt(store->workspace, HALT_MEMORY);
    char *slab = workspace_allocate(store->workspace, size + alignment, 1);
    if (!slab)
        return false;
    store->next = slab + (-(uintptr_t)slab & (alignment - 1));
    store->end = store->next + size;
    if (alignment == HUGE_PAGE)
        madvise(store->next, size, MADV_HUGEPAGE); /* only advice, so it may fail */
    return true;
}

void *store_take(struct store *store, size_t size)
{
    size = (size + CACHE_LINE - 1) & -(size_t)CACHE_LINE;
    if (size > (size_t)(store->end - store->next) && !add_slab(store, size))
        return NULL;
    store->next += size;
    return store->next - size;
}

bool arena_grow(struct arena *arena, struct store *store)
{
    struct arena_block *block = store->spare;
    if (block)
        store->spare = block->previous;
    else
        block = store_take(store, sizeof *block);
    if (!block)
        return false;
    block->previous = arena->last;
    *arena = (struct arena){block->data, block->data + ARENA_BLOCK_BYTES, block};
    return true;
}

void arena_empty(struct arena *arena, struct store *store)
{
    while (arena->last) {
        struct arena_block *block = arena->last;
        arena->last = block->previous;
        block->previous = store->spare;
        store->spare = block;
    }
    *arena = (struct arena){0};
}
