/* One step along a given path: what its tile may spell at that place, and what that is worth. */
#pragma once

#include "daemon/search/solution.h"

struct step {
    const struct tile *tile;
    size_t choice_count;
    struct choice {
        const struct face *face;
        uint64_t value;
    } choices[TILE_FACES_MAX]; /* the faces that may stand here, in the tile's order */
};

static inline void step_init(struct step *step, const struct board *board,
                             const struct scoring *scoring, const struct path *path, size_t at)
{
    const struct tile *tile = board_tile_at(board, path->moves[at].cell);
    step->tile = tile;
    step->choice_count = 0;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        if (face_may_stand(face, at == 0, at + 1 == path->count))
            step->choices[step->choice_count++] =
                (struct choice){face, scoring_face(scoring, tile, face)};
}
