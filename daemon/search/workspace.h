/* What one thread needs to search: memory that lasts for a request, the request's limits, and
 * scratch that is kept between requests. Only that thread uses it.
 *
 * A function that takes a workspace and returns false or NULL has hit a limit, unless it says
 * otherwise. workspace_explain says which. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "daemon/search/quota.h"

enum halt { HALT_NONE, HALT_TIME, HALT_MEMORY, HALT_TOTAL_MEMORY, HALT_SCORE };

struct workspace;

/* Other threads that may help with one search. */
struct crew {
    /* Calls `task` on this thread and on idle ones, each with its own workspace, until it returns
     * false. Returns once no thread is in it. */
    void (*share)(struct crew *crew, bool (*task)(void *argument, struct workspace *workspace),
                  void *argument, struct workspace *workspace);

    /* Lets other long work have the processor for a while, if some has been waiting. */
    void (*give_way)(struct crew *crew);
};

struct allowance {
    uint64_t deadline;            /* on clock_now's scale */
    const atomic_bool *cancelled; /* or NULL */
    size_t memory;
    struct quota *total_memory; /* or NULL */
};

struct workspace {
    struct allowance allowance;
    enum halt halt;
    const struct kernels *kernels;
    struct crew *crew; /* or NULL */

    struct workspace_position {
        struct block *blocks;
        char *next, *end;
        size_t charged;
    } position;
    char *first_block;

    struct small_scratch *small;
    struct large_scratch *large;
};

void workspace_init(struct workspace *workspace, const struct kernels *kernels);
void workspace_free(struct workspace *workspace);

/* Frees what the last request allocated, and forgets its halt. */
void workspace_reset(struct workspace *workspace);

/* Frees what was allocated since `position` was copied from the workspace. */
void workspace_rewind(struct workspace *workspace, struct workspace_position position);

void *workspace_allocate_block(struct workspace *workspace, size_t size);

/* Memory that lasts until the next reset, aligned for any type. It is not zeroed. */
static inline void *workspace_allocate(struct workspace *workspace, size_t count, size_t size)
{
    size_t bytes = (count * size + 15) & ~(size_t)15;
    if (UNLIKELY(bytes > (size_t)(workspace->position.end - workspace->position.next)))
        return workspace_allocate_block(workspace, bytes);
    workspace->position.next += bytes;
    return workspace->position.next - bytes;
}

void *workspace_allocate_zeroed(struct workspace *workspace, size_t count, size_t size);

/* Returns an array, perhaps a new one, with room for more than `count` items. */
void *workspace_extend(struct workspace *workspace, void *items, size_t count, size_t *capacity,
                       size_t size);

/* Counts memory held elsewhere against the request's limits. */
bool workspace_charge(struct workspace *workspace, size_t size);

/* For a thread that helps with another's search, whose allowance this is. */
bool workspace_may_go_on(struct workspace *workspace, const struct allowance *allowance);

/* Long work calls this every few microseconds or more, and stops when it returns false. */
bool workspace_has_time(struct workspace *workspace);

/* Returns false. */
bool workspace_halt(struct workspace *workspace, enum halt halt);

/* Fills `error` from the halt, and returns false. */
bool workspace_explain(const struct workspace *workspace, struct error *error);
