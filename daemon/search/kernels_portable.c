/* The kernels in plain C, for any processor, and the choice between the two kinds. */
#include "daemon/search/kernels.h"
#include "daemon/search/sweep.h"

#if defined(__x86_64__) && !defined(__POPCNT__)
/* The first x86-64 processors cannot count bits, and the compiler's stand-in is a call. */
#define BITS_2(n) n, (n) + 1, (n) + 1, (n) + 2
#define BITS_4(n) BITS_2(n), BITS_2((n) + 1), BITS_2((n) + 1), BITS_2((n) + 2)
#define BITS_6(n) BITS_4(n), BITS_4((n) + 1), BITS_4((n) + 1), BITS_4((n) + 2)
#define BITS_8(n) BITS_6(n), BITS_6((n) + 1), BITS_6((n) + 1), BITS_6((n) + 2)
#define BITS_10(n) BITS_8(n), BITS_8((n) + 1), BITS_8((n) + 1), BITS_8((n) + 2)

/* Of the low 30 bits. */
static inline uint32_t count_bits(uint32_t bits)
{
    static const uint8_t counts[1024] = {BITS_10(0)};
    return (uint8_t)(counts[bits & 1023] + counts[bits >> 10 & 1023] + counts[bits >> 20]);
}
#else
static inline uint32_t count_bits(uint32_t bits)
{
    return (uint32_t)__builtin_popcount(bits);
}
#endif

static inline uint32_t match_neighbours(const uint8_t *place, size_t stride, uint32_t wanted)
{
    const uint8_t *above = place - stride;
    const uint8_t *below = place + stride;
    const uint8_t symbols[WAYS] = {above[-1], above[0],  above[1], place[-1],
                                   place[1],  below[-1], below[0], below[1]};
    uint32_t ways = 0;
#pragma GCC unroll 8
    for (size_t way = WAYS; way-- > 0;)
        ways = ways * 2 + (wanted >> symbols[way] & 1);
    return ways;
}

#define MATCHER "daemon/search/matcher_portable.inc"
#include "daemon/search/kernels.inc"

const struct kernels kernels_portable = {"portable", {walk_32, walk_64, walk_128}, sweep_from};

const struct kernels *kernels_best(void)
{
#ifdef __x86_64__
    if (kernels_for_avx2.name && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        return &kernels_for_avx2;
#endif
    return &kernels_portable;
}
