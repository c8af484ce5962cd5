/* fit: a board made from given words, and where they lie on it. */
#include "client/commands/commands.h"

#include "client/input/lists.h"
#include "client/output/picture.h"
#include "client/output/words.h"
#include "client/tools/series.h"
#include "common/base/utf8.h"
#include "common/text/letters.h"

struct gathering {
    struct client *client;
    struct buffer words; /* each after a space */
    struct word_forms forms;
};

/* Every word must be on the board, so one that no tiles spell is an error. */
static void add_word(void *context, struct span word)
{
    struct gathering *gathering = context;
    struct error *error = &gathering->client->error;
    if (!error->code &&
        (word.size == 0 || utf8_valid_size(word) < word.size ||
         letters_normalize(&(struct folding){0}, word, &gathering->forms) != FLAW_NONE))
        error_format(error, ERROR_BAD_WORDS,
                     "no tiles can spell \"%.*s\"; write it with letters only", SHOWN(word));
    buffer_add_byte(&gathering->words, ' ');
    wire_add_word(&gathering->words, word);
}

/* With a list to fit, --column is that list's. So is --encoding, which it shares with --words. */
static bool gather_lists(struct gathering *gathering)
{
    struct client *client = gathering->client;
    struct words_options reading = {.is_to_fit = true};
    const char *path = NULL;
    if (!lists_set_format(&reading.format, client_option(client, KEY_ENCODING),
                          client_option(client, KEY_COLUMN), &client->error))
        return false;
    options_drop(&client->options, KEY_COLUMN);
    if (!client_option(client, OPTION_WORDS))
        options_drop(&client->options, KEY_ENCODING);
    for (size_t at = 0; (path = options_next(&client->options, OPTION_WORD_FILE, &at));) {
        if (!lists_read_words(path, &reading, add_word, gathering, &client->output, &client->error))
            return false;
        if (client->error.code)
            return FAIL_AT(&client->error, "%s: ", path);
    }
    return true;
}

static bool gather_words(struct gathering *gathering)
{
    struct client *client = gathering->client;
    for (size_t i = 0; i < client->argument_count; i++)
        for (struct span rest = span_of(client->arguments[i]), word; wire_next_item(&rest, &word);)
            add_word(gathering, utf8_trim(word));
    if (client->error.code || (client_option(client, OPTION_WORD_FILE) && !gather_lists(gathering)))
        return false;
    const char *span = client_option(client, KEY_SPAN);
    if (span) {
        const size_t start = gathering->words.size;
        add_word(gathering, utf8_trim(span_of(span)));
        gathering->words.size = start ? start : gathering->words.size;
        wire_add_key(&gathering->words, KEY_SPAN, span_of(""));
        wire_add_word(&gathering->words, utf8_trim(span_of(span)));
    }
    return !client->error.code && (gathering->words.size || client_refuse_usage(client));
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
    struct gathering gathering = {.client = client};
    if (client_option(client, KEY_DICE))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "fit uses no dice; roll --contains does");
    const bool ok = gather_words(&gathering) && series_run(client, buffer_span(&gathering.words));
    word_forms_free(&gathering.forms);
    buffer_free(&gathering.words);
    return ok;
}
