#include "client/play/connection.h"

#include "client/link/locate.h"
#include "client/tools/series.h"

#include <poll.h>
#include <stdlib.h>

enum { OUTAGE_SECONDS_MAX = 30, RETRY_MILLISECONDS = 200, CANDIDATE_BOARDS = 50 };

/* Asks for the listing of `verb`, and reads a number from the line with this tag and name. */
static bool ask_number(struct client *client, const char *verb, const char *tag, const char *name,
                       enum field_id field, uint64_t *number)
{
    struct reply reply;
    buffer_add_text(&client->link.requests, verb);
    if (!client_call(client, &reply))
        return false;
    for (struct reply_line line; reply_next_tagged(&reply.lines, tag, &line);)
        if (span_is(line.name, name))
            *number = wire_number(line.fields, field);
    return true;
}

static bool set_up(struct connection *connection)
{
    struct client *client = connection->client;
    uint64_t tiers = 0;
    maker_free(&connection->maker);
    if (!series_start_maker(&connection->maker, client, 1) ||
        !ask_number(client, "dicts", "dict", client->dictionary, FIELD_TIERS, &tiers) ||
        !ask_number(client, "rules", "rule", "min_length", FIELD_VALUE, &connection->min_length))
        return false;
    connection->has_tiers = tiers;
    return true;
}

bool connection_open(struct connection *connection, struct client *client)
{
    *connection = (struct connection){.client = client};
    if (!set_up(connection))
        return false;
    /* While a daemon restarts, a private one with other words must not take its place. */
    if (!client->link.child)
        connection->socket = locate_socket(client_option(client, OPTION_SOCKET));
    if (connection->socket)
        options_add(&client->options, OPTION_SOCKET, connection->socket);
    return true;
}

void connection_close(struct connection *connection)
{
    maker_free(&connection->maker);
    free(connection->socket);
}

static bool try_call(struct client *client, struct span request, struct reply *reply)
{
    buffer_add_span(&client->link.requests, request);
    return client_call(client, reply);
}

static bool may_pass(const struct error *error)
{
    return error_status(error->code) == STATUS_TRY_AGAIN || error->code == ERROR_DICT_CHANGED;
}

bool connection_call(struct connection *connection, struct buffer *request, struct reply *reply)
{
    struct client *client = connection->client;
    struct link *link = &client->link;
    bool ok = try_call(client, buffer_span(request), reply);
    for (int tries = 0;
         !ok && may_pass(&client->error) && tries * RETRY_MILLISECONDS < OUTAGE_SECONDS_MAX * 1000;
         tries++) {
        if (connection->on_outage && !connection->on_outage(connection->context))
            break;
        poll(NULL, 0, tries ? RETRY_MILLISECONDS : 0);
        link_close(link);
        *link = (struct link){.before_wait = link->before_wait, .context = link->context};
        client->error = (struct error){0};
        ok = set_up(connection) && try_call(client, buffer_span(request), reply);
    }
    buffer_free(request);
    return ok;
}

/* Whether the player said what kind of board to deal: by dice, a level or a bound. */
static bool has_own_taste(const struct options *options)
{
    for (size_t i = 0; i < options->use_count; i++)
        if (options->uses[i].id == KEY_DICE || option_row(options->uses[i].id)->verbs == FOR_ROLL)
            return true;
    return false;
}

/* The best of several boards is a lively one with any words, rules and size, whereas a fixed bound
 * would be too low for some and out of reach for others. */
bool connection_deal(struct connection *connection, uint64_t number, struct buffer *board)
{
    const struct client *client = connection->client;
    const uint64_t count = has_own_taste(&client->options) ? 1 : CANDIDATE_BOARDS;
    struct buffer request = {0};
    struct reply reply;
    buffer_printf(&request, "roll%.*s", WHOLE(connection->maker.keys));
    wire_add_key_number(&request, KEY_FIRST, number * count);
    wire_add_key_number(&request, KEY_COUNT, count);
    if (!client_option(client, KEY_CLEAN))
        wire_add_key(&request, KEY_CLEAN, span_of("true"));
    if (count > 1 && connection->has_tiers && !client_option(client, KEY_MAX_TIER) &&
        !client_option(client, KEY_CONTAINS))
        wire_add_key_number(&request, KEY_MAX_TIER, 1);
    if (!connection_call(connection, &request, &reply))
        return false;
    struct reply_line best = {0};
    for (struct reply_line line; reply_next_tagged(&reply.lines, "board", &line);)
        if (!best.name.size ||
            wire_number(line.fields, FIELD_SCORE) > wire_number(best.fields, FIELD_SCORE))
            best = line;
    buffer_add_span(board, best.name);
    return true;
}
