#include "daemon/dictionary/collection.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/rules.h"
#include "common/text/wordlist.h"

enum { EXAMPLES = 3, EXAMPLE_BYTES = 40 };

static const struct {
    const char *token, *cause, *way_out;
} reasons[SKIP_COUNT] = {
    [FLAW_APOSTROPHE] = {"apostrophe", "hold an apostrophe", "remove those lines"},
    [FLAW_HYPHEN] = {"hyphen", "hold a hyphen", "remove those lines, or the hyphens"},
    [FLAW_SPACE] = {"space", "hold a space",
                    "put one word on each line, or separate the columns with a tab"},
    [FLAW_DIGIT] = {"digit", "hold a digit", "put the word in the first column"},
    [FLAW_SYMBOL] = {"symbol", "hold a sign that is no letter", "put one bare word on each line"},
    [SKIP_TOO_LONG] = {"too-long", "have more than 127 letters", "put one word on each line"},
    [SKIP_CAPITALIZED] = {"capitalized", "begin with a capital", "turn skip_capitalized off"},
    [SKIP_BANNED] = {"banned", "are banned", "shorten the ban list"},
};

/* A space shows as _, since a field cannot hold one. */
static void add_example(struct buffer *examples, struct span word)
{
    while (word.size > EXAMPLE_BYTES)
        do
            word.size--;
        while (word.size && utf8_continues(word.data[word.size]));
    if (examples->size)
        buffer_add_byte(examples, ',');
    while (word.data) {
        struct span part = span_cut(&word, ' ');
        if (part.size)
            wire_add_word(examples, part);
        if (word.data)
            buffer_add_byte(examples, '_');
    }
}

void collection_count_skip(struct collection *collection, enum skip reason, struct span word)
{
    if (collection->skipped[reason].count++ < EXAMPLES)
        add_example(&collection->skipped[reason].examples, word);
}

/* Returns why the word is skipped, or FLAW_NONE. */
static enum skip add_entry(struct collection *collection, struct span word, bool is_banned)
{
    struct word_forms *forms = &collection->forms;
    enum flaw flaw = letters_normalize(&collection->options.folding, word, forms);
    if (flaw != FLAW_NONE)
        return (enum skip)flaw;
    size_t length = utf8_length(buffer_span(&forms->key));
    if (length > WORD_LETTERS_MAX || forms->spelling.size > SPELLING_BYTES_MAX ||
        forms->key.size > SPELLING_BYTES_MAX)
        return SKIP_TOO_LONG;
    if (collection->options.skip_capitalized && !is_banned && letters_are_capitalized(word))
        return SKIP_CAPITALIZED;

    bool folded = !span_equal(buffer_span(&forms->key), buffer_span(&forms->spelling));
    struct entry entry = {.is_banned = is_banned,
                          .length = (uint8_t)length,
                          .spelling_size = (uint8_t)forms->spelling.size,
                          .key_size = folded ? (uint8_t)forms->key.size : 0};
    buffer_add(&collection->entries, &entry, sizeof entry);
    buffer_add_span(&collection->entries, buffer_span(&forms->spelling));
    buffer_add(&collection->entries, forms->key.data, entry.key_size);
    collection->entry_count++;
    collection->kept += !is_banned;
    return (enum skip)FLAW_NONE;
}

bool collection_add(struct collection *collection, struct span word, bool is_banned)
{
    enum skip reason = add_entry(collection, word, is_banned);
    if (reason && !is_banned)
        collection_count_skip(collection, reason, word);
    return !reason;
}

struct losses {
    size_t entries;
    size_t counts[SKIP_COUNT];
    size_t first_line[SKIP_COUNT];
    struct span first[SKIP_COUNT];
};

/* Whether most entries were skipped, and if so the commonest reason. Proper nouns that were to be
 * left out count only when they alone are most of the list. */
static bool most_are_lost(const struct losses *losses, size_t *worst, struct error *error)
{
    size_t lost = 0;
    *worst = FLAW_APOSTROPHE;
    for (size_t reason = FLAW_APOSTROPHE; reason <= SKIP_TOO_LONG; reason++) {
        lost += losses->counts[reason];
        if (losses->counts[reason] > losses->counts[*worst])
            *worst = reason;
    }
    if (losses->counts[SKIP_CAPITALIZED] * 2 > losses->entries) {
        *worst = SKIP_CAPITALIZED;
        lost += losses->counts[SKIP_CAPITALIZED];
    }
    if (lost * 2 <= losses->entries)
        return false;
    error_format(error, ERROR_BAD_WORDS,
                 "%zu of %zu entries would be skipped, most because they %s, like \"%.*s\"; %s",
                 lost, losses->entries, reasons[*worst].cause, SHOWN(losses->first[*worst]),
                 reasons[*worst].way_out);
    return true;
}

bool collection_add_list(struct collection *collection, struct buffer *contents, const char *name,
                         bool is_banned, struct error *error)
{
    struct wordlist list;
    struct losses losses = {0};
    if (!wordlist_open(&list, contents, name, error))
        return false;
    collection->had_columns |= list.has_columns;
    for (struct span word; wordlist_next(&list, &word); losses.entries++) {
        enum skip reason = add_entry(collection, word, is_banned);
        if (reason && !is_banned)
            collection_count_skip(collection, reason, word);
        if (reason && losses.counts[reason]++ == 0) {
            losses.first[reason] = word;
            losses.first_line[reason] = list.line;
        }
    }
    if (losses.entries == 0 && !is_banned)
        return FAIL(error, ERROR_BAD_WORDS, "%s: the word list is empty", name);
    size_t worst = 0;
    return !most_are_lost(&losses, &worst, error) ||
           FAIL_AT(error, "%s:%zu: ", name, losses.first_line[worst]);
}

bool collection_check(const struct collection *collection, struct error *error)
{
    struct losses losses = {.entries = collection->kept};
    for (size_t reason = FLAW_APOSTROPHE; reason < SKIP_COUNT; reason++) {
        struct span examples = buffer_span(&collection->skipped[reason].examples);
        losses.counts[reason] = collection->skipped[reason].count;
        losses.first[reason] = span_cut(&examples, ',');
        losses.entries += losses.counts[reason];
    }
    if (losses.entries == 0)
        return FAIL(error, ERROR_BAD_WORDS, "the word list is empty");
    size_t worst = 0;
    return !most_are_lost(&losses, &worst, error);
}

void collection_add_word(struct collection *collection, const struct word *word, bool is_banned)
{
    collection_add(collection, word_spelling(word), is_banned);
    for (struct span others = span_of(word_others(word)), one; wire_next_item(&others, &one);)
        collection_add(collection, one, is_banned);
}

void collection_add_dictionary(struct collection *collection, const struct dictionary *dictionary,
                               bool is_banned)
{
    const struct word *word = (const struct word *)dictionary->words;
    for (size_t i = 0; i < dictionary->word_count; i++, word = word_next(word))
        collection_add_word(collection, word, is_banned);
    for (struct span lines = dictionary->banned; lines.size && !is_banned;) {
        struct span line = span_cut(&lines, '\n');
        span_cut(&line, ' ');
        collection_add(collection, line, true);
    }
}

void collection_add_report(const struct collection *collection, struct buffer *out)
{
    for (size_t reason = FLAW_APOSTROPHE; reason < SKIP_COUNT; reason++) {
        if (collection->skipped[reason].count == 0)
            continue;
        buffer_add_text(out, reasons[reason].token);
        wire_add_number(out, FIELD_COUNT, collection->skipped[reason].count);
        wire_add_field(out, FIELD_EXAMPLES, buffer_span(&collection->skipped[reason].examples));
        buffer_add_byte(out, '\n');
    }
}

void collection_free(struct collection *collection)
{
    buffer_free(&collection->entries);
    word_forms_free(&collection->forms);
    for (size_t i = 0; i < SKIP_COUNT; i++)
        buffer_free(&collection->skipped[i].examples);
    *collection = (struct collection){0};
}
