#include "daemon/proof/board_class.h"

#include "common/base/utf8.h"

static bool letter_set_parse(struct letter_set *set, const struct problem *problem,
                             struct span text, struct error *error)
{
    if (span_is(text, "1") || span_is(text, "2")) {
        *set = problem->groups[text.data[0] - '1'];
        return set->count || FAIL(error, ERROR_BAD_VALUE, "that group has no letters");
    }
    bool is_member[PROBLEM_LETTERS_MAX] = {false};
    while (text.size) {
        const struct span before = text;
        const size_t place = problem_find_letter(problem, utf8_next(&text));
        if (place == problem->letter_count)
            return FAIL(error, ERROR_BAD_VALUE, "\"%.*s\" is not a letter of the dictionary",
                        (int)(before.size - text.size), before.data);
        is_member[place] = true;
    }
    set->count = 0;
    for (size_t place = 0; place < problem->letter_count; place++)
        if (is_member[place])
            set->letters[set->count++] = (uint8_t)place;
    return set->count || FAIL(error, ERROR_BAD_VALUE, "it has no letters");
}

void letter_set_print(const struct letter_set *set, const struct problem *problem,
                      struct buffer *out)
{
    for (size_t i = 0; i < set->count; i++)
        buffer_add_letter(out, problem->letters[set->letters[i]].code_point);
}

bool class_parse(struct board_class *class, const struct problem *problem, struct span text,
                 struct error *error)
{
    const size_t count = span_is(text, "-") ? 0 : span_count(text, ',') + 1;
    if (count != problem->free_count)
        return FAIL(error, ERROR_BAD_VALUE, "class has letters for %zu cell%s, but %zu %s free",
                    count, plural(count), problem->free_count,
                    problem->free_count == 1 ? "is" : "are");
    for (size_t place = 0; place < count; place++)
        if (!letter_set_parse(&class->cells[place], problem, span_cut(&text, ','), error))
            return FAIL_AT(error, "class: cell %zu: ", place + 1);
    return true;
}

void class_print(const struct board_class *class, const struct problem *problem, struct buffer *out)
{
    buffer_add_text(out, problem->free_count ? "" : "-");
    for (size_t place = 0; place < problem->free_count; place++) {
        const struct letter_set *set = &class->cells[place];
        buffer_add_text(out, place ? "," : "");
        if (letter_sets_are_equal(set, &problem->groups[0]) ||
            letter_sets_are_equal(set, &problem->groups[1]))
            buffer_add_byte(out, letter_sets_are_equal(set, &problem->groups[0]) ? '1' : '2');
        else
            letter_set_print(set, problem, out);
    }
}

/* What the order of the levels goes by. */
struct layout {
    const struct problem *problem;
    struct cell_traits {
        bool is_waiting;         /* for its place in the order */
        bool is_in_second_group; /* going by its commonest letter */
        bool is_rare;            /* likewise */
    } cells[PROBLEM_CELLS_MAX];
};

/* A guess at how many words pass through a cell. Words go to and fro between the groups of letters,
 * and few go to a rare one. A neighbour that still waits counts a little more, since the bound is
 * loose where words join cells that are not decided. */
static size_t traffic(const struct layout *layout, uint32_t cell)
{
    const struct problem *problem = layout->problem;
    uint32_t neighbours[NEIGHBOURS_MAX];
    size_t total = 0;
    for (size_t i = board_neighbours(problem->board, problem->rules, cell, neighbours); i--;) {
        if (problem->fixed[neighbours[i]] == TILE_BLOCKED)
            continue;
        const struct cell_traits *other = &layout->cells[neighbours[i]];
        size_t weight = other->is_in_second_group == layout->cells[cell].is_in_second_group ? 1 : 2;
        weight *= other->is_rare ? 3 : 5;
        weight *= other->is_waiting ? 5 : 4;
        total += weight;
    }
    return total;
}

/* Any order gives the same boards. With the busiest cells first, the bound falls soonest. */
static void order_levels(struct layout *layout, struct levels *levels)
{
    for (struct level *next = levels->at; next < levels->at + levels->count; next++) {
        size_t chosen = 0;
        size_t most = 0;
        for (size_t i = 0; next + i < levels->at + levels->count; i++) {
            const size_t own = traffic(layout, next[i].cell);
            chosen = own > most ? i : chosen;
            most = size_max(most, own);
        }
        const struct level level = next[chosen];
        memmove(next + 1, next, chosen * sizeof *next);
        *next = level;
        layout->cells[level.cell].is_waiting = false;
    }
}

static bool second_group_has(const struct problem *problem, uint16_t tile)
{
    const struct letter_set *group = &problem->groups[1];
    for (size_t i = 0; i < group->count; i++)
        if (problem->letters[group->letters[i]].tile == tile)
            return true;
    return false;
}

void class_lay_out(const struct board_class *class, const struct problem *problem,
                   struct levels *levels)
{
    struct layout layout = {.problem = problem};
    for (size_t cell = 0; cell < problem->board->cell_count; cell++)
        layout.cells[cell].is_in_second_group = second_group_has(problem, problem->fixed[cell]);
    levels->count = 0;
    for (size_t place = 0; place < problem->free_count; place++) {
        const struct level level = {place, problem->free_cells[place], &class->cells[place]};
        const uint16_t commonest = problem->letters[level.set->letters[0]].tile;
        const bool is_decided = level.set->count == 1;
        problem->board->cells[level.cell] = is_decided ? commonest : TILE_BLOCKED;
        layout.cells[level.cell] = (struct cell_traits){
            .is_waiting = !is_decided,
            .is_in_second_group = second_group_has(problem, commonest),
            .is_rare = problem_letter_is_rare(problem, level.set->letters[0], 0)};
        if (!is_decided)
            levels->at[levels->count++] = level;
    }
    order_levels(&layout, levels);
}
