/* Finds a die for each tile that is settled. */
#pragma once

#include "daemon/tray/tray.h"

/* Reorders `die_at` so that each of `tiles` is a face of its cell's die, if that can be done.
 * `tiles` has one for each cell, or TILE_UNSET. Without dice, it always can. */
bool dice_match(struct tray *tray, const uint16_t *tiles);
