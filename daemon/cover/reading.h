/* Reads areas that tile the board as covers: it chains some of them into the spanning word, and
 * chooses a word and a path for each so that none cross. */
#pragma once

#include "daemon/cover/ranking.h"

struct tiling {
    const struct cover_order *order;
    const struct layout *layout;
    struct effort *effort;
    struct cover_ranking *ranking;
    const struct area *areas[COVER_OPEN_CELLS_MAX];
    size_t count;
};

/* Offers the ranking every cover of these areas that it might keep, until the effort is over. */
void reading_offer_covers(const struct tiling *tiling);
