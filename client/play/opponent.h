/* The computer as a player: which of a board's words it finds, and when. */
#pragma once

#include "client/output/word_list.h"

/* In the order of the choices of --opponent. */
enum strength { STRENGTH_EASY, STRENGTH_MEDIUM, STRENGTH_HARD, NO_OPPONENT };

struct opponent {
    struct find {
        uint64_t time; /* since the round began */
        char *word;
    } * finds; /* the earliest first */
    size_t count;
};

/* Chooses among `words`, for a round that lasts `duration`. The same board and words give the same
 * finds, so players of one seed meet the same opponent. */
struct opponent opponent_plan(enum strength strength, const struct word_list *words,
                              struct span board, uint64_t duration);

/* How many words it has found by then. */
size_t opponent_count_at(const struct opponent *opponent, uint64_t time);

void opponent_free(struct opponent *opponent);
