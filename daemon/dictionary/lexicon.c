#include "daemon/dictionary/lexicon.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "daemon/dictionary/compile.h"

#include <stdlib.h>

static int by_address(const void *a, const void *b)
{
    uintptr_t left = *(const uintptr_t *)a;
    uintptr_t right = *(const uintptr_t *)b;
    return (left > right) - (left < right);
}

static bool bans(const struct lexicon *lexicon, struct span key, struct span spelling)
{
    bool is_banned = dictionary_bans(lexicon->base, key, spelling);
    for (; lexicon && !is_banned; lexicon = lexicon->under)
        is_banned = lexicon->overlay && dictionary_bans(lexicon->overlay, key, spelling);
    return is_banned;
}

/* Whatever its tier. */
static const struct word *find(const struct lexicon *lexicon, struct span key)
{
    const struct dictionary *layer = NULL;
    for (size_t i = 0; (layer = lexicon_layer(lexicon, i)); i++) {
        const struct word *word = dictionary_find(layer, key);
        if (word && !lexicon_replaces(lexicon, word))
            return word;
    }
    return NULL;
}

static bool add_changes(struct lexicon *lexicon, const struct lexicon *beneath,
                        struct collection *collection, struct span words, bool is_banned,
                        struct error *error)
{
    size_t step = 0;
    for (struct span text; wire_next_item(&words, &text);) {
        if (!collection_may_go_on(collection, step++))
            return FAIL(error, ERROR_TIMEOUT, "the compile was stopped");
        if (!collection_add(collection, text, is_banned)) {
            if (is_banned)
                continue;
            return FAIL(error, ERROR_BAD_WORDS, "no tiles can spell the extra word \"%.*s\"",
                        SHOWN(text));
        }
        struct span key = buffer_span(&collection->forms.key);
        const struct word *word = find(beneath, key);
        /* A ban from beneath, such as the administrator's, outranks an extra word. */
        if (bans(beneath, key, buffer_span(&collection->forms.spelling)))
            collection_add(collection, text, true);
        if (!is_banned)
            collection_add_to_tier(collection, 1, text);
        if (!word)
            continue;
        lexicon->hidden[lexicon->hidden_count++] = (uintptr_t)word;
        collection_add_word(collection, word, false);
        if (collection->tier_lists)
            collection_add_to_tier(collection, lexicon_tier(beneath, word), word_spelling(word));
    }
    return true;
}

static void sort_hidden(struct lexicon *lexicon)
{
    size_t count = 0;
    qsort(lexicon->hidden, lexicon->hidden_count, sizeof *lexicon->hidden, by_address);
    for (size_t i = 0; i < lexicon->hidden_count; i++)
        if (count == 0 || lexicon->hidden[i] != lexicon->hidden[count - 1])
            lexicon->hidden[count++] = lexicon->hidden[i];
    lexicon->hidden_count = count;
}

bool lexicon_open(struct lexicon *lexicon, const struct dictionary *base, struct span extra,
                  struct span banned, struct error *error)
{
    return lexicon_open_over(lexicon, &(struct lexicon){.base = base}, extra, banned, NULL, NULL,
                             error);
}

bool lexicon_open_over(struct lexicon *lexicon, const struct lexicon *beneath, struct span extra,
                       struct span banned, bool (*may_go_on)(void *argument), void *argument,
                       struct error *error)
{
    const struct dictionary *base = beneath->base;
    *lexicon =
        (struct lexicon){.base = dictionary_hold(base), .under = beneath->overlay ? beneath : NULL};
    if (extra.size == 0 && banned.size == 0)
        return true;
    struct collection collection = {
        .options.folding = base->folding, .may_go_on = may_go_on, .argument = argument};
    collection_open_tiers(&collection, base->tier_lists);
    lexicon->hidden =
        allocate(span_count(extra, ',') + span_count(banned, ',') + 2, sizeof *lexicon->hidden);
    if (add_changes(lexicon, beneath, &collection, extra, false, error) &&
        add_changes(lexicon, beneath, &collection, banned, true, error))
        lexicon->overlay = compile_dictionary(&collection, error);
    collection_free(&collection);
    sort_hidden(lexicon);
    if (lexicon->overlay)
        return true;
    lexicon_close(lexicon);
    return false;
}

void lexicon_close(struct lexicon *lexicon)
{
    dictionary_release(lexicon->base);
    dictionary_release(lexicon->overlay);
    free(lexicon->hidden);
    *lexicon = (struct lexicon){0};
}

void lexicon_set_max_tier(struct lexicon *lexicon, uint64_t max_tier)
{
    lexicon->max_tier = max_tier <= lexicon->base->tier_lists ? (unsigned)max_tier : 0;
}

bool lexicon_replaces(const struct lexicon *lexicon, const struct word *word)
{
    const uintptr_t address = (uintptr_t)word;
    for (; lexicon; lexicon = lexicon->under)
        if (lexicon->hidden_count &&
            bsearch(&address, lexicon->hidden, lexicon->hidden_count, sizeof address, by_address))
            return true;
    return false;
}

const struct word *lexicon_find(const struct lexicon *lexicon, const struct word_forms *forms,
                                bool *is_banned)
{
    struct span key = buffer_span(&forms->key);
    const struct word *word = find(lexicon, key);
    /* With côte banned and cote kept, only a player who writes côte is refused. */
    *is_banned = bans(lexicon, key, word ? buffer_span(&forms->spelling) : span_of(""));
    return *is_banned || !word || lexicon_is_bonus(lexicon, word) ? NULL : word;
}

size_t lexicon_count_replaced(const struct lexicon *lexicon, const struct word *first,
                              const struct word *last)
{
    size_t count = 0;
    for (; lexicon; lexicon = lexicon->under)
        for (size_t i = 0; i < lexicon->hidden_count; i++)
            count +=
                lexicon->hidden[i] >= (uintptr_t)first && lexicon->hidden[i] <= (uintptr_t)last;
    return count;
}

bool lexicon_has_longer(const struct lexicon *lexicon, struct span key)
{
    const size_t length = utf8_length(key);
    const struct dictionary *layer = NULL;
    for (size_t i = 0; (layer = lexicon_layer(lexicon, i)); i++) {
        const struct word *word = NULL;
        const struct word *last = NULL;
        if (!dictionary_range(layer, key, &word, &last))
            continue;
        for (; word <= last; word = word_next(word)) {
            if (lexicon_is_bonus(lexicon, word))
                word = dictionary_seek_tier(layer, word, last, lexicon->max_tier);
            if (!word)
                break;
            if (word->length > length && !lexicon_replaces(lexicon, word))
                return true;
        }
    }
    return false;
}
