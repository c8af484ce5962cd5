/* solve: the words of each board, or a picture of one. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/picture.h"
#include "client/output/tsv.h"
#include "client/output/words.h"
#include "client/session/batch.h"

static bool print_solution(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    if (output->format == FORMAT_TSV) {
        tsv_add_words(&output->text, reply->lines);
    } else if (output->format == FORMAT_JSON) {
        to_json_print(&output->text, to_json_reply(reply), reply->lines,
                      (struct reply_list[]){{"word", "solution", "word", HOLDS_TEXT}, {0}});
    } else {
        picture_draw_reply(reply->lines, output);
        size_t start = output->text.size;
        uint64_t order = 0; /* which the daemon has accepted */
        options_number(&client->options, KEY_SORT, &order, &client->error);
        words_print_groups(output, reply->lines, "word", (enum grouping)order);
        buffer_add_text(&output->text, output->text.size > start ? "\n" : "");
        words_print_totals(output, reply->fields);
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
                      (struct reply_list[]){{"found", "solution", "word", HOLDS_TEXT}, {0}});
    } else if (output->format == FORMAT_TSV && client_option(client, OPTION_FORMAT)) {
        tsv_add_row(&output->text, &found, COLUMNS(FIELD_SCORE, FIELD_PATH));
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

static bool show_path(struct client *client)
{
    struct buffer suffix = {0};
    buffer_add_byte(&suffix, ' ');
    wire_add_word(&suffix, span_of(client_option(client, OPTION_SHOW)));
    wire_add_key(&suffix, KEY_BEST, span_of("true"));
    bool ok = batch_run(client, &(struct batch_style){.verb = VERB_FIND,
                                                      .suffix = buffer_string(&suffix),
                                                      .needs_board = true,
                                                      .print = print_path});
    buffer_free(&suffix);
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
    return batch_run(client, &(struct batch_style){.verb = VERB_SOLVE,
                                                   .needs_board = client_option(client, OPTION_SVG),
                                                   .print = print_solution});
}

const struct command solve_command = {
    "solve",
    VERB_SOLVE,
    "[BOARD]",
    SIZE_MAX,
    NEEDS_WORDS,
    run_solve,
    "list every word on a board",
    "tsv: word, score, path; a blank line between boards\n\n"
    "  bogglectl solve pers/latg/sine/ters\n"
    "  bogglectl solve pers latg sine ters --top 10\n"
    "  bogglectl solve pers/latg/sine/ters --show plaster --svg plaster.svg\n"
    "  bogglectl solve --rules ruzzle '(t:tl)e/(a:dw)s'\n"};
