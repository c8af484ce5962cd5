/* trace: judges one path. */
#include "client/commands/commands.h"

#include "client/output/picture.h"
#include "common/base/utf8.h"

void trace_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    const struct span word = wire_field(reply->fields, FIELD_WORD);
    const struct span verdict = wire_field(reply->fields, FIELD_VERDICT);
    const uintmax_t score = wire_number(reply->fields, FIELD_SCORE);
    struct picture picture;
    if (picture_read(&picture, reply->lines)) {
        picture_add_path(&picture, &(struct reply_line){.name = word, .fields = reply->fields});
        buffer_add_text(&output->text, picture_draw(&picture, output) ? "\n" : "");
    }
    picture_free(&picture);
    output_typed(output, word, 0);
    if (span_is(verdict, "ok"))
        buffer_printf(&output->text, ": %ju point%s", score, plural(score));
    else
        buffer_printf(&output->text, ": %.*s", WHOLE(verdict));
    if (span_is(wire_field(reply->fields, FIELD_ONWARD), "true"))
        buffer_add_text(&output->text, "; it can grow into a word");
    else if (span_is(wire_field(reply->fields, FIELD_PREFIX), "true"))
        buffer_add_text(&output->text, "; a longer word starts so, but not on this board");
    buffer_add_byte(&output->text, '\n');
}

/* The reply does not repeat the path, which the picture and JSON need. */
static void print_with_path(struct client *client, struct reply reply, struct span cells)
{
    struct buffer fields = {0};
    uint64_t cell = 0;
    buffer_add_span(&fields, reply.fields);
    wire_add_field(&fields, FIELD_PATH, span_of(""));
    for (struct span item; wire_next_item(&cells, &item) && span_to_number(item, &cell);)
        buffer_printf(&fields, "%ju,", (uintmax_t)cell);
    reply.fields = buffer_span(&fields);
    client_print(client, &reply);
    buffer_free(&fields);
}

bool trace_run(struct client *client)
{
    struct buffer *request = &client->link.requests;
    struct buffer cells = {0};
    struct reply reply;
    if (!command_start_request(client))
        return false;
    if (client->argument_count > 2)
        return client_refuse_usage(client);
    wire_add_items(&cells, utf8_trim(span_of(client->arguments[0])));
    buffer_printf(request, " %s ", cells.size ? buffer_string(&cells) : ",");
    const struct span word = utf8_trim(span_of(client->arguments[1] ? client->arguments[1] : ""));
    if (word.size)
        wire_add_word(request, word);
    const bool ok = command_call(client, &reply);
    if (ok)
        print_with_path(client, reply, buffer_span(&cells));
    buffer_free(&cells);
    return ok;
}
