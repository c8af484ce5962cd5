/* Gathers the words of a dictionary that is still to be compiled, and counts what it skips. */
#pragma once

#include "common/text/list_reader.h"
#include "daemon/dictionary/dictionary.h"
#include "daemon/dictionary/list_options.h"

enum entry_kind {
    ENTRY_WORD,
    ENTRY_BAN,
    ENTRY_EXACT_BAN, /* it takes only its own spelling, even if no word here has that */
};

/* One spelling, followed by its key if that differs. */
struct entry {
    uint8_t kind;
    uint8_t length; /* of the key, in letters */
    uint8_t spelling_size;
    uint8_t key_size; /* 0 when the key is the spelling */
    char text[];
};

struct skip_tally {
    size_t count;
    struct buffer examples;
};

/* Start from {.options = ...}. */
struct collection {
    struct list_options options;
    struct buffer entries; /* struct entry, one after another */
    size_t entry_count;
    size_t kept;      /* entries that are not bans */
    bool used_column; /* as in struct list_reader, for any list */
    struct skip_tally skipped[SKIP_COUNT];
    struct word_forms forms;

    struct collection *tiers; /* the entries of each list of tiers, which add no words */
    size_t tier_lists;

    /* For skip_acronyms. Entries in capitals are kept until their list shows one that is not. */
    struct capitals {
        bool are_acronyms;
        size_t start; /* in `entries` */
        struct skip_tally kept;
    } capitals;

    struct buffer remarks; /* EXTRA_REMARKS, for whoever makes it to fill */

    /* If there is one, a compile calls it every few thousand words, and stops when it returns
     * false. */
    bool (*may_go_on)(void *argument);
    void *argument;
};

/* Whether a compile may go on, which it asks before each `step` of a loop. */
static inline bool collection_may_go_on(const struct collection *collection, size_t step)
{
    return step % 4096 != 4095 || !collection->may_go_on ||
           collection->may_go_on(collection->argument);
}

/* Adds one word, or one ban, of valid UTF-8. Returns false if it is skipped. */
bool collection_add(struct collection *collection, struct span word, bool is_banned);

void collection_add_exact_ban(struct collection *collection, struct span word);

/* Adds a list of words or bans, which it decodes in place. Set the name and use of `reader`, and
 * whom it warns. Fails as list_reader_run does. */
bool collection_add_list(struct collection *collection, struct list_reader reader,
                         struct buffer *contents, struct error *error);

/* Sees that it has at least `count` lists of tiers. Its options must be settled by then. */
void collection_open_tiers(struct collection *collection, size_t count);

/* Adds the list of a tier, from 1, in the same way. Also set what `reader` has for tiers. */
bool collection_add_tier_list(struct collection *collection, size_t tier, struct list_reader reader,
                              struct buffer *contents, struct error *error);

/* Puts a word in the list of a tier, from 1. The last tier has no list, and needs none. */
void collection_add_to_tier(struct collection *collection, size_t tier, struct span word);

/* Adds each of a dictionary's lists of tiers to the list of the same number. */
void collection_add_tiers_of(struct collection *collection, const struct dictionary *dictionary);

/* Adds every spelling of a word. */
void collection_add_word(struct collection *collection, const struct word *word, bool is_banned);

/* Adds every word and ban of a dictionary, and for words its counts of what was left out. */
void collection_add_dictionary(struct collection *collection, const struct dictionary *dictionary,
                               bool is_banned);

/* Fails unless the collection has words, and has kept most of what it was given. */
bool collection_check(const struct collection *collection, struct error *error);

void collection_count_skip(struct collection *collection, enum skip reason, struct span word);

/* Appends SECTION_REPORT and EXTRA_OMISSIONS. */
void collection_add_report(const struct collection *collection, struct buffer *report,
                           struct buffer *omissions);

void collection_free(struct collection *collection);

static inline struct span entry_spelling(const struct entry *entry)
{
    return (struct span){entry->text, entry->spelling_size};
}

static inline struct span entry_key(const struct entry *entry)
{
    return entry->key_size ? (struct span){entry->text + entry->spelling_size, entry->key_size}
                           : entry_spelling(entry);
}

/* Takes the first of some entries. */
static inline const struct entry *entry_next(struct span *entries)
{
    const struct entry *entry = (const struct entry *)entries->data;
    *entries = span_after(*entries, sizeof *entry + entry->spelling_size + entry->key_size);
    return entry;
}
