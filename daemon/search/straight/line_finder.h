/* Looks for one given word in straight lines, for the finder. */
#pragma once

#include "daemon/search/general/ranked_paths.h"
#include "daemon/search/straight/line_walk.h"

/* It lives in the board's workspace. */
struct line_finder {
    struct line_walk walk;
    uint32_t *letters; /* room for a word, for the caller's use */

    /* The caller sets these before a run. */
    bool wants_best;
    struct ranked_paths *all; /* which is offered every path; or NULL */
    const uint8_t *uses;      /* or NULL; it prefers a path with a cell that has 0 here */

    struct path best; /* it has no count if the word is not there; it lasts until the next run */
};

bool line_finder_init(struct line_finder *finder, const struct board *board,
                      const struct scoring *scoring, size_t longest);

bool line_finder_run(struct line_finder *finder, const uint32_t *letters, size_t length);
