/* Reads the frame of a dealt board: its shape, its fixed tiles, and the marks of its free cells. */
#pragma once

#include "daemon/game/dealer.h"

/* Sets the board's size, `fixed`, `is_hole` and the kinds of marks, if the order has a shape or
 * fixed tiles. */
bool frame_read(struct dealer *dealer, const struct deal_order *order, struct error *error);

/* Makes each tile of the stock with each kind of marks, so that dealing needs no more memory. */
bool frame_mark_stock(struct dealer *dealer, struct error *error);
