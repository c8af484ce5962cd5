#include "client/options.h"

#include "common/rules.h"
#include "common/wire.h"

#include <stdlib.h>

#define STREAMS "solve,score,summary"
#define BOARDS STREAMS ",find,paths,check"
#define DEALS "roll,optimize"

/* clang-format off */
const struct option_kind option_kinds[] = {
    {"socket", "PATH", NULL, false, "the daemon's socket"},
    {"no-spawn", NULL, NULL, false, "never start a private daemon"},
    {"words", "FILE", NULL, false, "use this word list; give it again to unite lists"},
    {"dict", "NAME", NULL, false, "use this dictionary of the daemon's"},
    {"fingerprint", "HEX", NULL, false, "fail unless the dictionary still has this fingerprint"},
    {"extra-words", "A,B", NULL, false, "count these words too"},
    {"ban-words", "A,B", NULL, false, "do not count these words"},
    {"ban", "FILE", NULL, false, "do not count the words in this list"},
    {"skip-capitalized", NULL, NULL, false, "with --words: leave out Paris, but keep PARIS"},
    {"fold-accents", NULL, NULL, false, "with --words: match accented letters as plain ones"},
    {"keep-letters", "TEXT", NULL, false, "with --fold-accents: letters that keep their accents"},
    {"turkish-case", NULL, NULL, false, "with --words: Turkish upper and lower case"},
    {"rules", "NAME|FILE", NULL, false, "a preset or a rules file"},
    {"timeout", "SECONDS", NULL, false, "the time limit for each request"},
    {"format", "FORMAT", NULL, false, "text, tsv or json"},
    {"help", NULL, NULL, false, "show help, for a command if one is given"},
    {"version", NULL, NULL, false, "show the version"},

    {"file", "FILE", BOARDS, false, "read boards from this file; also -f"},
    {"batch", NULL, STREAMS, false, "read one board from each line"},
    {"size", "ROWSxCOLS", BOARDS "," DEALS, false, "the board's shape"},
    {"top", "N", "solve,paths,lookup,optimize", true, "show only the first N"},
    {"sort", "ORDER", "solve", true, "score, length or alphabet"},
    {"through", "CELL", STREAMS, true, "only words with a path through this cell, from 0"},
    {"show", "WORD", "solve", false, "draw this word's path on the board"},
    {"svg", "FILE", "solve,summary," DEALS, false, "also draw the board in this file"},
    {"heat", NULL, "solve", false, "with --svg: shade each tile by the words that use it"},
    {"prefix", "LETTERS", "lookup", false, "list the words that begin so"},
    {"keep-shared", NULL, "check", false, "score a word that several players found"},
    {"missed", "N", "check", true, "how many of the best words that nobody found to show (10)"},
    {"seed", "TEXT", DEALS, false, "the same text gives the same boards"},
    {"contains", "WORD", DEALS, false, "the board must have this word; may be given again"},
    {"fixed", "BOARD", DEALS, true, "tiles that stay put, with * for each free cell"},
    {"count", "N", "roll", false, "how many boards (1)"},
    {"min-words", "N", "roll", true, "at least this many words"},
    {"max-words", "N", "roll", true, "at most this many words"},
    {"min-score", "N", "roll", true, "at least this score"},
    {"max-score", "N", "roll", true, "at most this score"},
    {"no-dead-tiles", NULL, "roll", true, "every tile must be in some word"},
    {"avoid", "FILE", "roll", false, "no word of this list may be on the board"},
    {"tries", "N", "roll", true, "how many boards to try for each before giving up"},
    {"goal", "GOAL", "optimize", true, "score or words"},
    {"seconds", "N", "optimize", false, "stop after this long (10; with --target, 60)"},
    {"boards", "N", "optimize", false, "stop after this many boards"},
    {"target", "N", "optimize", true, "stop at this score, or number of words"},
    {"prometheus", NULL, "stats", false, "use Prometheus's text format"},
};
/* clang-format on */
const size_t option_kind_count = COUNT_OF(option_kinds);

void options_add_name(struct buffer *out, const char *name, char from, char to)
{
    for (; *name; name++)
        buffer_add_byte(out, (char)(*name == from ? to : *name));
}

/* Fills in a use's kind and name, and says whether it needs a value. */
static bool identify(struct span name, struct option_use *use, bool *is_switch, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < option_kind_count; i++) {
        if (span_is(name, option_kinds[i].name)) {
            *use = (struct option_use){&option_kinds[i], option_kinds[i].name, NULL};
            *is_switch = !option_kinds[i].argument;
            return true;
        }
    }
    struct buffer flag = {0};
    for (size_t i = 0; i < rule_key_count && !use->name; i++, flag.size = 0) {
        options_add_name(&flag, rule_keys[i].name, '_', '-');
        suggestion_offer(&suggestion, buffer_string(&flag));
        use->name = span_equal(name, buffer_span(&flag)) ? rule_keys[i].name : NULL;
        *is_switch = rule_keys[i].type == RULE_BOOLEAN;
    }
    buffer_free(&flag);
    for (size_t i = 0; !use->name && i < option_kind_count; i++)
        suggestion_offer(&suggestion, option_kinds[i].name);
    return use->name || FAIL(error, ERROR_BAD_REQUEST, "unknown option --%.*s%s", SHOWN(name),
                             suggestion.text[0] ? suggestion.text : "; see bogglectl --help");
}

/* Takes the option at `*at`, and its value. */
static bool take_option(struct options *options, char ***at, struct error *error)
{
    struct span value = span_of(**at + 2);
    struct span name = span_cut(&value, '=');
    if (strcmp(**at, "-f") == 0 || strcmp(**at, "-h") == 0)
        name = span_of((**at)[1] == 'f' ? "file" : "help");
    else if ((**at)[1] != '-')
        return FAIL(error, ERROR_BAD_REQUEST,
                    "unknown option %s; put -- before an argument that starts with -", **at);
    struct option_use *use = &options->uses[options->use_count++];
    bool is_switch = false;
    if (!identify(name, use, &is_switch, error))
        return false;
    const char *next = (*at)[1];
    if (value.data && is_switch && use->kind)
        return FAIL(error, ERROR_BAD_REQUEST, "--%.*s takes no value", SHOWN(name));
    /* A rule that is true or false may be given as a switch, or with its value. */
    if (!use->kind && next && (strcmp(next, "true") == 0 || strcmp(next, "false") == 0))
        is_switch = false;
    if (!value.data && !is_switch && !next)
        return FAIL(error, ERROR_BAD_REQUEST, "--%.*s needs a value", SHOWN(name));
    if (value.data)
        use->value = value.data;
    else
        use->value = is_switch ? "true" : *++*at;
    return true;
}

bool options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    *options = (struct options){.uses = allocate((size_t)argc, sizeof *options->uses),
                                .operands = allocate((size_t)argc + 1, sizeof(char *))};
    bool is_over = false;
    for (char **at = argv + (argc > 0); *at; at++) {
        if (is_over || (*at)[0] != '-' || (*at)[1] == '\0')
            options->operands[options->operand_count++] = *at;
        else if (strcmp(*at, "--") == 0)
            is_over = true;
        else if (!take_option(options, &at, error))
            return false;
    }
    return true;
}

void options_free(struct options *options)
{
    free(options->uses);
    free(options->operands);
}

bool option_suits(const struct option_kind *kind, const char *command)
{
    if (!kind->commands)
        return true;
    for (struct span rest = span_of(kind->commands); rest.size;)
        if (span_is(span_cut(&rest, ','), command))
            return true;
    return false;
}

bool options_check(const struct options *options, const char *command, struct error *error)
{
    static const char *const other_keys[] = {"dict", "fingerprint", "timeout", "size"};
    for (const struct option_use *use = options->uses; use < options->uses + options->use_count;
         use++) {
        bool is_key = !use->kind || use->kind->is_key;
        for (size_t i = 0; i < COUNT_OF(other_keys); i++)
            is_key |= strcmp(use->name, other_keys[i]) == 0;
        if (strcmp(use->name, "svg") == 0 && strcmp(use->value, "-") == 0)
            return FAIL(error, ERROR_BAD_VALUE,
                        "--svg takes a file, since standard output has the answer");
        if (use->kind && !option_suits(use->kind, command))
            return FAIL(error, ERROR_BAD_REQUEST, "--%s is not for %s, but for %s", use->name,
                        command, use->kind->commands);
        if (is_key && (!use->value[0] || !wire_is_value(span_of(use->value))))
            return FAIL(error, ERROR_BAD_VALUE, "%s takes a value without spaces, not \"%s\"",
                        use->name, use->value);
    }
    return true;
}

const char *options_next(const struct options *options, const char *name, size_t *cursor)
{
    while (*cursor < options->use_count)
        if (strcmp(options->uses[(*cursor)++].name, name) == 0)
            return options->uses[*cursor - 1].value;
    return NULL;
}

const char *options_value(const struct options *options, const char *name)
{
    const char *last = NULL;
    size_t cursor = 0;
    for (const char *value; (value = options_next(options, name, &cursor));)
        last = value;
    return last;
}

bool options_number(const struct options *options, const char *name, uint64_t least,
                    uint64_t *number, struct error *error)
{
    const char *value = options_value(options, name);
    return !value || (span_to_number(span_of(value), number) && *number >= least) ||
           FAIL(error, ERROR_BAD_VALUE, "--%s takes a whole number from %ju, not \"%s\"", name,
                (uintmax_t)least, value);
}

void options_add_key(const struct options *options, const char *name, struct buffer *request)
{
    const char *value = options_value(options, name);
    if (!value)
        return;
    buffer_add_byte(request, ' ');
    options_add_name(request, name, '-', '_');
    buffer_printf(request, "=%s", value);
}

void options_add_keys(const struct options *options, struct buffer *request)
{
    for (size_t i = 0; i < option_kind_count; i++)
        if (option_kinds[i].is_key)
            options_add_key(options, option_kinds[i].name, request);
}
