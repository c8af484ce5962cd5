#include "daemon/proof/class_list.h"

#include "daemon/search/bits.h"

#include <stdlib.h>

static bool stands_for_its_images(const struct symmetries *symmetries, size_t free_count,
                                  uint32_t class)
{
    for (size_t i = 1; i < symmetries->count; i++) {
        uint32_t image = 0;
        for (size_t place = 0; place < free_count; place++)
            image |= (class >> symmetries->all[i].from[place] & 1) << place;
        if (image < class)
            return false;
    }
    return true;
}

/* For each free cell, the set of those beside it. */
static void find_neighbours(const struct problem *problem, uint32_t beside[FREE_CELLS_MAX])
{
    for (size_t place = 0; place < problem->free_count; place++) {
        uint32_t cells[NEIGHBOURS_MAX];
        beside[place] = 0;
        for (size_t i = board_neighbours(problem->board, problem->rules, problem->free_cells[place],
                                         cells);
             i--;)
            for (size_t other = 0; other < problem->free_count; other++)
                beside[place] |= (uint32_t)(problem->free_cells[other] == cells[i]) << other;
    }
}

/* Words go to and fro between the groups, so a class is more work the more they touch. Consonants
 * also stand together more than vowels do. */
static uint64_t expected_work(const uint32_t beside[FREE_CELLS_MAX], uint32_t class)
{
    uint64_t work = 0;
    for (uint32_t left = class; left; left &= left - 1)
        work += 4 * count_bits(beside[lowest_bit(left)] & ~class) +
                count_bits(beside[lowest_bit(left)] & class);
    return work;
}

static int rising(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool class_list_make(struct class_list *list, const struct problem *problem, uint64_t part,
                     uint64_t parts, struct workspace *workspace)
{
    const size_t all = problem->groups[1].count ? (size_t)1 << problem->free_count : 1;
    uint64_t *ranked = workspace_allocate(workspace, all, sizeof *ranked);
    *list = (struct class_list){workspace_allocate(workspace, all, sizeof *list->classes), 0};
    if (!ranked || !list->classes)
        return false;
    struct symmetries symmetries;
    uint32_t beside[FREE_CELLS_MAX];
    size_t count = 0;
    symmetries_find(&symmetries, problem);
    find_neighbours(problem, beside);
    for (uint32_t class = 0; class < all; class ++) {
        if (class % 1024 == 0 && !workspace_has_time(workspace))
            return false;
        if (stands_for_its_images(&symmetries, problem->free_count, class))
            ranked[count++] = ~expected_work(beside, class) << 32 | class;
    }
    qsort(ranked, count, sizeof *ranked, rising);

    /* The heaviest are dealt first, to and fro among the parts, and each part is shuffled. */
    struct random random = {0};
    for (size_t i = 0; i < count; i++) {
        if ((i / parts % 2 ? parts - 1 - i % parts : i % parts) != part)
            continue;
        const size_t at = random_below(&random, list->count + 1);
        list->classes[list->count++] = list->classes[at];
        list->classes[at] = (uint32_t)ranked[i];
    }
    return true;
}
