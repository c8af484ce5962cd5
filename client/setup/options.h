/* The command line. An option is named by a key of keys.def, or by a row of options.def. */
#pragma once

#include "common/protocol/keys.h"

/* Among the sets of verbs, this stands for the command `play`, which has no verb of its own. */
#define FOR_PLAY VERB_BIT(63)

enum option_id {
    LAST_KEY = NUMBER_OF_KEYS - 1,
#define OPTION(ID, ...) OPTION_##ID,
#include "client/setup/options.def"
#undef OPTION
    NUMBER_OF_OPTIONS
};

const struct key *option_row(unsigned id);

/* Whether a command that is in these sets of verbs takes the option. */
bool option_suits(unsigned id, uint64_t sets);

struct options {
    struct option_use {
        unsigned id;
        const char *value; /* "true" or "false" for a switch */
    } * uses;
    size_t use_count;
    char **operands; /* the command and its arguments, ended by NULL */
    size_t operand_count;
};

/* Options may stand anywhere before "--". Free the result also after a failure. */
bool options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_free(struct options *options);

/* Settles which row each option means for this command. Fails if one would be ignored. */
bool options_bind(struct options *options, const char *command, uint64_t sets, struct error *error);

/* The last value given, or NULL. */
const char *options_value(const struct options *options, unsigned id);

/* Whether a switch was turned off. Only a rule and `clean` can be: any other is off by default, so
 * it then counts as not given. */
bool options_is_off(const struct options *options, unsigned id);

/* Each value given, in order, and then NULL. `cursor` starts at 0. */
const char *options_next(const struct options *options, unsigned id, size_t *cursor);

size_t options_count(const struct options *options, unsigned id);

/* Gives an option a value, as if that came last on the command line. The value must last. */
void options_add(struct options *options, unsigned id, const char *value);

/* Forgets an option that a command has used up. */
void options_drop(struct options *options, unsigned id);

/* What key_parse makes of the last value, or else the default. */
bool options_number(const struct options *options, unsigned id, uint64_t *number,
                    struct error *error);

/* Appends " key=value" for each option that is sent as given to this set of verbs. */
void options_add_keys(const struct options *options, uint64_t verb_set, struct buffer *request);
