/* A number of bytes that many threads draw on. */
#pragma once

#include "common/base.h"

#include <stdatomic.h>

struct quota {
    atomic_size_t used;
    atomic_size_t limit;
};

static inline void quota_give_back(struct quota *quota, size_t size)
{
    if (quota && size)
        atomic_fetch_sub(&quota->used, size);
}

/* Takes nothing, and returns false, if that would pass the limit. A NULL quota has none. */
static inline bool quota_take(struct quota *quota, size_t size)
{
    if (!quota || atomic_fetch_add(&quota->used, size) + size <= atomic_load(&quota->limit))
        return true;
    quota_give_back(quota, size);
    return false;
}
