#include "common/protocol/flags.h"

#include <inttypes.h>

void flag_add_name(struct buffer *out, const struct key *key)
{
    for (const char *letter = key->name; *letter; letter++)
        buffer_add_byte(out, (char)(*letter == '_' ? '-' : *letter));
}

static const char *argument_of(const struct key *key)
{
    static const char *const by_type[TYPE_DICE + 1] = {
        [TYPE_NUMBER] = "N",        [TYPE_BOOLEAN] = "",  [TYPE_SECONDS] = "N",
        [TYPE_SHAPE] = "ROWSxCOLS", [TYPE_TEXT] = "TEXT", [TYPE_FILE] = "FILE"};
    if (key->argument)
        return key->argument;
    return by_type[key->type] ? by_type[key->type] : "VALUE";
}

void flag_add_help(struct buffer *out, const struct key *key)
{
    enum { HELP_COLUMN = 25 };
    size_t start = out->size;
    buffer_add_text(out, "  --");
    flag_add_name(out, key);
    buffer_printf(out, " %s", argument_of(key));
    buffer_printf(out, "%*s  %s",
                  (int)(HELP_COLUMN - 2 - size_min(out->size - start, HELP_COLUMN - 2)), "",
                  key->help);
    /* A rule's default depends on the preset. */
    if (key->type == TYPE_NUMBER && key->initial && key->initial < INT64_MAX &&
        key->verbs != WITH_RULES)
        buffer_printf(out, " (%" PRIu64 ")", key->initial);
    buffer_add_byte(out, '\n');
}

void long_options_add(struct long_options *options, struct option option)
{
    assert(options->count + 1 < LONG_OPTIONS_MAX);
    options->list[options->count++] = option;
}

void long_options_add_key(struct long_options *options, const struct key *key, unsigned number)
{
    char *name = options->names[options->count];
    assert(strlen(key->name) < sizeof options->names[0]);
    for (size_t i = 0; i <= strlen(key->name); i++)
        name[i] = (char)(key->name[i] == '_' ? '-' : key->name[i]);
    for (size_t i = 0; i < options->count; i++)
        if (strcmp(options->list[i].name, name) == 0)
            return;
    const int has_value = key->type == TYPE_BOOLEAN ? optional_argument : required_argument;
    long_options_add(options,
                     (struct option){name, has_value, NULL, FIRST_KEY_OPTION + (int)number});
}

bool flag_blame(struct error *error)
{
    for (char *letter = error->message; *letter && *letter != ' '; letter++)
        *letter = (char)(*letter == '_' ? '-' : *letter);
    return FAIL_AT(error, "--");
}
