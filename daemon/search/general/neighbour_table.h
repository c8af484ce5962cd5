/* The neighbours of any set of up to 64 cells, in one look-up for each byte of the set. */
#pragma once

#include "common/base/base.h"

struct neighbour_table {
    size_t byte_count;
    uint64_t of_cell[64];
    uint64_t sets[8][256];
    uint64_t shared[8][256]; /* the neighbours of two cells of the byte, or more */
};

/* `neighbours` has a set for each cell. */
void neighbour_table_init(struct neighbour_table *table, const uint64_t *neighbours,
                          size_t cell_count);

/* The cells that can come after some of `cells`. */
static inline uint64_t neighbour_table_spread(const struct neighbour_table *table, uint64_t cells)
{
    uint64_t next = table->sets[0][cells & 0xff] | table->sets[1][cells >> 8 & 0xff] |
                    table->sets[2][cells >> 16 & 0xff] | table->sets[3][cells >> 24 & 0xff];
    for (size_t byte = 4; byte < table->byte_count; byte++)
        next |= table->sets[byte][cells >> 8 * byte & 0xff];
    return next;
}

/* The cells that can come after at least two of `cells`. */
static inline uint64_t neighbour_table_spread_twice(const struct neighbour_table *table,
                                                    uint64_t cells)
{
    uint64_t once = 0;
    uint64_t twice = 0;
    for (size_t byte = 0; byte < table->byte_count; byte++, cells >>= 8) {
        twice |= table->shared[byte][cells & 0xff] | (once & table->sets[byte][cells & 0xff]);
        once |= table->sets[byte][cells & 0xff];
    }
    return twice;
}
