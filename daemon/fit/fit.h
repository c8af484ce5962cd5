/* Finds a board that holds a tray's words, within its frame.
 *
 * A seed gives the same board on every machine. So all of this folder works in whole numbers, and
 * of a solution it uses only what every kernel agrees on. */
#pragma once

#include "daemon/fit/order.h"
#include "daemon/tray/random.h"

/* What `steps` is unless a request says. */
uint64_t fit_default_steps(const struct tray *tray, const struct fit_order *order);

/* Makes the whole board, from the letters of the words and the dictionary. The tray has no dice.
 * Sets one of `paths` for each word. */
enum fit_result fit_board(struct tray *tray, struct fit_order *order, struct random *random,
                          struct path *paths, struct error *error);

/* Sets `placements`, and `placed` to the tiles that the words need, which are those of the tray's
 * stock, and which its dice can show together. They are left alone unless the words are laid, and
 * no memory is kept. Fails with ERROR_UNMET, even when the time runs out, or with another limit's
 * error. */
bool fit_place(struct tray *tray, struct fit_order *order, struct random *random,
               struct error *error);
