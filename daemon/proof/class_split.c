#include "daemon/proof/class_split.h"

static const struct level *widest_level(const struct levels *levels)
{
    const struct level *widest = levels->at;
    for (size_t i = 1; i < levels->count; i++)
        if (levels->at[i].set->count > widest->set->count)
            widest = &levels->at[i];
    return widest;
}

bool class_is_too_wide(const struct levels *levels)
{
    return levels->count && widest_level(levels)->set->count > LEVEL_LETTERS_MAX;
}

/* The boards that have one of a level's letters from `first` on, and before `end`. */
static void narrow(struct board_class *piece, const struct board_class *class,
                   const struct level *level, size_t first, size_t end)
{
    *piece = *class;
    struct letter_set *set = &piece->cells[level->place];
    set->count = (uint8_t)(end - first);
    memcpy(set->letters, level->set->letters + first, set->count);
}

size_t class_single_out(const struct board_class *class, const struct levels *levels,
                        uint32_t letters, struct board_class *pieces)
{
    size_t count = 0;
    for (size_t letter = LEVEL_LETTERS_MAX; letter--;)
        if (letters >> letter & 1)
            narrow(&pieces[count++], class, levels->at, letter, letter + 1);
    return count;
}

size_t class_divide(const struct board_class *class, const struct problem *problem,
                    const struct levels *levels, struct board_class *pieces)
{
    assert(levels->count);
    if (class_is_too_wide(levels)) {
        /* It is best rid of the rare letters, whose classes are quickly ruled out. */
        const struct level *level = widest_level(levels);
        narrow(&pieces[0], class, level, 0, LEVEL_LETTERS_MAX);
        narrow(&pieces[1], class, level, LEVEL_LETTERS_MAX, level->set->count);
        return 2;
    }
    /* Most words use the first level, so pieces that differ there share few placements. Its rare
     * letters have so few of their own that they stay together. */
    const struct letter_set *set = levels->at[0].set;
    size_t common = 1;
    while (common + 1 < set->count &&
           !problem_letter_is_rare(problem, set->letters[common], set->letters[0]))
        common++;
    narrow(&pieces[0], class, levels->at, common, set->count);
    return 1 + class_single_out(class, levels, (UINT32_C(1) << common) - 1, pieces + 1);
}

size_t class_cut_at(const struct board_class *class, const struct levels *levels,
                    const struct position *position, struct board_class *pieces)
{
    struct board_class way = *class;
    size_t count = 0;
    for (size_t level = 0; level <= position->depth; level++) {
        const struct level *at = &levels->at[level];
        const size_t letter = position->letters[level];
        const size_t first = letter + (level < position->depth);
        if (first < at->set->count)
            narrow(&pieces[count++], &way, at, first, at->set->count);
        if (level < position->depth)
            way.cells[at->place] = (struct letter_set){1, {at->set->letters[letter]}};
    }
    return count;
}
