/* The command line. One table drives parsing, checking, help, and the keys that go on the wire. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

struct option_kind {
    const char *name;     /* without its dashes; on the wire, - becomes _ */
    const char *argument; /* NULL for a switch */
    const char *commands; /* those that take it, parted by commas; NULL for all */
    bool is_key;          /* it goes into the request as it is */
    const char *help;
};

extern const struct option_kind option_kinds[];
extern const size_t option_kind_count;

struct options {
    struct option_use {
        const struct option_kind *kind; /* NULL for a rule key */
        const char *name;
        const char *value; /* "true" for a switch */
    } * uses;
    size_t use_count;
    char **operands; /* the command and its arguments, ended by NULL */
    size_t operand_count;
};

/* Options may stand anywhere before "--". Free the result also after a failure. */
bool options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_free(struct options *options);

bool option_suits(const struct option_kind *kind, const char *command);

/* Fails if an option is not for this command. */
bool options_check(const struct options *options, const char *command, struct error *error);

/* The last value given, or NULL. */
const char *options_value(const struct options *options, const char *name);

/* Each value given, in order, and then NULL. `cursor` starts at 0. */
const char *options_next(const struct options *options, const char *name, size_t *cursor);

/* Leaves the number alone if the option was not given. */
bool options_number(const struct options *options, const char *name, uint64_t least,
                    uint64_t *number, struct error *error);

/* Appends " key=value" for the options that are keys of the command's request. */
void options_add_keys(const struct options *options, struct buffer *request);

/* Appends " key=value" for one option, if it was given. */
void options_add_key(const struct options *options, const char *name, struct buffer *request);

/* Appends a name with one character in place of another, as between a flag and its key. */
void options_add_name(struct buffer *out, const char *name, char from, char to);
