/* The cheapest covers that a search has found. Covers with the same words count once. */
#pragma once

#include "daemon/cover/areas.h"

struct cover {
    int32_t cost;
    uint64_t words; /* a hash that depends neither on their order nor on their paths */
    size_t parts;   /* so many placements, from the first, make the spanning word */
    size_t count;
    const struct placement *placements[COVER_OPEN_CELLS_MAX];
};

struct cover_ranking {
    struct cover **covers; /* the cheapest first */
    size_t count, top;
    int32_t ceiling;
};

bool cover_ranking_init(struct cover_ranking *ranking, const struct cover_order *order,
                        struct workspace *workspace);

/* Keeps a copy if it is among the best. It fills in `words`. */
void cover_ranking_offer(struct cover_ranking *ranking, struct cover *cover);

/* The most that a cover may cost and still be kept. */
static inline int32_t cover_ranking_bar(const struct cover_ranking *ranking)
{
    return ranking->count < ranking->top ? ranking->ceiling
                                         : ranking->covers[ranking->top - 1]->cost;
}
