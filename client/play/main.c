/* bogglectl-play: the command `play`, which bogglectl starts with its own arguments. It is a
 * program of its own so that no other command loads curses. */
#include "client/commands/commands.h"
#include "client/commands/dispatch.h"
#include "client/input/lists.h"
#include "client/play/game.h"
#include "client/setup/boards.h"

#include <time.h>
#include <unistd.h>

/* Settles the seed here, so that it stays the same when the game connects again. `text` holds one
 * that the player did not give. */
static bool choose_seed(struct client *client, char text[SEED_SIZE])
{
    const bool is_daily = client_option(client, OPTION_DAILY);
    if (client_option(client, KEY_SEED))
        return !is_daily ||
               FAIL(&client->error, ERROR_BAD_REQUEST, "give --daily or --seed, not both");
    const time_t now = time(NULL);
    if (is_daily)
        strftime(text, SEED_SIZE, "%F", localtime(&now));
    else if (!wire_make_seed(text, &client->error))
        return false;
    options_add(&client->options, KEY_SEED, text);
    return true;
}

static bool read_settings(struct client *client, struct round_settings *settings)
{
    uint64_t seconds = 0;
    uint64_t strength = 0;
    if (!options_number(&client->options, OPTION_ROUND_SECONDS, &seconds, &client->error) ||
        !options_number(&client->options, OPTION_OPPONENT, &strength, &client->error))
        return false;
    *settings = (struct round_settings){
        .duration = seconds * SECOND,
        .strength = client_option(client, OPTION_OPPONENT) ? (enum strength)strength : NO_OPPONENT,
    };
    return true;
}

static bool read_given_board(struct client *client, struct buffer *board)
{
    if (client_option(client, KEY_SIZE)) /* it also says how to read the board */
        options_add(&client->options, OPTION_SIZE, client_option(client, KEY_SIZE));
    return boards_read_one(client, client->argument_count, board);
}

/* Takes the words from standard input, and prints what `check` would. */
static bool referee_input(struct round *round)
{
    static char *players[] = {"you", "computer"};
    struct client *client = round->connection->client;
    struct reply reply;
    if (!lists_read_player("-", &round->entries, &client->output, &client->error) ||
        !round_finish(round, &reply))
        return false;
    if (!client_option(client, OPTION_FORMAT))
        client->output.format = FORMAT_TSV;
    client->command = command_find("check", &client->error);
    client->arguments = players;
    client->argument_count = COUNT_OF(players);
    client_print(client, &reply);
    return true;
}

static bool play_run(struct client *client)
{
    static char seed[SEED_SIZE];
    const bool is_live = isatty(STDIN_FILENO);
    const bool is_dealt = !client->argument_count && !client_option(client, OPTION_FILE);
    if (is_live && !isatty(STDOUT_FILENO))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "play draws on a terminal; to save its verdicts, pipe the words into it");
    struct round_settings settings;
    struct connection connection = {0};
    struct buffer board = {0};
    struct round round = {0};
    bool ok = choose_seed(client, seed) && read_settings(client, &settings) &&
              (is_dealt || read_given_board(client, &board)) &&
              connection_open(&connection, client) &&
              (!is_dealt || connection_deal(&connection, 0, &board)) &&
              round_start(&round, &connection, &settings, buffer_span(&board));
    if (is_dealt && client_option(client, OPTION_DAILY))
        round.day = seed;
    if (ok && is_dealt && !is_live)
        output_remark(&client->output, "the board is %s", buffer_string(&board));
    ok = ok && (is_live ? game_run(&round, is_dealt ? 1 : 0) : referee_input(&round));
    round_free(&round);
    buffer_free(&board);
    connection_close(&connection);
    return ok;
}

int main(int argc, char **argv)
{
    return dispatch(argc, argv, play_run);
}
