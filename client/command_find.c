/* find, paths and lookup: the commands that ask about given words. */
#include "client/commands.h"

#include "client/boards.h"
#include "client/table.h"
#include "client/words.h"
#include "common/text.h"
#include "common/wire.h"

static bool ask_about_arguments(struct client *client, bool has_board, struct reply *reply)
{
    struct buffer *request = &client->link.requests;
    for (size_t i = 0; i < client->argument_count; i++) {
        buffer_add_byte(request, ' ');
        wire_add_word(request, text_trim(span_of(client->arguments[i])));
    }
    options_add_keys(&client->options, request);
    if (has_board && client->output.format == FORMAT_JSON)
        buffer_add_text(request, " echo=true");
    return client_call(client, reply);
}

static bool next_answer(struct span *lines, struct reply_line *line)
{
    while (reply_next_line(lines, line))
        if (span_is(line->tag, "found") || span_is(line->tag, "missing"))
            return true;
    return false;
}

static void print_answers_json(struct buffer *out, const struct reply *reply)
{
    struct span lines = reply->lines;
    struct reply_line line;
    json_open(out, '{');
    if (reply_next_tagged(&lines, "board", &line))
        json_add_line(out, "board", &line);
    json_add_fields(out, reply->fields);
    json_add_key(out, "answers");
    json_open(out, '[');
    for (lines = reply->lines; next_answer(&lines, &line);) {
        json_open(out, '{');
        json_add_line(out, "word", &line);
        buffer_printf(out, ",\"found\":%s}", span_is(line.tag, "found") ? "true" : "false");
    }
    buffer_add_text(out, "]}\n");
}

/* Prints each word with yes or no, and the field `key`. */
static void print_answers(struct output *output, const struct reply *reply, const char *key)
{
    struct buffer *out = &output->text;
    struct reply_line line;
    size_t width = 0;
    if (wire_number(reply->fields, "missing") || !wire_number(reply->fields, "found"))
        output_raise(output, STATUS_NO);
    if (output->format == FORMAT_JSON) {
        print_answers_json(out, reply);
        return;
    }
    for (struct span lines = reply->lines; next_answer(&lines, &line);)
        width = size_max(width, text_width(line.name));
    for (struct span lines = reply->lines; next_answer(&lines, &line);) {
        const char *answer = span_is(line.tag, "found") ? "yes" : "no";
        if (output->format == FORMAT_TSV) {
            buffer_printf(out, "%.*s\t%s\t%.*s\n", WHOLE(line.name), answer,
                          WHOLE(wire_field(line.fields, key)));
            continue;
        }
        output_padded(output, line.name, width);
        buffer_printf(out, "  %s%s%.*s\n", answer, line.fields.size ? "  " : "",
                      WHOLE(line.fields));
    }
}

bool run_find(struct client *client)
{
    struct reply reply;
    if (!boards_start_request(client, "find", "BOARD WORD...") ||
        !ask_about_arguments(client, true, &reply))
        return false;
    print_answers(&client->output, &reply, "path");
    return true;
}

bool run_lookup(struct client *client)
{
    const char *prefix = client_option(client, "prefix");
    struct reply reply;
    if (prefix ? client->argument_count > 0
               : client->argument_count == 0 || client_option(client, "top"))
        return FAIL(
            &client->error, ERROR_BAD_REQUEST,
            "usage: bogglectl lookup WORD..., or bogglectl lookup --prefix LETTERS [--top N]");
    if (!client_connect(client))
        return false;
    buffer_add_text(&client->link.requests, prefix ? "lookup prefix=" : "lookup");
    if (prefix && prefix[0])
        wire_add_word(&client->link.requests, span_of(prefix));
    if (!ask_about_arguments(client, false, &reply))
        return false;
    print_answers(&client->output, &reply, "also");
    return true;
}

bool run_paths(struct client *client)
{
    struct output *output = &client->output;
    struct reply reply;
    if (!boards_start_request(client, "paths", "BOARD WORD") ||
        !ask_about_arguments(client, true, &reply))
        return false;
    uint64_t count = wire_number(reply.fields, "paths");
    output_raise(output, count ? STATUS_OK : STATUS_NO);
    if (output->format == FORMAT_TSV) {
        words_add_tsv(&output->text, reply.lines);
    } else if (output->format == FORMAT_JSON) {
        json_add_reply(&output->text, &reply,
                       (struct json_list[]){{"word", "solution", "word"}, {0}});
    } else {
        for (struct reply_line line; reply_next_tagged(&reply.lines, "word", &line);) {
            uint64_t score = wire_number(line.fields, "score");
            words_add_annotated(&output->text, &line);
            buffer_printf(&output->text, "  %ju point%s  %.*s\n", (uintmax_t)score, plural(score),
                          WHOLE(wire_field(line.fields, "path")));
        }
        buffer_printf(&output->text, "%ju path%s\n", (uintmax_t)count, plural(count));
    }
    return true;
}
