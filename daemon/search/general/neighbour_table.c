#include "daemon/search/general/neighbour_table.h"

void neighbour_table_init(struct neighbour_table *table, const uint64_t *neighbours,
                          size_t cell_count)
{
    assert(cell_count <= 64);
    table->byte_count = (cell_count + 7) / 8;
    for (size_t byte = 0; byte < COUNT_OF(table->sets); byte++)
        table->sets[byte][0] = table->shared[byte][0] = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        uint64_t *sets = table->sets[cell / 8];
        uint64_t *shared = table->shared[cell / 8];
        const size_t bit = (size_t)1 << cell % 8;
        table->of_cell[cell] = neighbours[cell];
        for (size_t lower = 0; lower < bit; lower++) {
            sets[bit + lower] = sets[lower] | neighbours[cell];
            shared[bit + lower] = shared[lower] | (sets[lower] & neighbours[cell]);
        }
    }
}
