/* A placement's key has a digit of four bits for each level, from the top: the letter's place in
 * the level's set, from 1, or 0 if the word does not use that cell. The first two digits choose a
 * bucket. What is kept there is the other digits, and below them a byte for the word's length. */
#pragma once

#include "daemon/proof/problem.h"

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

/* For a level after those that choose the bucket. */
static inline size_t placement_digit(uint64_t placement, size_t level)
{
    return placement << (level - BUCKET_LEVELS) * DIGIT_BITS >> (64 - DIGIT_BITS);
}
