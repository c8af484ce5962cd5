/* Memory that searches keep from one request to the next, because it is large or slow to prepare.
 *
 * A running search borrows a set of it from the pool. A set that is given back stays until it has
 * been idle for a while, or its memory is needed. Any thread may use the pool. */
#pragma once

#include "daemon/runtime/budget.h"

#include <pthread.h>

enum scratch_part {
    SCRATCH_PATH_TREE, /* nothing in it outlasts a search */
    SCRATCH_SLOT_GRAPH,
    SCRATCH_NODE_MARKS,
    SCRATCH_SPENT_NODES,
    SCRATCH_SUBTREE_BOUNDS,
    SCRATCH_TRIGRAMS,
    NUMBER_OF_SCRATCH_PARTS
};

struct scratch {
    struct scratch *next;
    uint64_t last_used; /* the number of sweeps by then */
    struct scratch_region {
        void *memory;
        size_t size;
    } parts[NUMBER_OF_SCRATCH_PARTS];
};

struct scratch_pool {
    pthread_mutex_t lock;
    struct scratch *idle; /* the last used first, since it is most likely in the caches */
    size_t idle_count;
    uint64_t sweeps;
    struct budget *budget;
};

void scratch_pool_init(struct scratch_pool *pool, struct budget *budget);

/* Every set must have been given back. */
void scratch_pool_free(struct scratch_pool *pool);

/* Frees the sets that have been idle since the sweep before this one. */
void scratch_pool_sweep(struct scratch_pool *pool);

/* Frees every idle set. Returns whether there was one. */
bool scratch_pool_empty(struct scratch_pool *pool);

struct scratch *scratch_borrow(struct scratch_pool *pool);
void scratch_give_back(struct scratch_pool *pool, struct scratch *scratch);

/* Replaces a part with `size` bytes of zeros. Returns NULL if the system has no memory for it. */
void *scratch_renew(struct scratch_pool *pool, struct scratch_region *part, size_t size);
