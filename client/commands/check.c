/* check: referees players' lists. On the wire a player is the number of a file, since a file's name
 * can hold anything. */
#include "client/commands/commands.h"

#include "client/input/lists.h"
#include "client/output/json.h"
#include "client/output/picture.h"
#include "client/output/tsv.h"
#include "client/output/words.h"
#include "client/session/boards.h"
#include "common/base/utf8.h"

struct referee {
    struct client *client;
    struct buffer name;
};

/* It lasts until the next call. */
static struct span name_of(struct referee *referee, struct span player)
{
    uint64_t number = 0;
    referee->name.size = 0;
    if (span_to_number(player, &number) && number < referee->client->argument_count)
        utf8_add_printable(&referee->name, span_of(referee->client->arguments[number]));
    return buffer_span(&referee->name);
}

static void print_tsv(struct referee *referee, const struct reply *reply)
{
    struct buffer *out = &referee->client->output.text;
    struct reply_line line;
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "verdict", &line);) {
        tsv_add_text(out, name_of(referee, wire_field(line.fields, FIELD_PLAYER)));
        buffer_add_byte(out, '\t');
        tsv_add_row(out, &line, COLUMNS(FIELD_VERDICT, FIELD_SCORE));
    }
}

/* Takes one player's lines off the verdicts, which come player by player. */
static struct span take_verdicts(struct span *verdicts, struct span player)
{
    struct span taken = *verdicts;
    struct reply_line line;
    for (struct span rest = *verdicts; reply_next_tagged(&rest, "verdict", &line) &&
                                       span_equal(wire_field(line.fields, FIELD_PLAYER), player);)
        *verdicts = rest;
    taken.size -= verdicts->size;
    return taken;
}

/* The lines up to the first player's. */
static struct span verdicts_of(const struct reply *reply)
{
    struct reply_line player;
    return (struct span){reply->lines.data, reply_find(reply->lines, "player", &player)
                                                ? (size_t)(player.tag.data - reply->lines.data)
                                                : 0};
}

static void print_json(struct referee *referee, const struct reply *reply)
{
    struct buffer *out = &referee->client->output.text;
    struct span verdicts = verdicts_of(reply);
    struct span lines = span_after(reply->lines, verdicts.size);
    json_t *object = to_json_reply(reply);
    json_t *winners = json_array();
    for (struct span rest = wire_field(reply->fields, FIELD_WINNER), one;
         wire_next_item(&rest, &one);)
        json_array_append_new(winners, to_json_value(HOLDS_TEXT, name_of(referee, one)));
    json_object_set_new(object, "winner", winners);
    to_json_begin(out, object);
    to_json_add_list(out, lines, &(struct reply_list){"missed", "missed", .name = "word"});
    const char *lead = ",\"players\":[";
    for (struct reply_line player; reply_next_tagged(&lines, "player", &player); lead = "},") {
        struct span own = take_verdicts(&verdicts, player.name);
        player.name = name_of(referee, player.name);
        buffer_add_text(out, lead);
        to_json_begin(out, to_json_line(&(struct reply_list){.name = "player"}, &player));
        to_json_add_list(out, own,
                         &(struct reply_list){"verdict", "verdicts", "word", .omitted = "player"});
    }
    buffer_add_text(out, "}]}\n");
}

static void print_player(struct referee *referee, const struct reply_line *player,
                         struct span verdicts, size_t width)
{
    struct output *output = &referee->client->output;
    uint64_t score = wire_number(player->fields, FIELD_SCORE);
    output_style(output, STYLE_BOLD);
    buffer_add_span(&output->text, name_of(referee, player->name));
    buffer_printf(&output->text, ": %ju point%s", (uintmax_t)score, plural(score));
    output_style(output, STYLE_PLAIN);
    for (struct reply_line line; reply_next_tagged(&verdicts, "verdict", &line);) {
        struct span verdict = wire_field(line.fields, FIELD_VERDICT);
        buffer_add_text(&output->text, "\n  ");
        output_padded(output, line.name, width);
        output_spaces(output, 2);
        buffer_add_span(&output->text,
                        span_is(verdict, "ok") ? wire_field(line.fields, FIELD_SCORE) : verdict);
    }
    buffer_add_text(&output->text, "\n\n");
}

static void print_text(struct referee *referee, const struct reply *reply)
{
    struct output *output = &referee->client->output;
    struct span winners = wire_field(reply->fields, FIELD_WINNER);
    struct reply_line line;
    struct span verdicts = verdicts_of(reply);
    const struct span totals = span_after(reply->lines, verdicts.size);
    size_t width = 0;
    picture_draw_reply(reply->lines, output);
    for (struct span lines = verdicts; reply_next_tagged(&lines, "verdict", &line);)
        width = size_max(width, size_min(utf8_width(line.name), output->width / 2));
    for (struct span lines = totals; reply_next_tagged(&lines, "player", &line);)
        print_player(referee, &line, take_verdicts(&verdicts, line.name), width);
    const char *lead = span_has(winners, ',') ? "A tie: " : "The winner: ";
    for (struct span one; wire_next_item(&winners, &one); lead = ", ") {
        buffer_add_text(&output->text, lead);
        buffer_add_span(&output->text, name_of(referee, one));
    }
    buffer_add_byte(&output->text, '\n');
    if (reply_find(totals, "missed", &line))
        buffer_add_text(&output->text, "\nThe best that nobody found:\n");
    words_print_groups(output, reply->lines, "missed", GROUP_BY_SCORE);
    buffer_add_text(&output->text, "\nThe board has ");
    words_print_totals(output, reply->fields);
}

static bool run_check(struct client *client)
{
    static void (*const printers[])(struct referee *, const struct reply *) = {
        [FORMAT_TEXT] = print_text, [FORMAT_TSV] = print_tsv, [FORMAT_JSON] = print_json};
    struct buffer *request = &client->link.requests;
    struct reply reply;
    if (!boards_start_request(client))
        return false;
    for (size_t i = 0; i < client->argument_count; i++) {
        buffer_printf(request, " %zu:", i);
        if (!lists_add_player(client->arguments[i], request, &client->error))
            return false;
    }
    client_add_keys(client, VERB_CHECK, request);
    if (client->output.format != FORMAT_TSV)
        wire_add_key(request, KEY_ECHO, span_of("true"));
    if (!client_call(client, &reply))
        return false;
    struct referee referee = {.client = client};
    printers[client->output.format](&referee, &reply);
    buffer_free(&referee.name);
    return true;
}

const struct command check_command = {
    "check",
    VERB_CHECK,
    "BOARD FILE...",
    SIZE_MAX,
    NEEDS_WORDS,
    run_check,
    "referee players' words, one file for each",
    "tsv: player, word, verdict, score. A verdict is ok, duplicate, too-short, too-long,\n"
    "not-a-word, banned, not-on-board, bonus or shared. text and json add totals and the "
    "winner.\n\n"
    "  echo plaster sine > ann; echo sine rest > bo\n"
    "  bogglectl check pers/latg/sine/ters ann bo\n"};
