/* What every command has in hand. */
#pragma once

#include "client/link.h"
#include "client/options.h"

/* How much a command needs a dictionary, which decides what a private daemon loads. */
enum needs { NEEDS_WORDS, NEEDS_WORDS_IF_ANY, NEEDS_NO_WORDS };

struct client {
    struct options options;
    char **arguments; /* those after the command, ended by NULL */
    size_t argument_count;
    enum needs needs;
    struct output output;
    struct link link;
    struct error error; /* of a command that returns false; it may have been reported already */
    enum { Q_UNKNOWN, Q_SPELLS_QU, Q_SPELLS_Q } q;
};

static inline const char *client_option(const struct client *client, const char *name)
{
    return options_value(&client->options, name);
}

/* Finds or starts a daemon, and sets the connection's dictionary and rules. */
bool client_connect(struct client *client);

/* Sends the request in `link.requests`, and waits for a reply that is "ok". */
bool client_call(struct client *client, struct reply *reply);

/* Waits for every open request. */
bool client_drain(struct client *client);

/* Asks the daemon, the first time. */
bool client_q_is_qu(struct client *client);
