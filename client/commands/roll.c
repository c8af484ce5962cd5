/* roll: each board is a request of its own, so any count stays within the daemon's limits, and
 * spreads over its workers. */
#include "client/commands/commands.h"

#include "client/session/dealing.h"

static void on_board(const struct ticket *ticket, const struct reply *reply)
{
    struct dealing *dealing = ticket->context;
    struct client *client = dealing->client;
    if (reply->error)
        client->error = *reply->error;
    if (reply->error || !dealing_print(dealing, reply->lines))
        client->link.is_stopped = true;
    output_progress(&client->output, "%zu boards", dealing->printed);
}

static bool run_roll(struct client *client)
{
    struct dealing dealing = {0};
    uint64_t count = 1;
    bool ok = options_number(&client->options, OPTION_COUNT, &count, &client->error) &&
              dealing_start(&dealing, client);
    for (uint64_t number = 0; ok && number < count; number++) {
        buffer_add_text(&client->link.requests, "roll");
        buffer_add_span(&client->link.requests, buffer_span(&dealing.keys));
        wire_add_key_number(&client->link.requests, KEY_FIRST, number);
        ok = link_submit(&client->link, (struct ticket){.handle = on_board, .context = &dealing});
    }
    ok = ok && link_drain(&client->link);
    dealing_free(&dealing);
    return ok;
}

const struct command roll_command = {
    "roll",
    VERB_ROLL,
    "",
    0,
    NEEDS_WORDS,
    run_roll,
    "deal boards, from dice or the dictionary's letters",
    "tsv: board, score, words; exits with 1 if the constraints cannot be met.\n"
    "--dice takes classic4, new4, big5, master5, superbig6, or a file with one die a line.\n\n"
    "  bogglectl roll --dice new4\n"
    "  bogglectl roll --size 5x5 --seed \"$(date +%F)\" --min-words 200 --no-dead-tiles\n"
    "  bogglectl roll --dice classic4 --contains birthday --count 3\n"};
