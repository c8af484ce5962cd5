/* The wire notation of tiles, as far as it can be read without a dictionary. */
#pragma once

#include "common/base/buffer.h"

/* Takes one tile off text that is not empty: a bracket with its contents, or a character with its
 * accents. Whether the tile is a valid one is for the daemon to say. */
struct span notation_next_tile(struct span *rest);

/* The number of tiles in text that has no separators. */
size_t notation_count_tiles(struct span text);

/* The side of a square of `count` tiles, or 0 if there is no such square. */
uint32_t notation_square_side(size_t count);

/* Takes the next group, which is the text between separators, without its quotes. `fences` counts
 * the commas, semicolons and tabs before it. Returns false at the end. */
bool notation_next_group(struct span *rest, struct span *group, size_t *fences);
size_t notation_count_groups(struct span text);

/* Whether a group can only be one tile, as E:dl and T2W can, and not several run together. */
bool notation_is_one_tile(struct span group);

/* Whether a group has no bracket, bonus mark, hyphen or bar to show that it is meant as a tile. */
bool notation_is_bare(struct span group);

/* Appends one tile as people write it between separators (Qu, Ttl, A3L, re-, #, *) in wire
 * notation. Brackets make q plain, so a Q with a bonus mark depends on `q_is_qu`. */
void notation_add_group(struct buffer *out, struct span group, bool q_is_qu);
