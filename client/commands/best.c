/* best: the moves that score most, each drawn on the board. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/moves.h"
#include "client/output/tsv.h"
#include "client/session/batch.h"

static bool print_moves(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    output_raise(output, wire_number(reply->fields, FIELD_SHOWN) ? STATUS_OK : STATUS_NO);
    if (output->format == FORMAT_TSV)
        tsv_add_words(&output->text, reply->lines);
    else if (output->format == FORMAT_JSON)
        to_json_print(&output->text, to_json_reply(reply), reply->lines,
                      (struct reply_list[]){{"word", "solution", .name = "word"}, {0}});
    else
        moves_draw(reply->lines, output);
    return true;
}

static bool run_best(struct client *client)
{
    return batch_run(client, &(struct batch_style){.verb = VERB_BEST, .print = print_moves});
}

const struct command best_command = {
    "best",
    VERB_BEST,
    "[BOARD]",
    SIZE_MAX,
    NEEDS_WORDS,
    run_best,
    "find the move that scores most",
    "tsv: as for solve; exits with 1 if there is no move\n\n"
    "  bogglectl best pers/latg/sine/ters --top 3\n"
    "  bogglectl best --rules spellcast --swaps 2 --each-swap '(t:dl)ea/s(e:gem)r/(o:dw)nd'\n"};
