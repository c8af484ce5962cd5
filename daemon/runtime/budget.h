/* What the connections hold, and the most that they may hold together. Any thread may use it. */
#pragma once

#include "common/base/base.h"

#include <stdatomic.h>

enum resource {
    RESOURCE_CONNECTIONS,
    RESOURCE_BUFFERS,        /* bytes of lines not yet answered, and of replies not yet sent */
    RESOURCE_REQUEST_MEMORY, /* bytes of running requests, uploads, bans and extra words */
    RESOURCE_SCRATCH,        /* bytes that the searches keep between requests */
    NUMBER_OF_RESOURCES
};

struct budget {
    uint32_t workers; /* how many searches run at once in each lane */
    atomic_size_t held[NUMBER_OF_RESOURCES];
    atomic_size_t limits[NUMBER_OF_RESOURCES];
};

/* Starts with no limits. */
void budget_init(struct budget *budget, uint32_t workers);

/* Takes nothing, and returns false, if that would pass the limit. */
bool budget_take(struct budget *budget, enum resource resource, size_t amount);

/* Counts what is in use already, and so cannot be refused. */
void budget_add(struct budget *budget, enum resource resource, size_t amount);

void budget_give_back(struct budget *budget, enum resource resource, size_t amount);

static inline size_t budget_held(const struct budget *budget, enum resource resource)
{
    return atomic_load(&budget->held[resource]);
}

static inline size_t budget_limit(const struct budget *budget, enum resource resource)
{
    return atomic_load(&budget->limits[resource]);
}

static inline bool budget_is_exceeded(const struct budget *budget, enum resource resource)
{
    return budget_held(budget, resource) > budget_limit(budget, resource);
}
