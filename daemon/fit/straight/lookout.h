/* Watches for words to avoid, in all eight directions, while words are laid in straight lines. */
#pragma once

#include "daemon/fit/puzzle.h"
#include "daemon/search/straight/line_walk.h"

/* It lives in the puzzle's workspace, and must not be moved. */
struct lookout {
    struct line_walk walk; /* which reports to it */
    struct puzzle *puzzle;
    struct rules rules;
    struct scoring scoring;
    size_t least_cells; /* shorter lines are passed over */
};

bool lookout_init(struct lookout *lookout, struct puzzle *puzzle);

/* Whether the tray's board has a word to avoid through this cell. It is also true once the
 * workspace is halted. */
bool lookout_find_through(struct lookout *lookout, uint32_t cell);
