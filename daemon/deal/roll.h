/* Deals a board that meets some constraints. It tries fair deals first, then changes the closest
 * board step by step. All of it is in whole numbers, so a seed gives the same board anywhere.
 * That board is promised never to change, also where the words need the search of fit/. */
#pragma once

#include "daemon/tray/shake.h"

struct constraints {
    uint64_t min_words, max_words;
    uint64_t min_score, max_score;
    bool no_dead_tiles;
    const struct dictionary *avoid[2]; /* words that must not be on the board; or NULL */
    uint64_t tries;                    /* the most boards to solve */
    uint64_t max_bonus_words;          /* those that the lexicon's max_tier hides, if it has one */
};

/* What `tries` is unless a request says. */
uint64_t roll_default_tries(const struct tray *tray);

/* Leaves the board in the tray and its totals in `solution`. Fails with ERROR_UNMET, naming a
 * constraint, when the tries or the time run out. */
bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error);
