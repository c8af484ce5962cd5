/* The compiled dictionary on disk, which is also its form in memory. Numbers are little-endian.
 * Files of every released version must keep opening: tests/formats/ holds one of each.
 *
 * Format 1, which is only read, lacks the table of further sections after the header. */
#pragma once

#include "common/text/letters.h"
#include "common/text/tier_file.h"
#include "common/text/wordlist.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are mapped as they are");

enum {
    FORMAT_VERSION = 2, /* the latest */
    ALPHABET_MAX = 255,
    SPELLING_BYTES_MAX = 255,
    TRIE_DEPTH_MAX = 254,
    WORD_BYTES_MIN = 4, /* of a struct word, with its spelling and NUL */
    WORDS_PADDING = 32, /* zero bytes after the last word, so that words are copied in blocks */
};

/* The trie branches on symbols. A common letter is one symbol. In an alphabet of more than 30,
 * each rare letter is two, an escape and an index, so that a node's children always fit one mask.
 */
enum { SYMBOL_COUNT = 30, SYMBOL_NONE = 30 /* its bit is never set */ };

#define NODE_IS_WORD (UINT32_C(1) << 31)
#define NODE_CHILDREN ((UINT32_C(1) << SYMBOL_COUNT) - 1)

/* Nodes stand in breadth-first order, the root first, so a node's children stand together. */
struct node {
    uint32_t mask;  /* a bit for the symbol of each child, and NODE_IS_WORD */
    uint32_t first; /* the first child */
};

struct letter {
    uint32_t code_point;
    uint32_t count;     /* how often the words use it */
    uint8_t symbols[2]; /* the second is SYMBOL_NONE for a common letter */
    uint8_t unused[2];
};

/* After the spelling come the other spellings that fold to the same word, separated by commas and
 * ended by NUL. */
struct word {
    uint8_t length; /* in letters, after folding */
    uint8_t size;   /* of the spelling, in bytes */
    char spelling[];
};

enum section {
    SECTION_ALPHABET, /* struct letter, by code point */
    SECTION_NODES,    /* struct node */
    SECTION_WORD_AT,  /* for each node, the uint32_t offset of its word in SECTION_WORDS */
    SECTION_WORDS,    /* struct word, in the trie's depth-first order */
    SECTION_BANNED,   /* lines of "key spelling", sorted */
    SECTION_REPORT,   /* lines of "reason count=N examples=a,b": what the lists lost */
    SECTION_COUNT
};

enum {
    FLAG_FOLD_ACCENTS = 1,
    FLAG_TURKISH_CASE = 2,
    FLAG_HAD_COLUMNS = 4,
    FLAG_SPARES_SIGNS = 8,  /* folding accents leaves every vowel sign */
    FLAG_TIERS_WARNED = 16, /* neither written nor heeded any more */
    FLAGS_OF_FORMAT_1 = 7,
    FLAGS_OF_FORMAT_2 = 31,
};

struct extent {
    uint64_t offset; /* a multiple of 64 */
    uint64_t size;
};

struct header {
    char magic[8]; /* COMPILED_MAGIC */
    uint32_t version;
    uint32_t unused;
    uint64_t checksum;    /* XXH3 of everything after this field, with version - 1 as its seed */
    uint64_t fingerprint; /* of the words, bans, tiers and folding, not of how the lists looked */
    uint32_t flags;
    uint32_t kept_count;
    uint32_t kept[FOLDING_KEPT_MAX];
    struct extent sections[SECTION_COUNT];
};

static_assert(sizeof(struct header) == 264, "the header is frozen");

/* A new kind of section takes the next number, and needs no new format. */
enum extra_section {
    EXTRA_FOLDS,      /* struct letter_fold, by letter */
    EXTRA_TIERS,      /* struct tiers */
    EXTRA_LOOSE_BANS, /* lines with the caseless key of each loose ban, sorted; see bans.h */
    EXTRA_Q_WORDS,    /* struct q_words */
    EXTRA_OMISSIONS,  /* lines as in SECTION_REPORT: what the lists had beside their entries */
    EXTRA_REMARKS,    /* only in the cache: lines of a list's number from 0 and a warning on it */
    EXTRA_COUNT,
    FIRST_OPTIONAL_EXTRA = EXTRA_LOOSE_BANS,
};

struct q_words {
    uint32_t count;     /* of the words with a q */
    uint32_t without_u; /* of those, the ones in which no u follows it */
};

/* No two words start within WORD_BYTES_MIN bytes, so a word's offset in SECTION_WORDS, divided by
 * that, leads straight to its tier. The bytes that no word leads to mean nothing. */
struct tiers {
    uint32_t list_count;
    uint8_t of_word[]; /* from 1 to list_count + 1 */
};

static inline size_t tiers_size(size_t words_size)
{
    return sizeof(struct tiers) + words_size / WORD_BYTES_MIN;
}

/* In format 2 this follows the header. It lists only the sections that the file has. */
struct section_table {
    char unicode_version[12]; /* that the words were folded under, padded with NUL */
    uint32_t count;
    struct section_row {
        uint32_t kind;        /* enum extra_section, in rising order */
        uint32_t is_optional; /* a reader that does not know the kind may pass over it */
        struct extent extent;
    } rows[];
};

static_assert(sizeof(struct section_table) == 16 && sizeof(struct section_row) == 24 &&
                  sizeof(struct letter_fold) == 16,
              "the table and the folds are frozen");

/* The checksum of a whole file, which is at least a header long. */
uint64_t format_checksum(struct span file);
