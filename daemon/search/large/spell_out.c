#include "daemon/search/large/spell_out.h"

/* A path as it comes onto a tile, or goes on within one. */
struct arrival {
    uint32_t place, origin;
    uint64_t neighbours;
};

ALWAYS_INLINE bool add_step(struct walk *walk, struct list *list, struct arrival arrival,
                            uint32_t number)
{
    const struct piece *piece = &walk->grid->pieces.items[number];
    const struct steps *steps = &walk->steps;
    const size_t step = list->steps.end++;
    if (!walk_reserve(walk, list->steps.end))
        return false;
    steps->places[step] = arrival.place;
    steps->origins[step] = arrival.origin;
    steps->pieces[step] = number;
    steps->neighbours[step] = arrival.neighbours;

    if (UNLIKELY(!piece->ends_tile || piece->only_last))
        steps->neighbours[step] = NO_NEIGHBOURS;
    if (UNLIKELY(!piece->ends_tile))
        list->inner_symbols |= UINT32_C(1) << piece[1].symbol;
    else if (UNLIKELY(walk->repeats))
        list->repeat_symbols |= grid_tile(walk->grid, arrival.place)->symbols;
    return true;
}

ALWAYS_INLINE bool enter_tile(struct walk *walk, struct list *list, struct arrival arrival)
{
    const struct piece *pieces = walk->grid->pieces.items;
    for (uint32_t number = grid_tile(walk->grid, arrival.place)->first[list->symbol]; number;
         number = pieces[number].other)
        if ((!pieces[number].only_first || arrival.origin == 0) &&
            !add_step(walk, list, arrival, number))
            return false;
    return true;
}

static bool enter_tiles(struct walk *walk, struct list *list, struct range moves)
{
    const struct steps *steps = &walk->steps;
    for (size_t i = moves.first; i < moves.end; i++)
        if (!enter_tile(
                walk, list,
                (struct arrival){steps->places[i], steps->origins[i], steps->neighbours[i]}))
            return false;
    return true;
}

/* Goes on within the tile of a step of the list before, or else repeats that tile. */
static bool stay(struct walk *walk, struct list *list, size_t step)
{
    const uint32_t number = list[-1].is_spelled_out ? walk->steps.pieces[step] : 0;
    const struct piece *piece = &walk->grid->pieces.items[number];
    const uint32_t place = walk->steps.places[step];
    const struct arrival arrival = {place, (uint32_t)step * DIRECTIONS,
                                    grid_neighbours(walk->grid, place, NO_DIRECTION)};
    if (number && !piece->ends_tile)
        return piece[1].symbol != list->symbol || add_step(walk, list, arrival, number + 1);
    return !walk->repeats || (number && piece->only_last) || enter_tile(walk, list, arrival);
}

bool spell_out(struct walk *walk, struct list *list, struct range slice, struct range several)
{
    const struct range moves = list->steps;
    const bool some_stay = (list[-1].inner_symbols | list[-1].repeat_symbols) >> list->symbol & 1;
    *list = (struct list){{moves.end, moves.end}, list->symbol, .is_spelled_out = true};
    if (!enter_tiles(walk, list, moves) || !enter_tiles(walk, list, several))
        return false;
    for (size_t step = slice.first; some_stay && step < slice.end; step++)
        if (!stay(walk, list, step))
            return false;
    return true;
}
