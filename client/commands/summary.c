/* summary: the words of each board, counted by length, first letter, tier and tile. */
#include "client/commands/commands.h"

#include "client/output/picture.h"
#include "client/output/words.h"

static void print_counts(struct output *output, struct span lines, const char *tag,
                         const char *title)
{
    buffer_printf(&output->text, "%-8s%8s%8s\n", title, "words", "points");
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line);) {
        output_padded(output, line.name, 8);
        buffer_printf(&output->text, "%8ju%8ju\n", (uintmax_t)wire_number(line.fields, FIELD_WORDS),
                      (uintmax_t)wire_number(line.fields, FIELD_SCORE));
    }
    buffer_add_byte(&output->text, '\n');
}

static bool is_blocked(const struct reply_line *tile)
{
    struct span face = wire_field(tile->fields, FIELD_FACE);
    return span_is(face, ".") || span_starts(face, "(.");
}

/* The words that start on each tile, laid out as the board is, if that fits the terminal. */
static void print_starts(struct output *output, struct span lines)
{
    struct reply_line line;
    const uint64_t columns =
        reply_find(lines, "board", &line) ? wire_number(line.fields, FIELD_COLUMNS) : 0;
    size_t width = 0;
    size_t cell = 0;
    for (struct span rest = lines; reply_next_tagged(&rest, "tile", &line);)
        width = size_max(width, 2 + wire_field(line.fields, FIELD_STARTS).size);
    if (columns == 0 || columns * width > output->width)
        return;
    buffer_add_text(&output->text, "words that start on each tile:\n");
    while (reply_next_tagged(&lines, "tile", &line)) {
        struct span count =
            is_blocked(&line) ? span_of(".") : wire_field(line.fields, FIELD_STARTS);
        output_spaces(output, width - count.size);
        buffer_add_span(&output->text, count);
        buffer_add_text(&output->text, ++cell % columns ? "" : "\n");
    }
    buffer_add_byte(&output->text, '\n');
}

static void print_dead_tiles(struct output *output, struct span lines)
{
    struct buffer tile = {0};
    size_t column = 11;
    buffer_add_text(&output->text, "dead tiles:");
    for (struct reply_line line; reply_next_tagged(&lines, "tile", &line); tile.size = 0) {
        struct span face = wire_field(line.fields, FIELD_FACE);
        if (wire_number(line.fields, FIELD_WORDS) || is_blocked(&line))
            continue;
        buffer_printf(&tile, "%.*s (cell %.*s)", WHOLE(face), WHOLE(line.name));
        output_flow(output, buffer_span(&tile), 12, &column);
    }
    buffer_add_text(&output->text, column == 11 ? " none\n" : "\n");
    buffer_free(&tile);
}

void summary_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct reply_line line;
    picture_draw_reply(reply->lines, output);
    print_counts(output, reply->lines, "length", "letters");
    print_counts(output, reply->lines, "initial", "initial");
    if (reply_find(reply->lines, "tier", &line))
        print_counts(output, reply->lines, "tier", "tier");
    print_starts(output, reply->lines);
    print_dead_tiles(output, reply->lines);
    words_print_totals(output, reply->fields);
}
