/* Searches for the best board by simulated annealing.
 *
 * A seed's search is one endless, numbered series of steps, each of which tries one board. It is
 * made of runs: each starts from a fresh deal and cools, so runs can go to different workers or
 * machines. A range that starts inside a run needs the state that the one before left. */
#pragma once

#include "daemon/tray/avoided.h"
#include "daemon/tray/shake.h"

enum goal { GOAL_SCORE, GOAL_WORDS };

struct step_range {
    struct span seed;
    uint64_t first, count; /* steps */
    uint64_t run_length;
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

/* If the range starts inside a run, the tray must hold the state. It leaves its own there. */
bool optimize_steps(struct tray *tray, const struct step_range *range, struct best_boards *found,
                    struct error *error);
