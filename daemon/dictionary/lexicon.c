#include "daemon/dictionary/lexicon.h"

#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "daemon/dictionary/compile.h"

#include <stdlib.h>

static int by_address(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t) * (const void *const *)a;
    uintptr_t right = (uintptr_t) * (const void *const *)b;
    return (left > right) - (left < right);
}

static bool bans(const struct lexicon *lexicon, struct span key, struct span spelling)
{
    bool is_banned = dictionary_bans(lexicon->base, key, spelling);
    for (; lexicon && !is_banned; lexicon = lexicon->under)
        is_banned = lexicon->overlay && dictionary_bans(lexicon->overlay, key, spelling);
    return is_banned;
}

static bool bans_loosely(const struct lexicon *lexicon, struct span key)
{
    bool is_banned = dictionary_bans_loosely(lexicon->base, key);
    for (; lexicon && !is_banned; lexicon = lexicon->under)
        is_banned = lexicon->overlay && dictionary_bans_loosely(lexicon->overlay, key);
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

/* An overlay in the making. */
struct changes {
    struct lexicon *lexicon;
    const struct lexicon *beneath;
    struct collection collection;
    struct buffer caseless; /* of the ban in hand */
    size_t hidden_capacity, steps;
};

static bool has_time(struct changes *changes, struct error *error)
{
    return collection_may_go_on(&changes->collection, changes->steps++) ||
           FAIL(error, ERROR_TIMEOUT, "the compile was stopped");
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

/* There is room for one word for each change. Only a loose ban can touch more. */
static void hide(struct changes *changes, const struct word *word)
{
    struct lexicon *lexicon = changes->lexicon;
    if (lexicon->hidden_count == changes->hidden_capacity) {
        sort_hidden(lexicon);
        changes->hidden_capacity = size_max(changes->hidden_capacity, 2 * lexicon->hidden_count);
        lexicon->hidden =
            reallocate(lexicon->hidden, changes->hidden_capacity, sizeof *lexicon->hidden);
    }
    lexicon->hidden[lexicon->hidden_count++] = word;
}

/* Hides each word below `node` of one layer whose caseless key goes on with `rest`. */
static bool hide_matches(struct changes *changes, const struct dictionary *layer, uint32_t node,
                         struct span rest, struct error *error)
{
    if (rest.size == 0) {
        if (layer->nodes[node].mask & NODE_IS_WORD &&
            !lexicon_replaces(changes->beneath, dictionary_word(layer, node)))
            hide(changes, dictionary_word(layer, node));
        return true;
    }
    bool ok = has_time(changes, error);
    for (size_t i = 0; ok && i < layer->ligature_count; i++) {
        const struct letter *ligature = &layer->alphabet[layer->ligatures[i]];
        uint32_t child = node;
        struct span after = rest;
        if (dictionary_step(layer, ligature, &child) &&
            letter_cut_caseless(&after, ligature->code_point))
            ok = hide_matches(changes, layer, child, after, error);
    }
    const struct letter *letter = dictionary_letter(layer, utf8_next(&rest));
    if (ok && letter && dictionary_step(layer, letter, &node))
        ok = hide_matches(changes, layer, node, rest, error);
    return ok;
}

static bool has_spelling(const struct word *word, struct span spelling)
{
    bool has_it = letters_compare_spellings(word_spelling(word), spelling) == 0;
    for (struct span others = span_of(word_others(word)), one; wire_next_item(&others, &one);)
        has_it |= letters_compare_spellings(one, spelling) == 0;
    return has_it;
}

static bool add_ban(struct changes *changes, struct span text, struct error *error)
{
    struct collection *collection = &changes->collection;
    if (!collection_add(collection, text, true))
        return true;
    const struct span key = buffer_span(&collection->forms.key);
    const struct span spelling = buffer_span(&collection->forms.spelling);
    const struct word *word = find(changes->beneath, key);
    const bool is_repeated = bans(changes->beneath, key, spelling);
    if (is_repeated || (word && has_spelling(word, spelling))) {
        if (word)
            hide(changes, word);
        /* Banning cote a second time must not take côté. */
        if (is_repeated)
            collection_add_exact_ban(collection, text);
        return true;
    }
    changes->caseless.size = 0;
    letters_add_caseless(&changes->caseless, key);
    const struct span caseless = buffer_span(&changes->caseless);
    if (!span_equal(caseless, key))
        word = find(changes->beneath, caseless);
    if (word)
        hide(changes, word);
    const struct dictionary *layer = NULL;
    for (size_t i = 0; (layer = lexicon_layer(changes->beneath, i)); i++)
        if (layer->ligature_count && !hide_matches(changes, layer, 0, caseless, error))
            return false;
    return true;
}

static bool add_extra(struct changes *changes, struct span text, struct error *error)
{
    struct collection *collection = &changes->collection;
    if (!collection_add(collection, text, false))
        return FAIL(error, ERROR_BAD_WORDS, "no tiles can spell the extra word \"%.*s\"",
                    SHOWN(text));
    const struct span key = buffer_span(&collection->forms.key);
    const struct word *word = find(changes->beneath, key);
    if (word)
        hide(changes, word);
    /* A ban from beneath, such as the administrator's, outranks an extra word. */
    if (bans(changes->beneath, key, buffer_span(&collection->forms.spelling)) ||
        bans_loosely(changes->beneath, key))
        collection_add_exact_ban(collection, text);
    collection_add_to_tier(collection, 1, text);
    return true;
}

/* Fills the collection with the changes, and with every spelling of the words that they touch. */
static bool collect(struct changes *changes, struct span extra, struct span banned,
                    struct error *error)
{
    struct lexicon *lexicon = changes->lexicon;
    struct collection *collection = &changes->collection;
    bool ok = true;
    for (struct span text; ok && wire_next_item(&extra, &text);)
        ok = has_time(changes, error) && add_extra(changes, text, error);
    for (struct span text; ok && wire_next_item(&banned, &text);)
        ok = has_time(changes, error) && add_ban(changes, text, error);
    sort_hidden(lexicon);
    for (size_t i = 0; ok && i < lexicon->hidden_count; i++) {
        const struct word *word = lexicon->hidden[i];
        collection_add_word(collection, word, false);
        if (collection->tier_lists)
            collection_add_to_tier(collection, lexicon_tier(changes->beneath, word),
                                   word_spelling(word));
        ok = has_time(changes, error);
    }
    return ok;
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
    struct changes changes = {
        .lexicon = lexicon,
        .beneath = beneath,
        .collection = {.options.folding = base->folding,
                       .may_go_on = may_go_on,
                       .argument = argument},
        .hidden_capacity = span_count(extra, ',') + span_count(banned, ',') + 2,
    };
    collection_open_tiers(&changes.collection, base->tier_lists);
    lexicon->hidden = allocate(changes.hidden_capacity, sizeof *lexicon->hidden);
    if (collect(&changes, extra, banned, error))
        lexicon->overlay = compile_dictionary(&changes.collection, error);
    collection_free(&changes.collection);
    buffer_free(&changes.caseless);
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
    const void *address = word;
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
    *is_banned = bans(lexicon, key, word ? buffer_span(&forms->spelling) : span_of("")) ||
                 (!word && bans_loosely(lexicon, key));
    return *is_banned || !word || lexicon_is_bonus(lexicon, word) ? NULL : word;
}

size_t lexicon_count_replaced(const struct lexicon *lexicon, const struct word *first,
                              const struct word *last)
{
    size_t count = 0;
    for (; lexicon; lexicon = lexicon->under)
        for (size_t i = 0; i < lexicon->hidden_count; i++)
            count += (uintptr_t)lexicon->hidden[i] >= (uintptr_t)first &&
                     (uintptr_t)lexicon->hidden[i] <= (uintptr_t)last;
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
