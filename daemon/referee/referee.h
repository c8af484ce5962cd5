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
    VERDICT_BONUS,
    VERDICT_BAD_PATH,
};

const char *verdict_token(enum verdict verdict);

/* Rules on a word as if it were on the board. Gives `word` if the verdict is ok or bonus, and else
 * NULL. */
enum verdict referee_rule_on_word(const struct query *query, const struct word_forms *forms,
                                  const struct word **word);

struct claim {
    struct span text;
    size_t player;
    enum verdict verdict;  /* these are the referee's to set */
    const struct hit *hit; /* if the word is on the board and counts, or is a bonus word */
    uint64_t score;
};

/* Rules on claims that come player by player. The solution includes the query's bonus words.
 * `is_claimed` gets a flag for each hit. */
bool referee_judge(const struct query *query, const struct solution *solution, struct claim *claims,
                   size_t count, enum shared_words shared, bool **is_claimed);
