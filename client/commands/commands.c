#include "client/commands/commands.h"

#include "client/output/moves.h"
#include "client/output/picture.h"
#include "client/output/words.h"
#include "client/setup/boards.h"
#include "client/setup/connect.h"
#include "client/tools/batch.h"
#include "client/tools/series.h"
#include "client/tools/tools.h"
#include "common/base/utf8.h"
#include "common/text/notation.h"

bool command_start_request(struct client *client)
{
    const struct verb_row *verb = &verb_table[client->command->verb];
    if (verb->sets & WITH_BOARD)
        return boards_start_request(client);
    if (!client_connect(client))
        return false;
    buffer_add_span(&client->link.requests, verb->name);
    return true;
}

void command_add_arguments(struct client *client)
{
    for (size_t i = 0; i < client->argument_count; i++) {
        buffer_add_byte(&client->link.requests, ' ');
        wire_add_word(&client->link.requests, utf8_trim(span_of(client->arguments[i])));
    }
}

bool command_call(struct client *client, struct reply *reply)
{
    const enum verb verb = client->command->verb;
    client_add_keys(client, verb, &client->link.requests);
    if (verb_table[verb].sets & WITH_BOARD && client->output.format != FORMAT_TSV)
        wire_add_key(&client->link.requests, KEY_ECHO, span_of("true"));
    return client_call(client, reply);
}

bool command_ask(struct client *client)
{
    struct reply reply;
    if (!command_start_request(client))
        return false;
    command_add_arguments(client);
    if (!command_call(client, &reply))
        return false;
    client_print(client, &reply);
    const struct span waiting = wire_field(reply.fields, FIELD_RESTART);
    if (waiting.size)
        output_remark(&client->output, "changes to %.*s wait for a restart", WHOLE(waiting));
    return true;
}

static bool run_batch(struct client *client)
{
    return batch_run(client, &(struct batch_style){.verb = client->command->verb});
}

static bool run_roll(struct client *client)
{
    if (client_option(client, KEY_MAX_BONUS_WORDS) && !client_option(client, KEY_MAX_TIER) &&
        !client_option(client, KEY_LEVEL))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--max-bonus-words bounds the words that --max-tier hides; give that too");
    return series_run(client, span_of(""));
}

static void draw_moves(struct client *client, const struct reply *reply)
{
    moves_draw(reply->lines, &client->output);
}

static void draw_totals(struct client *client, const struct reply *reply)
{
    words_print_totals(&client->output, reply->fields);
}

static void draw_board(struct client *client, const struct reply *reply)
{
    picture_draw_reply(reply->lines, &client->output);
}

static void draw_reload(struct client *client, const struct reply *reply)
{
    (void)reply;
    buffer_add_text(&client->output.text, "reloaded\n");
}

static void draw_ping(struct client *client, const struct reply *reply)
{
    buffer_printf(&client->output.text, "boggled %.*s answers\n",
                  WHOLE(wire_field(reply->fields, FIELD_VERSION)));
}

static bool has_no_move(const struct reply *reply)
{
    return wire_number(reply->fields, FIELD_SHOWN) == 0;
}

static bool lacks_a_word(const struct reply *reply)
{
    return wire_number(reply->fields, FIELD_MISSING) || !wire_number(reply->fields, FIELD_FOUND);
}

static bool has_no_path(const struct reply *reply)
{
    return wire_number(reply->fields, FIELD_PATHS) == 0;
}

static bool does_not_score(const struct reply *reply)
{
    return !span_is(wire_field(reply->fields, FIELD_VERDICT), "ok");
}

const struct command commands[] = {
#define COMMAND(name, arguments, ID, ...) {#name, arguments, __VA_ARGS__, .verb = VERB_##ID},
#include "client/commands/commands.def"
#undef COMMAND
    {0},
};

static bool looks_like_board(struct span text)
{
    return span_has(text, '/') || notation_square_side(utf8_length(text)) > 1;
}

const struct command *command_find(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = span_of(name)};
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(name, command->name) == 0)
            return command;
        suggestion_offer(&suggestion, command->name);
    }
    if (!suggestion.text[0] && looks_like_board(suggestion.typed))
        error_format(error, ERROR_BAD_REQUEST,
                     "unknown command \"%.*s\"; to solve a board, put solve before it",
                     SHOWN(suggestion.typed));
    else
        error_format(error, ERROR_BAD_REQUEST, "unknown command \"%.*s\"%s",
                     SHOWN(suggestion.typed),
                     suggestion.text[0] ? suggestion.text : "; see bogglectl --help");
    return NULL;
}
