#include "common/protocol/verbs.h"

const struct verb_row verb_table[NUMBER_OF_VERBS + 1] = {
#define VERB(ID, name, arguments, least, most, groups, summary) \
    {SPAN(#name), arguments, least, most, FOR_##ID | (groups), summary},
#include "common/protocol/verbs.def"
#undef VERB
    {.name = SPAN("unknown")},
};

enum verb verb_of(struct span line)
{
    while (span_starts(line, " "))
        line = span_after(line, 1);
    /* A line with a tab is refused, but must still count as its verb's failure. */
    struct span word = {line.data, 0};
    while (word.size < size_min(line.size, 16) && !span_has(span_of(" \t"), line.data[word.size]))
        word.size++;
    enum verb verb = 0;
    while (verb < NUMBER_OF_VERBS && !span_equal(word, verb_table[verb].name))
        verb++;
    return verb;
}

bool verb_refuse(struct span word, struct error *error)
{
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < NUMBER_OF_VERBS; i++)
        suggestion_offer(&suggestion, verb_table[i].name.data);
    return FAIL(error, ERROR_UNKNOWN_VERB, "unknown verb \"%.*s\"%s", SHOWN(word),
                suggestion.text[0] ? suggestion.text : "; help lists them");
}
