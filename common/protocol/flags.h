/* Keys as command-line flags, which have - for _. */
#pragma once

#include "common/protocol/keys.h"

#include <getopt.h>

enum { LONG_OPTIONS_MAX = 128, FIRST_KEY_OPTION = 256 };

/* The list for getopt_long. Start from a zeroed one. */
struct long_options {
    struct option list[LONG_OPTIONS_MAX];
    char names[LONG_OPTIONS_MAX][24];
    size_t count;
};

void long_options_add(struct long_options *options, struct option option);

/* Adds a flag for which getopt_long returns FIRST_KEY_OPTION + `number`, unless one has that name.
 * A boolean is a switch, which may have a value after =, as in --wrap=no. */
void long_options_add_key(struct long_options *options, const struct key *key, unsigned number);

/* Appends the flag's name, without its dashes. */
void flag_add_name(struct buffer *out, const struct key *key);

/* Appends the line that describes the flag in a program's help. */
void flag_add_help(struct buffer *out, const struct key *key);

/* Turns the name of a key, at the start of a message, into its flag. Returns false. */
bool flag_blame(struct error *error);
