#include "client/session/client.h"

#include "client/input/lists.h"
#include "client/link/locate.h"
#include "client/output/picture.h"
#include "client/session/own_words.h"
#include "common/base/file.h"
#include "common/base/places.h"
#include "common/base/utf8.h"
#include "common/protocol/flags.h"
#include "common/rules/dice_file.h"
#include "common/rules/rules_file.h"
#include "common/text/mask.h"
#include "common/text/notation.h"

#include <stdlib.h>

bool client_refuse_usage(struct client *client)
{
    return FAIL(&client->error, ERROR_BAD_REQUEST, "usage: bogglectl %s [OPTION]... %s",
                client->command->name, client->command->arguments);
}

bool client_call(struct client *client, struct reply *reply)
{
    return link_call(&client->link, reply, &client->error);
}

bool client_ask(struct client *client, enum verb verb, struct reply *reply)
{
    if (!client_connect(client))
        return false;
    buffer_add_span(&client->link.requests, verb_table[verb].name);
    return client_call(client, reply);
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

/* The name that the words of --words go by. */
static const char *name_of_words(const struct client *client)
{
    return client_option(client, KEY_DICT) ? client_option(client, KEY_DICT) : "words";
}

/* The keys for `use`. A rules file goes as keys, since the daemon opens no path that a client
 * names.
 */
static bool gather_defaults(struct client *client, struct buffer *defaults)
{
    const char *name = client_option(client, KEY_RULES);
    bool is_file = name && rules_name_is_file(name);
    struct rules rules;
    if (is_file && !rules_from_file(name, &rules, &client->error))
        return false;
    if (name && !is_file && !wire_is_name(span_of(name)))
        return FAIL(&client->error, ERROR_UNKNOWN_RULES,
                    "\"%s\" names no rules; a file's name holds / or ends in .yaml", name);
    if (name && !is_file)
        wire_add_key(defaults, KEY_RULES, span_of(name));
    for (enum key_id id = FIRST_RULE; is_file && id < NUMBER_OF_KEYS; id++) {
        if (!client_option(client, id)) {
            wire_add_key(defaults, id, span_of(""));
            rules_add_value(defaults, &rules, id);
        }
    }
    if (client_option(client, OPTION_WORDS) && !client_option(client, KEY_DICT))
        wire_add_key(defaults, KEY_DICT, span_of(name_of_words(client)));
    options_add_keys(&client->options, WITH_GAME, defaults);
    return client_add_list(client, KEY_EXTRA, OPTION_EXTRA_WORDS, NUMBER_OF_OPTIONS, defaults) &&
           client_add_list(client, KEY_BAN, OPTION_BAN_WORDS, OPTION_BAN, defaults);
}

/* `list` is NULL for a daemon with no dictionary. */
static bool spawn(struct client *client, const char *list, bool is_system_list)
{
    const char *name = is_system_list ? "words" : name_of_words(client);
    char *flags[DAEMON_FLAGS_MAX] = {
        list ? format_string("--dict=%s=%s", name, file_input_path(list)) : duplicate("--no-dict")};
    size_t count = 1;
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        const char *value = client_option(client, id);
        struct buffer flag = {0};
        if (!key_is_list_option(&key_table[id]) ||
            (!value && !(is_system_list && id == KEY_SKIP_CAPITALIZED)))
            continue;
        buffer_add_text(&flag, "--");
        flag_add_name(&flag, &key_table[id]);
        if (key_table[id].type != TYPE_BOOLEAN)
            buffer_printf(&flag, "=%s", value);
        flags[count++] = buffer_string(&flag);
    }
    const char *tier = NULL;
    for (size_t at = 0; list && (tier = options_next(&client->options, OPTION_TIER, &at));)
        flags[count++] = format_string("--tier=%s", tier);
    bool ok = locate_spawn(&client->link, flags, count, &client->error);
    while (count)
        free(flags[--count]);
    return ok;
}

static bool spawn_on_system_list(struct client *client)
{
    const enum needs needs = client->command->needs;
    struct error missing;
    if (needs == NEEDS_NO_WORDS ||
        !places_check_system_words(needs == NEEDS_WORDS ? &client->error : &missing))
        return needs != NEEDS_WORDS && spawn(client, NULL, false);
    output_remark(&client->output, "no daemon is running; using a private one on " SYSTEM_WORDS);
    return spawn(client, SYSTEM_WORDS, true);
}

static bool check_list_options(struct client *client)
{
    if (client_option(client, OPTION_TIER) && !client_option(client, OPTION_WORDS))
        return FAIL(&client->error, ERROR_BAD_REQUEST,
                    "--tier goes with --words; the daemon's dictionaries have their own settings");
    for (enum key_id id = 0; id < NUMBER_OF_KEYS && !client_option(client, OPTION_WORDS); id++)
        if (key_is_list_option(&key_table[id]) && client_option(client, id))
            return FAIL(&client->error, ERROR_BAD_REQUEST,
                        "%s goes with --words; the daemon's dictionaries have their own settings",
                        key_table[id].name) ||
                   flag_blame(&client->error);
    return true;
}

/* Sets `has_words` if the daemon has loaded the list of --words. */
static bool open_link(struct client *client, bool *has_words)
{
    size_t cursor = 0;
    const char *list = options_next(&client->options, OPTION_WORDS, &cursor);
    bool may_spawn = !client_option(client, OPTION_NO_SPAWN);
    if (list && may_spawn && !client_option(client, OPTION_SOCKET)) {
        *has_words =
            !options_next(&client->options, OPTION_WORDS, &cursor); /* a union is uploaded */
        return spawn(client, *has_words ? list : NULL, false);
    }
    char *path = locate_socket(client_option(client, OPTION_SOCKET));
    if (!path && may_spawn)
        return spawn_on_system_list(client);
    bool ok =
        path ? check_list_options(client) && locate_connect(&client->link, path, &client->error)
             : FAIL(&client->error, ERROR_UNREACHABLE,
                    "no daemon is running, and --no-spawn forbids starting one");
    free(path);
    return ok;
}

static bool may_draw(const struct client *client)
{
    return client->command->needs != NEEDS_NO_WORDS &&
           verb_table[client->command->verb].sets & WITH_GAME &&
           (client->output.format == FORMAT_TEXT || client_option(client, OPTION_SHOW) ||
            client_option(client, OPTION_SVG) || client_option(client, OPTION_SHEET));
}

/* Pictures are in capitals, which must be those that the dictionary reads back. */
static bool ask_letter_case(struct client *client)
{
    struct reply reply;
    struct reply_line line;
    buffer_add_span(&client->link.requests, verb_table[VERB_DICTS].name);
    if (!client_call(client, &reply))
        return false;
    while (reply_next_tagged(&reply.lines, "dict", &line))
        if (span_equal(line.name, wire_field(reply.fields, FIELD_DEFAULT)))
            picture_use_turkish_case(span_is(wire_field(line.fields, FIELD_TURKISH_CASE), "true"));
    return true;
}

bool client_connect(struct client *client)
{
    struct buffer defaults = {0};
    struct reply reply;
    bool has_words = false;
    bool ok = tier_lists_check(options_count(&client->options, OPTION_TIER), &client->error) &&
              gather_defaults(client, &defaults) && open_link(client, &has_words) &&
              (has_words || !client_option(client, OPTION_WORDS) ||
               own_words_upload(&client->options, name_of_words(client), &client->link,
                                &client->output, &client->error));
    if (ok && defaults.size) {
        buffer_printf(&client->link.requests, "use%s", buffer_string(&defaults));
        ok = client_call(client, &reply);
    }
    buffer_free(&defaults);
    return ok && (!may_draw(client) || ask_letter_case(client));
}
