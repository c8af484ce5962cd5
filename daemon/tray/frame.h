/* Reads the frame of a dealt board: its shape, its fixed tiles, and the marks of its free cells. */
#pragma once

#include "daemon/board/symmetry.h"
#include "daemon/tray/tray.h"

/* Sets the board's size, `fixed`, `is_hole` and the kinds of marks, if the order has a shape or
 * fixed tiles. */
bool frame_read(struct tray *tray, const struct tray_order *order, struct error *error);

/* Makes each tile of the stock with each kind of marks, so that dealing needs no more memory. */
bool frame_mark_stock(struct tray *tray, struct error *error);

/* Whether a motion leaves the fixed tiles, the holes and the marks as they are. */
bool frame_is_symmetric(const struct tray *tray, struct motion motion);
