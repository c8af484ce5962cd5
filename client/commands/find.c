/* find, lookup and paths: the commands that ask about given words. */
#include "client/commands/commands.h"

#include "client/output/words.h"
#include "client/setup/entries.h"
#include "client/sheets/svg.h"
#include "common/base/utf8.h"

static bool next_answer(struct span *lines, struct reply_line *line)
{
    while (reply_next_line(lines, line))
        if (span_is(line->tag, "found") || span_is(line->tag, "missing"))
            return true;
    return false;
}

void lookup_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct reply_line line;
    size_t width = 0;
    for (struct span lines = reply->lines; next_answer(&lines, &line);)
        width = size_max(width, output_typed_width(line.name));
    for (struct span lines = reply->lines; next_answer(&lines, &line);) {
        output_typed(output, line.name, width);
        buffer_printf(&output->text, "  %s%s%.*s\n", span_is(line.tag, "found") ? "yes" : "no",
                      line.fields.size ? "  " : "", WHOLE(line.fields));
    }
}

/* Returns false if the board is too large for a picture. Free it either way. */
static bool pick_out_words(const struct client *client, struct span lines, struct picture *picture)
{
    const bool ok = picture_read(picture, lines);
    picture->is_grid = picture->has_rulers = true;
    picture->is_straight = client->has_directions;
    for (struct reply_line line; ok && reply_next_tagged(&lines, "found", &line);)
        picture_add_path(picture, &line);
    return ok;
}

static void draw_missing(struct output *output, struct span lines)
{
    const char *lead = "Not found: ";
    for (struct reply_line line; reply_next_tagged(&lines, "missing", &line); lead = ", ") {
        const struct span entry = wire_field(line.fields, FIELD_ENTRY);
        buffer_add_text(&output->text, lead);
        output_typed(output, entry.data ? entry : line.name, 0);
    }
    buffer_add_text(&output->text, lead[0] == ',' ? "\n" : "");
}

/* In a word search they often spell a message. */
static void draw_leftovers(struct output *output, const struct picture *picture)
{
    struct buffer *out = &output->text;
    buffer_add_text(out, "Left over: ");
    const size_t start = out->size;
    for (size_t cell = 0; cell < picture->rows * picture->columns; cell++)
        if (!picture->tiles[cell].step)
            buffer_add_text(out, picture->tiles[cell].label);
    buffer_add_text(out, out->size == start ? "no letters\n" : "\n");
}

void find_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct picture picture;
    if (!client_option(client, OPTION_LIST) && !client->has_directions) {
        lookup_draw(client, reply);
        return;
    }
    const bool has_picture = pick_out_words(client, reply->lines, &picture);
    if (has_picture && picture_draw(&picture, output))
        buffer_add_byte(&output->text, '\n');
    words_print_routes(output, reply->lines, reply->lines, client->has_directions);
    draw_missing(output, reply->lines);
    if (has_picture)
        draw_leftovers(output, &picture);
    picture_free(&picture);
}

static bool print_found(struct client *client, struct reply reply)
{
    const char *path = client_option(client, OPTION_SVG);
    struct buffer lines = {0};
    struct picture picture = {0};
    entries_restore(client, reply.lines, &lines);
    reply.lines = buffer_span(&lines);
    client_print(client, &reply);
    if (path)
        pick_out_words(client, reply.lines, &picture);
    const bool ok = svg_save(&picture, path, &client->error);
    picture_free(&picture);
    buffer_free(&lines);
    return ok;
}

/* The words of a word search may be phrases. */
static bool add_arguments(struct client *client)
{
    if (!client->has_directions)
        command_add_arguments(client);
    for (size_t i = 0; client->has_directions && i < client->argument_count; i++)
        if (!entries_add(client, utf8_trim(span_of(client->arguments[i])), &client->link.requests))
            return false;
    return true;
}

bool find_run(struct client *client)
{
    struct buffer *request = &client->link.requests;
    struct buffer listed = {0};
    struct reply reply;
    bool ok = entries_add_lists(client, OPTION_LIST, &listed) && command_start_request(client) &&
              add_arguments(client);
    if (ok) {
        buffer_add_span(request, buffer_span(&listed));
        if (client_option(client, OPTION_SVG) && client->output.format == FORMAT_TSV)
            wire_add_key(request, KEY_ECHO, span_of("true"));
        ok = command_call(client, &reply) && print_found(client, reply);
    }
    buffer_free(&listed);
    return ok;
}

void paths_draw(struct client *client, const struct reply *reply)
{
    const uint64_t count = wire_number(reply->fields, FIELD_PATHS);
    words_print_paths(&client->output, reply->lines);
    buffer_printf(&client->output.text, "%ju path%s\n", (uintmax_t)count, plural(count));
}

bool lookup_run(struct client *client)
{
    const char *prefix = client_option(client, KEY_PREFIX);
    struct reply reply;
    if (prefix ? client->argument_count > 0
               : client->argument_count == 0 || client_option(client, KEY_TOP))
        return FAIL(
            &client->error, ERROR_BAD_REQUEST,
            "usage: bogglectl lookup WORD..., or bogglectl lookup --prefix LETTERS [--top N]");
    if (!prefix)
        return command_ask(client);
    if (!command_start_request(client))
        return false;
    wire_add_key(&client->link.requests, KEY_PREFIX, span_of(""));
    if (prefix[0])
        wire_add_word(&client->link.requests, span_of(prefix));
    if (!command_call(client, &reply))
        return false;
    client_print(client, &reply);
    return true;
}
