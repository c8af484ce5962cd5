#include "daemon/dictionary/tiers.h"

#include <xxhash.h>

/* As much of a dictionary as dictionary_find needs. */
static struct dictionary view_of(const char *file)
{
    const struct extent *sections = ((const struct header *)file)->sections;
    struct dictionary view = {
        .nodes = (const struct node *)(file + sections[SECTION_NODES].offset),
        .word_at = (const uint32_t *)(file + sections[SECTION_WORD_AT].offset),
        .words = file + sections[SECTION_WORDS].offset,
        .alphabet = (const struct letter *)(file + sections[SECTION_ALPHABET].offset),
        .node_count = (uint32_t)(sections[SECTION_NODES].size / sizeof(struct node)),
        .letter_count = (uint32_t)(sections[SECTION_ALPHABET].size / sizeof(struct letter)),
    };
    for (size_t i = 0; i < view.letter_count; i++)
        if (view.alphabet[i].code_point < COUNT_OF(view.letter_of_ascii))
            view.letter_of_ascii[view.alphabet[i].code_point] = (uint8_t)(i + 1);
    return view;
}

/* The lists go from last to first, so that the first to hold a word has the last say. */
static bool mark_words(const struct collection *collection, const struct dictionary *view,
                       struct tiers *tiers)
{
    size_t step = 0;
    for (size_t tier = collection->tier_lists; tier > 0; tier--) {
        for (struct span rest = buffer_span(&collection->tiers[tier - 1].entries); rest.size;) {
            if (!collection_may_go_on(collection, step++))
                return false;
            const struct entry *entry = entry_next(&rest);
            const struct word *word = dictionary_find(view, entry_key(entry));
            if (word)
                tiers->of_word[dictionary_tier_place(view, word)] = (uint8_t)tier;
        }
    }
    return true;
}

bool tiers_write(const struct collection *collection, struct buffer *file, struct tiers *tiers)
{
    struct header *header = (struct header *)file->data;
    struct dictionary view = view_of(file->data);
    const size_t words_size = header->sections[SECTION_WORDS].size;
    tiers->list_count = (uint32_t)collection->tier_lists;
    memset(tiers->of_word, (int)tiers->list_count + 1, tiers_size(words_size) - sizeof *tiers);
    if (!mark_words(collection, &view, tiers))
        return false;

    uint64_t sum = tiers->list_count; /* a sum, for the same reason as that of the words */
    view.tiers = tiers->of_word;
    for (const struct word *word = (const struct word *)view.words;
         (const char *)word < view.words + words_size - WORDS_PADDING; word = word_next(word))
        sum += XXH3_64bits_withSeed(word->spelling, word->size, dictionary_tier(&view, word));
    header->fingerprint = XXH3_64bits_withSeed(&sum, sizeof sum, header->fingerprint);
    return true;
}
