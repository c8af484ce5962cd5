/* What every command has in hand, and how it gets its connection. */
#pragma once

#include "client/link/link.h"
#include "client/output/output.h"
#include "client/session/options.h"
#include "common/rules/rules.h"

/* How much a command needs a dictionary, which decides what a private daemon loads. */
enum needs { NEEDS_WORDS, NEEDS_WORDS_IF_ANY, NEEDS_NO_WORDS };

struct client {
    struct options options;
    const struct command *command;
    char **arguments; /* those after the command, ended by NULL */
    size_t argument_count;
    struct output output;
    struct link link;
    struct error error; /* of a command that returns false; it may have been reported already */
    enum { Q_UNKNOWN, Q_SPELLS_QU, Q_SPELLS_Q } q;
    char dice[RULES_DICE_BYTES]; /* from the file of --dice */
};

struct command {
    const char *name;
    enum verb verb; /* whose keys are its options */
    const char *arguments;
    size_t most; /* arguments */
    enum needs needs;
    bool (*run)(struct client *client); /* false after setting the client's error */
    const char *summary;
    const char *details; /* what it prints, and examples */
};

static inline const char *client_option(const struct client *client, unsigned id)
{
    return options_value(&client->options, id);
}

/* Fails with the command's usage. */
bool client_refuse_usage(struct client *client);

/* If --dice names a file, puts the file's dice in its place, since the daemon opens no path that a
 * client names. Call it before options_bind. */
bool client_read_dice(struct client *client);

/* Finds or starts a daemon, and sets the connection's dictionary and rules. */
bool client_connect(struct client *client);

/* Sends the request in `link.requests`, and waits for a reply that is "ok". */
bool client_call(struct client *client, struct reply *reply);

/* Connects, and does the same for a request that is only a verb. */
bool client_ask(struct client *client, enum verb verb, struct reply *reply);

/* Appends the options that are keys of this verb, less those that client_connect has set. */
void client_add_keys(const struct client *client, enum verb verb, struct buffer *request);

/* Appends " key=a,b,c" for the words of the `listed` option and the files of the `filed` one, if
 * there are any. Either may be NUMBER_OF_OPTIONS, for none. */
bool client_add_list(struct client *client, enum key_id key, unsigned listed, unsigned filed,
                     struct buffer *request);
