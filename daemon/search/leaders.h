/* The best `top` words that a search has found so far, in the order of `solve`. They stand in its
 * solution as a heap, with the worst first. */
#pragma once

#include "daemon/search/solution.h"

/* The least that a further word must score. */
static inline uint64_t leaders_least_score(const struct search *search)
{
    const struct solution *solution = search->solution;
    return solution->count < search->top ? 0 : solution->hits[0].path.score;
}

/* Whether the word would join them with this score. */
bool leaders_would_take(const struct search *search, const struct word *word, uint64_t score);

/* Adds a word that they would take, and keeps the path's moves. */
bool leaders_add(struct search *search, const struct word *word, struct path path);
