#include "daemon/proof/class_split.h"

enum { CENTRAL_LEVELS = 4 };

/* Of the first `count` levels. */
static const struct level *widest_level(const struct levels *levels, size_t count)
{
    const struct level *widest = levels->at;
    for (size_t i = 1; i < size_min(count, levels->count); i++)
        if (levels->at[i].set->count > widest->set->count)
            widest = &levels->at[i];
    return widest;
}

bool class_is_too_wide(const struct levels *levels)
{
    return levels->count && widest_level(levels, levels->count)->set->count > LEVEL_LETTERS_MAX;
}

size_t class_halve(const struct board_class *class, const struct levels *levels,
                   struct board_class *pieces)
{
    assert(levels->count);
    /* Most words use a central cell, so the halves of a cut there share few placements. */
    const bool is_too_wide = class_is_too_wide(levels);
    const struct level *level = widest_level(levels, is_too_wide ? levels->count : CENTRAL_LEVELS);
    for (size_t half = 0; half < 2; half++) {
        pieces[half] = *class;
        pieces[half].cells[level->place].count = 0;
    }
    /* A tree that is too large needs its common letters shared out. One that is only too wide is
     * best rid of the rare ones, whose classes are quickly ruled out. */
    for (size_t i = 0; i < level->set->count; i++) {
        const size_t half = is_too_wide ? i < LEVEL_LETTERS_MAX : i % 2;
        struct letter_set *set = &pieces[half].cells[level->place];
        set->letters[set->count++] = level->set->letters[i];
    }
    return 2;
}

size_t class_cut_at(const struct board_class *class, const struct levels *levels,
                    const struct position *position, struct board_class *pieces)
{
    struct board_class way = *class;
    size_t count = 0;
    for (size_t level = 0; level <= position->depth; level++) {
        const struct letter_set *all = levels->at[level].set;
        struct letter_set *set = &way.cells[levels->at[level].place];
        const size_t first = position->letters[level] + (level < position->depth);
        if (first < all->count) {
            set->count = (uint8_t)(all->count - first);
            memcpy(set->letters, all->letters + first, set->count);
            pieces[count++] = way;
        }
        if (level < position->depth)
            *set = (struct letter_set){1, {all->letters[position->letters[level]]}};
    }
    return count;
}
