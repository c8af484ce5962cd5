#include "client/tools/maker.h"

#include "client/setup/connect.h"
#include "client/sheets/svg.h"
#include "common/base/utf8.h"
#include "common/protocol/flags.h"
#include "common/text/mask.h"

#include <inttypes.h>

static bool choose_seed(struct maker *maker)
{
    struct client *client = maker->client;
    const char *seed = client_option(client, KEY_SEED);
    char made[SEED_SIZE];
    if (!key_suits(&key_table[KEY_SEED], client->command->verb))
        return true;
    if (seed && !seed[0])
        return FAIL(&client->error, ERROR_BAD_VALUE, "--seed is empty");
    if (!seed && !wire_make_seed(made, &client->error))
        return false;
    const struct span text = span_of(seed ? seed : made);
    if (!seed && client->output.format != FORMAT_JSON)
        output_remark(&client->output, "the seed is %s", made);
    wire_add_key(&maker->keys, KEY_SEED, span_of(""));
    wire_add_seed(&maker->keys, text);
    wire_add_field(&maker->seed_fields, FIELD_SEED, span_of(""));
    wire_add_seed(&maker->seed_fields, text);
    if (utf8_valid_size(text) == text.size) { /* JSON cannot hold other bytes */
        wire_add_field(&maker->seed_fields, FIELD_SEED_TEXT, span_of(""));
        wire_add_word(&maker->seed_fields, text);
    }
    return true;
}

static bool add_shape(struct maker *maker)
{
    const struct span shape = span_or_none(client_option(maker->client, KEY_MASK));
    struct mask mask;
    if (!shape.data)
        return true;
    if (!mask_parse(&mask, shape, &maker->client->error))
        return flag_blame(&maker->client->error);
    wire_add_key(&maker->keys, KEY_MASK, shape);
    return true;
}

bool maker_start(struct maker *maker, struct client *client)
{
    *maker = (struct maker){.client = client};
    client_add_keys(client, client->command->verb, &maker->keys);
    if (client_option(client, KEY_DICE)) /* here it also means that the dice must be used */
        wire_add_key(&maker->keys, KEY_DICE, span_of(client_option(client, KEY_DICE)));
    return add_shape(maker) &&
           client_add_list(client, KEY_CONTAINS, KEY_CONTAINS, NUMBER_OF_OPTIONS, &maker->keys) &&
           client_connect(client) && choose_seed(maker);
}

bool maker_read_goal(struct client *client, enum field_id *goal)
{
    uint64_t choice = 0;
    if (!options_number(&client->options, KEY_GOAL, &choice, &client->error))
        return false;
    *goal = field_find(span_of(key_table[KEY_GOAL].choices[choice]));
    return true;
}

bool maker_print(struct maker *maker, struct span lines)
{
    struct client *client = maker->client;
    struct buffer *out = &client->output.text;
    struct reply_line board;
    const bool is_text = client->output.format == FORMAT_TEXT;
    buffer_add_text(out, is_text && maker->printed ? "\n" : "");
    client_print(client,
                 &(struct reply){.lines = lines, .fields = buffer_span(&maker->seed_fields)});
    if (is_text && reply_find(lines, "board", &board)) {
        const uint64_t score = wire_number(board.fields, FIELD_SCORE);
        const uint64_t words = wire_number(board.fields, FIELD_WORDS);
        buffer_printf(out, "%.*s: %" PRIu64 " word%s, %" PRIu64 " point%s\n", WHOLE(board.name),
                      words, plural(words), score, plural(score));
    }
    return maker->printed++ ||
           svg_save_reply(lines, client_option(client, OPTION_SVG), &client->error);
}

void maker_free(struct maker *maker)
{
    buffer_free(&maker->keys);
    buffer_free(&maker->seed_fields);
}
