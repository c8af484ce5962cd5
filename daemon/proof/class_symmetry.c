#include "daemon/proof/class_symmetry.h"

#include "daemon/tray/frame.h"

/* `free_count` if the cell is not free. */
static size_t place_of(const struct problem *problem, size_t cell)
{
    size_t place = 0;
    while (place < problem->free_count && problem->free_cells[place] != cell)
        place++;
    return place;
}

static bool keeps_frame(const struct problem *problem, struct motion motion)
{
    /* The first test is enough for nearly every shift. */
    const size_t source = symmetry_source(problem->board, motion, problem->free_cells[0]);
    return problem->fixed[source] == TILE_UNSET && frame_is_symmetric(problem->tray, motion);
}

void symmetries_find(struct symmetries *symmetries, const struct problem *problem)
{
    const struct board *board = problem->board;
    const size_t origins = problem->rules->wrap ? board->cell_count : 1;
    symmetries->count = problem->free_count == 0;
    for (size_t origin = 0; problem->free_count && origin < origins; origin++) {
        for (unsigned view = 0; view < symmetry_view_count(board); view++) {
            const struct motion motion = {view, origin};
            if (!keeps_frame(problem, motion))
                continue;
            assert(symmetries->count < SYMMETRIES_MAX);
            struct symmetry *symmetry = &symmetries->all[symmetries->count++];
            for (size_t place = 0; place < problem->free_count; place++)
                symmetry->from[place] = (uint8_t)place_of(
                    problem, symmetry_source(board, motion, problem->free_cells[place]));
        }
    }
}

void symmetries_of_class(struct symmetries *own, const struct symmetries *symmetries,
                         const struct problem *problem, const struct board_class *class,
                         const struct levels *levels)
{
    uint8_t level_of[FREE_CELLS_MAX] = {0};
    for (size_t level = 0; level < levels->count; level++)
        level_of[levels->at[level].place] = (uint8_t)level;
    own->count = 0;
    for (size_t i = 1; i < symmetries->count; i++) {
        const uint8_t *from = symmetries->all[i].from;
        bool keeps_class = true;
        for (size_t place = 0; place < problem->free_count; place++)
            keeps_class &= letter_sets_are_equal(&class->cells[place], &class->cells[from[place]]);
        for (size_t level = 0; keeps_class && level < levels->count; level++)
            own->all[own->count].from[level] = level_of[from[levels->at[level].place]];
        own->count += keeps_class;
    }
}

bool symmetries_lead_back(const struct symmetries *own, const size_t *letters, size_t count)
{
    for (size_t i = 0; i < own->count; i++) {
        const uint8_t *from = own->all[i].from;
        size_t level = 0;
        while (level < count && from[level] < count && letters[from[level]] == letters[level])
            level++;
        if (level < count && from[level] < count && letters[from[level]] < letters[level])
            return true;
    }
    return false;
}

static int compare(const struct problem *problem, const struct filling *a, const struct filling *b)
{
    for (size_t place = 0; place < problem->free_count; place++)
        if (a->letters[place] != b->letters[place])
            return problem->letters[a->letters[place]].code_point <
                           problem->letters[b->letters[place]].code_point
                       ? -1
                       : 1;
    return 0;
}

/* Returns false if that view of the board is not one of the problem's. It may be one even where the
 * fixed tiles are not symmetric, since a free cell can hold the letter of a fixed one. */
static bool take_view(const struct problem *problem, const struct filling *board, unsigned view,
                      struct filling *seen)
{
    size_t count = 0;
    for (size_t cell = 0; cell < problem->board->cell_count; cell++) {
        const size_t source = symmetry_cell_in_view(problem->board, view, cell);
        const uint16_t tile = problem->fixed[source] == TILE_UNSET
                                  ? problem->letters[board->letters[place_of(problem, source)]].tile
                                  : problem->fixed[source];
        if (problem->fixed[cell] != TILE_UNSET) {
            if (!tray_tiles_are_alike(problem->tray, tile, problem->fixed[cell]))
                return false;
            continue;
        }
        size_t letter = 0;
        while (letter < problem->letter_count &&
               !tray_tiles_are_alike(problem->tray, tile, problem->letters[letter].tile))
            letter++;
        if (letter == problem->letter_count)
            return false;
        seen->letters[count++] = (uint8_t)letter;
    }
    return true;
}

static struct filling first_view(const struct problem *problem, const struct filling *board)
{
    struct filling first = *board;
    struct filling seen = {0};
    for (unsigned view = 1; view < symmetry_view_count(problem->board); view++)
        if (take_view(problem, board, view, &seen) && compare(problem, &seen, &first) < 0)
            first = seen;
    return first;
}

size_t symmetries_list_images(const struct symmetries *symmetries, const struct problem *problem,
                              const struct filling *board, struct filling images[SYMMETRIES_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < (problem->rules->wrap ? symmetries->count : 1); i++) {
        struct filling image = {0};
        for (size_t place = 0; place < problem->free_count; place++)
            image.letters[place] = board->letters[symmetries->all[i].from[place]];
        image = first_view(problem, &image);
        size_t at = 0;
        while (at < count && compare(problem, &images[at], &image) < 0)
            at++;
        if (at < count && compare(problem, &images[at], &image) == 0)
            continue;
        memmove(images + at + 1, images + at, (count++ - at) * sizeof *images);
        images[at] = image;
    }
    return count;
}
