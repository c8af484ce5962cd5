/* Gives each cell, and each needed word, a price such that no area costs less than what it takes.
 *
 * A cover takes each of them once, so it costs the sum of all prices, plus the `excess` of each of
 * its areas over its prices. The higher that sum, the sooner a search can drop a poor start. The
 * best prices solve the dual of the cover's linear program, and subgradient steps come near them.
 */
#pragma once

#include "daemon/cover/areas.h"

/* Sets the excess of every area, and the sum of the prices. Each cell and needed word must be in
 * some area. Returns false if the effort is over. */
bool prices_set(struct areas *areas, const struct layout *layout, struct effort *effort,
                int64_t *sum);
