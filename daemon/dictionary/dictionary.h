/* A validated, immutable set of words. Any number of threads may read one. */
#pragma once

#include "daemon/dictionary/format.h"

#include <stdatomic.h>

enum { WORDS_IN_SAMPLE = 64 };

struct dictionary {
    atomic_size_t references;
    const struct node *nodes;
    const uint32_t *word_at;
    const char *words;
    size_t words_size;
    const struct letter *alphabet;
    uint32_t node_count, word_count, letter_count;
    uint32_t depth; /* the most symbols in a word */
    uint64_t fingerprint;
    uint64_t serial;         /* no other dictionary of this process has it, and it is not 0 */
    uint32_t *sampled_words; /* the offset in `words` of every WORDS_IN_SAMPLE-th */
    bool is_in_order;        /* the words stand in the code-point order of their spellings */
    struct folding folding;
    bool had_columns;
    bool q_is_plain; /* most of the words with a q have no u after it */
    struct span banned, loose_bans, report, omissions, remarks;

    uint32_t tier_lists;  /* 0 if it has no tiers; else it has one more than this */
    const uint8_t *tiers; /* see dictionary_tier */
    uint8_t
        *sampled_tiers; /* the lowest among the words from each of `sampled_words` to the next */
    uint32_t tier_words[TIERS_MAX + 1]; /* how many each has, from 1 */

    uint32_t escapes; /* a mask of the symbols that begin a rare letter */
    /* Indexes into `alphabet`, plus one, so that 0 means none. */
    uint8_t letter_of_ascii[128];
    uint8_t letter_of_symbols[SYMBOL_COUNT][SYMBOL_COUNT + 1];

    /* The indexes into `alphabet` of the letters, such as ß, that case folding makes several of. */
    uint8_t ligatures[ALPHABET_MAX];
    uint32_t ligature_count;

    struct span file;
    bool is_mapped;
};

/* Maps a file that nobody will change: one in the cache. Returns NULL and fills `error` if it is
 * unreadable, damaged, or from a later format. The caller owns one reference. */
struct dictionary *dictionary_map(int fd, struct error *error);

/* The same for a file in memory, which it takes from the caller even when it fails. */
struct dictionary *dictionary_adopt(struct buffer *file, struct error *error);

/* Any thread may take or drop a reference. Dropping one to NULL does nothing. */
const struct dictionary *dictionary_hold(const struct dictionary *dictionary);
void dictionary_release(const struct dictionary *dictionary);

enum { FINGERPRINT_SIZE = 17 };
void dictionary_fingerprint(const struct dictionary *dictionary, char text[FINGERPRINT_SIZE]);

static inline bool dictionary_is_compiled(struct span contents)
{
    return span_starts(contents, COMPILED_MAGIC);
}

const struct letter *dictionary_wide_letter(const struct dictionary *dictionary,
                                            uint32_t code_point);

/* Returns NULL for a letter that no word has. */
static inline const struct letter *dictionary_letter(const struct dictionary *dictionary,
                                                     uint32_t code_point)
{
    if (code_point >= COUNT_OF(dictionary->letter_of_ascii))
        return dictionary_wide_letter(dictionary, code_point);
    uint8_t number = dictionary->letter_of_ascii[code_point];
    return number ? &dictionary->alphabet[number - 1] : NULL;
}

/* The word of a node that has NODE_IS_WORD. */
static inline const struct word *dictionary_word(const struct dictionary *dictionary, uint32_t node)
{
    assert(node < dictionary->node_count);
    return (const struct word *)(dictionary->words + dictionary->word_at[node]);
}

static inline bool dictionary_holds(const struct dictionary *dictionary, const struct word *word)
{
    return (uintptr_t)word - (uintptr_t)dictionary->file.data < dictionary->file.size;
}

static inline size_t dictionary_tier_place(const struct dictionary *dictionary,
                                           const struct word *word)
{
    return (size_t)((const char *)word - dictionary->words) / WORD_BYTES_MIN;
}

/* For a dictionary with tiers, and one of its words. */
static inline unsigned dictionary_tier(const struct dictionary *dictionary, const struct word *word)
{
    return dictionary->tiers[dictionary_tier_place(dictionary, word)];
}

/* Compilers turn this into one instruction where there is one, and else it beats their own call. */
static inline uint32_t mask_count(uint32_t mask)
{
    mask -= mask >> 1 & 0x55555555;
    mask = (mask & 0x33333333) + (mask >> 2 & 0x33333333);
    return ((mask + (mask >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

/* The child for a symbol that is in the node's mask. */
static inline uint32_t node_child(struct node node, unsigned symbol)
{
    return node.first + mask_count(node.mask & ((UINT32_C(1) << symbol) - 1));
}

/* Moves `node` down by one letter. Returns false if no word goes on with it. */
static inline bool dictionary_step(const struct dictionary *dictionary, const struct letter *letter,
                                   uint32_t *node)
{
    for (size_t i = 0; i < 2 && letter->symbols[i] != SYMBOL_NONE; i++) {
        if (!(dictionary->nodes[*node].mask >> letter->symbols[i] & 1))
            return false;
        *node = node_child(dictionary->nodes[*node], letter->symbols[i]);
    }
    return true;
}

/* The word with this folded key, or NULL. */
const struct word *dictionary_find(const struct dictionary *dictionary, struct span key);

/* The words that begin with a folded prefix stand together. Returns false if there are none; else
 * word_next leads from `first` to `last`. */
bool dictionary_range(const struct dictionary *dictionary, struct span prefix,
                      const struct word **first, const struct word **last);

/* How many words stand before this one. */
size_t dictionary_rank(const struct dictionary *dictionary, const struct word *word);

/* The first word from `word` to `last` whose tier is at most `max_tier`, or NULL. */
const struct word *dictionary_seek_tier(const struct dictionary *dictionary,
                                        const struct word *word, const struct word *last,
                                        unsigned max_tier);

/* Whether a ban list names this spelling of the key or, if `spelling` is empty, any. */
bool dictionary_bans(const struct dictionary *dictionary, struct span key, struct span spelling);

/* Whether a loose ban takes every spelling of the key. */
bool dictionary_bans_loosely(const struct dictionary *dictionary, struct span key);

/* Counts among the words of a SECTION_WORDS. */
struct q_words dictionary_count_q_words(struct span words, const struct folding *folding);

static inline struct span word_spelling(const struct word *word)
{
    return (struct span){word->spelling, word->size};
}

/* The other spellings, separated by commas. Mostly empty. */
static inline const char *word_others(const struct word *word)
{
    return word->spelling + word->size;
}

static inline const struct word *word_next(const struct word *word)
{
    return (const struct word *)(word_others(word) + strlen(word_others(word)) + 1);
}

/* The first eight bytes of the spelling, as a number that orders words as far as those do. */
static inline uint64_t word_start(const struct word *word)
{
    uint64_t bytes = 0;
    memcpy(&bytes, word->spelling, sizeof bytes); /* WORDS_PADDING allows it */
    uint64_t past_end = UINT64_MAX >> 8 >> (size_min(word->size, 8) - 1) * 8;
    return __builtin_bswap64(bytes) & ~past_end;
}

/* Code-point order of the spellings. */
static inline int word_compare(const struct word *a, const struct word *b)
{
    if (word_start(a) != word_start(b))
        return word_start(a) < word_start(b) ? -1 : 1;
    return span_compare(word_spelling(a), word_spelling(b));
}
