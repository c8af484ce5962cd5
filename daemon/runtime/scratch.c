/* Parts are mapped, and so take no memory until they are touched. */
#include "daemon/runtime/scratch.h"

#include "common/base/reserve.h"

#include <stdlib.h>
#include <sys/mman.h>

void scratch_pool_init(struct scratch_pool *pool, struct budget *budget)
{
    *pool = (struct scratch_pool){.budget = budget};
    pthread_mutex_init(&pool->lock, NULL);
}

static void free_part(struct scratch_pool *pool, struct scratch_region *part)
{
    if (part->memory)
        munmap(part->memory, part->size);
    pool->budget->scratch_bytes -= part->size;
    *part = (struct scratch_region){0};
}

static void free_sets(struct scratch_pool *pool, struct scratch *sets)
{
    for (struct scratch *scratch; (scratch = sets); free(scratch)) {
        sets = scratch->next;
        for (size_t i = 0; i < NUMBER_OF_SCRATCH_PARTS; i++)
            free_part(pool, &scratch->parts[i]);
    }
}

/* Frees the sets that have been idle for this many sweeps. Returns whether there was one. */
static bool free_idle(struct scratch_pool *pool, uint64_t sweeps)
{
    pthread_mutex_lock(&pool->lock);
    struct scratch **link = &pool->idle;
    for (pool->idle_count = 0; *link && pool->sweeps - (*link)->last_used < sweeps;
         link = &(*link)->next)
        pool->idle_count++;
    struct scratch *old = *link;
    *link = NULL;
    pool->sweeps += sweeps > 0;
    pthread_mutex_unlock(&pool->lock);
    const bool has_any = old;
    free_sets(pool, old);
    return has_any;
}

void scratch_pool_sweep(struct scratch_pool *pool)
{
    free_idle(pool, 1);
}

bool scratch_pool_empty(struct scratch_pool *pool)
{
    return free_idle(pool, 0);
}

void scratch_pool_free(struct scratch_pool *pool)
{
    scratch_pool_empty(pool);
    pthread_mutex_destroy(&pool->lock);
}

struct scratch *scratch_borrow(struct scratch_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    struct scratch *scratch = pool->idle;
    if (scratch) {
        pool->idle = scratch->next;
        pool->idle_count--;
    }
    pthread_mutex_unlock(&pool->lock);
    return scratch ? scratch : allocate(1, sizeof *scratch);
}

/* One set for each worker, and one for the loop, may always stay. More stay only if they fit in
 * what requests leave of their limit. */
void scratch_give_back(struct scratch_pool *pool, struct scratch *scratch)
{
    const struct budget *budget = pool->budget;
    pthread_mutex_lock(&pool->lock);
    const bool stays = pool->idle_count <= budget->workers ||
                       budget_has_room(budget, RESOURCE_REQUEST_MEMORY, budget->scratch_bytes);
    scratch->next = stays ? pool->idle : NULL;
    if (stays) {
        scratch->last_used = pool->sweeps;
        pool->idle = scratch;
        pool->idle_count++;
    }
    pthread_mutex_unlock(&pool->lock);
    if (!stays)
        free_sets(pool, scratch);
}

static void *map_zeros(size_t size)
{
    return reserve_is_whole()
               ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
               : MAP_FAILED;
}

void *scratch_renew(struct scratch_pool *pool, struct scratch_region *part, size_t size)
{
    free_part(pool, part);
    void *memory = map_zeros(size);
    if (memory == MAP_FAILED && scratch_pool_empty(pool))
        memory = map_zeros(size);
    if (memory == MAP_FAILED)
        return NULL;
    pool->budget->scratch_bytes += size;
    *part = (struct scratch_region){memory, size};
    return memory;
}
