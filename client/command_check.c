/* check: referees players' lists. On the wire a player is the number of a file, since a file's name
 * can hold anything. */
#include "client/commands.h"

#include "client/boards.h"
#include "client/picture.h"
#include "client/table.h"
#include "client/words.h"
#include "common/file.h"
#include "common/text.h"
#include "common/wire.h"

/* Players write their words on lines, or along them. */
static void add_words(struct buffer *request, struct span text)
{
    while (text.size) {
        struct span line = text_next_line(&text);
        for (line = span_cut(&line, '#'); line.size;) {
            struct span word = {line.data, 0};
            for (uint32_t next = 0; line.size;) {
                next = text_next(&line);
                if (next == ',' || next == ';' || next == '"' || text_is_space(next))
                    break;
                word.size = (size_t)(line.data - word.data);
            }
            if (word.size) {
                wire_add_word(request, word);
                buffer_add_byte(request, ',');
            }
        }
    }
}

static bool add_player(struct client *client, size_t number)
{
    const char *name = client->arguments[number];
    struct buffer contents = {0};
    bool ok = file_read(file_input_path(name), 32 * MIB, &contents, &client->error) &&
              encoding_decode_file(&contents, name, &client->error);
    buffer_printf(&client->link.requests, " %zu:", number);
    if (ok)
        add_words(&client->link.requests, buffer_span(&contents));
    buffer_free(&contents);
    return ok;
}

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
        text_add_printable(&referee->name, span_of(referee->client->arguments[number]));
    return buffer_span(&referee->name);
}

static void print_tsv(struct referee *referee, const struct reply *reply)
{
    struct buffer *out = &referee->client->output.text;
    struct reply_line line;
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "verdict", &line);) {
        buffer_add_span(out, name_of(referee, wire_field(line.fields, "player")));
        buffer_add_byte(out, '\t');
        table_add_row(out, &line, "verdict,score");
    }
}

static bool next_verdict(struct span *lines, struct span player, struct reply_line *line)
{
    while (reply_next_tagged(lines, "verdict", line))
        if (span_equal(wire_field(line->fields, "player"), player))
            return true;
    return false;
}

static void add_player_json(struct referee *referee, struct span lines,
                            const struct reply_line *player)
{
    struct buffer *out = &referee->client->output.text;
    json_open(out, '{');
    json_add_key(out, "player");
    json_add_string(out, name_of(referee, player->name));
    json_add_fields(out, player->fields);
    json_add_key(out, "verdicts");
    json_open(out, '[');
    for (struct reply_line line; next_verdict(&lines, player->name, &line);) {
        json_open(out, '{');
        json_add_key(out, "word");
        json_add_string(out, line.name);
        for (struct span field; wire_next(&line.fields, &field);)
            if (!span_starts(field, "player="))
                json_add_fields(out, field);
        buffer_add_byte(out, '}');
    }
    buffer_add_text(out, "]}");
}

static void print_json(struct referee *referee, const struct reply *reply)
{
    struct buffer *out = &referee->client->output.text;
    struct span lines = reply->lines;
    struct reply_line line;
    json_open(out, '{');
    if (reply_next_tagged(&lines, "board", &line))
        json_add_line(out, "board", &line);
    for (struct span fields = reply->fields, field; wire_next(&fields, &field);)
        if (!span_starts(field, "winner="))
            json_add_fields(out, field);
    json_add_key(out, "winner");
    json_open(out, '[');
    for (struct span rest = wire_field(reply->fields, "winner"), one; wire_next_item(&rest, &one);)
        json_add_string(out, name_of(referee, one));
    buffer_add_byte(out, ']');
    json_add_key(out, "players");
    json_open(out, '[');
    while (reply_next_tagged(&lines, "player", &line))
        add_player_json(referee, reply->lines, &line);
    buffer_add_byte(out, ']');
    json_add_list(out, reply->lines, &(struct json_list){"missed", "missed", "word"});
    buffer_add_text(out, "}\n");
}

static void print_player(struct referee *referee, struct span lines,
                         const struct reply_line *player)
{
    struct output *output = &referee->client->output;
    uint64_t score = wire_number(player->fields, "score");
    struct reply_line line;
    size_t width = 0;
    output_style(output, STYLE_BOLD);
    buffer_add_span(&output->text, name_of(referee, player->name));
    buffer_printf(&output->text, ": %ju point%s", (uintmax_t)score, plural(score));
    output_style(output, STYLE_PLAIN);
    for (struct span rest = lines; reply_next_tagged(&rest, "verdict", &line);)
        width = size_max(width, text_width(line.name));
    while (next_verdict(&lines, player->name, &line)) {
        struct span verdict = wire_field(line.fields, "verdict");
        buffer_add_text(&output->text, "\n  ");
        output_padded(output, line.name, width + 2);
        buffer_add_span(&output->text,
                        span_is(verdict, "ok") ? wire_field(line.fields, "score") : verdict);
    }
    buffer_add_text(&output->text, "\n\n");
}

static void print_text(struct referee *referee, const struct reply *reply)
{
    struct output *output = &referee->client->output;
    struct span winners = wire_field(reply->fields, "winner");
    struct reply_line line;
    picture_draw_reply(reply->lines, output);
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "player", &line);)
        print_player(referee, reply->lines, &line);
    const char *lead = span_has(winners, ',') ? "A tie: " : "The winner: ";
    for (struct span one; wire_next_item(&winners, &one); lead = ", ") {
        buffer_add_text(&output->text, lead);
        buffer_add_span(&output->text, name_of(referee, one));
    }
    buffer_add_byte(&output->text, '\n');
    if (reply_next_tagged(&(struct span){reply->lines.data, reply->lines.size}, "missed", &line))
        buffer_add_text(&output->text, "\nThe best that nobody found:\n");
    words_print_groups(output, reply->lines, "missed", GROUP_BY_SCORE);
    buffer_add_text(&output->text, "\nThe board has ");
    words_print_totals(output, reply->fields);
}

bool run_check(struct client *client)
{
    static void (*const printers[])(struct referee *, const struct reply *) = {
        [FORMAT_TEXT] = print_text, [FORMAT_TSV] = print_tsv, [FORMAT_JSON] = print_json};
    struct buffer *request = &client->link.requests;
    struct reply reply;
    if (!boards_start_request(client, "check", "BOARD FILE..."))
        return false;
    for (size_t i = 0; i < client->argument_count; i++)
        if (!add_player(client, i))
            return false;
    options_add_keys(&client->options, request);
    buffer_add_text(request, client_option(client, "keep-shared") ? " cancel_shared=false" : "");
    buffer_add_text(request, client->output.format == FORMAT_TSV ? "" : " echo=true");
    if (!client_call(client, &reply))
        return false;
    struct referee referee = {.client = client};
    printers[client->output.format](&referee, &reply);
    buffer_free(&referee.name);
    return true;
}
