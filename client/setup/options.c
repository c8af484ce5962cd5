#include "client/setup/options.h"

#include "common/protocol/flags.h"
#include "common/protocol/wire.h"

#include <stdlib.h>

const struct key *option_row(unsigned id)
{
    static const struct key own[] = {
#define OPTION(...) KEY_ROW(__VA_ARGS__)
#include "client/setup/options.def"
#undef OPTION
    };
    assert(id < NUMBER_OF_OPTIONS);
    return id < NUMBER_OF_KEYS ? &key_table[id] : &own[id - NUMBER_OF_KEYS];
}

bool option_suits(unsigned id, uint64_t sets)
{
    const struct key *row = option_row(id);
    /* play takes roll's keys, but not the options by which roll counts and prints its boards. */
    if (sets & FOR_PLAY && id >= NUMBER_OF_KEYS)
        sets &= FOR_PLAY | WITH_GAME;
    return row->option != NO_OPTION && row->verbs & (sets | ANY_COMMAND | LIST_OPTIONS);
}

static bool refuse(const struct long_options *known, const char *typed, int problem,
                   struct error *error)
{
    bool is_known = typed[1] != '-';
    for (size_t i = 0; !is_known && i < known->count; i++)
        is_known = strcmp(typed + 2, known->list[i].name) == 0;
    if (problem == ':' && is_known)
        return FAIL(error, ERROR_BAD_REQUEST, "%s needs a value", typed);
    if (typed[1] != '-')
        return FAIL(error, ERROR_BAD_REQUEST,
                    "unknown option %s; put -- before an argument that starts with -", typed);
    struct suggestion suggestion = {.typed = {typed + 2, strcspn(typed + 2, "=")}};
    for (size_t i = 0; i < known->count; i++)
        suggestion_offer(&suggestion, known->list[i].name);
    return FAIL(error, ERROR_BAD_REQUEST, "unknown option --%.*s%s", SHOWN(suggestion.typed),
                suggestion.text[0] ? suggestion.text : "; see bogglectl --help");
}

/* `value` is what followed =, or NULL. `next` is the next argument, or NULL. */
static bool add_switch(struct options *options, unsigned id, const char *flag, const char *value,
                       const char *next, struct error *error)
{
    /* A rule may be on already, and so is a switch whose default is true. */
    const bool may_be_on = option_row(id)->verbs == WITH_RULES || option_row(id)->initial;
    bool is_on = true;
    if (!value && next && span_to_boolean(span_of(next), &is_on)) {
        if (!may_be_on || (strcmp(next, "true") != 0 && strcmp(next, "false") != 0))
            return FAIL(error, ERROR_BAD_REQUEST,
                        "write --%s=%s; or if \"%s\" is an argument, write --%s=yes before it",
                        flag, next, next, flag);
        optind++; /* it is written as in a file: --wrap false */
    }
    if (value && !span_to_boolean(span_of(value), &is_on))
        return FAIL(error, ERROR_BAD_VALUE, "--%s takes yes or no, not \"%s\"", flag, value);
    options_drop(options, id);
    if (is_on || may_be_on || id == KEY_CLEAN || id == KEY_NO_DEAD_TILES)
        options->uses[options->use_count++] = (struct option_use){id, is_on ? "true" : "false"};
    return true;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    *options = (struct options){.uses = allocate((size_t)argc + 1, sizeof *options->uses),
                                .operands = allocate((size_t)argc + 1, sizeof(char *))};
    struct long_options known = {0};
    for (unsigned id = 0; id < NUMBER_OF_OPTIONS; id++)
        if (option_row(id)->option != NO_OPTION)
            long_options_add_key(&known, option_row(id), id);
    for (int at = optind, place = -1, found;
         (found = getopt_long(argc, argv, "-:f:h", known.list, &place)) != -1;
         at = optind, place = -1) {
        if (found == 1) {
            options->operands[options->operand_count++] = optarg;
            continue;
        }
        /* An abbreviation is refused, since a later option could make it ambiguous. */
        size_t size = place < 0 ? strlen("-f") : strlen(known.list[place].name) + 2;
        if (found == '?' || found == ':' || strcspn(argv[at], "=") != size ||
            (place < 0 && argv[at][size]))
            return refuse(&known, argv[at], found, error);
        const unsigned letter_id = found == 'f' ? OPTION_FILE : OPTION_HELP;
        const unsigned id = place < 0 ? letter_id : (unsigned)found - FIRST_KEY_OPTION;
        if (place < 0 || option_row(id)->type != TYPE_BOOLEAN)
            options->uses[options->use_count++] = (struct option_use){id, optarg ? optarg : "true"};
        else if (!add_switch(options, id, known.list[place].name, optarg, argv[optind], error))
            return false;
    }
    while (optind < argc)
        options->operands[options->operand_count++] = argv[optind++];
    return true;
}

void options_free(struct options *options)
{
    free(options->uses);
    free(options->operands);
}

bool options_bind(struct options *options, const char *command, uint64_t sets, struct error *error)
{
    for (struct option_use *use = options->uses; use < options->uses + options->use_count; use++) {
        const char *name = option_row(use->id)->name;
        while (!option_suits(use->id, sets) || strcmp(option_row(use->id)->name, name) != 0)
            if (++use->id == NUMBER_OF_OPTIONS)
                return FAIL(error, ERROR_BAD_REQUEST, "%s is not for %s; see bogglectl %s --help",
                            name, command, command) ||
                       flag_blame(error);
        const struct key *row = option_row(use->id);
        size_t cursor = 0;
        if (row->is_single && strcmp(options_next(options, use->id, &cursor), use->value) != 0)
            return FAIL(error, ERROR_BAD_REQUEST, "%s can be given only once", name) ||
                   flag_blame(error);
        if (use->id < NUMBER_OF_KEYS && row->option == SENT_AS_GIVEN && row->type != TYPE_LETTERS &&
            (!use->value[0] || !wire_is_value(span_of(use->value))))
            return FAIL(error, ERROR_BAD_VALUE, "%s takes a value without spaces, not \"%s\"", name,
                        use->value) ||
                   flag_blame(error);
    }
    return true;
}

const char *options_next(const struct options *options, unsigned id, size_t *cursor)
{
    while (*cursor < options->use_count)
        if (options->uses[(*cursor)++].id == id)
            return options->uses[*cursor - 1].value;
    return NULL;
}

size_t options_count(const struct options *options, unsigned id)
{
    size_t count = 0;
    for (size_t i = 0; i < options->use_count; i++)
        count += options->uses[i].id == id;
    return count;
}

const char *options_value(const struct options *options, unsigned id)
{
    for (size_t i = options->use_count; i-- > 0;)
        if (options->uses[i].id == id)
            return options->uses[i].value;
    return NULL;
}

bool options_is_off(const struct options *options, unsigned id)
{
    return span_is(span_or_none(options_value(options, id)), "false");
}

void options_add(struct options *options, unsigned id, const char *value)
{
    options->uses = reallocate(options->uses, options->use_count + 1, sizeof *options->uses);
    options->uses[options->use_count++] = (struct option_use){id, value};
}

void options_drop(struct options *options, unsigned id)
{
    size_t kept = 0;
    for (size_t i = 0; i < options->use_count; i++)
        if (options->uses[i].id != id)
            options->uses[kept++] = options->uses[i];
    options->use_count = kept;
}

bool options_number(const struct options *options, unsigned id, uint64_t *number,
                    struct error *error)
{
    const char *value = options_value(options, id);
    *number = option_row(id)->initial;
    return !value || key_parse(option_row(id), span_of(value), number, error) || flag_blame(error);
}

void options_add_keys(const struct options *options, uint64_t verb_set, struct buffer *request)
{
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        const char *value = options_value(options, id);
        if (!value || !(key_table[id].verbs & verb_set) || key_table[id].option != SENT_AS_GIVEN)
            continue;
        wire_add_key(request, id, span_of(key_table[id].type == TYPE_LETTERS ? "" : value));
        if (key_table[id].type == TYPE_LETTERS)
            wire_add_items(request, span_of(value));
    }
}
