/* Deals a tray's board, and changes it at random. */
#pragma once

#include "daemon/tray/random.h"
#include "daemon/tray/tray.h"

/* Deals each cell for which `placed` has no tile. Fails with ERROR_UNMET if the dice cannot show
 * the others, or with a limit's error.
 *
 * A plain roll gives the same boards in every release, so its use of random numbers here may not
 * change. */
bool shake_all(struct tray *tray, struct random *random, struct error *error);

/* A tile of the stock, by its weight. The tray has no dice. */
uint16_t shake_letter(const struct tray *tray, struct random *random);

/* The same, in place of a letter that spelt an unwanted word. `round` counts the attempts so far:
 * common letters are tried first, and ever rarer ones where those keep failing. */
uint16_t shake_other_letter(const struct tray *tray, size_t round, struct random *random);

/* Deals one cell again, for which `placed` has no tile. After some rounds its die may change places
 * with another. */
void shake_cell(struct tray *tray, size_t cell, size_t round, struct random *random);

/* What shake_undo needs. */
struct board_change {
    size_t places[2]; /* in `die_at` */
    size_t cells[2];  /* the same twice if only one changed */
    uint16_t tiles[2];
};

/* Changes one tile or swaps two, leaving alone the cells that `locked` gives a tile. */
struct board_change shake_change(struct tray *tray, const uint16_t *locked, struct random *random);
void shake_undo(struct tray *tray, struct board_change change);
