/* The large walk's kernel for any processor. */
#include "daemon/search/large/large_walk.h"

static inline uint32_t match_neighbours(const uint8_t *place, size_t stride, uint32_t wanted)
{
    const uint8_t *above = place - stride;
    const uint8_t *below = place + stride;
    const uint8_t symbols[DIRECTIONS] = {above[-1], above[0],  above[1], place[-1],
                                         place[1],  below[-1], below[0], below[1]};
    uint32_t directions = 0;
#pragma GCC unroll 8
    for (size_t direction = DIRECTIONS; direction-- > 0;)
        directions = directions * 2 + (wanted >> symbols[direction] & 1);
    return directions;
}

#define KERNEL large_kernel_portable
#include "daemon/search/large/kernel.inc"
