#include "common/protocol/keys.h"

#include <inttypes.h>
#include <strings.h>

const struct key key_table[NUMBER_OF_KEYS] = {
#define KEY KEY_ROW
#define RULE(ID, name, ...) KEY_ROW(ID, name, WITH_RULES, __VA_ARGS__)
#include "common/protocol/keys.def"
#undef KEY
#undef RULE
};

enum key_id key_find(enum verb verb, struct span name)
{
    enum key_id id = 0;
    while (id < NUMBER_OF_KEYS &&
           !(key_suits(&key_table[id], verb) && span_is(name, key_table[id].name)))
        id++;
    return id;
}

void key_suggest(enum verb verb, struct suggestion *suggestion)
{
    for (const struct key *key = key_table; key < key_table + NUMBER_OF_KEYS; key++)
        if (key_suits(key, verb))
            suggestion_offer(suggestion, key->name);
}

static bool parse_number(const struct key *key, struct span text, uint64_t *number,
                         struct error *error)
{
    uint64_t most = key->most ? key->most : UINT64_MAX;
    return (span_to_number(text, number) && *number >= key->least && *number <= most) ||
           FAIL(error, ERROR_BAD_VALUE,
                "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%.*s\"", key->name,
                key->least, most, SHOWN(text));
}

static bool parse_choice(const struct key *key, struct span text, uint64_t *number,
                         struct error *error)
{
    const char *const *choices = key->choices;
    /* Rules are also written by hand in files, in either case. */
    int (*compare)(const char *, const char *, size_t) =
        key->verbs == WITH_RULES ? strncasecmp : strncmp;
    for (*number = 0; choices[*number]; ++*number)
        if (text.size == strlen(choices[*number]) &&
            compare(text.data, choices[*number], text.size) == 0)
            return true;
    struct buffer names = {0};
    for (size_t i = 0; choices[i]; i++)
        buffer_printf(&names, "%s%s", i == 0 ? "" : (choices[i + 1] ? ", " : " or "), choices[i]);
    error_format(error, ERROR_BAD_VALUE, "%s takes %s, not \"%.*s\"", key->name,
                 buffer_string(&names), SHOWN(text));
    buffer_free(&names);
    return false;
}

bool key_parse(const struct key *key, struct span text, uint64_t *number, struct error *error)
{
    const char *expected = NULL;
    bool boolean = false;
    uint32_t rows = 0;
    uint32_t columns = 0;
    *number = 0;
    switch (key->type) {
    case TYPE_NUMBER:
        return parse_number(key, text, number, error);
    case TYPE_CHOICE:
        return parse_choice(key, text, number, error);
    case TYPE_BOOLEAN:
        expected = span_to_boolean(text, &boolean) ? NULL : "true or false";
        *number = boolean;
        break;
    case TYPE_SECONDS:
        expected =
            span_to_thousandths(text, number) && *number ? NULL : "seconds, such as 5 or 0.25";
        break;
    case TYPE_SHAPE:
        expected = span_to_shape(text, &rows, &columns) ? NULL : "ROWSxCOLUMNS";
        *number = (uint64_t)rows << 32 | columns;
        break;
    default:
        break;
    }
    return !expected || FAIL(error, ERROR_BAD_VALUE, "%s takes %s, not \"%.*s\"", key->name,
                             expected, SHOWN(text));
}
