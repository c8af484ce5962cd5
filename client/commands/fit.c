/* fit: a board made from given words, and where they lie on it. */
#include "client/commands/commands.h"

#include "client/output/picture.h"
#include "client/output/words.h"
#include "client/setup/entries.h"
#include "client/setup/file_names.h"
#include "client/tools/series.h"
#include "common/base/utf8.h"

/* A spanning word may be the only one. */
static bool add_span(struct client *client, struct buffer *words)
{
    const char *span = client_option(client, KEY_SPAN);
    struct buffer letters = {0};
    if (!span)
        return true;
    const bool ok = entries_add(client, utf8_trim(span_of(span)), &letters);
    if (words->size == 0)
        buffer_add_span(words, buffer_span(&letters));
    wire_add_key(words, KEY_SPAN, span_after(buffer_span(&letters), strlen(" ")));
    buffer_free(&letters);
    return ok;
}

static bool add_words(struct client *client, struct buffer *words)
{
    for (size_t i = 0; i < client->argument_count; i++) {
        if (!file_names_refuse(client, client->arguments[i], "-f"))
            return false;
        for (struct span rest = span_of(client->arguments[i]), word; wire_next_item(&rest, &word);)
            if (!entries_add(client, utf8_trim(word), words))
                return false;
    }
    return entries_add_lists(client, OPTION_WORD_FILE, words) && add_span(client, words) &&
           (words->size || client_refuse_usage(client));
}

void fit_draw_placements(struct client *client, struct span lines, struct span placed,
                         bool is_cover)
{
    struct output *output = &client->output;
    struct picture picture;
    struct reply_line line;
    if (picture_read(&picture, lines)) {
        for (struct span rest = placed; is_cover && reply_next_tagged(&rest, "placed", &line);)
            picture_add_path(&picture, &line);
        picture.has_rulers = !is_cover;
        if (picture_draw(&picture, output))
            buffer_add_byte(&output->text, '\n');
    }
    picture_free(&picture);
    words_print_routes(output, lines, placed, client->has_directions);
}

void fit_draw(struct client *client, const struct reply *reply)
{
    fit_draw_placements(client, reply->lines, reply->lines, client_option(client, KEY_COVER));
}

bool fit_run(struct client *client)
{
    struct buffer words = {0};
    if (client_option(client, KEY_DICE))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "fit uses no dice; roll --contains does");
    const bool ok = add_words(client, &words) && series_run(client, buffer_span(&words));
    buffer_free(&words);
    return ok;
}
