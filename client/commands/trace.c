/* trace: judges one path. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/picture.h"
#include "client/output/tsv.h"
#include "client/session/boards.h"
#include "common/base/utf8.h"

static bool is_prefix(const struct reply *reply)
{
    return span_is(wire_field(reply->fields, FIELD_PREFIX), "true");
}

static void draw_path(struct output *output, const struct reply *reply, struct span cells)
{
    struct buffer fields = {0};
    struct picture picture;
    buffer_add_span(&fields, reply->fields);
    wire_add_field(&fields, FIELD_PATH, cells);
    if (picture_read(&picture, reply->lines)) {
        picture_add_path(&picture,
                         &(struct reply_line){.name = wire_field(reply->fields, FIELD_WORD),
                                              .fields = buffer_span(&fields)});
        buffer_add_text(&output->text, picture_draw(&picture, output) ? "\n" : "");
    }
    picture_free(&picture);
    buffer_free(&fields);
}

static void print_trace(struct output *output, const struct reply *reply, struct span cells)
{
    struct buffer *out = &output->text;
    const struct span word = wire_field(reply->fields, FIELD_WORD);
    const struct span verdict = wire_field(reply->fields, FIELD_VERDICT);
    const uintmax_t score = wire_number(reply->fields, FIELD_SCORE);
    output_raise(output, span_is(verdict, "ok") ? STATUS_OK : STATUS_NO);
    if (output->format == FORMAT_JSON) {
        json_t *object = to_json_reply(reply);
        json_object_set_new(object, "path", to_json_value(HOLDS_CELLS, cells));
        to_json_print(out, object, reply->lines, NULL);
    } else if (output->format == FORMAT_TSV) {
        tsv_add_text(out, word);
        buffer_printf(out, "\t%.*s\t%ju\t%s\n", WHOLE(verdict), score,
                      is_prefix(reply) ? "yes" : "no");
    } else {
        draw_path(output, reply, cells);
        if (span_is(verdict, "ok"))
            buffer_printf(out, "%.*s: %ju point%s", WHOLE(word), score, plural(score));
        else
            buffer_printf(out, "%.*s: %.*s", WHOLE(word), WHOLE(verdict));
        buffer_add_text(out, is_prefix(reply) ? "; a longer word starts so\n" : "\n");
    }
}

static bool ask(struct client *client, struct span cells, struct reply *reply)
{
    struct buffer *request = &client->link.requests;
    buffer_add_byte(request, ' ');
    buffer_add_span(request, cells.size ? cells : span_of(","));
    const struct span word =
        utf8_trim(span_of(client->argument_count > 1 ? client->arguments[1] : ""));
    if (word.size) {
        buffer_add_byte(request, ' ');
        wire_add_word(request, word);
    }
    client_add_keys(client, VERB_TRACE, request);
    if (client->output.format != FORMAT_TSV)
        wire_add_key(request, KEY_ECHO, span_of("true"));
    return client_call(client, reply);
}

static bool run_trace(struct client *client)
{
    struct buffer cells = {0};
    struct reply reply;
    if (!boards_start_request(client))
        return false;
    if (client->argument_count > 2)
        return client_refuse_usage(client);
    wire_add_items(&cells, utf8_trim(span_of(client->arguments[0])));
    const bool ok = ask(client, buffer_span(&cells), &reply);
    if (ok)
        print_trace(&client->output, &reply, buffer_span(&cells));
    buffer_free(&cells);
    return ok;
}

const struct command trace_command = {
    "trace",
    VERB_TRACE,
    "BOARD CELL,CELL... [WORD]",
    3,
    NEEDS_WORDS,
    run_trace,
    "judge one path, as a player dragged it",
    "tsv: word, verdict, score, and yes or no for whether a longer word starts so; exits\n"
    "with 1 unless the verdict is ok. The verdicts are check's, and bad-path. Cells are\n"
    "numbered row by row from 0. Without WORD the tiles are read in the way that scores\n"
    "most, and none is swapped.\n\n"
    "  bogglectl trace pers/latg/sine/ters 0,4,5,8,12,13,14\n"
    "  bogglectl trace 'c?/ts' 0,1,2 cut\n"};
