/* Finds a board that holds a tray's words, within its frame.
 *
 * Seeded boards are promised never to change (docs/compatibility.md), and in this folder every
 * random draw, tick and constant decides them. So all of it is in whole numbers, and of a solution
 * it uses only what every kernel agrees on. A better search must come after this one has given up,
 * or under a new key. tests/system/test_seeded_fits.py pins some boards. */
#pragma once

#include "daemon/fit/order.h"
#include "daemon/tray/random.h"

/* What `steps` is unless a request says. */
uint64_t fit_default_steps(const struct tray *tray);

/* Makes the whole board, from the letters of the words and the dictionary. The tray has no dice.
 * Sets one of `paths` for each word. */
enum fit_result fit_board(struct tray *tray, struct fit_order *order, struct random *random,
                          struct path *paths, struct error *error);

/* Sets `placed` to the tiles that the words need, which are those of the tray's stock, and which
 * its dice can show together. It is left alone unless they are found, and no memory is kept. Fails
 * as shake_all does. */
bool fit_place(struct tray *tray, struct fit_order *order, struct random *random,
               struct error *error);
