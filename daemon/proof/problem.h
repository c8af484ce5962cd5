/* What a proof is about: every way to put a dictionary's letters in the free cells of a board. */
#pragma once

#include "daemon/deal/optimize.h"

enum {
    FREE_CELLS_MAX = 16,
    PROBLEM_CELLS_MAX = 1024,
    PROBLEM_LETTERS_MAX = 255,
    GROUP_COUNT = 2,
    LEVEL_LETTERS_MAX = 15, /* that one tree can take in a cell */
};

/* The rules that a proof can follow: under them, a word's worth depends on its length alone. */
#define BOUNDED_RULES                                                                        \
    (RULE_BIT(KEY_MIN_LENGTH) | RULE_BIT(KEY_MAX_LENGTH) | RULE_BIT(KEY_Q) |                 \
     RULE_BIT(KEY_ADJACENCY) | RULE_BIT(KEY_WRAP) | RULE_BIT(KEY_POINTS) |                   \
     RULE_BIT(KEY_LENGTH_FACTOR) | RULE_BIT(KEY_LENGTH_BONUS) | RULE_BIT(KEY_SHARED_WORDS) | \
     RULE_BIT(KEY_DICE))

struct letter_set {
    uint8_t count;
    uint8_t letters[PROBLEM_LETTERS_MAX]; /* places among the problem's, rising */
};

struct problem {
    const struct tray *tray;
    struct board *board; /* a search sets its free cells as it goes */
    const struct lexicon *lexicon;
    const struct rules *rules;
    enum goal goal;
    const uint16_t *fixed; /* for each cell: a tile, or TILE_UNSET */

    size_t free_count;
    uint32_t free_cells[FREE_CELLS_MAX]; /* in reading order */

    size_t letter_count;
    struct problem_letter {
        uint32_t code_point;
        uint16_t tile;
        uint64_t uses;                     /* in the words */
    } letters[PROBLEM_LETTERS_MAX];        /* the most used first */
    struct letter_set groups[GROUP_COUNT]; /* once letter_groups_choose has set them */
};

/* A board, as the place among the problem's letters of what each free cell holds. */
struct filling {
    uint8_t letters[FREE_CELLS_MAX];
};

/* Takes the board from a tray that has no dice, and no rules but BOUNDED_RULES. Fails, and names
 * the cause, on a tile under which a word's worth depends on more than its length. */
bool problem_init(struct problem *problem, struct tray *tray, enum goal goal, struct error *error);

static inline void problem_fill(const struct problem *problem, const struct filling *filling)
{
    for (size_t place = 0; place < problem->free_count; place++)
        problem->board->cells[problem->free_cells[place]] =
            problem->letters[filling->letters[place]].tile;
}

/* The same for problems that have the same boards, classes and answers, in every release. */
uint64_t problem_fingerprint(const struct problem *problem);

/* What a word of this length adds to the goal. */
uint64_t problem_worth(const struct problem *problem, size_t length);

/* The place in `letters`, or `letter_count` if there is none. */
size_t problem_find_letter(const struct problem *problem, uint32_t code_point);

/* Whether a letter has few uses beside another. Both are places in `letters`. */
static inline bool problem_letter_is_rare(const struct problem *problem, size_t letter,
                                          size_t beside)
{
    return problem->letters[letter].uses < problem->letters[beside].uses / 4;
}

static inline uint64_t problem_merit(const struct problem *problem, const struct solution *solution)
{
    return problem->goal == GOAL_SCORE ? solution->score : solution->count;
}
