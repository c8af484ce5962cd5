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
#include <xxhash.h>

uint64_t format_checksum(struct span file)
{
    struct span covered = span_after(file, offsetof(struct header, fingerprint));
    return XXH3_64bits(covered.data, covered.size);
}

static bool damaged(struct error *error, const char *part)
{
    return FAIL(error, ERROR_BAD_FILE, "the compiled dictionary is damaged (%s); compile it again",
                part);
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
    if (header->version == 0 || header->unused || header->flags & ~(uint32_t)FLAGS_KNOWN ||
        header->kept_count > FOLDING_KEPT_MAX)
        return damaged(error, "header");
    for (size_t i = 0; i < header->kept_count; i++)
        if (!letter_is_letter(header->kept[i]) && !letter_is_mark(header->kept[i]))
            return damaged(error, "kept letters");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        uint64_t offset = header->sections[i].offset;
        if (offset % 64 || offset > file.size || header->sections[i].size > file.size - offset ||
            header->sections[i].size > UINT32_MAX)
            return damaged(error, "sections");
    }
    return true;
}

static struct span section_of(const struct dictionary *dictionary, enum section section)
{
    const struct header *header = (const struct header *)dictionary->file.data;
    return (struct span){dictionary->file.data + header->sections[section].offset,
                         header->sections[section].size};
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
            (!letter_is_letter(letter->code_point) && !letter_is_mark(letter->code_point)) ||
            (i > 0 && letter->code_point <= letter[-1].code_point) || letter->count == 0)
            return false;
        uint8_t *number = &dictionary->letter_of_symbols[letter->symbols[0]][letter->symbols[1]];
        if (*number)
            return false;
        *number = (uint8_t)(i + 1);
        if (letter->code_point < COUNT_OF(dictionary->letter_of_ascii))
            dictionary->letter_of_ascii[letter->code_point] = *number;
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
    /* A word takes at least four bytes. */
    dictionary->sampled_words = reallocate(NULL, end / 4 / WORDS_IN_SAMPLE + 1, sizeof(uint32_t));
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
    dictionary->folding.accents = header->flags & FLAG_FOLD_ACCENTS;
    dictionary->folding.turkish = header->flags & FLAG_TURKISH_CASE;
    dictionary->folding.kept_count = header->kept_count;
    memcpy(dictionary->folding.kept, header->kept, header->kept_count * sizeof *header->kept);
    dictionary->banned = section_of(dictionary, SECTION_BANNED);
    dictionary->report = section_of(dictionary, SECTION_REPORT);
    return index_trie(dictionary, error) &&
           (index_alphabet(dictionary) || damaged(error, "alphabet")) &&
           ((is_lines(dictionary->banned) && is_lines(dictionary->report)) ||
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
    if (index_file(dictionary, error))
        return dictionary;
    dictionary_release(dictionary);
    return NULL;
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
    free((void *)dictionary);
}
