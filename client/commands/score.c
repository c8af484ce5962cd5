/* score: the totals of each board. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/tsv.h"
#include "client/output/words.h"
#include "client/session/batch.h"

static bool print_score(struct client *client, const struct reply *reply)
{
    struct buffer *out = &client->output.text;
    if (client->output.format == FORMAT_JSON) {
        to_json_print(out, to_json_reply(reply), reply->lines, NULL);
    } else if (client->output.format == FORMAT_TEXT) {
        words_print_totals(&client->output, reply->fields);
    } else {
        struct reply_line totals = {.name = wire_field(reply->fields, FIELD_SCORE),
                                    .fields = reply->fields};
        tsv_add_row(out, &totals, COLUMNS(FIELD_WORDS, FIELD_LONGEST));
    }
    return true;
}

static bool run_score(struct client *client)
{
    return batch_run(client, &(struct batch_style){
                                 .verb = VERB_SCORE, .is_one_line = true, .print = print_score});
}

const struct command score_command = {
    "score",
    VERB_SCORE,
    "[BOARD]",
    SIZE_MAX,
    NEEDS_WORDS,
    run_score,
    "give a board's score, number of words and longest word",
    "tsv: score, words, longest; a failed board prints !CODE\n\n"
    "  bogglectl score pers/latg/sine/ters\n"
    "  bogglectl roll --count 100 --seed 1 | cut -f1 | bogglectl score --batch\n"};
