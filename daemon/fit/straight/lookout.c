#include "daemon/fit/straight/lookout.h"

static bool is_too_short(struct line_walk *walk, uint32_t node, size_t length,
                         const struct path *path)
{
    (void)node;
    (void)length;
    return path->count < ((struct lookout *)walk)->least_cells;
}

bool lookout_init(struct lookout *lookout, struct puzzle *puzzle)
{
    const struct board *board = &puzzle->tray->board;
    *lookout = (struct lookout){
        .walk = {board, &lookout->scoring, .longest = WORD_LETTERS_MAX, .take = is_too_short},
        .puzzle = puzzle,
        .rules = tray_unwanted_rules(puzzle->tray->rules),
    };
    return scoring_init(&lookout->scoring, board, 0, &lookout->rules) &&
           line_walk_init(&lookout->walk);
}

static bool find_along(struct lookout *lookout, size_t ray, uint32_t cell)
{
    struct line_walk *walk = &lookout->walk;
    uint32_t start = cell;
    for (size_t count = 1; count <= walk->dictionary->depth; count++) {
        lookout->least_cells = count;
        if (!line_walk_run(walk, start, ray))
            return true;
        start = ray_next(walk->board, lookout->rules.wrap, ray_reversed(walk->rays[ray]), start);
        if (start == NO_CELL || start == cell || walk->board->cells[start] == TILE_BLOCKED)
            break;
    }
    return false;
}

bool lookout_find_through(struct lookout *lookout, uint32_t cell)
{
    const struct avoided *avoided = &lookout->puzzle->order->avoided;
    struct line_walk *walk = &lookout->walk;
    const size_t steps = walk->steps;
    bool is_found = false;
    for (size_t i = 0; !is_found && i < COUNT_OF(avoided->lists); i++) {
        walk->dictionary = avoided->lists[i];
        for (size_t ray = 0; walk->dictionary && !is_found && ray < walk->ray_count; ray++)
            is_found = find_along(lookout, ray, cell);
    }
    lookout->puzzle->ticks += walk->steps - steps;
    if (is_found && lookout->puzzle->hindrance == HINDRANCE_ROOM)
        lookout->puzzle->hindrance = HINDRANCE_AVOID;
    return is_found;
}
