/* cover: solves a puzzle like Strands. */
#include "client/commands/commands.h"

#include "client/tools/batch.h"
#include "common/base/utf8.h"
#include "common/text/letters.h"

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

/* A spanning word is often a phrase, so only commas part the known words. */
static void add_known(const struct client *client, struct buffer *keys)
{
    struct buffer list = {0};
    struct buffer letters = {0};
    const char *value = NULL;
    for (size_t at = 0; (value = options_next(&client->options, KEY_KNOWN, &at));) {
        for (struct span rest = span_of(value), entry; wire_next_item(&rest, &entry);) {
            letters.size = 0;
            if (utf8_valid_size(entry) == entry.size)
                letters_add_bare(&letters, entry);
            wire_add_item(&list, letters.size ? buffer_span(&letters) : entry);
        }
    }
    if (list.size)
        wire_add_key(keys, KEY_KNOWN, buffer_span(&list));
    buffer_free(&letters);
    buffer_free(&list);
}

bool cover_run(struct client *client)
{
    struct buffer keys = {0};
    client_add_keys(client, VERB_COVER, &keys);
    add_known(client, &keys);
    const bool ok =
        batch_run(client, &(struct batch_style){VERB_COVER, buffer_string(&keys), print_covers});
    buffer_free(&keys);
    return ok;
}
