#include "client/tools/series.h"

#include "client/link/upload.h"
#include "client/setup/entries.h"
#include "client/sheets/sheet.h"

#define AVOIDED_NAME "bogglectl.avoided"

enum { AVOIDED_BYTES_IN_EACH = 64, AVOIDED_BYTES_IN_REQUESTS = 16384 };

struct series {
    struct maker maker;
    struct sheet sheet;
    struct buffer lines; /* of a reply, with its entries */
};

static void remark_on_spellings(struct output *output, struct span lines)
{
    for (struct reply_line line; reply_next_tagged(&lines, "placed", &line);) {
        const struct span others = wire_field(line.fields, FIELD_ALSO);
        if (others.size)
            output_remark(output, "\"%.*s\" also stands for \"%.*s\", which has the same tiles",
                          SHOWN(line.name), SHOWN(others));
    }
}

static void remark_on_rival(struct output *output, struct span lines)
{
    struct reply_line board;
    if (!reply_find(lines, "board", &board))
        return;
    const struct span rival = wire_field(board.fields, FIELD_RIVAL);
    if (rival.size)
        output_remark(output,
                      "%.*s has another cover that is about as likely: %.*s; try another seed",
                      WHOLE(board.name), WHOLE(rival));
}

static void on_board(const struct ticket *ticket, const struct reply *reply)
{
    struct series *series = ticket->context;
    struct client *client = series->maker.client;
    if (series->maker.printed == 0)
        remark_on_spellings(&client->output, reply->lines);
    remark_on_rival(&client->output, reply->lines);
    struct span lines = reply->lines;
    if (client->entries) {
        series->lines.size = 0;
        entries_restore(client, lines, &series->lines);
        lines = buffer_span(&series->lines);
    }
    if (!client_accept(client, reply) || !sheet_add(&series->sheet, lines) ||
        !maker_print(&series->maker, lines))
        client->link.is_stopped = true;
    output_progress(&client->output, "%zu boards", series->maker.printed);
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
    buffer_printf(&client->link.requests, "use dict=%s", client->dictionary);
    return client_call(client, &reply);
}

/* The daemon compiles the words of each request anew, so a list that is long, or needed for many
 * boards, is uploaded once. Where the daemon's limits forbid that, it still goes in each request.
 */
static bool add_avoided(struct maker *maker, struct span list, uint64_t count)
{
    struct client *client = maker->client;
    if (list.size > AVOIDED_BYTES_IN_REQUESTS / count && list.size > AVOIDED_BYTES_IN_EACH) {
        if (upload_avoided(client, list)) {
            wire_add_key(&maker->keys, KEY_AVOID_DICT, span_of(AVOIDED_NAME));
            return true;
        }
        if (list.size > WIRE_SHORT_LINE || !forget_upload(client))
            return false;
    }
    buffer_add_span(&maker->keys, list);
    return true;
}

bool series_start_maker(struct maker *maker, struct client *client, uint64_t count)
{
    struct buffer avoided = {0};
    const bool ok = client_add_list(client, KEY_AVOID, NUMBER_OF_OPTIONS, OPTION_AVOID, &avoided) &&
                    maker_start(maker, client) && add_avoided(maker, buffer_span(&avoided), count);
    buffer_free(&avoided);
    return ok;
}

bool series_run(struct client *client, struct span arguments)
{
    struct series series = {0};
    struct buffer *request = &client->link.requests;
    uint64_t count = 1;
    bool ok = options_number(&client->options, OPTION_COUNT, &count, &client->error) &&
              sheet_open(&series.sheet, client) && series_start_maker(&series.maker, client, count);
    if (series.sheet.path && !client_option(client, KEY_CLEAN))
        wire_add_key(&series.maker.keys, KEY_CLEAN, span_of("true"));
    for (uint64_t number = 0; ok && number < count; number++) {
        buffer_add_span(request, verb_table[client->command->verb].name);
        buffer_add_span(request, arguments);
        buffer_add_span(request, buffer_span(&series.maker.keys));
        wire_add_key_number(request, KEY_FIRST, number);
        ok = link_submit(&client->link, (struct ticket){.handle = on_board, .context = &series});
    }
    ok = ok && link_drain(&client->link) && sheet_save(&series.sheet);
    sheet_free(&series.sheet);
    buffer_free(&series.lines);
    maker_free(&series.maker);
    return ok;
}
