#include "daemon/dictionary/bans.h"

#include <stdlib.h>

struct ban {
    const struct entry *entry;
    bool is_exact;
};

static int by_key_and_spelling(const void *a, const void *b)
{
    const struct entry *left = ((const struct ban *)a)->entry;
    const struct entry *right = ((const struct ban *)b)->entry;
    int order = span_compare(entry_key(left), entry_key(right));
    return order ? order : letters_compare_spellings(entry_spelling(left), entry_spelling(right));
}

static int by_text(const void *a, const void *b)
{
    return span_compare(*(const struct span *)a, *(const struct span *)b);
}

static struct ban *find_spelling(const struct bans *bans, const struct entry *entry)
{
    return bsearch(&(struct ban){.entry = entry}, bans->all, bans->count, sizeof *bans->all,
                   by_key_and_spelling);
}

static void gather(struct bans *bans, const struct collection *collection)
{
    size_t count = 0;
    bans->all = allocate(collection->entry_count - collection->kept, sizeof *bans->all);
    for (struct span rest = buffer_span(&collection->entries); rest.size;) {
        const struct entry *entry = entry_next(&rest);
        if (entry->kind != ENTRY_WORD)
            bans->all[count++].entry = entry;
    }
    qsort(bans->all, count, sizeof *bans->all, by_key_and_spelling);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_key_and_spelling(&bans->all[bans->count - 1], &bans->all[i]) != 0)
            bans->all[bans->count++] = bans->all[i];
        bans->all[bans->count - 1].is_exact |= bans->all[i].entry->kind == ENTRY_EXACT_BAN;
    }
}

static void list_loose(struct bans *bans)
{
    for (size_t i = 0; i < bans->count; i++) {
        if (bans->all[i].is_exact)
            continue;
        letters_add_caseless(&bans->loose_text, entry_key(bans->all[i].entry));
        buffer_add_byte(&bans->loose_text, '\n');
    }
    bans->loose = allocate(bans->count, sizeof *bans->loose);
    for (struct span rest = buffer_span(&bans->loose_text); rest.size;)
        bans->loose[bans->loose_count++] = span_cut(&rest, '\n');
    qsort(bans->loose, bans->loose_count, sizeof *bans->loose, by_text);
}

void bans_init(struct bans *bans, const struct collection *collection)
{
    *bans = (struct bans){0};
    if (collection->entry_count == collection->kept)
        return;
    gather(bans, collection);
    for (struct span rest = buffer_span(&collection->entries); rest.size;) {
        const struct entry *entry = entry_next(&rest);
        struct ban *ban = entry->kind == ENTRY_WORD ? find_spelling(bans, entry) : NULL;
        if (ban)
            ban->is_exact = true;
    }
    list_loose(bans);
}

bool bans_take(struct bans *bans, const struct entry *word)
{
    if (bans->count && find_spelling(bans, word))
        return true;
    if (bans->loose_count == 0)
        return false;
    bans->scratch.size = 0;
    letters_add_caseless(&bans->scratch, entry_key(word));
    const struct span caseless = buffer_span(&bans->scratch);
    return bsearch(&caseless, bans->loose, bans->loose_count, sizeof caseless, by_text);
}

void bans_write(const struct bans *bans, struct buffer *all, struct buffer *loose)
{
    for (size_t i = 0; i < bans->count; i++) {
        buffer_add_span(all, entry_key(bans->all[i].entry));
        buffer_add_byte(all, ' ');
        buffer_add_span(all, entry_spelling(bans->all[i].entry));
        buffer_add_byte(all, '\n');
    }
    for (size_t i = 0; i < bans->loose_count; i++) {
        buffer_add_span(loose, bans->loose[i]);
        buffer_add_byte(loose, '\n');
    }
}

void bans_free(struct bans *bans)
{
    free(bans->all);
    free(bans->loose);
    buffer_free(&bans->loose_text);
    buffer_free(&bans->scratch);
}
