/* The table of commands. Each returns false after setting the client's error. */
#pragma once

#include "client/client.h"

struct command {
    const char *name;
    const char *arguments;
    size_t most; /* arguments */
    enum needs needs;
    bool (*run)(struct client *client);
    const char *summary;
    const char *details; /* what it prints, and examples */
};

extern const struct command commands[];
extern const size_t command_count;

/* Returns NULL and fills `error` if there is no such command. */
const struct command *command_find(const char *name, struct error *error);

/* Help for one command, or for the program if that is NULL. */
void command_help(const struct command *command, struct buffer *out);

bool run_solve(struct client *client);
bool run_score(struct client *client);
bool run_summary(struct client *client);
bool run_find(struct client *client);
bool run_paths(struct client *client);
bool run_lookup(struct client *client);
bool run_check(struct client *client);
bool run_roll(struct client *client);
bool run_optimize(struct client *client);
bool run_judge(struct client *client);
bool run_dicts(struct client *client);
bool run_rules(struct client *client);
bool run_stats(struct client *client);
bool run_reload(struct client *client);
bool run_ping(struct client *client);
