/* Opens compiled dictionaries. Every index is checked here, once, so that searches need no checks.
 */
#include "daemon/dictionary/dictionary.h"

#include "common/base/utf8.h"
#include "common/rules/rules.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>
#include <xxhash.h>

uint64_t format_checksum(struct span file)
{
    struct span covered = span_after(file, offsetof(struct header, fingerprint));
    return XXH3_64bits_withSeed(covered.data, covered.size,
                                ((const struct header *)file.data)->version - 1);
}

static bool damaged(struct error *error, const char *part)
{
    return FAIL(error, ERROR_BAD_FILE, "the compiled dictionary is damaged (%s); compile it again",
                part);
}

static bool is_within(struct extent extent, struct span file)
{
    return extent.offset % 64 == 0 && extent.offset <= file.size &&
           extent.size <= file.size - extent.offset && extent.size <= UINT32_MAX;
}

/* Empty for format 1. */
static const struct section_table *table_of(struct span file)
{
    static const struct section_table none;
    const struct header *header = (const struct header *)file.data;
    return header->version == 1 ? &none : (const struct section_table *)(header + 1);
}

static bool check_table(struct span file, struct error *error)
{
    const struct section_table *table = table_of(file);
    const size_t start = sizeof(struct header) + sizeof *table;
    if (file.size < start || table->count > (file.size - start) / sizeof *table->rows)
        return damaged(error, "it is cut short");
    for (const struct section_row *row = table->rows; row < table->rows + table->count; row++) {
        if (!is_within(row->extent, file) || (row > table->rows && row->kind <= row[-1].kind))
            return damaged(error, "sections");
        if (row->kind >= EXTRA_COUNT && !row->is_optional)
            return FAIL(error, ERROR_BAD_FILE,
                        "the compiled dictionary has a section of kind %u, which this boggled does "
                        "not know; upgrade, or compile it again",
                        row->kind);
    }
    return true;
}

static bool check_header(struct span file, struct error *error)
{
    const struct header *header = (const struct header *)file.data;
    if (!dictionary_is_compiled(file))
        return FAIL(error, ERROR_BAD_FILE, "not a compiled dictionary");
    if (file.size < sizeof *header)
        return damaged(error, "it is cut short");
    if (header->version > FORMAT_VERSION)
        return FAIL(error, ERROR_BAD_FILE,
                    "the compiled dictionary has format %u, and this boggled reads up to %d; "
                    "upgrade, or compile it again",
                    header->version, FORMAT_VERSION);
    uint32_t known_flags = header->version == 1 ? FLAGS_OF_FORMAT_1 : FLAGS_OF_FORMAT_2;
    if (header->version == 0 || header->unused || header->flags & ~known_flags ||
        header->kept_count > FOLDING_KEPT_MAX)
        return damaged(error, "header");
    for (size_t i = 0; i < SECTION_COUNT; i++)
        if (!is_within(header->sections[i], file))
            return damaged(error, "sections");
    return check_table(file, error);
}

static struct span section_of(const struct dictionary *dictionary, enum section section)
{
    const struct header *header = (const struct header *)dictionary->file.data;
    return (struct span){dictionary->file.data + header->sections[section].offset,
                         header->sections[section].size};
}

/* Empty if the file has none. */
static struct span extra_section_of(const struct dictionary *dictionary, enum extra_section kind)
{
    const struct section_table *table = table_of(dictionary->file);
    for (const struct section_row *row = table->rows; row < table->rows + table->count; row++)
        if (row->kind == kind)
            return (struct span){dictionary->file.data + row->extent.offset, row->extent.size};
    return span_of("");
}

/* A letter of a later Unicode could be neither typed nor folded here. */
static bool check_letter(const struct dictionary *dictionary, uint32_t code_point,
                         struct error *error)
{
    if (letter_is_letter(code_point) || letter_is_mark(code_point))
        return true;
    if (code_point >= UTF8_INVALID ||
        utf8proc_category((int32_t)code_point) != UTF8PROC_CATEGORY_CN)
        return damaged(error, "letters");
    const struct section_table *table = table_of(dictionary->file);
    return FAIL(error, ERROR_BAD_FILE,
                "the dictionary was compiled under a later Unicode%s%.*s, and has the letter "
                "U+%04X, which Unicode %s lacks; upgrade libutf8proc, or compile it again here",
                table->unicode_version[0] ? ", " : "", (int)sizeof table->unicode_version,
                table->unicode_version, code_point, utf8proc_unicode_version());
}

static bool read_folding(struct dictionary *dictionary, struct error *error)
{
    const struct header *header = (const struct header *)dictionary->file.data;
    struct span folds = extra_section_of(dictionary, EXTRA_FOLDS);
    struct folding *folding = &dictionary->folding;
    if (folds.size > sizeof folding->folds || folds.size % sizeof *folding->folds)
        return damaged(error, "folds");
    folding->accents = header->flags & FLAG_FOLD_ACCENTS;
    folding->turkish = header->flags & FLAG_TURKISH_CASE;
    folding->strips_signs = folding->accents && !(header->flags & FLAG_SPARES_SIGNS);
    folding->kept_count = header->kept_count;
    folding->fold_count = (uint32_t)(folds.size / sizeof *folding->folds);
    memcpy(folding->kept, header->kept, header->kept_count * sizeof *header->kept);
    memcpy(folding->folds, folds.data, folds.size);
    return true;
}

static bool check_letters(const struct dictionary *dictionary, struct error *error)
{
    const struct folding *folding = &dictionary->folding;
    bool ok = true;
    for (size_t i = 0; ok && i < dictionary->letter_count; i++)
        ok = check_letter(dictionary, dictionary->alphabet[i].code_point, error);
    for (size_t i = 0; ok && i < folding->kept_count; i++)
        ok = check_letter(dictionary, folding->kept[i], error);
    for (size_t i = 0; ok && i < folding->fold_count; i++) {
        const struct letter_fold *fold = &folding->folds[i];
        ok = (i == 0 || fold->letter > fold[-1].letter || damaged(error, "folds")) &&
             check_letter(dictionary, fold->letter, error);
        for (size_t k = 0; ok && k < FOLD_LETTERS_MAX && (k == 0 || fold->as[k]); k++)
            ok = check_letter(dictionary, fold->as[k], error);
    }
    return ok;
}

static bool index_alphabet(struct dictionary *dictionary)
{
    struct span section = section_of(dictionary, SECTION_ALPHABET);
    dictionary->alphabet = (const struct letter *)section.data;
    dictionary->letter_count = (uint32_t)(section.size / sizeof(struct letter));
    if (dictionary->letter_count > ALPHABET_MAX)
        return false;
    uint32_t plain = 0;
    for (uint32_t i = 0; i < dictionary->letter_count; i++) {
        const struct letter *letter = &dictionary->alphabet[i];
        if (letter->symbols[0] >= SYMBOL_COUNT || letter->symbols[1] > SYMBOL_NONE ||
            (i > 0 && letter->code_point <= letter[-1].code_point) || letter->count == 0)
            return false;
        uint8_t *number = &dictionary->letter_of_symbols[letter->symbols[0]][letter->symbols[1]];
        if (*number)
            return false;
        *number = (uint8_t)(i + 1);
        if (letter->code_point < COUNT_OF(dictionary->letter_of_ascii))
            dictionary->letter_of_ascii[letter->code_point] = *number;
        if (letter_folds_to_several(letter->code_point))
            dictionary->ligatures[dictionary->ligature_count++] = (uint8_t)i;
        *(letter->symbols[1] == SYMBOL_NONE ? &plain : &dictionary->escapes) |=
            UINT32_C(1) << letter->symbols[0];
    }
    return (plain & dictionary->escapes) == 0;
}

static bool is_printable(struct span text)
{
    return utf8_printable_size(text) == text.size;
}

/* Whether a spelling can stand in a reply as it is. */
static bool is_spelling(struct span text)
{
    return is_printable(text) && !span_has(text, ' ') && !span_has(text, '=');
}

/* The same, sixteen bytes at once, for a short spelling of bytes from ` to ~, as most are. Start-up
 * is mostly this check. WORDS_PADDING allows the read. */
static inline bool is_plain_spelling(const struct word *word)
{
    typedef int8_t bytes __attribute__((vector_size(16)));
    const bytes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    bytes text;
    uint64_t halves[2];
    memcpy(&text, word->spelling, sizeof text);
    bytes odd = (places < (int8_t)word->size) & ((text < '`') | (text > '~'));
    memcpy(halves, &odd, sizeof halves);
    return word->size <= sizeof text && !(halves[0] | halves[1]);
}

/* Sets the bit in `starts` for the offset of each word. */
static bool index_words(struct dictionary *dictionary, struct span section, uint64_t *starts)
{
    if (section.size < WORDS_PADDING || section.data[section.size - 1] != '\0')
        return false;
    const size_t end = section.size - WORDS_PADDING;
    const struct word *previous = NULL;
    bool is_in_order = true;
    uint32_t count = 0;
    dictionary->sampled_words =
        reallocate(NULL, end / WORD_BYTES_MIN / WORDS_IN_SAMPLE + 1, sizeof(uint32_t));
    for (size_t at = 0; at < end; at++, count++) {
        const struct word *word = (const struct word *)(section.data + at);
        starts[at / 64] |= UINT64_C(1) << at % 64;
        if (count % WORDS_IN_SAMPLE == 0)
            dictionary->sampled_words[count / WORDS_IN_SAMPLE] = (uint32_t)at;
        at += sizeof *word + word->size;
        if (at >= end || word->length == 0 || word->length > WORD_LETTERS_MAX || word->size == 0 ||
            (!is_plain_spelling(word) && !is_spelling(word_spelling(word))))
            return false;
        is_in_order = is_in_order && (!previous || word_compare(previous, word) < 0);
        previous = word;
        if (section.data[at] != '\0') {
            struct span others = span_of(word_others(word));
            at += others.size;
            if (at >= end || !is_spelling(others))
                return false;
        }
    }
    dictionary->word_count = count;
    dictionary->words_size = section.size;
    dictionary->is_in_order = is_in_order;
    return true;
}

/* Nodes must form one tree in breadth-first order, in which every leaf is a word: a node's children
 * come after it, and end where the next node's begin. No step depends on the last, so the compiler
 * can check several nodes at once. */
static bool check_shape(struct dictionary *dictionary)
{
    const struct node *nodes = dictionary->nodes;
    const uint32_t last = dictionary->node_count - 1;
    uint32_t bad = (nodes[0].first != 1) | (nodes[0].mask & NODE_IS_WORD) |
                   (nodes[last].first != dictionary->node_count) |
                   (nodes[last].mask != (last ? NODE_IS_WORD : 0));
    for (size_t i = 0; i < last; i++) {
        uint32_t mask = nodes[i].mask;
        bad |= (nodes[i + 1].first - nodes[i].first - mask_count(mask & NODE_CHILDREN)) |
               (mask & UINT32_C(1) << SYMBOL_NONE) | (mask == 0) | (nodes[i].first <= (uint32_t)i) |
               (nodes[i].first > dictionary->node_count);
    }
    for (uint32_t level = 1; !bad && level <= last; level = nodes[level].first)
        bad = ++dictionary->depth > TRIE_DEPTH_MAX;
    return !bad;
}

static bool check_word_at(const struct dictionary *dictionary, const uint64_t *starts,
                          size_t words_size)
{
    uint32_t words = 0;
    uint32_t sound = 0;
    for (size_t i = 0; i < dictionary->node_count; i++) {
        uint32_t is_word = dictionary->nodes[i].mask >> 31;
        uint32_t at = dictionary->word_at[i];
        if (at >= words_size)
            return false;
        words += is_word;
        sound += is_word & (uint32_t)(starts[at / 64] >> at % 64);
    }
    return words == dictionary->word_count && sound == words;
}

/* The checks that need only the sections' bounds. A large file has them done on a second thread. */
struct side_checks {
    struct dictionary *dictionary;
    bool has_checksum, has_shape;
};

static void *run_side_checks(void *argument)
{
    struct side_checks *checks = argument;
    struct span file = checks->dictionary->file;
    checks->has_checksum = ((const struct header *)file.data)->checksum == format_checksum(file);
    checks->has_shape = check_shape(checks->dictionary);
    return NULL;
}

static bool index_trie(struct dictionary *dictionary, struct error *error)
{
    struct span nodes = section_of(dictionary, SECTION_NODES);
    struct span word_at = section_of(dictionary, SECTION_WORD_AT);
    struct span words = section_of(dictionary, SECTION_WORDS);
    dictionary->nodes = (const struct node *)nodes.data;
    dictionary->word_at = (const uint32_t *)word_at.data;
    dictionary->words = words.data;
    dictionary->node_count = (uint32_t)(nodes.size / sizeof(struct node));
    if (dictionary->node_count == 0 || word_at.size / sizeof(uint32_t) != dictionary->node_count)
        return damaged(error, "sections");

    struct side_checks checks = {.dictionary = dictionary};
    pthread_t thread;
    bool has_thread =
        dictionary->file.size > MIB && pthread_create(&thread, NULL, run_side_checks, &checks) == 0;
    uint64_t *starts = allocate(words.size / 64 + 1, sizeof *starts);
    bool has_words =
        index_words(dictionary, words, starts) && check_word_at(dictionary, starts, words.size);
    free(starts);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        run_side_checks(&checks);
    if (!checks.has_checksum)
        return damaged(error, "wrong checksum");
    return (has_words && checks.has_shape) || damaged(error, "trie");
}

static bool index_tiers(struct dictionary *dictionary)
{
    struct span section = extra_section_of(dictionary, EXTRA_TIERS);
    const struct tiers *tiers = (const void *)section.data;
    if (section.size == 0)
        return true;
    if (section.size != tiers_size(section_of(dictionary, SECTION_WORDS).size) ||
        tiers->list_count == 0 || tiers->list_count > TIER_LISTS_MAX)
        return false;
    dictionary->tier_lists = tiers->list_count;
    dictionary->tiers = tiers->of_word;
    dictionary->sampled_tiers = allocate(dictionary->word_count / WORDS_IN_SAMPLE + 1, 1);
    const struct word *word = (const struct word *)dictionary->words;
    for (size_t i = 0; i < dictionary->word_count; i++, word = word_next(word)) {
        const unsigned tier = dictionary_tier(dictionary, word);
        uint8_t *lowest = &dictionary->sampled_tiers[i / WORDS_IN_SAMPLE];
        if (tier == 0 || tier > dictionary->tier_lists + 1)
            return false;
        dictionary->tier_words[tier]++;
        *lowest = (uint8_t)size_min(tier, *lowest ? *lowest : tier);
    }
    return true;
}

/* The counts are stored to spare start-up a pass over the words, but the section is optional. */
static void read_q_words(struct dictionary *dictionary)
{
    struct span section = extra_section_of(dictionary, EXTRA_Q_WORDS);
    const struct q_words words =
        section.size == sizeof words
            ? *(const struct q_words *)section.data
            : dictionary_count_q_words(section_of(dictionary, SECTION_WORDS), &dictionary->folding);
    dictionary->q_is_plain = words.without_u > words.count / 2;
}

static bool is_lines(struct span text)
{
    while (text.size)
        if (!is_printable(span_cut(&text, '\n')))
            return false;
    return true;
}

static bool index_file(struct dictionary *dictionary, struct error *error)
{
    if (!check_header(dictionary->file, error))
        return false;
    const struct header *header = (const struct header *)dictionary->file.data;
    dictionary->fingerprint = header->fingerprint;
    dictionary->had_columns = header->flags & FLAG_HAD_COLUMNS;
    dictionary->banned = section_of(dictionary, SECTION_BANNED);
    dictionary->loose_bans = extra_section_of(dictionary, EXTRA_LOOSE_BANS);
    dictionary->report = section_of(dictionary, SECTION_REPORT);
    dictionary->omissions = extra_section_of(dictionary, EXTRA_OMISSIONS);
    dictionary->remarks = extra_section_of(dictionary, EXTRA_REMARKS);
    return index_trie(dictionary, error) && read_folding(dictionary, error) &&
           (index_alphabet(dictionary) || damaged(error, "alphabet")) &&
           check_letters(dictionary, error) &&
           (index_tiers(dictionary) || damaged(error, "tiers")) &&
           ((is_lines(dictionary->banned) && is_lines(dictionary->report) &&
             is_lines(dictionary->omissions) && is_lines(dictionary->remarks)) ||
            damaged(error, "notes"));
}

static struct dictionary *open_file(struct span file, bool is_mapped, struct error *error)
{
    struct dictionary *dictionary = allocate(1, sizeof *dictionary);
    static atomic_uint_fast64_t opened;
    dictionary->references = 1;
    dictionary->serial = ++opened;
    dictionary->file = file;
    dictionary->is_mapped = is_mapped;
    if (!index_file(dictionary, error)) {
        dictionary_release(dictionary);
        return NULL;
    }
    read_q_words(dictionary);
    return dictionary;
}

struct dictionary *dictionary_map(int fd, struct error *error)
{
    struct stat status;
    void *data = MAP_FAILED;
    if (fstat(fd, &status) == 0)
        data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0);
    if (data == MAP_FAILED) {
        error_format(error, ERROR_BAD_FILE, "cannot map the file: %s", strerror(errno));
        return NULL;
    }
    return open_file((struct span){data, (size_t)status.st_size}, true, error);
}

struct dictionary *dictionary_adopt(struct buffer *file, struct error *error)
{
    struct span contents = buffer_span(file);
    *file = (struct buffer){0};
    return open_file(contents, false, error);
}

const struct dictionary *dictionary_hold(const struct dictionary *dictionary)
{
    size_t before = atomic_fetch_add(&((struct dictionary *)dictionary)->references, 1);
    assert(before > 0);
    (void)before;
    return dictionary;
}

void dictionary_release(const struct dictionary *dictionary)
{
    if (!dictionary || atomic_fetch_sub(&((struct dictionary *)dictionary)->references, 1) > 1)
        return;
    if (dictionary->is_mapped)
        munmap((void *)dictionary->file.data, dictionary->file.size);
    else
        free((void *)dictionary->file.data);
    free(dictionary->sampled_words);
    free(dictionary->sampled_tiers);
    free((void *)dictionary);
}
