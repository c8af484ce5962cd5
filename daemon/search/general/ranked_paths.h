/* Counts the paths of a word, and keeps the first `top`: by score, and then by their cells. */
#pragma once

#include "daemon/search/solution.h"

/* Set the first three fields, and zero the rest. */
struct ranked_paths {
    struct workspace *workspace;
    size_t top;
    size_t longest; /* the most moves in a path */

    uint64_t total; /* of those offered */
    struct path *paths;
    size_t count, capacity;
    size_t room_count; /* the paths that have room for moves, which is used again */
    bool is_full;      /* the first `top` are in order, and only a better path is kept */
};

/* Copies the path if it is among the first. */
bool ranked_paths_offer(struct ranked_paths *ranked, const struct path *path);

/* Whether a path could be among the first, if it starts with these moves and has at most this
 * score.
 */
bool ranked_paths_could_take(const struct ranked_paths *ranked, const struct path *start);

/* Puts those that are kept in order, and leaves at most `top`. */
void ranked_paths_sort(struct ranked_paths *ranked);
