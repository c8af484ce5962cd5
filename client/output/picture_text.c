/* Pictures on a terminal. A path is arrows between the tiles, so it needs no colour. */
#include "client/output/picture.h"

#include "client/output/word_list.h"
#include "common/base/utf8.h"
#include "common/text/notation.h"

#include <stdlib.h>

enum { MARGIN = 2, GAP = 3 };

static void add_label(struct buffer *out, const struct picture *picture, size_t cell)
{
    const struct picture_tile *tile = &picture->tiles[cell];
    const bool is_start = tile->step == 1 && !picture->is_grid;
    buffer_add_text(out, is_start ? "[" : "");
    struct span played = span_of(tile->label[0] ? tile->label : "#");
    struct span face = span_cut(&played, '=');
    buffer_printf(out, tile->needs_brackets && !picture->is_compact ? "(%.*s)" : "%.*s",
                  WHOLE(face));
    if (played.data)
        buffer_printf(out, "=%.*s", WHOLE(played));
    struct span marks = span_of(picture->is_compact && !tile->step ? "" : tile->marks);
    if (picture->is_compact && span_ends(marks, "gem"))
        marks.size -= size_min(marks.size, strlen(":gem"));
    if (marks.size)
        buffer_printf(out, ":%.*s", WHOLE(marks));
    buffer_add_text(out, is_start ? "]" : "");
    if (picture->has_jumps && !picture->is_grid)
        buffer_add_span(out, buffer_span(&tile->steps));
    if (picture->has_heat && tile->label[0])
        buffer_printf(out, " %ju", (uintmax_t)tile->words);
}

/* Of every `step`th cell from `first` on. */
static size_t widest_label(const struct picture *picture, size_t first, size_t step)
{
    struct buffer label = {0};
    size_t widest = 0;
    for (size_t cell = first; cell < picture->rows * picture->columns;
         cell += step, label.size = 0) {
        add_label(&label, picture, cell);
        widest = size_max(widest, utf8_width(buffer_span(&label)));
    }
    buffer_free(&label);
    return widest;
}

/* Tiles are at even places of a grid twice the size, and arrows at the places between. */
static const char **place_arrows(const struct picture *picture)
{
    const size_t stride = 2 * picture->columns;
    const char **places = allocate(2 * picture->rows * stride, sizeof *places);
    for (size_t i = 1; i < picture->path_length && !picture->is_grid; i++) {
        size_t from = picture->path[i - 1];
        size_t to = picture->path[i];
        int down = 0;
        int right = 0;
        if (!picture_step(picture, from, to, &down, &right))
            continue;
        const char **place = &places[(from / picture->columns + to / picture->columns) * stride +
                                     from % picture->columns + to % picture->columns];
        const char *arrow = picture_arrow(down, right);
        if (*place && *place != arrow)
            arrow = down && right ? "╳" : (down ? "↕" : "↔");
        *place = arrow;
    }
    return places;
}

static const char *style_of(const struct picture *picture, const struct picture_tile *tile)
{
    if (picture->has_heat && tile->words == 0)
        return STYLE_BAD;
    if (picture->path_length == 0)
        return STYLE_BOLD;
    if (tile->step == 0)
        return STYLE_DIM;
    return tile->step == 1 && !picture->is_grid ? STYLE_START : STYLE_PATH;
}

/* Without colour, the words of a grid stand out only if the other letters go. */
static bool is_hidden(const struct picture *picture, size_t cell, const struct output *output)
{
    const struct picture_tile *tile = &picture->tiles[cell];
    return picture->is_grid && picture->path_length && !output->has_colour && !tile->step &&
           tile->label[0];
}

/* `pending` holds back spaces, so that no line ends in them. */
static void put(struct output *output, struct span text, const char *style, size_t width,
                bool is_centred, size_t *pending)
{
    size_t room = width - utf8_width(text);
    *pending += is_centred ? room / 2 : 0;
    if (text.size) {
        output_spaces(output, *pending);
        output_style(output, style);
        buffer_add_span(&output->text, text);
        output_style(output, STYLE_PLAIN);
        *pending = 0;
    }
    *pending += is_centred ? room - room / 2 : room;
}

/* A lone row is read as a square if its tiles can fill one, and as rows if none is one letter. */
static bool is_misread_row(const struct picture *picture)
{
    if (picture->rows > 1 || picture->columns == 1 || picture->is_compact)
        return false;
    for (size_t cell = 0; cell < picture->columns; cell++)
        if (utf8_length(span_of(picture->tiles[cell].label)) <= 1 && !picture->tiles[cell].marks[0])
            return notation_square_side(picture->columns) > 0;
    return true;
}

static size_t count_digits(size_t number)
{
    char digits[NUMBER_DIGITS];
    return (size_t)(number_write(digits, number) - digits);
}

static void put_number(struct output *output, size_t number, size_t width, size_t *pending)
{
    char digits[NUMBER_DIGITS];
    const struct span text = {digits, (size_t)(number_write(digits, number) - digits)};
    put(output, text, STYLE_DIM, width, false, pending);
}

bool picture_draw(const struct picture *picture, struct output *output)
{
    const bool has_path = picture->path_length > 0 && !picture->is_grid;
    assert(!has_path || !picture->has_rulers);
    const size_t ruler = picture->has_rulers ? count_digits(picture->rows) + 2 : 0;
    const size_t width =
        size_max(widest_label(picture, 0, 1), ruler ? count_digits(picture->columns) : 0);
    const size_t gap = has_path || picture->has_heat ? GAP : 1 + (picture->columns <= 16);
    if (!has_path && MARGIN + ruler + picture->columns * (width + gap) > output->width + gap)
        return false;
    for (size_t x = 0, pending = MARGIN + ruler; ruler && x < picture->columns; x++)
        put_number(output, x + 1, width + gap, &pending);
    buffer_add_text(&output->text, ruler ? "\n" : "");
    const char **arrows = place_arrows(picture);
    struct buffer label = {0};
    for (size_t y = 0; y < 2 * picture->rows - 1; y += has_path ? 1 : 2) {
        size_t pending = MARGIN;
        if (ruler)
            put_number(output, y / 2 + 1, ruler, &pending);
        for (size_t x = 0; x < 2 * picture->columns - 1; x++, label.size = 0) {
            const char *arrow = arrows[y * 2 * picture->columns + x];
            size_t cell = y / 2 * picture->columns + x / 2;
            bool is_tile = y % 2 == 0 && x % 2 == 0;
            if (is_tile && is_hidden(picture, cell, output))
                buffer_add_text(&label, "·");
            else if (is_tile)
                add_label(&label, picture, cell);
            else if (arrow)
                buffer_add_text(&label, arrow);
            const size_t room =
                picture->is_compact ? widest_label(picture, x / 2, picture->columns) : width;
            put(output, buffer_span(&label),
                is_tile ? style_of(picture, &picture->tiles[cell]) : STYLE_PATH, x % 2 ? gap : room,
                has_path, &pending);
        }
        buffer_add_text(&output->text, is_misread_row(picture) ? "   /\n" : "\n");
    }
    buffer_free(&label);
    free(arrows);
    return true;
}

bool picture_draw_reply(struct span lines, struct output *output)
{
    struct picture picture;
    bool is_drawn = picture_read(&picture, lines);
    picture.has_rulers = output->height && word_lines_have_stand_ins(lines);
    is_drawn = is_drawn && picture_draw(&picture, output);
    buffer_add_text(&output->text, is_drawn ? "\n" : "");
    picture_free(&picture);
    return is_drawn;
}
