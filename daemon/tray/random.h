/* Random numbers that are the same on every machine and in every release: SplitMix64. */
#pragma once

#include "common/base/span.h"

#include <xxhash.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Each `stream` of a seed is a sequence of its own, which needs none of the others to be run. */
static inline struct random random_start(struct span seed, uint64_t stream)
{
    return (struct random){XXH64(seed.data, seed.size, stream)};
}

static inline size_t random_below(struct random *random, size_t limit)
{
    return (size_t)((unsigned __int128)random_next(random) * limit >> 64);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(struct random *random)
{
    return (double)(random_next(random) >> 11) / (double)(UINT64_C(1) << 53);
}
