/* What is asked of a board that is made from a tray's words, within its frame. */
#pragma once

#include "daemon/fit/unplaced.h"
#include "daemon/tray/avoided.h"

/* Why a search passed over boards, besides a lack of room. If both lists did so, it is `clean`. */
enum hindrance { HINDRANCE_ROOM, HINDRANCE_AVOID, HINDRANCE_CLEAN };

/* A step is a fixed amount of work, about a microsecond's. A search is bounded by steps and never
 * by the clock, so that a seed gives the same board, or none, on every machine. */
struct fit_order {
    const struct wanted_word *span; /* the word that must touch two opposite sides; or NULL */
    bool is_cover;                  /* each open cell is in exactly one word */
    struct avoided avoided;
    uint64_t steps;           /* those that are left; a search takes off what it uses */
    enum hindrance hindrance; /* of the last search */
    struct unplaced unplaced; /* if the last search was for straight lines, and gave up */
};

enum fit_result {
    FIT_FOUND,
    FIT_IMPOSSIBLE, /* the error says why */
    FIT_GAVE_UP,    /* the steps ran out, and no error is set */
    FIT_FAILED,     /* the error names a limit, or a bad value */
};
