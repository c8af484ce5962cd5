/* What every command has in hand. A function here that returns false has set the client's error. */
#pragma once

#include "client/link/link.h"
#include "client/output/printer.h"
#include "client/setup/options.h"
#include "common/rules/rules.h"

struct client {
    struct options options;
    const struct command *command;
    char **arguments; /* those after the command, ended by NULL */
    size_t argument_count;
    struct output output;
    struct link link;
    struct error error; /* of a command that returns false; it may have been reported already */
    char dice[RULES_DICE_BYTES]; /* from the file of --dice */
    void *entries;               /* see entries.h */

    /* What the daemon said when the client connected: */
    char dictionary[WIRE_NAME_MAX + 1];
    bool q_is_qu;
    bool has_directions; /* words lie in straight lines */
    size_t workers;
};

struct command {
    const char *name;
    const char *arguments;
    size_t most;                        /* arguments */
    bool (*run)(struct client *client); /* NULL for a program of its own */
    void (*draw)(struct client *client, const struct reply *reply); /* in the text format */
    bool (*is_negative)(const struct reply *reply); /* if there is one; it gives status 1 */
    uint64_t own_set;                               /* FOR_PLAY, or 0 */
    const char *summary;
    const char *details; /* what it prints, and examples */
    enum verb verb;      /* whose keys are its options */
    bool needs_no_words; /* so a private daemon loads none */
};

/* The sets of verbs whose options it takes. */
static inline uint64_t command_sets(const struct command *command)
{
    return verb_table[command->verb].sets | command->own_set;
}

static inline const char *client_option(const struct client *client, unsigned id)
{
    return options_value(&client->options, id);
}

/* Fails with the command's usage. */
bool client_refuse_usage(struct client *client);

/* If --dice names a file, puts the file's dice in its place, since the daemon opens no path that a
 * client names. Call it before options_bind. */
bool client_read_dice(struct client *client);

/* Sends the request in `link.requests`, and waits for a reply that is "ok". */
bool client_call(struct client *client, struct reply *reply);

/* For a handler of replies: stops the link if this one is an error. Returns whether it was "ok". */
bool client_accept(struct client *client, const struct reply *reply);

/* Appends the options that are keys of this verb, less those that client_connect has set. */
void client_add_keys(const struct client *client, enum verb verb, struct buffer *request);

/* Appends " key=a,b,c" for the words of the `listed` option and the files of the `filed` one, if
 * there are any. Either may be NUMBER_OF_OPTIONS, for none. */
bool client_add_list(struct client *client, enum key_id key, unsigned listed, unsigned filed,
                     struct buffer *request);

/* Prints the reply to the command's verb in the chosen format, and sets the status by it. */
void client_print(struct client *client, const struct reply *reply);

struct printer client_printer(struct client *client);
