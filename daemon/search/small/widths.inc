/* Compiles kernel.inc for each width. The includer gives in MATCHER the file with its matcher. */
#include "daemon/search/bits.h"

static inline size_t lowest_32(uint32_t set)
{
    return lowest_bit(set);
}

static inline size_t lowest_64(uint64_t set)
{
    return lowest_bit(set);
}

static inline size_t lowest_128(slot_set set)
{
    uint64_t low = (uint64_t)set;
    uint64_t is_high = low == 0;
    return lowest_64(low | ((uint64_t)(set >> 64) & -is_high)) + 64 * is_high;
}

#define SET uint32_t
#define NAME(name) name##_32
#include MATCHER
#include "daemon/search/small/kernel.inc"
#undef SET
#undef NAME

#define SET uint64_t
#define NAME(name) name##_64
#include MATCHER
#include "daemon/search/small/kernel.inc"
#undef SET
#undef NAME

#define SET slot_set
#define NAME(name) name##_128
#include MATCHER
#include "daemon/search/small/kernel.inc"
