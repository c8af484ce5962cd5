/* How readily two letters follow one another in a dictionary's words. It tells, far sooner than a
 * search would, whether a tile is likely to do well among its neighbours. */
#pragma once

#include "daemon/tray/tray.h"

struct affinity {
    uint16_t pairs[SYMBOL_COUNT + 1][SYMBOL_COUNT + 1]; /* logarithms of counts, in either order */
    uint8_t *symbols;                                   /* the first of each tile, by tile number */
};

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

bool affinity_init(struct affinity *affinity, const struct tray *tray);

/* That of a cell's tile to the letters around it. A letter that is there twice adds few words, so
 * it counts once. */
uint32_t affinity_at(const struct affinity *affinity, const struct tray *tray, size_t cell);
