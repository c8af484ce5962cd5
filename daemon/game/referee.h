/* Judges the words that players wrote down. It goes by the board's solution, so it cannot disagree
 * with it. Its results live in the board's workspace. */
#pragma once

#include "daemon/search/solution.h"

enum ruling {
    RULING_OK,
    RULING_DUPLICATE,
    RULING_TOO_SHORT,
    RULING_TOO_LONG,
    RULING_NOT_A_WORD,
    RULING_BANNED,
    RULING_NOT_ON_BOARD,
    RULING_SHARED,
};

const char *ruling_token(enum ruling ruling);

struct claim {
    struct span text;
    size_t player;
    enum ruling ruling;    /* these two are the referee's to set */
    const struct hit *hit; /* if the word is on the board and counts */
};

/* Rules on claims that come player by player. `is_claimed` gets a flag for each hit. */
bool referee_judge(const struct query *query, const struct solution *solution, struct claim *claims,
                   size_t count, bool cancels_shared, bool **is_claimed);
