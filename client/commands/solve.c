/* solve: the words of each board, or pictures of some. */
#include "client/commands/commands.h"

#include "client/output/picture.h"
#include "client/output/solution_text.h"
#include "client/sheets/svg.h"
#include "client/tools/batch.h"

void solve_draw(struct client *client, const struct reply *reply)
{
    uint64_t order = 0; /* which the daemon has accepted */
    options_number(&client->options, KEY_SORT, &order, &client->error);
    if (order <= GROUP_BY_INITIAL && !client_option(client, KEY_ALL_PATHS)) {
        solution_text_print(&client->output, reply, (enum grouping)order);
        return;
    }
    struct picture picture;
    picture_read(&picture, reply->lines);
    picture.has_rulers = true;
    if (picture.tiles && picture_draw(&picture, &client->output))
        buffer_add_byte(&client->output.text, '\n');
    picture_free(&picture);
    words_print_routes(&client->output, reply->lines, reply->lines, client->has_directions);
    words_print_totals(&client->output, reply->fields);
}

static void remark_unless_it_scores(struct output *output, const struct reply_line *found)
{
    static const char *const causes[][2] = {{"not-a-word", "is no word of the dictionary"},
                                            {"banned", "is banned"},
                                            {"bonus", "is a bonus word"},
                                            {"too-short", "is too short for the rules"},
                                            {"too-long", "is too long for the rules"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (span_is(wire_field(found->fields, FIELD_VERDICT), causes[i][0]))
            output_remark(output, "\"%.*s\" %s, so it would not score", WHOLE(found->name),
                          causes[i][1]);
}

static void draw_path(struct output *output, const struct picture *picture,
                      const struct reply_line *found)
{
    const bool is_drawn = picture->tiles && picture_draw(picture, output);
    buffer_printf(&output->text, "%s%s, through cells %.*s\n", is_drawn ? "\n" : "",
                  picture->caption, WHOLE(wire_field(found->fields, FIELD_PATH)));
}

/* The pictures go to a pipe too, unless a format was asked for. */
static bool print_paths(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    const bool draws = output->format == FORMAT_TEXT || !client_option(client, OPTION_FORMAT);
    struct reply_line line;
    if (reply_find(reply->lines, "missing", &line)) {
        struct buffer word = {0};
        wire_add_unescaped(&word, line.name);
        error_format(&client->error, ERROR_UNMET, "\"%.*s\" is not on the board", WHOLE(word));
        buffer_free(&word);
        return false;
    }
    bool ok = true;
    const char *gap = "";
    for (struct span rest = reply->lines; ok && reply_next_tagged(&rest, "found", &line);
         gap = "\n") {
        struct picture picture;
        picture_read(&picture, reply->lines);
        picture_add_path(&picture, &line);
        buffer_add_text(&output->text, draws ? gap : "");
        remark_unless_it_scores(output, &line);
        if (draws)
            draw_path(output, &picture, &line);
        ok = svg_save(&picture, client_option(client, OPTION_SVG), &client->error);
        picture_free(&picture);
    }
    if (!draws)
        client_print(client, reply);
    return ok;
}

static void ask_for_paths(const struct client *client, struct batch_style *style,
                          struct buffer *suffix)
{
    const char *word = NULL;
    for (size_t at = 0; (word = options_next(&client->options, OPTION_SHOW, &at));) {
        buffer_add_byte(suffix, ' ');
        wire_add_word(suffix, span_of(word));
    }
    wire_add_key(suffix, KEY_BEST, span_of("true"));
    *style = (struct batch_style){VERB_FIND, buffer_string(suffix), print_paths};
}

/* tsv has no totals, so the best few words need no search for the rest. */
static bool wants_only_best(const struct client *client)
{
    const char *order = client_option(client, KEY_SORT);
    return client->output.format == FORMAT_TSV && client_option(client, KEY_TOP) &&
           !client_option(client, KEY_ALL_PATHS) && (!order || strcmp(order, "score") == 0);
}

static const char *find_conflict(const struct client *client)
{
    const size_t shown = options_count(&client->options, OPTION_SHOW);
    const bool heats = client_option(client, OPTION_HEAT);
    const bool chooses = client_option(client, KEY_TOP) || client_option(client, KEY_SORT) ||
                         client_option(client, KEY_ALL_PATHS);
    if ((heats && chooses) || (shown && (chooses || heats || client_option(client, KEY_THROUGH))))
        return "--show and --heat draw a picture, which takes no other choice of words";
    if (heats && !client_option(client, OPTION_SVG))
        return "--heat goes with --svg; summary shows the same in text";
    if (shown > 1 && client_option(client, OPTION_SVG))
        return "--svg draws one path, so give --show once";
    if (client_option(client, OPTION_CLEAN) && !client_option(client, OPTION_SHEET))
        return "with solve, --clean is for the answers of a --sheet; --ban leaves out words";
    return NULL;
}

bool solve_run(struct client *client)
{
    struct batch_style style = {.verb = VERB_SOLVE};
    struct buffer suffix = {0};
    const char *conflict = find_conflict(client);
    if (conflict)
        return FAIL(&client->error, ERROR_BAD_REQUEST, "%s", conflict);
    if (client_option(client, OPTION_SHOW)) {
        ask_for_paths(client, &style, &suffix);
    } else if (client_option(client, OPTION_HEAT)) {
        client->command = command_find("summary", &client->error);
        style.verb = VERB_SUMMARY;
    } else if (wants_only_best(client)) {
        client_add_keys(client, VERB_BEST, &suffix);
        wire_add_key(&suffix, KEY_TOP_MOVES, span_of(client_option(client, KEY_TOP)));
        style = (struct batch_style){.verb = VERB_BEST, .suffix = buffer_string(&suffix)};
    }
    const bool ok = batch_run(client, &style);
    buffer_free(&suffix);
    return ok;
}
