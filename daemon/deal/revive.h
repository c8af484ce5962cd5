/* Mends the dead tiles of a large board. Each is judged in a small window around it, so the work
 * grows with the number of dead tiles and not with the board. */
#pragma once

#include "daemon/tray/random.h"
#include "daemon/tray/tray.h"

/* Deals again each cell that has no `tile_words`, and if need be its neighbours, until a word has
 * it. That may leave a tile nearby dead, so the caller solves the board afterwards. It leaves the
 * cells of `placed` alone, takes about the cells of each window off `work`, and stops at 0. */
bool revive_tiles(struct tray *tray, const uint32_t *tile_words, uint64_t *work,
                  struct random *random);
