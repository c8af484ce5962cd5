/* roll: boards dealt at random, within constraints. */
#include "client/commands/commands.h"

#include "client/session/series.h"

static bool run_roll(struct client *client)
{
    if (client_option(client, KEY_MAX_BONUS_WORDS) && !client_option(client, KEY_MAX_TIER))
        output_remark(&client->output, "--max-bonus-words bounds nothing without --max-tier");
    return series_run(client, span_of(""), dealing_print);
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
