/* A class of boards: a set of letters for each free cell. As text it is those sets in reading
 * order, separated by commas, as in "aeiou,st,2". A digit stands for one of the problem's groups of
 * letters. With no free cell, the only class is "-". */
#pragma once

#include "daemon/proof/problem.h"

struct board_class {
    struct letter_set cells[FREE_CELLS_MAX];
};

static inline bool letter_sets_are_equal(const struct letter_set *a, const struct letter_set *b)
{
    return a->count == b->count && memcmp(a->letters, b->letters, a->count) == 0;
}

void letter_set_print(const struct letter_set *set, const struct problem *problem,
                      struct buffer *out);

bool class_parse(struct board_class *class, const struct problem *problem, struct span text,
                 struct error *error);
void class_print(const struct board_class *class, const struct problem *problem,
                 struct buffer *out);

/* The cells of a class that have several letters, in the order in which a search decides them. */
struct levels {
    size_t count;
    struct level {
        size_t place; /* among the free cells */
        uint32_t cell;
        const struct letter_set *set;
    } at[FREE_CELLS_MAX];
};

/* Also puts the only letter of each other cell on the problem's board, and blocks these. */
void class_lay_out(const struct board_class *class, const struct problem *problem,
                   struct levels *levels);
