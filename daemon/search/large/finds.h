/* The words that a walk finds, each with its best path so far. They lie in a buffer of the walk's
 * own, since only the search's thread may add to the solution. */
#pragma once

#include "daemon/search/large/walk.h"

/* The tiles of one path, from the last to the first. */
struct trace {
    size_t count;
    uint32_t places[TRIE_DEPTH_MAX];
    uint32_t pieces[TRIE_DEPTH_MAX]; /* the first of each; may be 0 for a tile of one face */
};

/* Offers a path from a far start, which is as good as any other. Returns whether it counts. */
bool finds_take_path(struct walk *walk, uint32_t node, const struct trace *trace);

/* Looks through a list of paths that spell the word of `node`. */
bool finds_take_word(struct walk *walk, uint32_t node, const struct list *list);

bool finds_add_to_solution(const struct buffer *finds, struct search *search);
