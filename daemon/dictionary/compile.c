#include "daemon/dictionary/compile.h"

#include "common/base/reserve.h"
#include "common/base/utf8.h"
#include "daemon/dictionary/alphabet.h"
#include "daemon/dictionary/bans.h"
#include "daemon/dictionary/sort.h"
#include "daemon/dictionary/tiers.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>
#include <xxhash.h>

struct compiler {
    struct collection *collection;
    struct alphabet alphabet;
    struct buffer symbols;
    struct sort_item *items; /* payload: an entry's offset, and after write_words a word's */
    size_t count;
    struct bans bans;
    struct buffer words;
    uint32_t level_sizes[TRIE_DEPTH_MAX + 2];
    size_t node_count;
};

static const struct entry *entry_at(const struct collection *collection, size_t offset)
{
    return (const struct entry *)(collection->entries.data + offset);
}

static const char *symbols_of(const struct compiler *compiler, size_t item)
{
    return compiler->symbols.data + compiler->items[item].symbols;
}

/* Lists every word that no ban takes. */
static void apply_bans(struct compiler *compiler)
{
    struct collection *collection = compiler->collection;
    bans_init(&compiler->bans, collection);
    compiler->items = allocate(collection->kept, sizeof *compiler->items);
    for (struct span rest = buffer_span(&collection->entries); rest.size;) {
        const uint32_t offset = (uint32_t)(collection->entries.size - rest.size);
        const struct entry *entry = entry_next(&rest);
        if (entry->kind != ENTRY_WORD)
            continue;
        if (bans_take(&compiler->bans, entry))
            collection_count_skip(collection, SKIP_BANNED, entry_spelling(entry));
        else
            compiler->items[compiler->count++].payload = offset;
    }
}

static struct span key_of(const struct compiler *compiler, size_t item)
{
    return entry_key(entry_at(compiler->collection, compiler->items[item].payload));
}

static bool stopped(struct error *error)
{
    return FAIL(error, ERROR_TIMEOUT, "the compile was stopped");
}

static bool choose_alphabet(struct compiler *compiler, struct error *error)
{
    for (size_t i = 0; i < compiler->count; i++) {
        if (!collection_may_go_on(compiler->collection, i))
            return stopped(error);
        for (struct span key = key_of(compiler, i); key.size;) {
            struct letter *letter = alphabet_find(&compiler->alphabet, utf8_next(&key));
            if (!letter)
                return FAIL(error, ERROR_BAD_WORDS,
                            "the words have more than the limit of %d different letters, reached "
                            "at \"%.*s\"; split the list by language, or set fold_accents",
                            ALPHABET_MAX, SHOWN(key_of(compiler, i)));
            letter->count++;
        }
    }
    alphabet_assign_symbols(&compiler->alphabet);
    return true;
}

static bool encode_keys(struct compiler *compiler)
{
    struct buffer *symbols = &compiler->symbols;
    for (size_t i = 0; i < compiler->count; i++) {
        if (!collection_may_go_on(compiler->collection, i))
            return false;
        char *at = buffer_reserve(symbols, TRIE_DEPTH_MAX + 2);
        compiler->items[i].symbols = (uint32_t)symbols->size;
        for (struct span key = key_of(compiler, i); key.size;) {
            const struct letter *letter = alphabet_find(&compiler->alphabet, utf8_next(&key));
            *at++ = (char)(letter->symbols[0] + 1);
            *at = (char)(letter->symbols[1] + 1);
            at += letter->symbols[1] != SYMBOL_NONE;
        }
        *at++ = '\0';
        symbols->size = (size_t)(at - symbols->data);
    }
    return true;
}

static int by_spelling(const void *a, const void *b, void *collection)
{
    return span_compare(
        entry_spelling(entry_at(collection, ((const struct sort_item *)a)->payload)),
        entry_spelling(entry_at(collection, ((const struct sort_item *)b)->payload)));
}

/* Writes one word from the entries that share its key. */
static void write_word(struct compiler *compiler, struct sort_item *items, size_t count)
{
    struct buffer *words = &compiler->words;
    if (count > 1)
        qsort_r(items, count, sizeof *items, by_spelling, compiler->collection);
    const struct entry *entry = entry_at(compiler->collection, items[0].payload);
    buffer_add(words, &(struct word){entry->length, entry->spelling_size}, sizeof(struct word));
    buffer_add_span(words, entry_spelling(entry));
    size_t others = words->size;
    for (size_t i = 1; i < count; i++) {
        if (by_spelling(&items[i - 1], &items[i], compiler->collection) == 0)
            continue;
        if (words->size > others)
            buffer_add_byte(words, ',');
        buffer_add_span(words, entry_spelling(entry_at(compiler->collection, items[i].payload)));
    }
    buffer_add_byte(words, '\0');
    /* A letter's count is of words, so that a repeated line changes nothing. */
    for (struct span key = entry_key(entry); key.size;)
        alphabet_find(&compiler->alphabet, utf8_next(&key))->count++;
}

static size_t shared_start(const char *a, const char *b)
{
    size_t size = 0;
    while (a[size] && a[size] == b[size])
        size++;
    return size;
}

/* Leaves one item for each word, and counts the nodes on each level of the trie. */
static bool write_words(struct compiler *compiler)
{
    size_t word_count = 0;
    const char *previous = "";
    for (size_t i = 0; i < compiler->alphabet.count; i++)
        compiler->alphabet.letters[i].count = 0;
    compiler->level_sizes[0] = 1;
    compiler->node_count = 1;
    for (size_t i = 0, end = 0; i < compiler->count; i = end) {
        if (!collection_may_go_on(compiler->collection, word_count))
            return false;
        const char *symbols = symbols_of(compiler, i);
        for (end = i + 1; end < compiler->count && strcmp(symbols, symbols_of(compiler, end)) == 0;)
            end++;
        struct sort_item word = {.head = shared_start(previous, symbols),
                                 .symbols = compiler->items[i].symbols,
                                 .payload = (uint32_t)compiler->words.size};
        write_word(compiler, &compiler->items[i], end - i);
        for (size_t depth = word.head; symbols[depth]; depth++, compiler->node_count++)
            compiler->level_sizes[depth + 1]++;
        compiler->items[word_count++] = word;
        previous = symbols;
    }
    compiler->count = word_count;
    buffer_add(&compiler->words, (char[WORDS_PADDING]){0}, WORDS_PADDING);
    return true;
}

/* Sorted words meet the nodes of each level in order, so one cursor a level lays out the trie. An
 * item's head holds how many symbols it shares with the word before. */
static void write_trie(const struct compiler *compiler, struct node *nodes, uint32_t *word_at)
{
    uint32_t next[TRIE_DEPTH_MAX + 2] = {0};
    for (size_t depth = 1; depth < COUNT_OF(next); depth++)
        next[depth] = next[depth - 1] + compiler->level_sizes[depth - 1];
    nodes[next[0]++].first = next[1];
    for (size_t i = 0; i < compiler->count; i++) {
        const char *symbols = symbols_of(compiler, i);
        size_t depth = compiler->items[i].head;
        for (; symbols[depth]; depth++) {
            nodes[next[depth] - 1].mask |= UINT32_C(1) << (symbols[depth] - 1);
            nodes[next[depth + 1]++].first = next[depth + 2];
        }
        nodes[next[depth] - 1].mask |= NODE_IS_WORD;
        word_at[next[depth] - 1] = compiler->items[i].payload;
    }
}

/* A sum of the words' hashes, so that it does not depend on the order that symbols gave them.
 * Stored proofs depend on it, so it must not change for the same words. */
static uint64_t fingerprint(const struct compiler *compiler, const struct header *header,
                            struct span banned, struct span folds)
{
    const uint32_t folding = header->flags & (FLAG_FOLD_ACCENTS | FLAG_TURKISH_CASE);
    uint64_t sum = XXH3_64bits_withSeed(header->kept, sizeof header->kept, folding);
    for (size_t i = 0; i < compiler->count; i++) {
        const struct word *word = (const void *)(compiler->words.data + compiler->items[i].payload);
        sum += XXH3_64bits(word, (size_t)((const char *)word_next(word) - (const char *)word));
    }
    if (folds.size)
        sum = XXH3_64bits_withSeed(folds.data, folds.size, sum);
    return XXH3_64bits_withSeed(banned.data, banned.size, sum);
}

static struct header make_header(const struct collection *collection)
{
    const struct folding *folding = &collection->options.folding;
    /* Extra words over a file of format 1 must fold as its own do. */
    bool spares_signs = folding->accents && !folding->strips_signs;
    struct header header = {
        .version = FORMAT_VERSION,
        .flags = (folding->accents ? FLAG_FOLD_ACCENTS : 0U) |
                 (folding->turkish ? FLAG_TURKISH_CASE : 0U) |
                 (collection->skipped[OMIT_NOTE].count ? FLAG_HAD_COLUMNS : 0U) |
                 (spares_signs ? FLAG_SPARES_SIGNS : 0U),
        .kept_count = folding->kept_count,
    };
    memcpy(header.magic, COMPILED_MAGIC, sizeof header.magic);
    memcpy(header.kept, folding->kept, folding->kept_count * sizeof *folding->kept);
    return header;
}

/* Finds room for a section at the end of a file that is so far `file_size` long. */
static struct extent place(struct span section, size_t *file_size)
{
    struct extent extent = {(*file_size + 63) / 64 * 64, section.size};
    *file_size = extent.offset + extent.size;
    return extent;
}

/* Makes a file of the header and the sections. One with no data is left as zeros, and an extra
 * section that is empty is left out. */
static void lay_out(struct header *header, const struct span sections[SECTION_COUNT],
                    const struct span extras[EXTRA_COUNT], struct buffer *file)
{
    struct section_row rows[EXTRA_COUNT];
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < EXTRA_COUNT; kind++)
        if (extras[kind].size)
            rows[count++] = (struct section_row){kind, .is_optional = kind >= FIRST_OPTIONAL_EXTRA};
    size_t size = sizeof *header + sizeof(struct section_table) + count * sizeof *rows;
    for (size_t i = 0; i < SECTION_COUNT; i++)
        header->sections[i] = place(sections[i], &size);
    for (size_t i = 0; i < count; i++)
        rows[i].extent = place(extras[rows[i].kind], &size);

    *file = (struct buffer){allocate(size, 1), size, size};
    memcpy(file->data, header, sizeof *header);
    for (size_t i = 0; i < SECTION_COUNT; i++)
        if (sections[i].data)
            memcpy(file->data + header->sections[i].offset, sections[i].data, sections[i].size);
    struct section_table *table = (struct section_table *)(file->data + sizeof *header);
    snprintf(table->unicode_version, sizeof table->unicode_version, "%s",
             utf8proc_unicode_version());
    table->count = count;
    for (size_t i = 0; i < count; i++) {
        table->rows[i] = rows[i];
        if (extras[rows[i].kind].data)
            memcpy(file->data + rows[i].extent.offset, extras[rows[i].kind].data,
                   rows[i].extent.size);
    }
}

static struct tiers *tiers_in(const struct buffer *file)
{
    const struct section_table *table = (const void *)(file->data + sizeof(struct header));
    const struct section_row *row = table->rows;
    while (row->kind != EXTRA_TIERS)
        row++;
    return (struct tiers *)(file->data + row->extent.offset);
}

static bool write_file(struct compiler *compiler, struct buffer *file)
{
    const struct folding *folding = &compiler->collection->options.folding;
    const bool has_tiers = compiler->collection->tier_lists;
    struct buffer banned = {0};
    struct buffer loose_bans = {0};
    struct buffer report = {0};
    struct buffer omissions = {0};
    const struct q_words q_words = dictionary_count_q_words(buffer_span(&compiler->words), folding);
    bans_write(&compiler->bans, &banned, &loose_bans);
    collection_add_report(compiler->collection, &report, &omissions);
    buffer_free(&compiler->collection->entries);
    const struct span sections[SECTION_COUNT] = {
        [SECTION_ALPHABET] = {(const char *)compiler->alphabet.letters,
                              compiler->alphabet.count * sizeof(struct letter)},
        [SECTION_NODES] = {NULL, compiler->node_count * sizeof(struct node)},
        [SECTION_WORD_AT] = {NULL, compiler->node_count * sizeof(uint32_t)},
        [SECTION_WORDS] = buffer_span(&compiler->words),
        [SECTION_BANNED] = buffer_span(&banned),
        [SECTION_REPORT] = buffer_span(&report),
    };
    const struct span extras[EXTRA_COUNT] = {
        [EXTRA_FOLDS] = {(const char *)folding->folds,
                         folding->fold_count * sizeof *folding->folds},
        [EXTRA_TIERS] = {NULL, has_tiers ? tiers_size(compiler->words.size) : 0},
        [EXTRA_LOOSE_BANS] = buffer_span(&loose_bans),
        [EXTRA_Q_WORDS] = {(const char *)&q_words, sizeof q_words},
        [EXTRA_OMISSIONS] = buffer_span(&omissions),
        [EXTRA_REMARKS] = buffer_span(&compiler->collection->remarks),
    };

    struct header header = make_header(compiler->collection);
    header.fingerprint = fingerprint(compiler, &header, buffer_span(&banned), extras[EXTRA_FOLDS]);
    lay_out(&header, sections, extras, file);
    write_trie(compiler, (struct node *)(file->data + header.sections[SECTION_NODES].offset),
               (uint32_t *)(file->data + header.sections[SECTION_WORD_AT].offset));
    buffer_free(&banned);
    buffer_free(&loose_bans);
    buffer_free(&report);
    buffer_free(&omissions);
    if (has_tiers && !tiers_write(compiler->collection, file, tiers_in(file))) {
        buffer_free(file);
        return false;
    }
    ((struct header *)file->data)->checksum = format_checksum(buffer_span(file));
    return true;
}

bool compile_file(struct collection *collection, struct buffer *file, struct error *error)
{
    /* Keeps every offset, and the size of every section, within 32 bits. */
    if (collection->entries.size > 500 * MIB)
        return FAIL(error, ERROR_TOO_LARGE, "the words take more than the limit of 500 MiB");
    struct reserve reserve; /* for the worst case, in which no two words share a node */
    if (!reserve_open(&reserve, 16 * collection->entries.size))
        return FAIL_NO_MEMORY(error);
    struct compiler compiler = {.collection = collection};
    apply_bans(&compiler);
    bool ok = choose_alphabet(&compiler, error) &&
              ((encode_keys(&compiler) &&
                sort_by_symbols(compiler.items, compiler.count,
                                (const uint8_t *)compiler.symbols.data, collection) &&
                write_words(&compiler) && write_file(&compiler, file)) ||
               stopped(error));
    buffer_free(&compiler.symbols);
    buffer_free(&compiler.words);
    free(compiler.items);
    bans_free(&compiler.bans);
    reserve_close(&reserve);
    return ok;
}

struct dictionary *compile_dictionary(struct collection *collection, struct error *error)
{
    struct buffer file = {0};
    return compile_file(collection, &file, error) ? dictionary_adopt(&file, error) : NULL;
}
