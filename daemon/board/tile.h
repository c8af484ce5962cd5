/* One tile, to and from wire notation. */
#pragma once

#include "daemon/board/board.h"

/* Reads a letter or a bracket. */
bool tile_parse(struct tile *tile, struct span text, const struct folding *folding,
                struct error *error);

void tile_print(const struct tile *tile, bool q_is_qu, struct buffer *out);

bool tile_equal(const struct tile *a, const struct tile *b);
