#include "client/client.h"

#include "client/locate.h"
#include "client/upload.h"
#include "common/file.h"
#include "common/rules_file.h"
#include "common/text.h"
#include "common/wire.h"
#include "common/wordlist.h"

bool client_call(struct client *client, struct reply *reply)
{
    return link_call(&client->link, reply, &client->error);
}

bool client_drain(struct client *client)
{
    if (link_drain(&client->link, 0))
        return true;
    if (client->link.failure.code)
        client->error = client->link.failure;
    return false;
}

bool client_q_is_qu(struct client *client)
{
    if (client->q == Q_UNKNOWN) {
        struct reply reply;
        struct reply_line line;
        buffer_add_text(&client->link.requests, "rules");
        client->q = Q_SPELLS_QU;
        for (client_call(client, &reply); reply_next_tagged(&reply.lines, "rule", &line);)
            if (span_is(line.name, "q") && span_is(wire_field(line.fields, "value"), "q"))
                client->q = Q_SPELLS_Q;
    }
    return client->q == Q_SPELLS_QU;
}

static void add_item(struct buffer *list, struct span word)
{
    if (list->size)
        buffer_add_byte(list, ',');
    wire_add_word(list, word);
}

static bool add_file(struct buffer *list, const char *path, struct error *error)
{
    struct buffer contents = {0};
    struct wordlist words;
    bool ok = file_read(path, WORDLIST_BYTES_MAX, &contents, error) &&
              wordlist_open(&words, &contents, path, error);
    for (struct span word; ok && wordlist_next(&words, &word);)
        add_item(list, word);
    buffer_free(&contents);
    return ok;
}

bool client_add_words(struct client *client, const char *key, const char *listed, const char *filed,
                      struct buffer *request)
{
    struct buffer list = {0};
    const char *value = NULL;
    bool ok = true;
    for (size_t at = 0; listed && (value = options_next(&client->options, listed, &at));)
        for (struct span rest = span_of(value), word; wire_next_item(&rest, &word);)
            add_item(&list, text_trim(word));
    for (size_t at = 0; ok && filed && (value = options_next(&client->options, filed, &at));)
        ok = add_file(&list, value, &client->error);
    if (list.size)
        wire_add_field(request, key, buffer_span(&list));
    buffer_free(&list);
    return ok;
}

/* A file's rules go as keys, since the daemon never opens a path that a client names. */
static bool add_rules(struct client *client, struct buffer *keys)
{
    const char *name = client_option(client, "rules");
    bool is_file = name && rules_name_is_file(name);
    struct rules rules;
    if (is_file && !rules_from_file(name, &rules, &client->error))
        return false;
    if (name && !is_file && !wire_is_name(span_of(name)))
        return FAIL(&client->error, ERROR_UNKNOWN_RULES,
                    "\"%s\" names no rules; a file's name holds / or ends in .yaml", name);
    if (name && !is_file)
        options_add_key(&client->options, "rules", keys);
    for (const struct rule_key *key = rule_keys; key < rule_keys + rule_key_count; key++) {
        if (client_option(client, key->name)) {
            options_add_key(&client->options, key->name, keys);
        } else if (is_file) {
            wire_add_field(keys, key->name, span_of(""));
            rules_add_value(keys, &rules, key);
        }
    }
    return true;
}

static bool gather_defaults(struct client *client, struct buffer *keys)
{
    if (client_option(client, "words"))
        wire_add_field(keys, "dict", span_of(upload_name(client)));
    else
        options_add_key(&client->options, "dict", keys);
    options_add_key(&client->options, "fingerprint", keys);
    options_add_key(&client->options, "timeout", keys);
    return add_rules(client, keys) &&
           client_add_words(client, "extra", "extra-words", NULL, keys) &&
           client_add_words(client, "ban", "ban-words", "ban", keys);
}

bool client_connect(struct client *client)
{
    struct buffer keys = {0};
    struct reply reply;
    bool has_words = false;
    bool ok = gather_defaults(client, &keys) && locate_daemon(client, &has_words) &&
              (has_words || !client_option(client, "words") || upload_lists(client));
    if (ok && keys.size) {
        buffer_printf(&client->link.requests, "use%s", buffer_string(&keys));
        ok = client_call(client, &reply);
    }
    buffer_free(&keys);
    return ok;
}
