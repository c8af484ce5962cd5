/* The ways to move a problem's board that change no score and no fixed tile: rotations and mirror
 * images, and with `wrap` shifts as well. */
#pragma once

#include "daemon/board/symmetry.h"
#include "daemon/proof/board_class.h"

enum { SYMMETRIES_MAX = VIEWS_MAX * FREE_CELLS_MAX };

struct symmetries {
    size_t count; /* the first moves nothing */
    struct symmetry {
        uint8_t from[FREE_CELLS_MAX]; /* for each free cell, the one whose letter it gets */
    } all[SYMMETRIES_MAX];
};

void symmetries_find(struct symmetries *symmetries, const struct problem *problem);

/* The symmetries that leave a class as it is, but for the one that moves nothing. Their `from` is
 * by level. */
void symmetries_of_class(struct symmetries *own, const struct symmetries *symmetries,
                         const struct problem *problem, const struct board_class *class,
                         const struct levels *levels);

/* Whether one of those turns each board whose first `count` levels have these letters into a board
 * that a search meets earlier. */
bool symmetries_lead_back(const struct symmetries *own, const size_t *letters, size_t count);

/* The boards that the symmetries make of one, each once, in alphabetical order. Of those that are
 * rotations or mirror images of each other, it gives only the first. */
size_t symmetries_list_images(const struct symmetries *symmetries, const struct problem *problem,
                              const struct filling *board, struct filling images[SYMMETRIES_MAX]);
