#include "daemon/runtime/workspace.h"

#include <sched.h>
#include <stdlib.h>

#define BLOCK_BYTES (256 * KIB)
#define TIME_BETWEEN_PAUSES (500 * MICROSECOND)

struct block {
    struct block *previous;
    _Alignas(16) char data[];
};

void workspace_init(struct workspace *workspace, enum kernel kernel, struct scratch_pool *pool)
{
    *workspace = (struct workspace){
        .allowance = {.deadline = UINT64_MAX, .memory = SIZE_MAX},
        .kernel = kernel,
        .budget = pool->budget,
        .scratch_pool = pool,
        .first_block = reallocate(NULL, BLOCK_BYTES, 1),
    };
    workspace_reset(workspace);
}

void workspace_free(struct workspace *workspace)
{
    workspace_reset(workspace);
    free(workspace->first_block);
    workspace_return_scratch(workspace);
}

/* The part of `charged` that was not paid ahead. */
static size_t owed(const struct workspace *workspace, size_t charged)
{
    return charged - size_min(charged, workspace->prepaid);
}

void workspace_rewind(struct workspace *workspace, struct workspace_position position)
{
    while (workspace->position.blocks != position.blocks) {
        struct block *block = workspace->position.blocks;
        assert(block); /* else the position is a later one */
        workspace->position.blocks = block->previous;
        free(block);
    }
    if (workspace->holder && workspace->position.charged != position.charged)
        holder_give_back(workspace->holder, owed(workspace, workspace->position.charged) -
                                                owed(workspace, position.charged));
    workspace->position = position;
}

void workspace_reset(struct workspace *workspace)
{
    char *first = workspace->first_block;
    workspace_rewind(workspace,
                     (struct workspace_position){.next = first, .end = first + BLOCK_BYTES});
    workspace->halt = HALT_NONE;
    workspace->wanted = 0;
}

/* Charges the holder for `size` bytes on top of what the request has. */
static bool take(struct workspace *workspace, size_t size)
{
    const size_t charged = workspace->position.charged;
    if (!workspace->holder ||
        holder_take(workspace->holder, owed(workspace, charged + size) - owed(workspace, charged)))
        return true;
    if (workspace->halt == HALT_NONE)
        workspace->wanted = charged + size;
    return workspace_halt(workspace, HALT_TOTAL_MEMORY);
}

bool workspace_charge_lasting(struct workspace *workspace, size_t size)
{
    if (!take(workspace, size))
        return false;
    const size_t unused =
        workspace->prepaid - size_min(workspace->prepaid, workspace->position.charged);
    workspace->prepaid -= size_min(unused, size);
    return true;
}

bool workspace_charge(struct workspace *workspace, size_t size)
{
    const struct allowance *allowance = &workspace->allowance;
    if (size > allowance->memory || workspace->position.charged > allowance->memory - size)
        return workspace_halt(workspace, HALT_MEMORY);
    if (!take(workspace, size))
        return false;
    workspace->position.charged += size;
    return true;
}

void *workspace_allocate_block(struct workspace *workspace, size_t size)
{
    size_t capacity = size_max(size, BLOCK_BYTES);
    if (!workspace_charge(workspace, capacity))
        return NULL;
    struct block *block = try_reallocate(NULL, sizeof *block + capacity);
    if (!block && scratch_pool_empty(workspace->scratch_pool))
        block = try_reallocate(NULL, sizeof *block + capacity);
    if (!block) {
        workspace_halt(workspace, HALT_TOTAL_MEMORY);
        return NULL;
    }
    block->previous = workspace->position.blocks;
    workspace->position.blocks = block;
    if (size < BLOCK_BYTES) {
        workspace->position.next = block->data + size;
        workspace->position.end = block->data + capacity;
    }
    return block->data;
}

void *workspace_allocate_zeroed(struct workspace *workspace, size_t count, size_t size)
{
    void *memory = workspace_allocate(workspace, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *workspace_extend(struct workspace *workspace, void *items, size_t count, size_t *capacity,
                       size_t size)
{
    if (count < *capacity)
        return items;
    size_t wanted = size_max(count * 2, size_max(4096 / size, 1));
    void *larger = workspace_allocate(workspace, wanted, size);
    if (!larger)
        return NULL;
    if (*capacity)
        memcpy(larger, items, *capacity * size);
    *capacity = wanted;
    return larger;
}

void *workspace_scratch(struct workspace *workspace, enum scratch_part part, size_t size)
{
    if (UNLIKELY(!workspace->scratch))
        workspace->scratch = scratch_borrow(workspace->scratch_pool);
    struct scratch_region *region = &workspace->scratch->parts[part];
    if (UNLIKELY(region->size < size) && !scratch_renew(workspace->scratch_pool, region, size))
        workspace_halt(workspace, HALT_TOTAL_MEMORY);
    return region->memory;
}

void workspace_return_scratch(struct workspace *workspace)
{
    if (workspace->scratch)
        scratch_give_back(workspace->scratch_pool, workspace->scratch);
    workspace->scratch = NULL;
}

uint64_t workspace_make_way(struct workspace *workspace, uint64_t now)
{
    if (!workspace->user || now < workspace->next_pause)
        return now;
    if (account_crowds_others(workspace->user)) {
        sched_yield();
        now = clock_now();
    }
    workspace->next_pause = now + TIME_BETWEEN_PAUSES;
    return now;
}

bool workspace_may_go_on(struct workspace *workspace, const struct allowance *allowance)
{
    if (workspace->helpers && workspace->helpers->yield)
        workspace->helpers->yield(workspace->helpers);
    if (allowance->cancelled && atomic_load_explicit(allowance->cancelled, memory_order_relaxed))
        return false;
    return workspace_make_way(workspace, clock_now()) < allowance->deadline;
}

bool workspace_has_time(struct workspace *workspace)
{
    return workspace_may_go_on(workspace, &workspace->allowance) ||
           workspace_halt(workspace, HALT_TIME);
}

bool workspace_is_wanted(void *workspace)
{
    struct allowance untimed = ((struct workspace *)workspace)->allowance;
    untimed.deadline = UINT64_MAX;
    return workspace_may_go_on(workspace, &untimed) || workspace_halt(workspace, HALT_TIME);
}

bool workspace_halt(struct workspace *workspace, enum halt halt)
{
    if (workspace->halt == HALT_NONE)
        workspace->halt = halt;
    return false;
}

bool workspace_explain(const struct workspace *workspace, struct error *error)
{
    switch (workspace->halt) {
    case HALT_MEMORY:
        return FAIL(error, ERROR_TOO_LARGE,
                    "the request needs more memory than the limit request_bytes (%zu)",
                    workspace->allowance.memory);
    case HALT_TOTAL_MEMORY:
        if (!workspace->wanted)
            return FAIL_NO_MEMORY(error);
        return FAIL(error, ERROR_BUSY,
                    "requests and uploads together have reached the limit total_request_bytes");
    case HALT_SCORE:
        return FAIL(error, ERROR_TOO_LARGE, "a score passes the limit of 2^53");
    default:
        return FAIL(error, ERROR_TIMEOUT, "the request ran past its time limit");
    }
}
