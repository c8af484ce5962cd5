#include "client/session/series.h"

#include "client/link/upload.h"
#include "client/session/sheet.h"

#define AVOIDED_NAME "bogglectl.avoided"

enum { AVOIDED_BYTES_IN_EACH = 64, AVOIDED_BYTES_IN_REQUESTS = 16384 };

struct series {
    struct dealing dealing;
    struct sheet sheet;
    bool (*print)(struct dealing *dealing, struct span lines);
};

static void on_board(const struct ticket *ticket, const struct reply *reply)
{
    struct series *series = ticket->context;
    struct client *client = series->dealing.client;
    if (reply->error)
        client->error = *reply->error;
    if (reply->error || !sheet_add(&series->sheet, reply->lines) ||
        !series->print(&series->dealing, reply->lines))
        client->link.is_stopped = true;
    output_progress(&client->output, "%zu boards", series->dealing.printed);
}

/* `list` is " avoid=" and then the words. */
static bool upload_avoided(struct client *client, struct span list)
{
    struct upload upload = {.link = &client->link, .error = &client->error};
    struct buffer folding = {0};
    wire_add_key(&folding, KEY_FOLD_LIKE, span_of(""));
    upload_begin(&upload, AVOIDED_NAME, buffer_span(&folding));
    buffer_free(&folding);
    span_cut(&list, '=');
    for (struct span word; wire_next_item(&list, &word);)
        upload_add(&upload, word);
    return upload_end(&upload);
}

/* A failed upload stands in the way of later requests, until the dictionary is named again. */
static bool forget_upload(struct client *client)
{
    struct reply reply;
    client->error = (struct error){0};
    buffer_add_text(&client->link.requests, "dicts");
    if (!client_call(client, &reply))
        return false;
    buffer_add_text(&client->link.requests, "use");
    wire_add_key(&client->link.requests, KEY_DICT, wire_field(reply.fields, FIELD_DEFAULT));
    return client_call(client, &reply);
}

/* The daemon compiles the words of each request anew, so a list that is long, or needed for many
 * boards, is uploaded once. Where the daemon's limits forbid that, it still goes in each request.
 */
static bool add_avoided(struct dealing *dealing, struct span list, uint64_t count)
{
    struct client *client = dealing->client;
    if (list.size > AVOIDED_BYTES_IN_REQUESTS / count && list.size > AVOIDED_BYTES_IN_EACH) {
        if (upload_avoided(client, list)) {
            wire_add_key(&dealing->keys, KEY_AVOID_DICT, span_of(AVOIDED_NAME));
            return true;
        }
        if (list.size > WIRE_SHORT_LINE || !forget_upload(client))
            return false;
    }
    buffer_add_span(&dealing->keys, list);
    return true;
}

bool series_run(struct client *client, struct span arguments,
                bool (*print)(struct dealing *dealing, struct span lines))
{
    struct series series = {.print = print};
    struct buffer *request = &client->link.requests;
    struct buffer avoided = {0};
    uint64_t count = 1;
    bool ok = options_number(&client->options, OPTION_COUNT, &count, &client->error) &&
              sheet_open(&series.sheet, client) &&
              client_add_list(client, KEY_AVOID, NUMBER_OF_OPTIONS, OPTION_AVOID, &avoided) &&
              dealing_start(&series.dealing, client) &&
              add_avoided(&series.dealing, buffer_span(&avoided), count);
    buffer_free(&avoided);
    for (uint64_t number = 0; ok && number < count; number++) {
        buffer_add_span(request, verb_table[client->command->verb].name);
        buffer_add_span(request, arguments);
        buffer_add_span(request, buffer_span(&series.dealing.keys));
        wire_add_key_number(request, KEY_FIRST, number);
        ok = link_submit(&client->link, (struct ticket){.handle = on_board, .context = &series});
    }
    ok = ok && link_drain(&client->link) && sheet_save(&series.sheet);
    sheet_free(&series.sheet);
    dealing_free(&series.dealing);
    return ok;
}
