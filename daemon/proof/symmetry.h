/* The ways to move a problem's board that change no score and no fixed tile: rotations and mirror
 * images, and with `wrap` shifts as well. */
#pragma once

#include "daemon/proof/problem.h"

enum { VIEWS_MAX = 8, SYMMETRIES_MAX = VIEWS_MAX * FREE_CELLS_MAX };

struct symmetries {
    size_t count; /* the first moves nothing */
    struct symmetry {
        uint8_t from[FREE_CELLS_MAX]; /* for each free cell, the one whose letter it gets */
    } all[SYMMETRIES_MAX];
};

void symmetries_find(struct symmetries *symmetries, const struct problem *problem);

/* The boards that the symmetries make of one, each once, in alphabetical order. Of those that are
 * rotations or mirror images of each other, it gives only the first. */
size_t symmetries_list_images(const struct symmetries *symmetries, const struct problem *problem,
                              const struct filling *board, struct filling images[SYMMETRIES_MAX]);
