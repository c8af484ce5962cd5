/* The commands, and their help. */
#pragma once

#include "client/session/client.h"

/* In the order of the help. Each is defined as `name_command`, in a file of this folder. */
/* clang-format off */
#define EACH_COMMAND(X) \
    X(solve) X(best) X(score) X(summary) X(find) X(paths) X(lookup) X(check) X(trace) X(roll) \
    X(fit) X(optimize) X(prove) X(judge) X(dicts) X(rules) X(stats) X(reload) X(ping)
/* clang-format on */

#define DECLARE_COMMAND(name) extern const struct command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

/* Ended by NULL. */
extern const struct command *const commands[];

/* Returns NULL and fills `error` if there is no such command. */
const struct command *command_find(const char *name, struct error *error);

/* Help for one command, or for the program if that is NULL. */
void command_help(const struct command *command, struct buffer *out);
