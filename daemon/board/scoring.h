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

/* What some of a path's tiles come to. */
struct tile_score {
    uint64_t sum;        /* of their values */
    uint64_t multiplier; /* of their word marks */
    uint32_t gems;
};

#define NO_TILES ((struct tile_score){.multiplier = 1})

static inline struct tile_score tile_score_join(struct tile_score a, struct tile_score b)
{
    return (struct tile_score){a.sum + b.sum, score_multiply(a.multiplier, b.multiplier),
                               a.gems + b.gems};
}

/* `value` is what scoring_tile or scoring_face gives for the tile. */
static inline void tile_score_add(struct tile_score *score, const struct tile *tile, uint64_t value)
{
    *score = tile_score_join(
        *score, (struct tile_score){value, tile->word_multiplier, !!(tile->traits & TRAIT_GEM)});
}

/* Raises each part of a bound to that of `other`. */
static inline void tile_score_raise(struct tile_score *bound, struct tile_score other)
{
    bound->sum = other.sum > bound->sum ? other.sum : bound->sum;
    bound->multiplier = other.multiplier > bound->multiplier ? other.multiplier : bound->multiplier;
    bound->gems = other.gems > bound->gems ? other.gems : bound->gems;
}

/* Of two paths of one word, the better has the higher score, and then more gems. */
static inline bool score_beats(uint64_t score, uint32_t gems, uint64_t other, uint32_t other_gems)
{
    return score != other ? score > other : gems > other_gems;
}
