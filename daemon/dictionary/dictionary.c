#include "daemon/dictionary/dictionary.h"

#include "common/base/utf8.h"

void dictionary_fingerprint(const struct dictionary *dictionary, char text[FINGERPRINT_SIZE])
{
    /* Every request of a pinned connection comes here, and snprintf would be 3% of a `score`. */
    for (size_t i = 0; i < FINGERPRINT_SIZE - 1; i++)
        text[i] = "0123456789abcdef"[dictionary->fingerprint >> (60 - 4 * i) & 15];
    text[FINGERPRINT_SIZE - 1] = '\0';
}

const struct letter *dictionary_wide_letter(const struct dictionary *dictionary,
                                            uint32_t code_point)
{
    for (size_t i = dictionary->letter_count; i-- > 0;)
        if (dictionary->alphabet[i].code_point == code_point)
            return &dictionary->alphabet[i];
    return NULL;
}

static bool descend(const struct dictionary *dictionary, struct span key, uint32_t *node)
{
    *node = 0;
    while (key.size) {
        const struct letter *letter = dictionary_letter(dictionary, utf8_next(&key));
        if (!letter || !dictionary_step(dictionary, letter, node))
            return false;
    }
    return true;
}

const struct word *dictionary_find(const struct dictionary *dictionary, struct span key)
{
    uint32_t node = 0;
    if (!descend(dictionary, key, &node) || !(dictionary->nodes[node].mask & NODE_IS_WORD))
        return NULL;
    return dictionary_word(dictionary, node);
}

bool dictionary_range(const struct dictionary *dictionary, struct span prefix,
                      const struct word **first, const struct word **last)
{
    const struct node *nodes = dictionary->nodes;
    uint32_t left = 0;
    if (!descend(dictionary, prefix, &left) || nodes[left].mask == 0)
        return false;
    uint32_t right = left;
    while (!(nodes[left].mask & NODE_IS_WORD))
        left = nodes[left].first;
    while (nodes[right].mask & NODE_CHILDREN)
        right = node_child(nodes[right], SYMBOL_COUNT) - 1;
    *first = dictionary_word(dictionary, left);
    *last = dictionary_word(dictionary, right);
    return *first <= *last;
}

size_t dictionary_rank(const struct dictionary *dictionary, const struct word *word)
{
    const size_t offset = (size_t)((const char *)word - dictionary->words);
    size_t sample = 0;
    for (size_t end = (dictionary->word_count - 1) / WORDS_IN_SAMPLE + 1; end - sample > 1;) {
        size_t middle = (sample + end) / 2;
        *(dictionary->sampled_words[middle] <= offset ? &sample : &end) = middle;
    }
    size_t rank = sample * WORDS_IN_SAMPLE;
    for (const struct word *earlier =
             (const void *)(dictionary->words + dictionary->sampled_words[sample]);
         earlier < word; earlier = word_next(earlier))
        rank++;
    return rank;
}

const struct word *dictionary_seek_tier(const struct dictionary *dictionary,
                                        const struct word *word, const struct word *last,
                                        unsigned max_tier)
{
    if (word > last)
        return NULL;
    const size_t end = dictionary_rank(dictionary, last) / WORDS_IN_SAMPLE;
    for (size_t sample = dictionary_rank(dictionary, word) / WORDS_IN_SAMPLE; sample <= end;
         sample++) {
        if (dictionary->sampled_tiers[sample] > max_tier)
            continue;
        const struct word *next =
            (const void *)(dictionary->words + dictionary->sampled_words[sample]);
        for (size_t i = 0; i < WORDS_IN_SAMPLE && next <= last; i++, next = word_next(next))
            if (next >= word && dictionary_tier(dictionary, next) <= max_tier)
                return next;
    }
    return NULL;
}

static size_t line_start(struct span text, size_t offset)
{
    while (offset > 0 && text.data[offset - 1] != '\n')
        offset--;
    return offset;
}

/* Searches sorted lines, each a key and perhaps a spelling. An empty `spelling` matches any. */
static bool has_line(struct span lines, struct span key, struct span spelling)
{
    while (lines.size) {
        size_t middle = line_start(lines, lines.size / 2);
        struct span after = span_after(lines, middle);
        struct span line = span_cut(&after, '\n');
        int order = span_compare(key, span_cut(&line, ' '));
        if (order == 0 && spelling.size)
            order = letters_compare_spellings(spelling, line);
        if (order == 0)
            return true;
        lines = order < 0 ? (struct span){lines.data, middle} : after;
    }
    return false;
}

bool dictionary_bans(const struct dictionary *dictionary, struct span key, struct span spelling)
{
    return has_line(dictionary->banned, key, spelling);
}

bool dictionary_bans_loosely(const struct dictionary *dictionary, struct span key)
{
    if (dictionary->loose_bans.size == 0)
        return false;
    struct buffer caseless = {0};
    letters_add_caseless(&caseless, key);
    const bool is_banned = has_line(dictionary->loose_bans, buffer_span(&caseless), span_of(""));
    buffer_free(&caseless);
    return is_banned;
}

/* It compares keys, so that qv is qu in a Latin dictionary that folds v to u. */
struct q_words dictionary_count_q_words(struct span words, const struct folding *folding)
{
    struct q_words found = {0};
    struct word_forms qu = {0};
    struct word_forms forms = {0};
    letters_normalize(folding, span_of("qu"), &qu);
    for (const struct word *word = (const struct word *)words.data;
         (const char *)word < words.data + words.size - WORDS_PADDING; word = word_next(word)) {
        if (!span_has(word_spelling(word), 'q') ||
            letters_normalize(folding, word_spelling(word), &forms) != FLAW_NONE)
            continue;
        found.count++;
        found.without_u += !memmem(forms.key.data, forms.key.size, qu.key.data, qu.key.size);
    }
    word_forms_free(&qu);
    word_forms_free(&forms);
    return found;
}
