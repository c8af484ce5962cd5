/* Deals a tray's board, and changes it at random.
 *
 * Seeded boards are promised not to change, so neither may the use of random numbers here. */
#pragma once

#include "daemon/tray/random.h"
#include "daemon/tray/tray.h"

/* Deals every cell: fairly, unless there are fixed tiles or words to lay down. Fails, with
 * ERROR_UNMET or a limit's error, if it finds no way to fit those. */
bool shake_all(struct tray *tray, struct random *random, struct error *error);

/* Deals the cells that `placed` has no tile for. */
bool shake_around(struct tray *tray, struct random *random, struct error *error);

/* Fails with ERROR_UNMET: no way was found to lay the fixed tiles and the words. */
bool tray_refuse_placement(const struct tray *tray, struct error *error);

/* A tile of the stock, by its weight. The tray has no dice. */
uint16_t shake_letter(const struct tray *tray, struct random *random);

/* What shake_undo needs. */
struct board_change {
    size_t places[2]; /* in `die_at` */
    size_t cells[2];  /* the same twice if only one changed */
    uint16_t tiles[2];
};

/* Changes one tile or swaps two, leaving alone the cells that `locked` gives a tile. */
struct board_change shake_change(struct tray *tray, const uint16_t *locked, struct random *random);
void shake_undo(struct tray *tray, struct board_change change);
