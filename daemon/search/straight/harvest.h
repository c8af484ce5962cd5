/* Collects what walks along straight lines find: each word once, with its best path, and if they
 * are wanted the cells of all its paths. */
#pragma once

#include "daemon/search/straight/line_walk.h"

/* It lives in the search's workspace. */
struct harvest {
    struct line_walk walk; /* which reports to it */
    uint32_t *settled;     /* a bit for each node, set once no further path to it matters */

    struct search *search;
    bool needs_every_path;
    struct found_word *words;
    size_t count, capacity;
    uint32_t *index; /* a hash table, by node, of places in `words`, plus one */
    size_t index_size;
};

bool harvest_init(struct harvest *harvest, struct search *search);

/* Adds the words to the search's solution. */
bool harvest_finish(struct harvest *harvest);
