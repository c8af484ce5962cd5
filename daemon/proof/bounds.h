/* Upper bounds on scores, alone and eight to a vector.
 *
 * A bound stops at BOUND_MAX, which stands for that much or more. A target is never higher, so no
 * bound falls below one that it should have reached. Two bounds add up without overflow. */
#pragma once

#include "common/base/base.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BOUND_MAX = INT16_MAX / 2, BOUND_LANES = 8 };

typedef int16_t bound_vector __attribute__((vector_size(BOUND_LANES * sizeof(int16_t))));

/* A bound for each of sixteen letters, or levels. */
union bounds {
    int16_t of[2 * BOUND_LANES];
    bound_vector halves[2];
};

static inline int16_t bound_add(int16_t a, int16_t b)
{
    return (int16_t)(a + b < BOUND_MAX ? a + b : BOUND_MAX);
}

static inline int16_t bound_most(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

static inline bound_vector vector_of(int16_t bound)
{
    return (bound_vector){0} + bound;
}

/* Takes `a` in the lanes where a comparison was true, and `b` in the others. */
static inline bound_vector vector_choose(bound_vector comparison, bound_vector a, bound_vector b)
{
    return (a & comparison) | (b & ~comparison);
}

static inline bound_vector vector_most(bound_vector a, bound_vector b)
{
#ifdef __SSE2__ /* which every x86-64 processor has; compilers do not find it by themselves */
    return (bound_vector)_mm_max_epi16((__m128i)a, (__m128i)b);
#else
    return vector_choose(a > b, a, b);
#endif
}

static inline union bounds bounds_add(const union bounds *a, const union bounds *b)
{
    const bound_vector low = a->halves[0] + b->halves[0];
    const bound_vector high = a->halves[1] + b->halves[1];
    return (union bounds){
        .halves = {(low | (low > BOUND_MAX)) & BOUND_MAX, (high | (high > BOUND_MAX)) & BOUND_MAX}};
}

/* The highest that `a` and `b` make together in any lane. */
static inline int16_t bounds_highest_sum(const union bounds *a, const union bounds *b)
{
    const bound_vector totals =
        vector_most(a->halves[0] + b->halves[0], a->halves[1] + b->halves[1]);
    int16_t highest = 0;
    for (size_t lane = 0; lane < BOUND_LANES; lane++)
        highest = bound_most(highest, totals[lane]);
    return bound_add(highest, 0);
}

static inline int16_t bounds_highest(const union bounds *bounds)
{
    return bounds_highest_sum(bounds, &(union bounds){{0}});
}
