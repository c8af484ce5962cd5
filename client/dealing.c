#include "client/dealing.h"

#include "client/lists.h"
#include "client/picture.h"
#include "client/table.h"
#include "common/text.h"
#include "common/wire.h"

#include <inttypes.h>
#include <sys/random.h>

/* % and the bytes that a field cannot hold are written as %NN, so that any text is a seed. */
static void add_seed(struct buffer *out, struct span text)
{
    while (text.size) {
        bool is_plain = text.data[0] != ' ' && text.data[0] != '%' && text_printable_size(text) > 0;
        const char *start = text.data;
        if (is_plain)
            text_next(&text);
        else
            text = span_after(text, 1);
        if (is_plain)
            buffer_add(out, start, (size_t)(text.data - start));
        else
            buffer_printf(out, "%%%02X", (uint8_t)*start);
    }
}

static bool choose_seed(struct dealing *dealing)
{
    struct client *client = dealing->client;
    const char *seed = client_option(client, "seed");
    uint64_t bits = 0;
    if (seed && !seed[0])
        return FAIL(&client->error, ERROR_BAD_VALUE, "--seed is empty");
    if (seed) {
        add_seed(&dealing->seed, span_of(seed));
        return true;
    }
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits)
        return FAIL(&client->error, ERROR_BUSY, "the system has no random seed; give --seed");
    buffer_printf(&dealing->seed, "%016" PRIx64, bits);
    if (client->output.format != FORMAT_JSON)
        output_remark(&client->output, "the seed is %s", buffer_string(&dealing->seed));
    return true;
}

bool dealing_start(struct dealing *dealing, struct client *client)
{
    *dealing = (struct dealing){.client = client};
    options_add_keys(&client->options, &dealing->keys);
    options_add_key(&client->options, "size", &dealing->keys);
    options_add_key(&client->options, "dice", &dealing->keys);
    if (!lists_add_key(client, "contains", "contains", NULL, &dealing->keys) ||
        !lists_add_key(client, "avoid", NULL, "avoid", &dealing->keys) || !client_connect(client) ||
        !choose_seed(dealing))
        return false;
    wire_add_field(&dealing->keys, "seed", buffer_span(&dealing->seed));
    return true;
}

bool dealing_print(struct dealing *dealing, struct span line)
{
    struct client *client = dealing->client;
    struct buffer *out = &client->output.text;
    struct reply_line board;
    if (!reply_next_tagged(&(struct span){line.data, line.size}, "board", &board))
        return true;
    uint64_t score = wire_number(board.fields, "score");
    uint64_t words = wire_number(board.fields, "words");
    if (client->output.format == FORMAT_TSV) {
        table_add_row(out, &board, "score,words");
    } else if (client->output.format == FORMAT_JSON) {
        json_open(out, '{');
        json_add_line(out, "board", &board);
        json_add_key(out, "seed");
        json_add_string(out, buffer_span(&dealing->seed));
        buffer_add_text(out, "}\n");
    } else {
        buffer_add_text(out, dealing->printed ? "\n" : "");
        picture_draw_reply(line, &client->output);
        buffer_printf(out, "%.*s: %" PRIu64 " word%s, %" PRIu64 " point%s\n", WHOLE(board.name),
                      words, plural(words), score, plural(score));
    }
    const char *path = client_option(client, "svg");
    return dealing->printed++ || !path || picture_save_reply(line, path, &client->error);
}

void dealing_free(struct dealing *dealing)
{
    buffer_free(&dealing->keys);
    buffer_free(&dealing->seed);
}
