/* Judges the words that players wrote down. It goes by the board's solution, so it cannot disagree
 * with it. Its results live in the board's workspace. */
#pragma once

#include "daemon/search/solution.h"

enum verdict {
    VERDICT_OK,
    VERDICT_DUPLICATE,
    VERDICT_TOO_SHORT,
    VERDICT_TOO_LONG,
    VERDICT_NOT_A_WORD,
    VERDICT_BANNED,
    VERDICT_NOT_ON_BOARD,
    VERDICT_SHARED,
};

const char *verdict_token(enum verdict verdict);

struct claim {
    struct span text;
    size_t player;
    enum verdict verdict;  /* these two are the referee's to set */
    const struct hit *hit; /* if the word is on the board and counts */
};

/* Rules on claims that come player by player. `is_claimed` gets a flag for each hit. */
bool referee_judge(const struct query *query, const struct solution *solution, struct claim *claims,
                   size_t count, bool cancels_shared, bool **is_claimed);
