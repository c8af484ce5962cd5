#include "client/input/board_row.h"

#include "common/text/notation.h"

enum { WORD_LETTERS_MIN = 4 };

static bool is_letter(struct span tile, char letter)
{
    return tile.size == 1 && (tile.data[0] | 0x20) == letter;
}

struct span board_row_next_tile(struct span *rest, bool joins_qu)
{
    struct span tile = notation_next_tile(rest);
    struct span after = *rest;
    if (joins_qu && is_letter(tile, 'q') && after.size &&
        is_letter(notation_next_tile(&after), 'u')) {
        *rest = after;
        tile.size++;
    }
    return tile;
}

bool board_row_next_group(struct span *rest, struct span *group)
{
    size_t fences = 0;
    return notation_next_group(rest, group, &fences);
}

/* The rows of a large board are nearly always plain, and need no decoding. */
static bool measure_plain(struct span text, struct board_row *row)
{
    size_t qus = 0;
    for (size_t i = 0; i < text.size; i++) {
        if ((uint8_t)((text.data[i] | 0x20) - 'a') >= 26)
            return false;
        qus += i > 0 && (text.data[i - 1] | 0x20) == 'q' && (text.data[i] | 0x20) == 'u';
    }
    *row = (struct board_row){text, 1, text.size, qus, .is_joined = true, .is_plain = true};
    return true;
}

static void count_joined_tiles(struct board_row *row)
{
    row->tiles = 0;
    for (struct span rest = row->text; rest.size;) {
        const struct span tile = board_row_next_tile(&rest, true);
        const bool is_qu = tile.size == 2 && (tile.data[0] | 0x20) == 'q';
        row->tiles += is_qu ? 2 : 1;
        row->qus += is_qu;
        row->has_hyphen |= span_is(tile, "-");
    }
}

struct board_row board_row_measure(struct span text)
{
    struct board_row row = {0};
    if (text.size && measure_plain(text, &row))
        return row;

    bool is_table = false;
    size_t fences = 0;
    for (struct span group; notation_next_group(&text, &group, &fences); row.groups++) {
        if (row.groups == 0) {
            row.text = group;
            row.indent = fences;
        } else {
            row.text.size = (size_t)(group.data - row.text.data) + group.size;
            row.has_empty_cell |= fences > 1;
            is_table |= fences > 0;
        }
        row.has_hyphen |= span_is(group, "-");
    }
    row.trail = fences;
    row.tiles = row.groups;
    row.is_joined = row.groups == 1 && !notation_is_one_tile(row.text);
    if (row.is_joined)
        count_joined_tiles(&row);
    /* Tabs before tiles that are not in cells are only a margin. */
    if (!is_table && row.tiles > 1)
        row.indent = 0;
    return row;
}

struct span board_row_find_word(const struct board_row *row)
{
    for (struct span rest = row->text, group; board_row_next_group(&rest, &group);)
        if (group.size >= WORD_LETTERS_MIN && notation_is_bare(group) &&
            notation_count_tiles(group) >= WORD_LETTERS_MIN)
            return group;
    return (struct span){0};
}
