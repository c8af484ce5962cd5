/* The kernels for any processor, which need no vector instructions. */
#include "daemon/search/kernels.h"
#include "daemon/search/sweep.h"

static inline uint32_t count_bits(uint32_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Only the first x86-64 processors lack the instruction, but a compiler may not assume it. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return bits;
    }
#endif
    return mask_count(bits);
}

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
