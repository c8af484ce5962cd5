#include "daemon/proof/arena.h"

#include <stdlib.h>
#include <sys/mman.h>

#define FIRST_SLAB_BYTES (128 * KIB)
#define SLAB_BYTES_MAX (32 * MIB)
#define HUGE_PAGE (2 * MIB)

struct slab {
    struct slab *next;
    char *data;
    size_t size;
};

static void free_slabs(struct slab **slabs)
{
    while (*slabs) {
        struct slab *slab = *slabs;
        *slabs = slab->next;
        free(slab);
    }
}

void store_reset(struct store *store)
{
    while (store->used) {
        struct slab *slab = store->used;
        store->used = slab->next;
        slab->next = store->unused;
        store->unused = slab;
    }
    size_t held = 0;
    for (const struct slab *slab = store->unused; slab; slab = slab->next)
        held += slab->size;
    if (!workspace_charge(store->workspace, held)) {
        free_slabs(&store->unused);
        store->workspace->halt = HALT_NONE;
    }
    *store = (struct store){.workspace = store->workspace, .unused = store->unused};
}

void store_free(struct store *store)
{
    free_slabs(&store->used);
    free_slabs(&store->unused);
}

static struct slab *make_slab(struct store *store, size_t least)
{
    size_t size = size_min(size_max(store->taken * 3, FIRST_SLAB_BYTES), SLAB_BYTES_MAX);
    size = size_max(size_min(size, store->limit / 8), least);
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size = (size + alignment - 1) & -alignment;
    if (!workspace_charge(store->workspace, size))
        return NULL;
    struct slab *slab = try_reallocate(NULL, sizeof *slab + size + alignment);
    if (!slab) {
        workspace_halt(store->workspace, HALT_TOTAL_MEMORY);
        return NULL;
    }
    char *start = (char *)(slab + 1);
    *slab = (struct slab){NULL, start + (-(uintptr_t)start & (alignment - 1)), size};
    if (alignment == HUGE_PAGE)
        madvise(slab->data, size, MADV_HUGEPAGE); /* only advice, so it may fail */
    return slab;
}

static bool add_slab(struct store *store, size_t least)
{
    struct slab **fitting = &store->unused;
    while (*fitting && (*fitting)->size < least)
        fitting = &(*fitting)->next;
    struct slab *slab = *fitting ? *fitting : make_slab(store, least);
    if (!slab)
        return false;
    *fitting = slab->next;
    slab->next = store->used;
    store->used = slab;
    store->next = slab->data;
    store->end = slab->data + slab->size;
    store->taken += slab->size;
    return store->taken <= store->limit || workspace_halt(store->workspace, HALT_MEMORY);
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
