#include "client/session/dealing.h"

#include "client/output/json.h"
#include "client/output/picture.h"
#include "client/output/tsv.h"
#include "common/base/utf8.h"
#include "common/protocol/flags.h"
#include "common/text/mask.h"

#include <inttypes.h>

static bool choose_seed(struct dealing *dealing)
{
    struct client *client = dealing->client;
    const char *seed = client_option(client, KEY_SEED);
    char made[SEED_SIZE];
    if (!key_suits(&key_table[KEY_SEED], client->command->verb))
        return true;
    if (seed && !seed[0])
        return FAIL(&client->error, ERROR_BAD_VALUE, "--seed is empty");
    if (!seed && !wire_make_seed(made, &client->error))
        return false;
    wire_add_seed(&dealing->seed, span_of(seed ? seed : made));
    if (!seed && client->output.format != FORMAT_JSON)
        output_remark(&client->output, "the seed is %s", buffer_string(&dealing->seed));
    wire_add_key(&dealing->keys, KEY_SEED, buffer_span(&dealing->seed));
    return true;
}

static void add_seed_to_json(const struct dealing *dealing, json_t *object)
{
    const char *given = client_option(dealing->client, KEY_SEED);
    const struct span text = given ? span_of(given) : buffer_span(&dealing->seed);
    json_object_set_new(object, "seed", to_json_value(HOLDS_TEXT, buffer_span(&dealing->seed)));
    if (utf8_valid_size(text) == text.size) /* JSON cannot hold other bytes */
        json_object_set_new(object, "seed_text", to_json_value(HOLDS_TEXT, text));
}

static bool add_shape(struct dealing *dealing)
{
    const struct span shape = span_or_none(client_option(dealing->client, KEY_MASK));
    struct mask mask;
    if (!shape.data)
        return true;
    if (!mask_parse(&mask, shape, &dealing->client->error))
        return flag_blame(&dealing->client->error);
    wire_add_key(&dealing->keys, KEY_MASK, shape);
    return true;
}

bool dealing_start(struct dealing *dealing, struct client *client)
{
    *dealing = (struct dealing){.client = client};
    client_add_keys(client, client->command->verb, &dealing->keys);
    if (client_option(client, KEY_DICE)) /* here it also means that the dice must be used */
        wire_add_key(&dealing->keys, KEY_DICE, span_of(client_option(client, KEY_DICE)));
    return add_shape(dealing) &&
           client_add_list(client, KEY_CONTAINS, KEY_CONTAINS, NUMBER_OF_OPTIONS, &dealing->keys) &&
           client_connect(client) && choose_seed(dealing);
}

bool dealing_print(struct dealing *dealing, struct span line)
{
    return dealing_print_words(dealing, line, NULL);
}

bool dealing_print_words(struct dealing *dealing, struct span line, const struct word_style *style)
{
    struct client *client = dealing->client;
    struct buffer *out = &client->output.text;
    struct reply_line board;
    if (!reply_find(line, "board", &board))
        return true;
    if (client->output.format == FORMAT_TSV) {
        tsv_add_row(out, &board, COLUMNS(FIELD_SCORE, FIELD_WORDS));
    } else if (client->output.format == FORMAT_JSON) {
        json_t *object = to_json_reply(&(struct reply){.lines = line});
        if (dealing->seed.size)
            add_seed_to_json(dealing, object);
        to_json_print(out, object, line, style ? style->lists : NULL);
    } else {
        uint64_t score = wire_number(board.fields, FIELD_SCORE);
        uint64_t words = wire_number(board.fields, FIELD_WORDS);
        buffer_add_text(out, dealing->printed ? "\n" : "");
        if (style)
            style->draw(client, line);
        else
            picture_draw_reply(line, &client->output);
        buffer_printf(out, "%.*s: %" PRIu64 " word%s, %" PRIu64 " point%s\n", WHOLE(board.name),
                      words, plural(words), score, plural(score));
    }
    return dealing->printed++ ||
           picture_save_reply(line, client_option(client, OPTION_SVG), &client->error);
}

void dealing_free(struct dealing *dealing)
{
    buffer_free(&dealing->keys);
    buffer_free(&dealing->seed);
}
