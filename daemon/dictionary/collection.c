#include "daemon/dictionary/collection.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "common/rules/rules.h"

#include <stdlib.h>

enum { EXAMPLES = 3, EXAMPLE_BYTES = 40 };

static void add_example(struct buffer *examples, struct span word)
{
    while (word.size > EXAMPLE_BYTES)
        do
            word.size--;
        while (word.size && utf8_continues(word.data[word.size]));
    if (examples->size)
        buffer_add_byte(examples, ',');
    if (word.size)
        wire_add_word(examples, word);
}

static void count_in(struct skip_tally *tally, struct span word)
{
    if (tally->count++ < EXAMPLES)
        add_example(&tally->examples, word);
}

/* Counts `count` at once, of which `examples` are some, as a report has them. */
static void count_several(struct skip_tally *tally, size_t count, struct span examples)
{
    struct span one;
    for (size_t i = tally->count; i < EXAMPLES && wire_next_item(&examples, &one); i++)
        buffer_printf(&tally->examples, "%s%.*s", tally->examples.size ? "," : "", WHOLE(one));
    tally->count += count;
}

void collection_count_skip(struct collection *collection, enum skip reason, struct span word)
{
    count_in(&collection->skipped[reason], word);
}

static void start_list(struct collection *collection)
{
    buffer_free(&collection->capitals.kept.examples);
    collection->capitals = (struct capitals){.start = collection->entries.size};
}

/* The list has a word that is not in capitals, so all of its entries so far were acronyms. */
static void drop_capitals(struct collection *collection)
{
    struct capitals *capitals = &collection->capitals;
    count_several(&collection->skipped[SKIP_ACRONYM], capitals->kept.count,
                  buffer_span(&capitals->kept.examples));
    if (capitals->kept.count)
        collection->entries.size = capitals->start;
    collection->entry_count -= capitals->kept.count;
    collection->kept -= capitals->kept.count;
    capitals->are_acronyms = true;
}

static enum skip skip_for_case(struct collection *collection, struct span word)
{
    if (collection->options.skip_acronyms) {
        bool is_capitals = letters_are_capitals(word);
        if (is_capitals && collection->capitals.are_acronyms)
            return SKIP_ACRONYM;
        if (is_capitals)
            count_in(&collection->capitals.kept, word);
        else if (!collection->capitals.are_acronyms)
            drop_capitals(collection);
    }
    return collection->options.skip_capitalized && letters_are_capitalized(word) ? SKIP_CAPITALIZED
                                                                                 : SKIP_NONE;
}

static enum skip add_entry(struct collection *collection, struct span word, enum entry_kind kind)
{
    struct word_forms *forms = &collection->forms;
    enum flaw flaw = letters_normalize(&collection->options.folding, word, forms);
    if (flaw != FLAW_NONE)
        return (enum skip)flaw;
    size_t length = utf8_length(buffer_span(&forms->key));
    if (length > WORD_LETTERS_MAX || forms->spelling.size > SPELLING_BYTES_MAX ||
        forms->key.size > SPELLING_BYTES_MAX)
        return SKIP_TOO_LONG;
    enum skip reason = kind == ENTRY_WORD ? skip_for_case(collection, word) : SKIP_NONE;
    if (reason)
        return reason;

    bool folded = !span_equal(buffer_span(&forms->key), buffer_span(&forms->spelling));
    struct entry entry = {.kind = (uint8_t)kind,
                          .length = (uint8_t)length,
                          .spelling_size = (uint8_t)forms->spelling.size,
                          .key_size = folded ? (uint8_t)forms->key.size : 0};
    buffer_add(&collection->entries, &entry, sizeof entry);
    buffer_add_span(&collection->entries, buffer_span(&forms->spelling));
    buffer_add(&collection->entries, forms->key.data, entry.key_size);
    collection->entry_count++;
    collection->kept += kind == ENTRY_WORD;
    return SKIP_NONE;
}

bool collection_add(struct collection *collection, struct span word, bool is_banned)
{
    enum skip reason = add_entry(collection, word, is_banned ? ENTRY_BAN : ENTRY_WORD);
    if (reason && !is_banned)
        collection_count_skip(collection, reason, word);
    return !reason;
}

void collection_add_exact_ban(struct collection *collection, struct span word)
{
    add_entry(collection, word, ENTRY_EXACT_BAN);
}

static enum skip take_word(void *collection, struct span word)
{
    enum skip reason = add_entry(collection, word, ENTRY_WORD);
    if (reason)
        collection_count_skip(collection, reason, word);
    return reason;
}

static enum skip take_ban(void *collection, struct span word)
{
    return add_entry(collection, word, ENTRY_BAN);
}

bool collection_add_list(struct collection *collection, struct list_reader reader,
                         struct buffer *contents, struct error *error)
{
    const bool is_banned = reader.use == LIST_OF_BANS;
    reader.format = is_banned ? NULL : &collection->options.format;
    reader.take = is_banned ? take_ban : take_word;
    reader.context = collection;
    start_list(collection);
    if (!list_reader_run(&reader, contents, error))
        return false;
    collection->used_column |= reader.used_column;
    for (size_t reason = FIRST_OMISSION; !is_banned && reason < SKIP_COUNT; reason++) {
        const struct tally *omitted = &reader.losses.of[reason];
        struct skip_tally *tally = &collection->skipped[reason];
        if (omitted->example[0] && tally->count < EXAMPLES)
            add_example(&tally->examples, span_of(omitted->example));
        tally->count += omitted->count;
    }
    return true;
}

void collection_open_tiers(struct collection *collection, size_t count)
{
    assert(count <= TIER_LISTS_MAX);
    if (count > collection->tier_lists)
        collection->tiers = reallocate(collection->tiers, count, sizeof *collection->tiers);
    while (collection->tier_lists < count)
        collection->tiers[collection->tier_lists++] =
            (struct collection){.options = collection->options};
}

bool collection_add_tier_list(struct collection *collection, size_t tier, struct list_reader reader,
                              struct buffer *contents, struct error *error)
{
    collection_open_tiers(collection, tier);
    reader.use = LIST_OF_TIER;
    if (!collection_add_list(&collection->tiers[tier - 1], reader, contents, error))
        return false;
    collection->used_column |= collection->tiers[tier - 1].used_column;
    return true;
}

void collection_add_to_tier(struct collection *collection, size_t tier, struct span word)
{
    if (tier <= collection->tier_lists)
        add_entry(&collection->tiers[tier - 1], word, ENTRY_WORD);
}

void collection_add_tiers_of(struct collection *collection, const struct dictionary *dictionary)
{
    const struct word *word = (const struct word *)dictionary->words;
    collection_open_tiers(collection, dictionary->tier_lists);
    for (size_t i = 0; dictionary->tier_lists && i < dictionary->word_count;
         i++, word = word_next(word))
        if (dictionary_tier(dictionary, word) <= dictionary->tier_lists)
            collection_add_word(&collection->tiers[dictionary_tier(dictionary, word) - 1], word,
                                false);
}

bool collection_check(const struct collection *collection, struct error *error)
{
    struct losses losses = {.entries = collection->kept};
    for (size_t reason = FLAW_APOSTROPHE; reason < FIRST_OMISSION; reason++) {
        struct span examples = buffer_span(&collection->skipped[reason].examples);
        struct buffer example = {0};
        wire_add_unescaped(&example, span_cut(&examples, ','));
        tally_add(&losses.of[reason], 0, buffer_span(&example));
        buffer_free(&example);
        losses.of[reason].count = collection->skipped[reason].count;
        losses.entries += losses.of[reason].count;
    }
    if (losses.entries == 0)
        return FAIL(error, ERROR_BAD_WORDS, "the word list is empty");
    return losses_check(&losses, NULL, false, error);
}

void collection_add_word(struct collection *collection, const struct word *word, bool is_banned)
{
    collection_add(collection, word_spelling(word), is_banned);
    for (struct span others = span_of(word_others(word)), one; wire_next_item(&others, &one);)
        collection_add(collection, one, is_banned);
}

static void add_counts(struct collection *collection, struct span lines)
{
    while (lines.size) {
        struct span line = span_cut(&lines, '\n');
        const enum skip reason = skip_from_token(span_cut(&line, ' '));
        count_several(&collection->skipped[reason], wire_number(line, FIELD_COUNT),
                      wire_field(line, FIELD_EXAMPLES));
    }
}

void collection_add_dictionary(struct collection *collection, const struct dictionary *dictionary,
                               bool is_banned)
{
    const struct word *word = (const struct word *)dictionary->words;
    start_list(collection);
    for (size_t i = 0; i < dictionary->word_count; i++, word = word_next(word))
        collection_add_word(collection, word, is_banned);
    if (is_banned)
        return;
    add_counts(collection, dictionary->report);
    add_counts(collection, dictionary->omissions);
    for (struct span lines = dictionary->banned; lines.size;) {
        struct span line = span_cut(&lines, '\n');
        const bool is_loose = dictionary_bans_loosely(dictionary, span_cut(&line, ' '));
        add_entry(collection, line, is_loose ? ENTRY_BAN : ENTRY_EXACT_BAN);
    }
}

void collection_add_report(const struct collection *collection, struct buffer *report,
                           struct buffer *omissions)
{
    for (size_t reason = FLAW_APOSTROPHE; reason < SKIP_COUNT; reason++) {
        if (collection->skipped[reason].count == 0)
            continue;
        struct buffer *out = reason < FIRST_OMISSION ? report : omissions;
        buffer_add_text(out, skip_token((enum skip)reason));
        wire_add_number(out, FIELD_COUNT, collection->skipped[reason].count);
        wire_add_field(out, FIELD_EXAMPLES, buffer_span(&collection->skipped[reason].examples));
        buffer_add_byte(out, '\n');
    }
}

void collection_free(struct collection *collection)
{
    buffer_free(&collection->entries);
    buffer_free(&collection->remarks);
    buffer_free(&collection->capitals.kept.examples);
    word_forms_free(&collection->forms);
    for (size_t i = 0; i < SKIP_COUNT; i++)
        buffer_free(&collection->skipped[i].examples);
    for (size_t i = 0; i < collection->tier_lists; i++)
        collection_free(&collection->tiers[i]);
    free(collection->tiers);
    *collection = (struct collection){0};
}
