/* The large walk's kernel for any processor. */
#include "daemon/search/large/walk.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* No byte is above 127, so subtracting its difference from 128 leaves the top bit only where there
 * is none. A multiplication then gathers the eight top bits. */
static inline uint64_t match_group(const uint8_t *symbols, unsigned symbol)
{
    const uint64_t tops = 128 * EACH_BYTE;
    uint64_t matches = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < GROUP_SYMBOLS; i += 8) {
        uint64_t eight = 0;
        memcpy(&eight, symbols + i, sizeof eight);
        const uint64_t equal = (tops - (eight ^ symbol * EACH_BYTE)) & tops;
        matches |= (equal * UINT64_C(0x0002040810204081) >> 56) << i;
    }
    return matches;
}

static inline void copy_neighbours(uint64_t *neighbours, const uint8_t *own)
{
    *neighbours = symbols_around(own);
}

static inline uint32_t match_neighbours(const uint8_t *own, uint32_t wanted)
{
    const uint8_t *left = own - COLUMN_BYTES;
    const uint8_t *right = own + COLUMN_BYTES;
    const uint8_t symbols[DIRECTIONS] = {left[-1], left[0],   left[1],  own[-1],
                                         own[1],   right[-1], right[0], right[1]};
    uint32_t directions = 0;
#pragma GCC unroll 8
    for (size_t direction = DIRECTIONS; direction-- > 0;)
        directions = directions * 2 + (wanted >> symbols[direction] & 1);
    return directions;
}

#include "daemon/search/large/breadth_first.inc"
#include "daemon/search/large/depth_first.inc"

const struct walk_kernel walk_kernel_portable = {depth_first, breadth_first};
