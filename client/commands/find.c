/* find, lookup and paths: the commands that ask about given words. */
#include "client/commands/commands.h"

#include "client/output/words.h"

static bool next_answer(struct span *lines, struct reply_line *line)
{
    while (reply_next_line(lines, line))
        if (span_is(line->tag, "found") || span_is(line->tag, "missing"))
            return true;
    return false;
}

void answers_draw(struct client *client, const struct reply *reply)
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
