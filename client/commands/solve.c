/* solve: the words of each board, or a picture of one. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/picture.h"
#include "client/output/solution_text.h"
#include "client/output/tsv.h"
#include "client/session/batch.h"

static bool print_solution(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    if (output->format == FORMAT_TSV) {
        tsv_add_words(&output->text, reply->lines);
    } else if (output->format == FORMAT_JSON) {
        to_json_print(&output->text, to_json_reply(reply), reply->lines,
                      (struct reply_list[]){{"word", "solution", .name = "word"}, {0}});
    } else {
        uint64_t order = 0; /* which the daemon has accepted */
        options_number(&client->options, KEY_SORT, &order, &client->error);
        solution_text_print(output, reply, (enum grouping)order);
    }
    return picture_save_reply(reply->lines, client_option(client, OPTION_SVG), &client->error);
}

static bool print_path(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;

    struct reply_line found;
    struct picture picture;
    if (!reply_find(reply->lines, "found", &found))
        return FAIL(&client->error, ERROR_UNMET, "\"%s\" is not on the board",
                    client_option(client, OPTION_SHOW));
    bool is_drawn = picture_read(&picture, reply->lines);
    picture_add_path(&picture, &found);
    if (output->format == FORMAT_JSON) {
        to_json_print(&output->text, to_json_reply(reply), reply->lines,
                      (struct reply_list[]){{"found", "solution", .name = "word"}, {0}});
    } else if (output->format == FORMAT_TSV && client_option(client, OPTION_FORMAT)) {
        tsv_add_word(&output->text, &found);
    } else {
        is_drawn = is_drawn && picture_draw(&picture, output);
        buffer_printf(&output->text, "%s%s, through cells %.*s\n", is_drawn ? "\n" : "",
                      picture.caption, WHOLE(wire_field(found.fields, FIELD_PATH)));
    }
    const char *path = client_option(client, OPTION_SVG);
    bool ok = !path || picture_save_svg(&picture, path, &client->error);
    picture_free(&picture);
    return ok;
}

/* The referee rules on a word before it looks at the board, so any board will do. */
static bool remark_unless_word(struct client *client)
{
    static const char *const causes[][2] = {{"not-a-word", "is no word of the dictionary"},
                                            {"banned", "is banned"},
                                            {"too-short", "is too short for the rules"},
                                            {"too-long", "is too long for the rules"}};
    const char *word = client_option(client, OPTION_SHOW);
    struct reply reply;
    struct reply_line line;
    buffer_add_text(&client->link.requests, "check ./ 0:");
    wire_add_word(&client->link.requests, span_of(word));
    if (!client_call(client, &reply))
        return false;
    for (size_t i = 0; i < COUNT_OF(causes) && reply_find(reply.lines, "verdict", &line); i++)
        if (span_is(wire_field(line.fields, FIELD_VERDICT), causes[i][0]))
            output_remark(&client->output, "\"%s\" %s, so it would not score", word, causes[i][1]);
    if (!client_option(client, KEY_MAX_TIER) || !reply_find(reply.lines, "verdict", &line) ||
        !span_is(wire_field(line.fields, FIELD_VERDICT), "not-on-board"))
        return true;
    /* The verdict `bonus` needs a path, but `lookup` misses a word that its tier hides. */
    buffer_add_text(&client->link.requests, "lookup ");
    wire_add_word(&client->link.requests, span_of(word));
    if (!client_call(client, &reply))
        return false;
    if (wire_number(reply.fields, FIELD_MISSING))
        output_remark(&client->output, "\"%s\" is a bonus word, so it would not score", word);
    return true;
}

static bool show_path(struct client *client)
{
    struct buffer suffix = {0};
    buffer_add_byte(&suffix, ' ');
    wire_add_word(&suffix, span_of(client_option(client, OPTION_SHOW)));
    wire_add_key(&suffix, KEY_BEST, span_of("true"));
    bool ok = batch_run(client, &(struct batch_style){.verb = VERB_FIND,
                                                      .suffix = buffer_string(&suffix),
                                                      .needs_board = true,
                                                      .prepare = remark_unless_word,
                                                      .print = print_path});
    buffer_free(&suffix);
    return ok;
}

/* tsv has no totals, so the best few words need no search for the rest. */
static bool wants_only_best(const struct client *client)
{
    const char *order = client_option(client, KEY_SORT);
    return client->output.format == FORMAT_TSV && client_option(client, KEY_TOP) &&
           (!order || strcmp(order, "score") == 0);
}

static bool list_words(struct client *client)
{
    struct batch_style style = {.verb = VERB_SOLVE,
                                .needs_board = client_option(client, OPTION_SVG),
                                .print = print_solution};
    struct buffer keys = {0};
    if (wants_only_best(client)) {
        client_add_keys(client, VERB_BEST, &keys);
        wire_add_key(&keys, KEY_TOP_MOVES, span_of(client_option(client, KEY_TOP)));
        style.verb = VERB_BEST;
        style.suffix = buffer_string(&keys);
    }
    bool ok = batch_run(client, &style);
    buffer_free(&keys);
    return ok;
}

static bool run_solve(struct client *client)
{
    bool shows = client_option(client, OPTION_SHOW);
    bool heats = client_option(client, OPTION_HEAT);
    if ((shows || heats) && (client_option(client, KEY_TOP) || client_option(client, KEY_SORT) ||
                             (shows && (heats || client_option(client, KEY_THROUGH)))))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--show and --heat draw a picture, which takes no other choice of words");
    if (heats && !client_option(client, OPTION_SVG))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--heat goes with --svg; summary shows the same in text");
    if (shows)
        return show_path(client);
    if (heats)
        return summary_command.run(client);
    return list_words(client);
}

const struct command solve_command = {
    "solve",
    VERB_SOLVE,
    "[BOARD]",
    SIZE_MAX,
    NEEDS_WORDS,
    run_solve,
    "list every word on a board",
    "tsv: word, score, path, and with tiers the tier; a blank line between boards\n\n"
    "  bogglectl solve pers/latg/sine/ters\n"
    "  bogglectl solve pers latg sine ters --top 10\n"
    "  bogglectl solve pers/latg/sine/ters --show plaster --svg plaster.svg\n"
    "  bogglectl solve pers/latg/sine/ters --sheet puzzle.html\n"
    "  bogglectl solve --rules ruzzle '(t:tl)e/(a:dw)s'\n"};
