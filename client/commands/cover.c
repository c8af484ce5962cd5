/* cover: solves a puzzle like Strands. */
#include "client/commands/commands.h"

#include "client/tools/batch.h"

void cover_draw(struct client *client, const struct reply *reply)
{
    struct output *output = &client->output;
    struct span placed = reply->lines;
    struct reply_line line;
    for (struct span rest = reply->lines; reply_next_tagged(&rest, "cover", &line);) {
        if (wire_number(reply->fields, FIELD_SHOWN) > 1) {
            output_style(output, STYLE_BOLD);
            buffer_printf(&output->text, "Cover %.*s", WHOLE(line.name));
            output_style(output, STYLE_PLAIN);
            buffer_add_byte(&output->text, '\n');
        }
        fit_draw_placements(client, reply->lines,
                            reply_take_nested(&placed, "placed", FIELD_COVER, line.name), true);
    }
}

static bool print_covers(struct client *client, const struct reply *reply)
{
    client_print(client, reply);
    if (span_is(wire_field(reply->fields, FIELD_COMPLETE), "false"))
        output_remark(&client->output, "the search gave up, and may have missed likelier covers; "
                                       "try more --steps, or give --known words");
    return true;
}

bool cover_run(struct client *client)
{
    struct buffer keys = {0};
    client_add_keys(client, VERB_COVER, &keys);
    const bool ok =
        client_add_list(client, KEY_KNOWN, KEY_KNOWN, NUMBER_OF_OPTIONS, &keys) &&
        batch_run(client, &(struct batch_style){VERB_COVER, buffer_string(&keys), print_covers});
    buffer_free(&keys);
    return ok;
}
