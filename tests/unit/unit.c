#include "tests/unit/unit.h"

#include "common/protocol/wire.h"

void expect_text(struct span text, const char *expected)
{
    if (!span_is(text, expected))
        fail_msg("got \"%.*s\", not \"%s\"", WHOLE(text), expected);
}

void expect_message(const struct error *error, const char *part)
{
    if (!strstr(error->message, part))
        fail_msg("\"%s\" does not say \"%s\"", error->message, part);
}

void apply_keys(struct rules *rules, const char *keys)
{
    struct error error;
    for (struct span rest = span_of(keys), key, value; wire_next_field(&rest, &key, &value);)
        if (!rules_set(rules, rules_find_key(key), value, &error))
            fail_msg("%s", error.message);
}

struct dictionary *compile_words(struct folding folding, const char *words, const char *bans)
{
    struct collection collection = {.options.folding = folding};
    struct error error;
    for (struct span rest = span_of(words), word; wire_next_item(&rest, &word);)
        collection_add(&collection, word, false);
    for (struct span rest = span_of(bans), word; wire_next_item(&rest, &word);)
        collection_add(&collection, word, true);
    struct dictionary *dictionary = compile_dictionary(&collection, &error);
    collection_free(&collection);
    if (!dictionary)
        fail_msg("%s", error.message);
    return dictionary;
}

void start_workspace(struct workspace *workspace)
{
    static struct budget budget;
    static struct scratch_pool scratch;
    if (!scratch.budget) {
        budget_init(&budget, 1);
        scratch_pool_init(&scratch, &budget);
    }
    workspace_init(workspace, kernel_best(), &scratch);
}
