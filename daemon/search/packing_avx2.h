/* Filtering lists eight items at a time, by packing the lanes that stay. Only a file that has the
 * flags for AVX2 may include this. */
#pragma once

#include <immintrin.h>
#include <stdint.h>

enum { LANES = 8 };

typedef uint32_t lanes __attribute__((vector_size(32), aligned(4), may_alias));

#define LANES_AT(place) (*(lanes *)(place))

/* For each set of lanes, the numbers of its members, as bytes. */
#define MEMBER(set, lane) \
    ((uint64_t)((set) >> (lane)&1) * (lane) << 8 * __builtin_popcount((set) & ((1 << (lane)) - 1)))
#define PACKING(set)                                                                      \
    (MEMBER(set, 1) | MEMBER(set, 2) | MEMBER(set, 3) | MEMBER(set, 4) | MEMBER(set, 5) | \
     MEMBER(set, 6) | MEMBER(set, 7))
#define PACKINGS_4(set) PACKING(set), PACKING((set) + 1), PACKING((set) + 2), PACKING((set) + 3)
#define PACKINGS_16(set) \
    PACKINGS_4(set), PACKINGS_4((set) + 4), PACKINGS_4((set) + 8), PACKINGS_4((set) + 12)
#define PACKINGS_64(set) \
    PACKINGS_16(set), PACKINGS_16((set) + 16), PACKINGS_16((set) + 32), PACKINGS_16((set) + 48)
static const uint64_t packings[256] = {PACKINGS_64(0), PACKINGS_64(64), PACKINGS_64(128),
                                       PACKINGS_64(192)};

static inline __m256i packing_of(unsigned chosen)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&packings[chosen]));
}

/* Writes the chosen lanes, and after them rubbish, which the arrays have room for. */
static inline void append(uint32_t *to, __m256i packing, lanes values)
{
    LANES_AT(to) = (lanes)_mm256_permutevar8x32_epi32((__m256i)values, packing);
}
