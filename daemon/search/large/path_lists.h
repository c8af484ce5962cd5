/* Lists every path of every word on a large board, or those that touch certain cells: list_grid.h
 * says which. It knows every tile and every rule but swaps. */
#pragma once

#include "daemon/search/solution.h"

struct listed_words {
    struct hit *hits; /* each with its best path, in the order of the words' addresses */
    size_t count, capacity;
    bool is_whole; /* no other path counts for the query */
};

/* Adds no word to the solution, but counts its tiles if the query wants that. It declines, having
 * counted nothing, if the paths are too many. */
enum outcome path_lists_run(const struct search *search, struct listed_words *words);
