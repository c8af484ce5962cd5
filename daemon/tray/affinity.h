/* How readily two letters follow one another in a dictionary's words. */
#pragma once

#include "daemon/tray/tray.h"

enum { LOGARITHM_ONE = 256 };

/* The logarithm to base 2, in units of 1 / LOGARITHM_ONE, and up to 0.09 too low. Whole numbers
 * make a seed's search the same on every machine. `number` is not 0. */
static inline uint32_t rough_logarithm(uint64_t number)
{
    const uint32_t zeros = (uint32_t)__builtin_clzll(number);
    return (63 - zeros) * LOGARITHM_ONE + (uint32_t)(number << zeros << 1 >> 56);
}

/* Adds how often each symbol follows each, in a sample of the trie. The groups of a proof depend on
 * these counts, which therefore may not change. */
void affinity_count_pairs(const struct dictionary *dictionary,
                          uint32_t counts[SYMBOL_COUNT][SYMBOL_COUNT]);
