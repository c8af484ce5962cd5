/* fit: a board made from given words, and where they lie on it. */
#include "client/commands/commands.h"

#include "client/input/lists.h"
#include "client/output/picture.h"
#include "client/output/word_list.h"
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

static struct span annotate(struct buffer *name, const struct reply_line *line, size_t columns)
{
    name->size = 0;
    word_add_annotated(name, line, columns);
    return buffer_span(name);
}

static void print_placements(struct output *output, struct span board, struct span lines)
{
    struct reply_line line;
    struct buffer name = {0};
    size_t width = 0;
    reply_find(board, "board", &line);
    const struct picture frame = {wire_number(line.fields, FIELD_ROWS),
                                  .columns = wire_number(line.fields, FIELD_COLUMNS)};
    for (struct span rest = lines; reply_next_tagged(&rest, "placed", &line);)
        width = size_max(width, utf8_width(annotate(&name, &line, frame.columns)));
    for (struct span rest = lines; frame.columns && reply_next_tagged(&rest, "placed", &line);) {
        output_spaces(output, 2);
        output_padded(output, annotate(&name, &line, frame.columns), width + 2);
        picture_add_route(&output->text, &frame, wire_field(line.fields, FIELD_PATH));
        buffer_add_byte(&output->text, '\n');
    }
    if (word_lines_have_stand_ins(lines))
        buffer_add_text(&output->text, "\n" WORD_STAND_IN_LEGEND "\n");
    buffer_add_byte(&output->text, '\n');
    buffer_free(&name);
}

void fit_draw_placements(struct output *output, struct span lines, struct span placed,
                         bool is_cover)
{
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
    print_placements(output, lines, placed);
}

void fit_draw(struct client *client, const struct reply *reply)
{
    fit_draw_placements(&client->output, reply->lines, reply->lines,
                        client_option(client, KEY_COVER));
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
