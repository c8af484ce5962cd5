#include "client/setup/connect.h"

#include "client/link/locate.h"
#include "client/output/picture.h"
#include "client/setup/own_words.h"
#include "common/base/file.h"
#include "common/protocol/flags.h"
#include "common/rules/rules_file.h"
#include "common/text/tier_file.h"

#include <stdio.h>
#include <stdlib.h>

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
        /* A file's other_letters goes with its own letter_values. */
        if (!client_option(client, id) &&
            !(id == KEY_OTHER_LETTERS && client_option(client, KEY_LETTER_VALUES))) {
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

/* Appends the flags by which a private daemon reads the lists of --words. */
static void add_list_flags(const struct client *client, struct buffer *flags)
{
    const char *value = NULL;
    for (size_t at = 0; (value = options_next(&client->options, OPTION_WORDS, &at));)
        buffer_printf(flags, "--dict=%s=%s%c", name_of_words(client), file_input_path(value), 0);
    for (size_t at = 0; (value = options_next(&client->options, OPTION_TIER, &at));)
        buffer_printf(flags, "--tier=%s%c", value, 0);
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        if (!key_is_list_option(&key_table[id]) || !client_option(client, id))
            continue;
        buffer_add_text(flags, "--");
        flag_add_name(flags, &key_table[id]);
        buffer_printf(flags, "=%s%c", client_option(client, id), 0);
    }
}

static bool spawn(struct client *client)
{
    struct buffer flags = {0};
    if (client_option(client, OPTION_WORDS)) {
        add_list_flags(client, &flags);
    } else if (client->command->needs_no_words) {
        buffer_printf(&flags, "--no-dict%c", 0);
    } else {
        buffer_printf(&flags, "--default-dict%c", 0);
        output_remark(&client->output, "no daemon is running; using a private one");
    }
    const bool ok = locate_spawn(&client->link, buffer_span(&flags), &client->error);
    buffer_free(&flags);
    return ok;
}

/* The default dictionary has no names or acronyms, so it meets those two options as it is. */
static bool check_list_options(struct client *client, bool has_default)
{
    for (unsigned id = 0; id < NUMBER_OF_OPTIONS && !client_option(client, OPTION_WORDS); id++)
        if (key_is_list_option(option_row(id)) && client_option(client, id) &&
            !(has_default && (id == KEY_SKIP_CAPITALIZED || id == KEY_SKIP_ACRONYMS)))
            return FAIL(&client->error, ERROR_BAD_REQUEST,
                        "%s goes with --words; the daemon's dictionaries have their own settings",
                        option_row(id)->name) ||
                   flag_blame(&client->error);
    return tier_lists_check(options_count(&client->options, OPTION_TIER), &client->error);
}

/* A private daemon would answer these for itself, which says nothing of the one that was meant. */
static bool asks_about_daemon(const struct client *client)
{
    return verb_table[client->command->verb].sets & (FOR_VERSION | FOR_STATS | FOR_RELOAD);
}

static bool open_link(struct client *client)
{
    const bool has_words = client_option(client, OPTION_WORDS);
    const bool may_spawn = !client_option(client, OPTION_NO_SPAWN);
    if (has_words && may_spawn && !client_option(client, OPTION_SOCKET))
        return check_list_options(client, false) && spawn(client);
    char *path = locate_socket(client_option(client, OPTION_SOCKET));
    if (!path && (!may_spawn || asks_about_daemon(client)))
        return FAIL(&client->error, ERROR_UNREACHABLE, "no daemon is running%s",
                    may_spawn ? "" : ", and --no-spawn forbids starting one");
    if (!path)
        return check_list_options(client, true) && spawn(client);
    const bool ok =
        check_list_options(client, false) && locate_connect(&client->link, path, &client->error) &&
        (!has_words || own_words_upload(&client->options, name_of_words(client), &client->link,
                                        &client->output, &client->error));
    free(path);
    return ok;
}

static bool use(struct client *client, struct span defaults)
{
    struct reply reply;
    buffer_printf(&client->link.requests, "use%.*s", WHOLE(defaults));
    if (!client_call(client, &reply))
        return client->error.code == ERROR_UNKNOWN_KEY &&
               FAIL_AT(&client->error, "the daemon is older than bogglectl, so restart it: ");
    snprintf(client->dictionary, sizeof client->dictionary, "%.*s",
             WHOLE(wire_field(reply.fields, FIELD_DICT)));
    client->q_is_qu = span_is(wire_field(reply.fields, FIELD_Q), "qu");
    client->has_directions = !span_is(wire_field(reply.fields, FIELD_DIRECTIONS), "any");
    client->workers = size_max(size_min(wire_number(reply.fields, FIELD_WORKERS), 1024), 1);
    picture_use_turkish_case(span_is(wire_field(reply.fields, FIELD_TURKISH_CASE), "true"));
    return true;
}

bool client_connect(struct client *client)
{
    struct buffer defaults = {0};
    if (client->link.tickets)
        return true;
    if (verb_table[client->command->verb].sets & WITH_DICTIONARY)
        wire_add_key(&defaults, KEY_PIN, span_of("true"));
    const bool ok = gather_defaults(client, &defaults) && open_link(client) &&
                    (defaults.size == 0 || use(client, buffer_span(&defaults)));
    buffer_free(&defaults);
    return ok;
}
