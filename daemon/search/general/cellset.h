/* Sets of cells on a board of any size, as arrays of `blocks` 64-bit words. */
#pragma once

#include "common/base/base.h"

static inline bool cellset_has(const uint64_t *set, size_t cell)
{
    return set[cell / 64] >> cell % 64 & 1;
}

static inline void cellset_add(uint64_t *set, size_t cell)
{
    set[cell / 64] |= UINT64_C(1) << cell % 64;
}

static inline void cellset_remove(uint64_t *set, size_t cell)
{
    set[cell / 64] &= ~(UINT64_C(1) << cell % 64);
}

static inline bool cellset_meets(const uint64_t *a, const uint64_t *b, size_t blocks)
{
    for (size_t i = 0; i < blocks; i++)
        if (a[i] & b[i])
            return true;
    return false;
}

/* to |= a & b */
static inline void cellset_add_common(uint64_t *to, const uint64_t *a, const uint64_t *b,
                                      size_t blocks)
{
    for (size_t i = 0; i < blocks; i++)
        to[i] |= a[i] & b[i];
}

/* Adds each cell of `from & mask`, moved `distance` places on or, if that is negative, back. */
static inline void cellset_add_moved(uint64_t *restrict to, const uint64_t *from,
                                     const uint64_t *mask, int64_t distance, size_t blocks)
{
    size_t size = (size_t)(distance < 0 ? -distance : distance);
    size_t skip = size / 64;
    size_t shift = size % 64;
    uint64_t carry = 0;
    if (distance >= 0) {
        for (size_t i = 0; i + skip < blocks; i++) {
            uint64_t bits = from[i] & mask[i];
            to[i + skip] |= bits << shift | carry;
            carry = bits >> 1 >> (63 - shift);
        }
    } else {
        for (size_t i = blocks; i-- > skip;) {
            uint64_t bits = from[i] & mask[i];
            to[i - skip] |= bits >> shift | carry;
            carry = bits << 1 << (63 - shift);
        }
    }
}

/* Moves `cell` on to the first member at or after it. Returns false if there is none. */
static inline bool cellset_next(const uint64_t *set, size_t blocks, uint32_t *cell)
{
    uint64_t mask = ~UINT64_C(0) << *cell % 64;
    for (size_t i = *cell / 64; i < blocks; i++, mask = ~UINT64_C(0)) {
        if (set[i] & mask) {
            *cell = (uint32_t)(i * 64) + (uint32_t)__builtin_ctzll(set[i] & mask);
            return true;
        }
    }
    return false;
}
