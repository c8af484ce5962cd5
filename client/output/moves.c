#include "client/output/moves.h"

#include "client/output/picture.h"
#include "client/output/words.h"
#include "common/base/utf8.h"

/* A larger board would scroll its moves away, so they are only listed. */
enum { DRAWN_ROWS_MAX = 10, PANELS_MAX = 8, PANEL_GAP = 2 };

/* One move, as lines of text. */
struct panel {
    struct buffer text;
    size_t width;
};

/* The columns that a line takes, less its changes of style. */
static size_t shown_width(struct span line)
{
    size_t width = 0;
    for (; line.size; span_cut(&line, 'm'))
        width += utf8_width(span_cut(&line, '\033'));
    return width;
}

static void add_costs(struct buffer *out, const struct reply_line *move)
{
    const struct span swapped = wire_field(move->fields, FIELD_SWAPPED);
    const size_t swaps = span_count(swapped, ':');
    const uint64_t gems = wire_number(move->fields, FIELD_GEMS);
    const bool has_bound = wire_field(move->fields, FIELD_SWAPS).data;
    if (swaps || has_bound)
        buffer_printf(out, "  %zu swap%s", swaps, plural(swaps));
    if (has_bound && wire_number(move->fields, FIELD_SWAPS) != swaps)
        buffer_printf(out, " of %ju", (uintmax_t)wire_number(move->fields, FIELD_SWAPS));
    if (wire_field(move->fields, FIELD_GEMS).data)
        buffer_printf(out, "%s %ju gem%s", swaps || has_bound ? "," : " ", (uintmax_t)gems,
                      plural(gems));
    buffer_add_byte(out, '\n');
}

static struct panel draw_move(struct span lines, const struct reply_line *move,
                              const struct output *terminal)
{
    struct output page = {.has_colour = terminal->has_colour, .width = terminal->width};
    struct picture picture;
    picture_read(&picture, lines);
    picture_add_path(&picture, move);
    picture.is_compact = true;
    buffer_add_text(&page.text, "  ");
    output_style(&page, STYLE_BOLD);
    buffer_add_text(&page.text, picture.caption);
    output_style(&page, STYLE_PLAIN);
    buffer_add_byte(&page.text, '\n');
    add_costs(&page.text, move);
    picture_draw(&picture, &page);
    picture_free(&picture);
    struct panel panel = {page.text, 0};
    for (struct span rest = buffer_span(&panel.text); rest.size;)
        panel.width = size_max(panel.width, shown_width(span_cut(&rest, '\n')));
    return panel;
}

/* Prints panels of one height side by side, and frees them. */
static void print_row(struct panel *panels, size_t count, struct output *output)
{
    struct span rests[PANELS_MAX] = {0};
    for (size_t i = 0; i < count; i++)
        rests[i] = buffer_span(&panels[i].text);
    while (rests[0].size) {
        for (size_t i = 0, pending = 0; i < count; i++) {
            struct span line = span_cut(&rests[i], '\n');
            output_spaces(output, line.size ? pending : 0);
            buffer_add_span(&output->text, line);
            pending = (line.size ? 0 : pending) + panels[i].width + PANEL_GAP - shown_width(line);
        }
        buffer_add_byte(&output->text, '\n');
    }
    while (count)
        buffer_free(&panels[--count].text);
}

static void draw_rows(struct span lines, struct output *output)
{
    struct panel row[PANELS_MAX];
    size_t count = 0;
    size_t width = 0;
    struct reply_line move;
    for (struct span rest = lines; reply_next_tagged(&rest, "word", &move);) {
        struct panel panel = draw_move(lines, &move, output);
        if (count == PANELS_MAX || (count && width + panel.width >= output->width)) {
            print_row(row, count, output);
            buffer_add_byte(&output->text, '\n');
            count = width = 0;
        }
        row[count++] = panel;
        width += panel.width + PANEL_GAP;
    }
    if (count)
        print_row(row, count, output);
}

void moves_draw(struct span lines, struct output *output)
{
    struct reply_line line;
    if (!reply_find(lines, "word", &line)) {
        buffer_add_text(&output->text, "There is no move.\n");
    } else if (reply_find(lines, "board", &line) &&
               wire_number(line.fields, FIELD_ROWS) <= DRAWN_ROWS_MAX &&
               wire_number(line.fields, FIELD_COLUMNS) * 5 <= output->width) {
        draw_rows(lines, output);
    } else {
        words_print_paths(output, lines);
    }
}
