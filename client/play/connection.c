#include "client/play/connection.h"

#include "client/link/locate.h"
#include "client/tools/series.h"

#include <poll.h>
#include <stdlib.h>

enum { OUTAGE_SECONDS_MAX = 30, RETRY_MILLISECONDS = 200, CANDIDATE_BOARDS = 50 };

/* Few words lie in a straight line by chance, so such a board is larger, and is given a long one.
 */
enum { STRAIGHT_LONGEST = 7 };
#define STRAIGHT_SIZE "10x10"

/* A field of the line that has this name, or nothing. */
static struct span field_of(struct span lines, const char *tag, const char *name, enum field_id id)
{
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line);)
        if (span_is(line.name, name))
            return wire_field(line.fields, id);
    return (struct span){0};
}

static bool try_call(struct client *client, struct span request, struct reply *reply)
{
    buffer_add_span(&client->link.requests, request);
    return client_call(client, reply);
}

static bool set_up(struct connection *connection)
{
    struct client *client = connection->client;
    struct reply reply;
    maker_free(&connection->maker);
    if (!series_start_maker(&connection->maker, client, 1) ||
        !try_call(client, span_of("dicts"), &reply))
        return false;
    connection->has_tiers =
        !span_is(field_of(reply.lines, "dict", client->dictionary, FIELD_TIERS), "0");
    if (!try_call(client, span_of("rules"), &reply))
        return false;
    span_to_number(field_of(reply.lines, "rule", "min_length", FIELD_VALUE),
                   &connection->min_length);
    connection->is_straight =
        !span_is(field_of(reply.lines, "rule", "directions", FIELD_VALUE), "any");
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

/* Whether the player said what kind of board to deal: by dice, a word, a level or a bound. */
static bool has_own_taste(const struct options *options)
{
    for (size_t i = 0; i < options->use_count; i++) {
        const unsigned id = options->uses[i].id;
        if (id == KEY_DICE || id == KEY_CONTAINS || option_row(id)->verbs == FOR_ROLL)
            return true;
    }
    return false;
}

/* Candidates are compared by their common words, with no swap. */
static void add_candidates_keys(const struct connection *connection, struct buffer *request)
{
    const struct client *client = connection->client;
    wire_add_key_number(request, KEY_COUNT, CANDIDATE_BOARDS);
    wire_add_key_number(request, KEY_SWAPS, 0);
    if (connection->has_tiers && !client_option(client, KEY_MAX_TIER))
        wire_add_key_number(request, KEY_MAX_TIER, 1);
}

/* The best of several boards is a lively one with any words, rules and size, whereas a fixed bound
 * would be too low for some and out of reach for others. */
bool connection_deal(struct connection *connection, uint64_t number, struct buffer *board)
{
    const struct client *client = connection->client;
    const bool chooses = !has_own_taste(&client->options);
    struct buffer request = {0};
    struct reply reply;
    buffer_printf(&request, "roll%.*s", WHOLE(connection->maker.keys));
    wire_add_key_number(&request, KEY_FIRST, chooses ? number * CANDIDATE_BOARDS : number);
    if (!client_option(client, KEY_CLEAN))
        wire_add_key(&request, KEY_CLEAN, span_of("true"));
    if (chooses)
        add_candidates_keys(connection, &request);
    if (connection->is_straight && !client_option(client, KEY_SIZE) &&
        !client_option(client, KEY_MASK) && !client_option(client, KEY_FIXED)) {
        wire_add_key(&request, KEY_SIZE, span_of(STRAIGHT_SIZE));
        if (chooses)
            wire_add_key_number(&request, KEY_MIN_LONGEST, STRAIGHT_LONGEST);
    }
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
