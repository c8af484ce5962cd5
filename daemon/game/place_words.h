/* Lays a dealer's words down along random paths, and finds dice for the tiles that are settled. */
#pragma once

#include "daemon/game/dealer.h"
#include "daemon/game/random.h"

/* Adds the words' tiles to `placed`. Returns false if this attempt found no room. */
bool place_words(struct dealer *dealer, struct random *random);

/* Reorders `die_at` so that each placed tile is a face of its cell's die, if that can be done. */
bool place_dice(struct dealer *dealer);
