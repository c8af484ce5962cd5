/* Lays a tray's words down along random paths, and finds dice for the tiles that are settled. */
#pragma once

#include "daemon/tray/random.h"
#include "daemon/tray/tray.h"

/* Adds the words' tiles to `placed`. Returns false if this attempt found no room. */
bool place_words(struct tray *tray, struct random *random);

/* Reorders `die_at` so that each placed tile is a face of its cell's die, if that can be done. */
bool place_dice(struct tray *tray);
