#include "client/sheets/sheet_rules.h"

#include "common/base/utf8.h"

static bool has_label_with(const struct picture *board, const char *text)
{
    for (size_t cell = 0; cell < board->rows * board->columns; cell++)
        if (strstr(board->tiles[cell].label, text))
            return true;
    return false;
}

static bool has_mark_with(const struct picture *board, const char *characters)
{
    for (size_t cell = 0; cell < board->rows * board->columns; cell++)
        if (strpbrk(board->tiles[cell].marks, characters))
            return true;
    return false;
}

static void add_tiles(struct buffer *out, const struct picture *board)
{
    bool has_gap = false;
    bool has_group = false;
    for (size_t cell = 0; cell < board->rows * board->columns; cell++) {
        const char *label = board->tiles[cell].label;
        has_gap |= !label[0];
        has_group |= utf8_length(span_of(label)) > 1 && !strpbrk(label, "|-");
    }
    if (has_gap)
        buffer_add_text(out, "No word crosses a gap. ");
    if (has_group)
        buffer_add_text(out, "The letters of one tile are used together. ");
    if (has_label_with(board, "?"))
        buffer_add_text(out, "A ? is any one letter. ");
    if (has_label_with(board, "|"))
        buffer_add_text(out, "A tile with | is any one of its choices. ");
    if (has_label_with(board, "-"))
        buffer_add_text(out, "A tile with a hyphen can only start a word, or only end one. ");
}

static void add_directions(struct buffer *out, const struct rules *rules)
{
    static const struct {
        uint32_t set;
        const char *text;
    } phrases[] = {
        {ALL_DIRECTIONS, "in any direction: across, up, down or diagonally, forwards or backwards"},
        {1 << EAST, "from left to right"},
        {1 << SOUTH, "from top to bottom"},
        {1 << WEST, "from right to left"},
        {1 << NORTH, "from bottom to top"},
        {ALL_DIRECTIONS & ~ROOK_DIRECTIONS, "diagonally, either way"},
        {1 << SOUTH_EAST, "diagonally down to the right"},
        {1 << NORTH_EAST, "diagonally up to the right"},
        {1 << SOUTH_WEST, "diagonally down to the left"},
        {1 << NORTH_WEST, "diagonally up to the left"},
    };
    const char *lead = "Each word runs in a straight line, ";
    uint32_t left = rules_directions(rules);
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if ((left & phrases[i].set) != phrases[i].set)
            continue;
        const bool is_first = left == rules_directions(rules);
        left &= ~phrases[i].set;
        buffer_printf(out, "%s%s", is_first || left ? lead : " or ", phrases[i].text);
        lead = ", ";
    }
    buffer_add_text(out, ". Words may cross. ");
    if (rules->wrap)
        buffer_add_text(out, "A line that leaves one edge comes back at the opposite one. ");
}

void sheet_rules_add_moves(struct buffer *out, const struct rules *rules,
                           const struct picture *board)
{
    static const char *const reuses[] = {
        [REUSE_NEVER] = "A word uses no tile twice. ",
        [REUSE_REVISIT] = "A word may come back to a tile, but not use it twice in a row. ",
        [REUSE_REPEAT] = "A word may use a tile again, even twice in a row. "};
    if (rules->directions) {
        add_directions(out, rules);
        add_tiles(out, board);
        return;
    }
    buffer_printf(out, "Go from each tile to one that touches it, across%s. ",
                  rules->adjacency == ADJACENCY_KING ? ", up, down or diagonally"
                                                     : ", up or down, but not diagonally");
    if (rules->wrap)
        buffer_add_text(out, "Opposite edges of the board touch. ");
    buffer_add_text(out, reuses[rules->reuse]);
    if (rules->swaps)
        buffer_printf(out, "In each word, up to %u tile%s may be played as any other letter. ",
                      rules->swaps, plural(rules->swaps));
    add_tiles(out, board);
}

/* The most letters that a word on this board could have. */
static size_t longest_word(const struct rules *rules, const struct picture *board)
{
    size_t letters = 0;
    for (size_t cell = 0; cell < board->rows * board->columns; cell++) {
        size_t most = 0;
        for (struct span faces = span_of(board->tiles[cell].label); faces.size;) {
            const struct span face = span_cut(&faces, '|');
            most = size_max(most, utf8_length(face) - span_count(face, '-'));
        }
        letters += most;
    }
    return rules->reuse == REUSE_NEVER ? size_min(letters, rules->max_length) : rules->max_length;
}

/* Appends the lead and "1 from 3 letters, 2 from 5", for the lengths that a word can have. A short
 * rise before another step is easier to read as its values. */
static void add_scale(struct buffer *out, const char *lead, const struct scale *scale,
                      size_t shortest, size_t longest, uint64_t thousandths)
{
    enum { LISTED_RISE_MAX = 8 };
    const size_t start = out->size;
    for (uint32_t i = 0; i < scale->step_count; i++) {
        const struct scale_step *step = &scale->steps[i];
        const bool is_last = i + 1 == scale->step_count || step[1].from > longest;
        const size_t end = is_last ? longest + 1 : step[1].from;
        for (size_t from = size_max(step->from, shortest); from < end; from++) {
            const bool is_first = out->size == start;
            buffer_add_text(out, is_first ? lead : ", ");
            buffer_add_thousandths(out, scale->at[from] * thousandths);
            buffer_printf(out, " from %zu", from);
            if (is_first)
                buffer_printf(out, " letter%s", plural(from));
            if (!step->increase || from + 1 == end)
                break;
            if (!step->growth && (is_last || end - from > LISTED_RISE_MAX)) {
                buffer_add_text(out, " and ");
                buffer_add_thousandths(out, step->increase * thousandths);
                buffer_add_text(out, " more for each further letter");
                break;
            }
        }
    }
    buffer_add_text(out, out->size == start ? "" : ". ");
}

static void add_letter_values(struct buffer *out, const struct rules *rules)
{
    buffer_add_text(out, "Each letter adds its value:");
    for (uint32_t i = 0; i < rules->value_count; i++) {
        const struct letter_value *one = &rules->letter_values[i];
        buffer_add_byte(out, ' ');
        buffer_add_letter(out, one->letter);
        if (i + 1 == rules->value_count || one[1].value != one->value)
            buffer_printf(out, " = %u%s", one->value, i + 1 == rules->value_count ? ". " : ";");
    }
}

void sheet_rules_add_scoring(struct buffer *out, const struct rules *rules,
                             const struct picture *board)
{
    const size_t shortest = rules->min_length;
    const size_t longest = longest_word(rules, board);
    if (rules->max_length < WORD_LETTERS_MAX)
        buffer_printf(out, "A word has %u to %u letters. ", rules->min_length, rules->max_length);
    else if (rules->min_length > 1)
        buffer_printf(out, "A word has at least %u letters. ", rules->min_length);
    add_scale(out, "Points: ", &rules->points, shortest, longest, 1000);
    if (rules->value_count)
        add_letter_values(out, rules);
    if (has_mark_with(board, "0123456789"))
        buffer_add_text(out, "A number on a tile is its value. ");
    if (has_mark_with(board, "l"))
        buffer_add_text(out, "DL doubles a tile's value, and TL triples it. ");
    if (has_mark_with(board, "w"))
        buffer_add_text(out, "DW doubles the word's score, and TW triples it. ");
    add_scale(out, "Multiply, and round down, by ", &rules->length_factor, shortest, longest, 1);
    add_scale(out, "Last, add ", &rules->length_bonus, shortest, longest, 1000);
}
