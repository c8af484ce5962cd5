#include "daemon/tray/clean_list.h"

#include "common/base/utf8.h"
#include "common/text/offensive.h"
#include "daemon/dictionary/compile.h"

#include <pthread.h>

static void add_entries(struct collection *collection, struct span key, struct buffer *entry)
{
    uint32_t letters[WORD_LETTERS_MAX];
    for (size_t count = 0; key.size && count < WORD_LETTERS_MAX;) {
        letters[count++] = utf8_next(&key);
        entry->size = 0;
        for (size_t i = count; i-- > 0;)
            buffer_add_letter(entry, letters[i]);
        buffer_add_letter(entry, CLEAN_TURN);
        buffer_add_span(entry, key);
        collection_add(collection, buffer_span(entry), false);
    }
}

static bool compile_list(struct clean_list *list, const struct folding *folding,
                         struct error *error)
{
    struct collection words = {.options.folding = *folding};
    struct collection entries = {0};
    struct word_forms forms = {0};
    struct buffer entry = {0};
    for (struct span lines = offensive_words(); lines.size;) {
        const struct span word = span_cut(&lines, '\n');
        if (collection_add(&words, word, false) &&
            letters_normalize(folding, word, &forms) == FLAW_NONE)
            add_entries(&entries, buffer_span(&forms.key), &entry);
    }
    list->words = compile_dictionary(&words, error);
    list->gaddag = list->words ? compile_dictionary(&entries, error) : NULL;
    buffer_free(&entry);
    word_forms_free(&forms);
    collection_free(&entries);
    collection_free(&words);
    return list->gaddag;
}

static bool have_same_folds(const struct folding *a, const struct folding *b)
{
    return memcmp(a->folds, b->folds, sizeof a->folds) == 0;
}

/* The words have only a to z, so one list serves every folding that leaves those alone. A second
 * serves the latest of the rare foldings that do not. */
bool clean_list_open(struct clean_list *list, const struct folding *folding, struct error *error)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static struct clean_list plain;
    static struct clean_list folded;
    struct clean_list *kept = folding_changes_ascii(folding) ? &folded : &plain;
    pthread_mutex_lock(&mutex);
    bool ok = kept->gaddag && (kept == &plain || have_same_folds(&kept->words->folding, folding));
    if (!ok) {
        clean_list_close(kept);
        ok = compile_list(kept, folding, error);
    }
    if (ok)
        *list = (struct clean_list){dictionary_hold(kept->words), dictionary_hold(kept->gaddag)};
    pthread_mutex_unlock(&mutex);
    return ok;
}

void clean_list_close(struct clean_list *list)
{
    dictionary_release(list->words);
    dictionary_release(list->gaddag);
    *list = (struct clean_list){0};
}
