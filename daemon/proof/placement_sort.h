/* Sorts placements by their keys, a bucket at a time, so that each is used while it is in the
 * cache. */
#pragma once

#include "daemon/proof/placements.h"

/* After a sorted bucket stand this many numbers that are higher than any placement. */
enum { PLACEMENTS_PADDING = 64 };

struct sorter {
    struct placements *placements;
    struct store *store;
    size_t key_bits;
    size_t sizes[BUCKET_COUNT];
    uint64_t *spare;
    uint32_t *counts[2];
};

/* Keys have `level_count` digits, which is more than BUCKET_LEVELS. */
bool sorter_init(struct sorter *sorter, struct placements *placements, size_t level_count,
                 struct store *store);

/* Empties a bucket, and returns what it had. */
const uint64_t *sorter_take_bucket(struct sorter *sorter, size_t number);
