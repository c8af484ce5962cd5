/* What a search for covers is asked, and the work that it may do. */
#pragma once

#include "daemon/board/board.h"
#include "daemon/dictionary/lexicon.h"

enum { COVER_OPEN_CELLS_MAX = 64, SPANNING_PARTS_MAX = 4 };

/* The rules that the search heeds, or that do not concern it. */
#define COVER_RULES (WORD_RULES | RULE_BIT(KEY_ADJACENCY))

/* A word that need not be in the dictionary. */
struct given_word {
    struct span spelling, key;
};

struct cover_order {
    const struct lexicon *lexicon;
    const struct board *board; /* and its rules */
    size_t strands;            /* how many words a cover has; 0 for any number */
    bool has_spanning;
    size_t top;
    int32_t ceiling; /* the most that a cover may cost; 0 for no limit */
    uint64_t steps;

    /* At most COVER_OPEN_CELLS_MAX different words. Each is a whole strand of any length. */
    const struct given_word *given;
    size_t given_count;
    bool needs_given; /* every cover has them all; else they only add to the dictionary */
};

/* Work is counted, not timed, so that an answer does not depend on the machine or its load. */
struct effort {
    struct workspace *workspace;
    uint64_t ticks, next_check, limit;
    bool is_over; /* the ticks ran out, or the workspace halted */
};

enum { COVER_TICKS_IN_A_STEP = 256, COVER_TICKS_BETWEEN_CHECKS = 16384 };

/* Returns whether the search may go on. */
static inline bool effort_spend(struct effort *effort, size_t ticks)
{
    effort->ticks += ticks;
    if (UNLIKELY(effort->ticks >= effort->next_check)) {
        effort->next_check = effort->ticks + COVER_TICKS_BETWEEN_CHECKS;
        effort->is_over |= effort->ticks > effort->limit || !workspace_has_time(effort->workspace);
    }
    return !effort->is_over;
}
