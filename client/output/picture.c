#include "client/output/picture.h"

#include "client/output/word_list.h"
#include "common/base/utf8.h"
#include "common/text/notation.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { CAPITAL_DOTTED_I = 0x130, DOTLESS_I = 0x131 };

static bool has_turkish_case;

void picture_use_turkish_case(bool is_turkish)
{
    has_turkish_case = is_turkish;
}

/* A capital that the dictionary reads as the same letter, or else the letter itself. */
static uint32_t capital_of(uint32_t letter, bool has_dotless_i)
{
    if (letter == 'i' && (has_turkish_case || has_dotless_i))
        return CAPITAL_DOTTED_I;
    if (letter == DOTLESS_I && !has_turkish_case)
        return letter;
    return (uint32_t)utf8proc_toupper((int32_t)letter);
}

/* Each face starts with a capital. */
static char *make_label(struct span faces, bool has_dotless_i)
{
    struct buffer label = {0};
    for (bool is_first = true; faces.size && !span_is(faces, ".");) {
        uint32_t letter = utf8_next(&faces);
        buffer_add_letter(&label, is_first ? capital_of(letter, has_dotless_i) : letter);
        is_first = letter == '|' || (is_first && letter == '-');
    }
    return buffer_string(&label);
}

/* For a tile that has brackets on the wire. Without them q is qu, atw is a with a mark, a long tile
 * is a title, and letters that are alone on their line are a row. */
static bool is_misread_bare(struct span text, bool is_alone)
{
    const size_t letters = notation_count_tiles(text);
    if (span_has(text, ':'))
        return false;
    if (span_has(text, '-') || span_has(text, '|'))
        return is_alone;
    return span_is(text, "q") || !notation_is_bare(text) || letters >= (is_alone ? 2 : 4);
}

static void read_tile(struct picture_tile *tile, struct span text, bool is_alone,
                      bool has_dotless_i)
{
    if (text.size > 2 && text.data[0] == '(') {
        text = (struct span){text.data + 1, text.size - 2};
        tile->needs_brackets = is_misread_bare(text, is_alone);
    }
    tile->label = make_label(span_cut(&text, ':'), has_dotless_i);
    tile->marks = span_duplicate(text);
}

static void read_heat(struct picture *picture, struct span lines)
{
    uint64_t cell = 0;
    for (struct reply_line line; reply_next_tagged(&lines, "tile", &line);) {
        if (!span_to_number(line.name, &cell) || cell >= picture->rows * picture->columns)
            continue;
        picture->tiles[cell].words = wire_number(line.fields, FIELD_WORDS);
        picture->most_words = size_max(picture->most_words, picture->tiles[cell].words);
        picture->has_heat = true;
    }
}

bool picture_read(struct picture *picture, struct span lines)
{
    struct reply_line board;
    *picture = (struct picture){0};
    if (!reply_next_tagged(&lines, "board", &board))
        return false;
    size_t rows = wire_number(board.fields, FIELD_ROWS);
    size_t columns = wire_number(board.fields, FIELD_COLUMNS);
    if (rows == 0 || columns == 0 || columns > PICTURE_CELLS_MAX / rows)
        return false;
    *picture =
        (struct picture){rows, columns, .tiles = allocate(rows * columns, sizeof *picture->tiles)};
    bool has_dotless_i = memmem(board.name.data, board.name.size, "\xc4\xb1", 2);
    for (size_t cell = 0; cell < rows * columns; cell++) {
        board.name = span_after(board.name, span_starts(board.name, "/"));
        read_tile(&picture->tiles[cell],
                  board.name.size ? notation_next_tile(&board.name) : span_of("."), columns == 1,
                  has_dotless_i);
    }
    read_heat(picture, lines);
    return true;
}

static struct picture_tile *tile_named(const struct picture *picture, struct span number)
{
    uint64_t cell = 0;
    return span_to_number(number, &cell) && cell < picture->rows * picture->columns
               ? &picture->tiles[cell]
               : NULL;
}

static void relabel(struct picture *picture, struct span letters)
{
    for (struct span item; wire_next_item(&letters, &item);) {
        struct picture_tile *tile = tile_named(picture, span_cut(&item, ':'));
        if (!tile || (picture->is_grid && strchr(tile->label, '=')))
            continue;
        char *letter = make_label(item, false);
        char *label = format_string("%s=%s", tile->label, letter);
        free(letter);
        free(tile->label);
        tile->label = label;
    }
}

void picture_add_path(struct picture *picture, const struct reply_line *line)
{
    struct span cells = wire_field(line->fields, FIELD_PATH);
    uint64_t score = wire_number(line->fields, FIELD_SCORE);
    picture->path = reallocate(picture->path, picture->path_length + span_count(cells, ',') + 2,
                               sizeof *picture->path);
    if (picture->path_count)
        picture->path[picture->path_length++] = PICTURE_PATH_END;
    const size_t start = picture->path_length;
    for (struct span item; wire_next_item(&cells, &item);) {
        struct picture_tile *tile = tile_named(picture, item);
        if (!tile)
            continue;
        picture->path[picture->path_length++] = (size_t)(tile - picture->tiles);
        buffer_printf(&tile->steps, "%s%zu", tile->step ? "," : "", picture->path_length - start);
        tile->step = tile->step ? tile->step : picture->path_length - start;
        tile->path_number = picture->path_count;
    }
    picture->path_count++;
    for (size_t i = start + 1; i < picture->path_length; i++) {
        int down = 0;
        int right = 0;
        picture->has_jumps |=
            !picture_step(picture, picture->path[i - 1], picture->path[i], &down, &right);
    }
    relabel(picture, wire_field(line->fields, FIELD_WILD));
    relabel(picture, wire_field(line->fields, FIELD_SWAPPED));
    free(picture->caption);
    picture->caption =
        format_string("%.*s: %ju point%s", WHOLE(line->name), (uintmax_t)score, plural(score));
}

bool picture_step(const struct picture *picture, size_t from, size_t to, int *down, int *right)
{
    if (from == PICTURE_PATH_END || to == PICTURE_PATH_END)
        return false;
    *down = (int)(to / picture->columns) - (int)(from / picture->columns);
    *right = (int)(to % picture->columns) - (int)(from % picture->columns);
    return from != to && abs(*down) <= 1 && abs(*right) <= 1;
}

const char *picture_arrow(int down, int right)
{
    static const char *const arrows[3][3] = {{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}};
    return arrows[down + 1][right + 1];
}

void picture_add_route(struct buffer *out, const struct picture *picture, struct span cells,
                       bool is_straight)
{
    uint64_t cell = 0;
    size_t last = PICTURE_PATH_END;
    for (struct span item; wire_next_item(&cells, &item) && span_to_number(item, &cell);
         last = cell) {
        int down = 0;
        int right = 0;
        buffer_add_text(out, last == PICTURE_PATH_END ? "" : " ");
        if (picture_step(picture, last, cell, &down, &right))
            buffer_add_text(out, picture_arrow(down, right));
        else
            word_add_cell(out, cell, picture->columns);
        if (is_straight && last != PICTURE_PATH_END)
            break;
    }
}

void picture_free(struct picture *picture)
{
    for (size_t cell = 0; cell < picture->rows * picture->columns; cell++) {
        free(picture->tiles[cell].label);
        free(picture->tiles[cell].marks);
        buffer_free(&picture->tiles[cell].steps);
    }
    free(picture->tiles);
    free(picture->path);
    free(picture->caption);
}
