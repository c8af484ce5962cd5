/* solve, score and summary: the commands that take any number of boards. */
#include "client/commands.h"

#include "client/picture.h"
#include "client/stream.h"
#include "client/table.h"
#include "client/words.h"
#include "common/wire.h"

static bool save_picture(struct client *client, const struct reply *reply)
{
    const char *path = client_option(client, "svg");
    return !path || picture_save_reply(reply->lines, path, &client->error);
}

static bool print_score(struct client *client, const struct reply *reply)
{
    struct buffer *out = &client->output.text;
    if (client->output.format == FORMAT_JSON) {
        json_add_reply(out, reply, NULL);
    } else if (client->output.format == FORMAT_TEXT) {
        words_print_totals(&client->output, reply->fields);
    } else {
        struct span columns[3] = {0};
        for (struct span fields = reply->fields, key, value;
             wire_next_field(&fields, &key, &value);) {
            columns[0] = span_is(key, "score") ? value : columns[0];
            columns[1] = span_is(key, "words") ? value : columns[1];
            columns[2] = span_is(key, "longest") ? value : columns[2];
        }
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            buffer_add_span(out, columns[i]);
            buffer_add_byte(out, i + 1 < COUNT_OF(columns) ? '\t' : '\n');
        }
    }
    return true;
}

bool run_score(struct client *client)
{
    return stream_boards(
        client, &(struct stream_style){.verb = "score", .is_one_line = true, .print = print_score});
}

static enum grouping grouping_of(const char *order)
{
    if (!order || strcmp(order, "score") == 0)
        return GROUP_BY_SCORE;
    return strcmp(order, "length") == 0 ? GROUP_BY_LENGTH : GROUP_BY_INITIAL;
}

static bool print_solution(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    if (output->format == FORMAT_TSV) {
        words_add_tsv(&output->text, reply->lines);
    } else if (output->format == FORMAT_JSON) {
        json_add_reply(&output->text, reply,
                       (struct json_list[]){{"word", "solution", "word"}, {0}});
    } else {
        picture_draw_reply(reply->lines, output);
        size_t start = output->text.size;
        words_print_groups(output, reply->lines, "word",
                           grouping_of(client_option(client, "sort")));
        buffer_add_text(&output->text, output->text.size > start ? "\n" : "");
        words_print_totals(output, reply->fields);
    }
    return save_picture(client, reply);
}

static bool print_path(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct span lines = reply->lines;
    struct reply_line found;
    struct picture picture;
    if (!reply_next_tagged(&lines, "found", &found))
        return FAIL(&client->error, ERROR_UNMET, "\"%s\" is not on the board",
                    client_option(client, "show"));
    bool is_drawn = picture_read(&picture, reply->lines);
    picture_add_path(&picture, &found);
    if (output->format == FORMAT_JSON) {
        json_add_reply(&output->text, reply,
                       (struct json_list[]){{"found", "solution", "word"}, {0}});
    } else if (output->format == FORMAT_TSV && client_option(client, "format")) {
        table_add_row(&output->text, &found, "score,path");
    } else {
        is_drawn = is_drawn && picture_draw(&picture, output);
        buffer_printf(&output->text, "%s%s, through cells %.*s\n", is_drawn ? "\n" : "",
                      picture.caption, WHOLE(wire_field(found.fields, "path")));
    }
    const char *path = client_option(client, "svg");
    bool ok = !path || picture_save_svg(&picture, path, &client->error);
    picture_free(&picture);
    return ok;
}

static bool show_path(struct client *client)
{
    struct buffer suffix = {0};
    buffer_add_byte(&suffix, ' ');
    wire_add_word(&suffix, span_of(client_option(client, "show")));
    buffer_add_text(&suffix, " best=true");
    bool ok = stream_boards(client, &(struct stream_style){.verb = "find",
                                                           .suffix = buffer_string(&suffix),
                                                           .needs_board = true,
                                                           .print = print_path});
    buffer_free(&suffix);
    return ok;
}

bool run_solve(struct client *client)
{
    bool shows = client_option(client, "show");
    bool heats = client_option(client, "heat");
    if ((shows || heats) && (client_option(client, "top") || client_option(client, "sort") ||
                             (shows && (heats || client_option(client, "through")))))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--show and --heat draw a picture, which takes no other choice of words");
    if (heats && !client_option(client, "svg"))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--heat goes with --svg; summary shows the same in text");
    if (shows)
        return show_path(client);
    if (heats)
        return run_summary(client);
    return stream_boards(client, &(struct stream_style){.verb = "solve",
                                                        .needs_board = client_option(client, "svg"),
                                                        .print = print_solution});
}

static void print_counts(struct output *output, struct span lines, const char *tag,
                         const char *title)
{
    buffer_printf(&output->text, "%-8s%8s%8s\n", title, "words", "points");
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line);) {
        output_padded(output, line.name, 8);
        buffer_printf(&output->text, "%8ju%8ju\n", (uintmax_t)wire_number(line.fields, "words"),
                      (uintmax_t)wire_number(line.fields, "score"));
    }
    buffer_add_byte(&output->text, '\n');
}

static void print_dead_tiles(struct output *output, struct span lines)
{
    struct buffer tile = {0};
    size_t column = 11;
    buffer_add_text(&output->text, "dead tiles:");
    for (struct reply_line line; reply_next_tagged(&lines, "tile", &line); tile.size = 0) {
        struct span face = wire_field(line.fields, "face");
        if (wire_number(line.fields, "words") || span_is(face, ".") || span_starts(face, "(."))
            continue;
        buffer_printf(&tile, "%.*s (cell %.*s)", WHOLE(face), WHOLE(line.name));
        output_flow(output, buffer_span(&tile), 12, &column);
    }
    buffer_add_text(&output->text, column == 11 ? " none\n" : "\n");
    buffer_free(&tile);
}

static bool print_summary(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    if (output->format == FORMAT_JSON) {
        json_add_reply(&output->text, reply,
                       (struct json_list[]){{"length", "lengths", "length"},
                                            {"initial", "initials", "letter"},
                                            {"tile", "tiles", "cell"},
                                            {0}});
    } else if (output->format == FORMAT_TEXT) {
        picture_draw_reply(reply->lines, output);
        print_counts(output, reply->lines, "length", "letters");
        print_counts(output, reply->lines, "initial", "initial");
        print_dead_tiles(output, reply->lines);
        words_print_totals(output, reply->fields);
    } else {
        struct reply_line line;
        for (struct span lines = reply->lines; reply_next_line(&lines, &line);) {
            bool is_tile = span_is(line.tag, "tile");
            if (!is_tile && !span_is(line.tag, "length") && !span_is(line.tag, "initial"))
                continue;
            buffer_printf(&output->text, "%.*s\t", WHOLE(line.tag));
            table_add_row(&output->text, &line, is_tile ? "words,face" : "words,score");
        }
    }
    return save_picture(client, reply);
}

bool run_summary(struct client *client)
{
    return stream_boards(client, &(struct stream_style){.verb = "summary",
                                                        .needs_board = client_option(client, "svg"),
                                                        .print = print_summary});
}
