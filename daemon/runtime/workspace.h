/* What one thread needs to search: memory that lasts for a request, the request's limits, and the
 * scratch that it has borrowed. Only that thread uses it.
 *
 * A function that takes a workspace and returns false or NULL has hit a limit, unless it says
 * otherwise. workspace_explain says which. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "daemon/runtime/kernel.h"
#include "daemon/runtime/scratch.h"

enum halt { HALT_NONE, HALT_TIME, HALT_MEMORY, HALT_TOTAL_MEMORY, HALT_SCORE };

struct workspace;

/* Other threads that may help with one search. */
struct helpers {
    /* Calls `task` on this thread and on idle ones, each with its own workspace, until it returns
     * false. Returns once no thread is in it. */
    void (*share)(struct helpers *helpers,
                  bool (*task)(void *argument, struct workspace *workspace), void *argument,
                  struct workspace *workspace);

    /* Lets other long work have the processor for a while, if some has been waiting. */
    void (*yield)(struct helpers *helpers);
};

struct allowance {
    uint64_t deadline;            /* on clock_now's scale */
    const atomic_bool *cancelled; /* or NULL */
    size_t memory;
};

struct workspace {
    struct allowance allowance;
    enum halt halt;
    enum kernel kernel;
    struct budget *budget;
    struct helpers *helpers; /* or NULL */

    struct holder *holder; /* who is charged for its memory; NULL for nobody */
    size_t prepaid;        /* what the holder has been charged ahead, to be used first */
    /* After HALT_TOTAL_MEMORY, what the request would have held; 0 if the system was short. */
    size_t wanted;

    const struct account *user; /* for whom a worker is working; NULL on other threads */
    uint64_t next_pause;

    struct workspace_position {
        struct block *blocks;
        char *next, *end;
        size_t charged;
    } position;
    char *first_block;

    struct scratch_pool *scratch_pool;
    struct scratch *scratch; /* or NULL */
};

void workspace_init(struct workspace *workspace, enum kernel kernel, struct scratch_pool *pool);
void workspace_free(struct workspace *workspace);

/* Frees what the last request allocated, and forgets its halt. */
void workspace_reset(struct workspace *workspace);

/* Frees what was allocated since `position` was copied from the workspace. */
void workspace_rewind(struct workspace *workspace, struct workspace_position position);

void *workspace_allocate_block(struct workspace *workspace, size_t size);

/* Memory that lasts until the next reset, aligned for any type. It is not zeroed. */
static inline void *workspace_allocate(struct workspace *workspace, size_t count, size_t size)
{
    assert(size == 0 || count <= (SIZE_MAX - 15) / size);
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

/* At least `size` bytes, as the last search left them, or zeros. They start on a page. */
void *workspace_scratch(struct workspace *workspace, enum scratch_part part, size_t size);

/* Call when a run of searches is over, so that another thread can have the scratch. */
void workspace_return_scratch(struct workspace *workspace);

/* Counts memory held elsewhere against the request's limits. */
bool workspace_charge(struct workspace *workspace, size_t size);

/* Charges the holder for memory that outlasts the request, and which the caller gives back. */
bool workspace_charge_lasting(struct workspace *workspace, size_t size);

/* Like workspace_has_time, but for a compile, which has no time limit and stops only when it is
 * cancelled. It takes a workspace, and suits the hook of a collection. */
bool workspace_is_wanted(void *workspace);

/* Now and then offers the processor to other threads, if its user crowds others. The kernel would
 * otherwise keep the loop, or a client, waiting for a tick of its clock. Returns the time
 * afterwards. */
uint64_t workspace_make_way(struct workspace *workspace, uint64_t now);

/* For a thread that helps with another's search, whose allowance this is. */
bool workspace_may_go_on(struct workspace *workspace, const struct allowance *allowance);

/* Long work calls this every few microseconds or more, and stops when it returns false. */
bool workspace_has_time(struct workspace *workspace);

/* Returns false. */
bool workspace_halt(struct workspace *workspace, enum halt halt);

/* Fills `error` from the halt, and returns false. */
bool workspace_explain(const struct workspace *workspace, struct error *error);
