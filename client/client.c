#include "client/client.h"

#include "client/lists.h"
#include "client/locate.h"
#include "client/upload.h"
#include "common/rules_file.h"
#include "common/wire.h"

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
    return add_rules(client, keys) && lists_add_key(client, "extra", "extra-words", NULL, keys) &&
           lists_add_key(client, "ban", "ban-words", "ban", keys);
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
