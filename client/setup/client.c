#include "client/setup/client.h"

#include "client/input/lists.h"
#include "common/base/utf8.h"
#include "common/rules/dice_file.h"
#include "common/text/mask.h"
#include "common/text/notation.h"

bool client_refuse_usage(struct client *client)
{
    return FAIL(&client->error, ERROR_BAD_REQUEST, "usage: bogglectl %s [OPTION]... %s",
                client->command->name, client->command->arguments);
}

bool client_call(struct client *client, struct reply *reply)
{
    return link_call(&client->link, reply, &client->error);
}

bool client_accept(struct client *client, const struct reply *reply)
{
    if (reply->error) {
        client->error = *reply->error;
        client->link.is_stopped = true;
    }
    return !reply->error;
}

void client_add_keys(const struct client *client, enum verb verb, struct buffer *request)
{
    options_add_keys(&client->options, verb_table[verb].sets & ~(uint64_t)WITH_GAME, request);
}

static void add_item(void *list, struct span word)
{
    wire_add_item(list, word);
}

bool client_add_list(struct client *client, enum key_id key, unsigned listed, unsigned filed,
                     struct buffer *request)
{
    struct buffer list = {0};
    const char *value = NULL;
    bool ok = true;
    for (size_t at = 0; (value = options_next(&client->options, listed, &at));)
        wire_add_items(&list, utf8_trim(span_of(value)));
    for (size_t at = 0; ok && (value = options_next(&client->options, filed, &at));)
        ok = lists_read(value, add_item, &list, &client->output, &client->error);
    if (list.size)
        wire_add_key(request, key, buffer_span(&list));
    buffer_free(&list);
    return ok;
}

/* The cells that --shape, --fixed or --size asks for, or 0. Whether they are valid is for the
 * daemon. */
static size_t count_cells(const struct client *client)
{
    struct span fixed = span_or_none(client_option(client, KEY_FIXED));
    const char *shape = client_option(client, KEY_MASK);
    struct mask mask;
    if (shape && mask_parse(&mask, span_of(shape), &(struct error){0}))
        return mask.open_count;
    uint32_t rows = 0;
    uint32_t columns = 0;
    span_to_shape(span_or_none(client_option(client, KEY_SIZE)), &rows, &columns);
    return fixed.size ? notation_count_tiles(fixed) - span_count(fixed, '/')
                      : (size_t)rows * columns;
}

bool client_read_dice(struct client *client)
{
    const char *name = client_option(client, KEY_DICE);
    struct buffer dice = {0};
    if (!name || !dice_name_is_file(name))
        return true;
    if (!dice_from_file(name, count_cells(client), &dice, &client->error))
        return false;
    memcpy(client->dice, buffer_string(&dice), dice.size + 1);
    buffer_free(&dice);
    for (size_t i = 0; i < client->options.use_count; i++)
        if (client->options.uses[i].id == KEY_DICE)
            client->options.uses[i].value = client->dice;
    return true;
}

struct printer client_printer(struct client *client)
{
    return (struct printer){&client->output.text, client->command->verb, client->arguments,
                            client->argument_count, client_option(client, KEY_ALL_PATHS)};
}

void client_print(struct client *client, const struct reply *reply)
{
    const struct command *command = client->command;
    const struct printer printer = client_printer(client);
    if (command->is_negative && command->is_negative(reply))
        output_raise(&client->output, STATUS_NO);
    if (client->output.format == FORMAT_TSV)
        printer_add_tsv(&printer, reply);
    else if (client->output.format == FORMAT_JSON)
        printer_add_json(&printer, reply);
    else
        command->draw(client, reply);
}
