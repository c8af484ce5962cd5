/* What tiles and words are worth. rules.h gives the formula. Sums and products stop at
 * UINT64_MAX, so that a score too large to report is never taken for a small one. */
#pragma once

#include "daemon/board/board.h"

#define SCORE_MAX (UINT64_C(1) << 53)

struct scoring {
    const struct rules *rules;
    struct letter_value *values; /* the rules' own, in the board's folding */
    size_t value_count;
    bool by_length_alone; /* no tile has a value or a mark */
    bool path_matters;    /* two paths of one word can differ in score or in gems */
};

bool scoring_init(struct scoring *scoring, const struct board *board, unsigned traits,
                  const struct rules *rules);

uint32_t scoring_letter(const struct scoring *scoring, uint32_t letter);

/* What a tile adds to a word, given the value of the letters that it spells there. */
static inline uint64_t scoring_tile(const struct tile *tile, uint64_t letters)
{
    if (tile->traits & TRAIT_OWN_VALUE)
        letters = tile->value;
    else if (tile->traits & TRAIT_WILD)
        letters = 0;
    return letters * tile->letter_multiplier;
}

uint64_t scoring_face(const struct scoring *scoring, const struct tile *tile,
                      const struct face *face);

static inline uint64_t score_multiply(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static inline uint64_t score_add(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* The score of a word whose tiles add up to `sum` and whose word marks make `multiplier`. */
static inline uint64_t scoring_word(const struct rules *rules, size_t length, uint64_t sum,
                                    uint64_t multiplier)
{
    length = size_min(length, WORD_LETTERS_MAX);
    uint64_t marked = score_multiply(rules->points.at[length] + sum, multiplier);
    uint64_t thousandths = score_multiply(marked, rules->length_factor.at[length]);
    return thousandths / 1000 + rules->length_bonus.at[length]; /* UINT64_MAX / 1000 > SCORE_MAX */
}
