/* Searches for the best board by simulated annealing, and by breeding the boards that it finds.
 *
 * A seed's search is one endless, numbered series of steps, each of which tries one board. It is
 * made of runs that share nothing, so runs can go to different workers or machines. A run is made
 * of climbs, each of which cools one board and offers it to the run's pool. Where boards cannot be
 * bred, a run is one long climb. */
#pragma once

#include "daemon/tray/avoided.h"
#include "daemon/tray/shake.h"

enum goal { GOAL_SCORE, GOAL_WORDS };

struct step_range {
    struct span seed;
    uint64_t first, count; /* steps */
    uint64_t run_length;
    struct span state; /* what the range before left, if this one starts inside a run */
    enum goal goal;
    uint64_t target; /* stop at this much of the goal */
    size_t top;
    struct avoided avoided; /* of which only `offensive` is heeded */
};

struct best_board {
    uint16_t *cells;
    uint64_t score, words;
    uint64_t class; /* the same for a board's rotations and mirror images */
};

struct best_boards {
    struct best_board *best; /* the best first, one of each class */
    size_t count;
    uint64_t steps;
};

uint64_t optimize_default_run(const struct tray *tray);

/* Appends the state for the next range. */
bool optimize_steps(struct tray *tray, const struct step_range *range, struct best_boards *found,
                    struct buffer *state, struct error *error);
