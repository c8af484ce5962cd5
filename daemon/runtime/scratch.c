/* Parts are mapped, and so take no memory until they are touched. */
#include "daemon/runtime/scratch.h"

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
    budget_give_back(pool->budget, RESOURCE_SCRATCH, part->size);
    *part = (struct scratch_region){0};
}

void scratch_pool_free(struct scratch_pool *pool)
{
    for (struct scratch *scratch; (scratch = pool->idle); free(scratch)) {
        pool->idle = scratch->next;
        for (size_t i = 0; i < NUMBER_OF_SCRATCH_PARTS; i++)
            free_part(pool, &scratch->parts[i]);
    }
    pthread_mutex_destroy(&pool->lock);
}

struct scratch *scratch_borrow(struct scratch_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    struct scratch *scratch = pool->idle;
    if (scratch)
        pool->idle = scratch->next;
    pthread_mutex_unlock(&pool->lock);
    return scratch ? scratch : allocate(1, sizeof *scratch);
}

void scratch_give_back(struct scratch_pool *pool, struct scratch *scratch)
{
    pthread_mutex_lock(&pool->lock);
    scratch->next = pool->idle;
    pool->idle = scratch;
    pthread_mutex_unlock(&pool->lock);
}

void *scratch_renew(struct scratch_pool *pool, struct scratch_region *part, size_t size)
{
    free_part(pool, part);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    budget_add(pool->budget, RESOURCE_SCRATCH, size);
    *part = (struct scratch_region){memory, size};
    return memory;
}
