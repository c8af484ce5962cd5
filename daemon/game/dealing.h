/* Deals a dealer's board, and changes it at random.
 *
 * Seeded boards are promised not to change, so neither may the use of random numbers here. */
#pragma once

#include "daemon/game/dealer.h"
#include "daemon/game/random.h"

/* Deals every cell: fairly, unless there are fixed tiles or words to lay down. Fails, with
 * ERROR_UNMET or a limit's error, if it finds no way to fit those. */
bool dealer_deal(struct dealer *dealer, struct random *random, struct error *error);

/* Deals the cells that `placed` has no tile for. */
bool dealer_deal_around(struct dealer *dealer, struct random *random, struct error *error);

/* Fails with ERROR_UNMET: no way was found to lay the fixed tiles and the words. */
bool dealer_refuse_placement(const struct dealer *dealer, struct error *error);

/* A tile of the stock, by its weight. The dealer has no dice. */
uint16_t dealer_draw_letter(const struct dealer *dealer, struct random *random);

/* What dealer_undo needs. */
struct board_change {
    size_t places[2]; /* in `die_at` */
    size_t cells[2];  /* the same twice if only one changed */
    uint16_t tiles[2];
};

/* Changes one tile or swaps two, leaving alone the cells that `locked` gives a tile. */
struct board_change dealer_change(struct dealer *dealer, const uint16_t *locked,
                                  struct random *random);
void dealer_undo(struct dealer *dealer, struct board_change change);
