/* What a rolled board must meet, and how far a board is from that. */
#pragma once

#include "daemon/tray/avoided.h"

/* The words are the required ones. Bonus words are those that the lexicon's max_tier hides. */
struct constraints {
    uint64_t min_words, max_words;
    uint64_t min_score, max_score;
    bool no_dead_tiles;
    struct avoided avoided;
    uint64_t tries; /* the most boards to solve */
    uint64_t max_bonus_words;
    uint64_t min_longest; /* in letters */

    /* A puzzle limits its dull words, as a share of all. Unless max_bonus_words is UINT64_MAX, that
     * takes the place of its limit on bonus words. */
    bool is_puzzle;
};

enum measure {
    MEASURE_MIN_WORDS,
    MEASURE_MAX_WORDS,
    MEASURE_MIN_SCORE,
    MEASURE_MAX_SCORE,
    MEASURE_LONGEST,
    MEASURE_DEAD_TILES,
    MEASURE_AVOIDED,
    MEASURE_OFFENCES,
    MEASURE_BONUS_WORDS,
    MEASURE_SHORT_WORDS,
    MEASURE_EXTENSIONS,
    NUMBER_OF_MEASURES
};

/* Distances are in millionths of what was asked for. */
enum { WHOLE_WAY = 1000000 };

struct shortfall {
    uint64_t distance; /* the sum of the parts; 0 if the board meets every constraint */
    uint64_t parts[NUMBER_OF_MEASURES];
    uint64_t values[NUMBER_OF_MEASURES]; /* what the board has */
};

/* Fails with ERROR_UNMET if it is plain that no board can meet them. */
bool constraints_check(const struct constraints *constraints, const struct tray *tray,
                       struct error *error);

/* Solves and measures the tray's board, on which the caller has counted the offences. */
bool constraints_measure(const struct constraints *constraints, const struct tray *tray,
                         uint64_t offences, struct solution *solution, struct shortfall *shortfall);

/* The key of the request that asks for a measure. */
const char *constraints_key(const struct constraints *constraints, enum measure measure);

/* Appends what a board missed, as in "min_words (3 words), no_dead_tiles (1 dead tile)". */
void constraints_list_misses(const struct constraints *constraints,
                             const struct shortfall *shortfall, struct buffer *out);
