/* The last step of the small search: from one path for each word to the solution's hits. */
#pragma once

#include "daemon/search/small/kernel.h"

/* What a word's best path comes to, where its length alone does not say. */
struct path_worth {
    uint64_t score;
    uint32_t gems;
};

/* Whether a word that the walk reached may still not count, so that search_admits must be asked. */
static inline bool gather_must_check(const struct search *search, const struct slot_graph *graph)
{
    return graph->has_escapes || lexicon_hides_some(search->query.lexicon);
}

/* The tree's `found` has each word once, and none on a level below the rules' shortest word.
 * `worths` lies beside it, or is NULL. */
bool gather_words(struct search *search, const struct slot_graph *graph,
                  const struct path_tree *tree, const struct path_worth *worths);
