/* A placement is one way to put a word on the boards of a class: a letter for some of the levels.
 * The placements that a board matches are together worth at least its score. They are worth more
 * where a word lies on it in two places.
 *
 * A key has a digit of four bits for each level, from the top: the letter's place in the level's
 * set, from 1, or 0 if the word does not use that cell. The first two digits choose a bucket. What
 * is kept there is the other digits, and below them a byte for the word's length. */
#pragma once

#include "daemon/proof/arena.h"
#include "daemon/proof/board_class.h"

enum {
    DIGIT_BITS = 4,
    DIGIT_COUNT = 1 << DIGIT_BITS,
    BUCKET_LEVELS = 2,
    BUCKET_BITS = BUCKET_LEVELS * DIGIT_BITS,
    BUCKET_COUNT = 1 << BUCKET_BITS,
    LENGTH_MASK = BUCKET_COUNT - 1,
};

static_assert((int)LEVEL_LETTERS_MAX < (int)DIGIT_COUNT, "each letter has a digit");
static_assert((int)WORD_LETTERS_MAX <= (int)LENGTH_MASK, "a length takes the place of the bucket");

/* Zero it to start. */
struct placements {
    struct arena buckets[BUCKET_COUNT]; /* of uint64_t, in no order */
};

/* For a level after those that choose the bucket. */
static inline size_t placement_digit(uint64_t placement, size_t level)
{
    return placement << (level - BUCKET_LEVELS) * DIGIT_BITS >> (64 - DIGIT_BITS);
}

/* Lists the placements of all words but those in `settled`, which it may reorder. The class must be
 * laid out, with at most LEVEL_LETTERS_MAX letters at each level. */
bool placements_list(struct placements *placements, const struct problem *problem,
                     const struct levels *levels, struct solution *settled, struct store *store);
