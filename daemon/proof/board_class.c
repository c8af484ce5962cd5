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

/* Cells that many words pass through come first. Of equal ones, that comes first which most words
 * share with the cells that still wait. */
static size_t urgency(const struct problem *problem, const struct level *waiting, size_t count,
                      uint32_t cell)
{
    uint32_t neighbours[NEIGHBOURS_MAX];
    size_t total = 0;
    for (size_t i = board_neighbours(problem->board, problem->rules, cell, neighbours); i--;) {
        total += problem->fixed[neighbours[i]] == TILE_BLOCKED ? 0 : NEIGHBOURS_MAX;
        for (size_t other = 0; other < count; other++)
            total += waiting[other].cell == neighbours[i];
    }
    return total;
}

void class_lay_out(const struct board_class *class, const struct problem *problem,
                   struct levels *levels)
{
    levels->count = 0;
    for (size_t place = 0; place < problem->free_count; place++) {
        const struct level level = {place, problem->free_cells[place], &class->cells[place]};
        const bool is_decided = level.set->count == 1;
        problem->board->cells[level.cell] =
            is_decided ? problem->letters[level.set->letters[0]].tile : TILE_BLOCKED;
        if (!is_decided)
            levels->at[levels->count++] = level;
    }
    for (struct level *next = levels->at; next < levels->at + levels->count; next++) {
        const size_t count = (size_t)(levels->at + levels->count - next);
        size_t chosen = 0;
        for (size_t i = 1; i < count; i++)
            if (urgency(problem, next, count, next[i].cell) >
                urgency(problem, next, count, next[chosen].cell))
                chosen = i;
        const struct level level = next[chosen];
        memmove(next + 1, next, chosen * sizeof *next);
        *next = level;
    }
}
