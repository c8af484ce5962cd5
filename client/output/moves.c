#include "client/output/moves.h"

#include "client/output/panels.h"
#include "client/output/picture.h"
#include "client/output/words.h"

/* A larger board would scroll its moves away, so they are only listed. */
enum { DRAWN_ROWS_MAX = 10 };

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
    buffer_add_text(&page.text, wire_number(move->fields, FIELD_TIER) > 1 ? ", rarer" : "");
    buffer_add_byte(&page.text, '\n');
    add_costs(&page.text, move);
    picture_draw(&picture, &page);
    picture_free(&picture);
    return panel_of(page.text);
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
            panels_print(row, count, output);
            buffer_add_byte(&output->text, '\n');
            count = width = 0;
        }
        row[count++] = panel;
        width += panel.width + PANEL_GAP;
    }
    if (count)
        panels_print(row, count, output);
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
