/* A placement is one way to put a word on the boards of a class: a letter for some of the levels.
 * The placements that a board matches are together worth at least its score. They are worth more
 * where a word lies on it in two places. */
#pragma once

#include "daemon/proof/arena.h"
#include "daemon/proof/board_class.h"
#include "daemon/proof/placement_key.h"

/* Zero it to start. */
struct placements {
    struct arena buckets[BUCKET_COUNT]; /* of uint64_t, in no order */
};

/* Lists the placements of all words but those in `settled`, which it may reorder. The class must be
 * laid out, with at most LEVEL_LETTERS_MAX letters at each level. */
bool placements_list(struct placements *placements, const struct problem *problem,
                     const struct levels *levels, struct solution *settled, struct store *store);
