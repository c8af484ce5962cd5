/* check: referees players' lists. */
#include "client/commands/commands.h"

#include "client/input/lists.h"
#include "client/output/picture.h"
#include "client/output/words.h"
#include "common/base/utf8.h"

static void add_name(struct client *client, struct span player)
{
    const struct printer printer = client_printer(client);
    utf8_add_printable(&client->output.text, printer_player(&printer, player));
}

static void draw_player(struct client *client, const struct reply_line *player,
                        struct span verdicts, size_t width)
{
    struct output *output = &client->output;
    uint64_t score = wire_number(player->fields, FIELD_SCORE);
    output_style(output, STYLE_BOLD);
    add_name(client, player->name);
    buffer_printf(&output->text, ": %ju point%s", (uintmax_t)score, plural(score));
    output_style(output, STYLE_PLAIN);
    for (struct reply_line line; reply_next_tagged(&verdicts, "verdict", &line);) {
        struct span verdict = wire_field(line.fields, FIELD_VERDICT);
        buffer_add_text(&output->text, "\n  ");
        output_typed(output, line.name, width);
        output_spaces(output, 2);
        buffer_add_span(&output->text,
                        span_is(verdict, "ok") ? wire_field(line.fields, FIELD_SCORE) : verdict);
    }
    buffer_add_text(&output->text, "\n\n");
}

void check_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct span winners = wire_field(reply->fields, FIELD_WINNER);
    struct span verdicts = reply->lines;
    struct reply_line line;
    size_t width = 0;
    picture_draw_reply(reply->lines, output);
    for (struct span lines = verdicts; reply_next_tagged(&lines, "verdict", &line);)
        width = size_max(width, size_min(output_typed_width(line.name), output->width / 2));
    for (struct span lines = reply->lines; reply_next_tagged(&lines, "player", &line);)
        draw_player(client, &line, reply_take_nested(&verdicts, "verdict", FIELD_PLAYER, line.name),
                    width);
    const char *lead = span_has(winners, ',') ? "A tie: " : "The winner: ";
    for (struct span one; wire_next_item(&winners, &one); lead = ", ") {
        buffer_add_text(&output->text, lead);
        add_name(client, one);
    }
    buffer_add_byte(&output->text, '\n');
    if (reply_find(reply->lines, "missed", &line))
        buffer_add_text(&output->text, "\nThe best that nobody found:\n");
    words_print_groups(output, reply->lines, "missed", GROUP_BY_SCORE);
    buffer_add_text(&output->text, "\nThe board has ");
    words_print_totals(output, reply->fields);
}

bool check_run(struct client *client)
{
    struct buffer *request = &client->link.requests;
    struct reply reply;
    if (!command_start_request(client))
        return false;
    for (size_t i = 0; i < client->argument_count; i++) {
        buffer_printf(request, " %zu:", i);
        if (!lists_read_player(client->arguments[i], request, &client->output, &client->error))
            return false;
    }
    if (!command_call(client, &reply))
        return false;
    client_print(client, &reply);
    return true;
}
