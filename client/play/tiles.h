/* Draws a board on the screen, as large as fits, with a path lit. */
#pragma once

#include "client/output/picture.h"
#include "client/play/terminal.h"

struct tiles {
    int tile_height, tile_width;
    int gap; /* between tiles, for the arrows: 1 or 0 */
    int height, width;
};

/* Chooses the largest tiles with which the board fits. If none do, it returns false, and `tiles`
 * has the smallest. */
bool tiles_fit(struct tiles *tiles, const struct picture *picture, int height, int width);

void tiles_draw(const struct tiles *tiles, const struct picture *picture, int top, int left,
                enum tone path_tone);
