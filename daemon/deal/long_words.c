#include "daemon/deal/long_words.h"

#include "daemon/deal/stem.h"
#include "daemon/fit/fit.h"

enum { SPARE_LETTERS = 2, ENDING_LETTERS = 3, DRAWS_MAX = 30, FIT_STEPS_FOR_A_WORD = 2000 };

/* Reading every word takes as long as the search, so a sample serves if it has enough of them. */
enum { BLOCKS_FOR_A_SAMPLE = 8, ENOUGH_WORDS = 500 };

/* Which words to list: those of some lengths, in every so many blocks of WORDS_IN_SAMPLE. */
struct selection {
    size_t least, most;
    size_t first_block, stride;
};

static bool add_block(struct long_words *list, const struct tray *tray,
                      const struct dictionary *layer, size_t block, struct selection selection)
{
    const size_t count = size_min(layer->word_count - block * WORDS_IN_SAMPLE, WORDS_IN_SAMPLE);
    const struct word *word = (const struct word *)(layer->words + layer->sampled_words[block]);
    for (size_t i = 0; i < count; i++, word = word_next(word)) {
        if (word->length < selection.least || word->length > selection.most ||
            lexicon_hides(tray->lexicon, word))
            continue;
        list->words = workspace_extend(tray->board.workspace, list->words, list->count,
                                       &list->capacity, sizeof(const struct word *));
        if (!list->words)
            return false;
        list->words[list->count++] = word;
    }
    return true;
}

static bool select_words(struct long_words *list, const struct tray *tray,
                         struct selection selection)
{
    const struct dictionary *layer = NULL;
    list->count = 0;
    for (size_t i = 0; (layer = lexicon_layer(tray->lexicon, i)); i++)
        for (size_t block = selection.first_block; block * WORDS_IN_SAMPLE < layer->word_count;
             block += selection.stride)
            if (!add_block(list, tray, layer, block, selection))
                return false;
    return true;
}

bool long_words_list(struct long_words *list, const struct tray *tray, size_t least,
                     struct random *random)
{
    const struct rules *rules = tray->rules;
    *list = (struct long_words){0};
    for (size_t i = 0; i < tray->word_count; i++)
        if (utf8_length(tray->words[i].key) >= least)
            return true;
    if (least <= rules->min_length)
        return true;
    /* A longer word is a treat, but it must leave the search some cells to change. */
    const size_t room = size_min(tray->board.cell_count * 3 / 4, rules->max_length);
    const size_t most = size_max(size_min(least + SPARE_LETTERS, room), least);
    const struct selection sample = {least, most, random_below(random, BLOCKS_FOR_A_SAMPLE),
                                     BLOCKS_FOR_A_SAMPLE};
    const struct selection all = {least, most, .stride = 1};
    const struct selection longer = {most + 1, rules->max_length, .stride = 1};
    return select_words(list, tray, sample) &&
           (list->count >= ENOUGH_WORDS || select_words(list, tray, all)) &&
           (list->count || select_words(list, tray, longer));
}

/* Whether a shorter word that counts has the same stem, as "improve" has for "improving". */
static bool is_inflected(const struct lexicon *lexicon, struct span key)
{
    const size_t length = utf8_length(key);
    const struct word *word = NULL;
    const struct word *last = NULL;
    if (!dictionary_range(lexicon->base, stem_of(key, ENDING_LETTERS), &word, &last))
        return false;
    for (; word->length >= length || lexicon_hides(lexicon, word); word = word_next(word))
        if (word == last)
            return false;
    return true;
}

/* An inflected word is a poor prize, and fills the board with its like, so others go first. Leaves
 * the word in `forms`. */
static const struct word *draw_word(const struct long_words *list, const struct tray *tray,
                                    struct word_forms *forms, struct random *random)
{
    for (size_t draws = 1; true; draws++) {
        const struct word *word = list->words[random_below(random, list->count)];
        letters_normalize(tray->board.folding, word_spelling(word), forms);
        if (draws == DRAWS_MAX || !is_inflected(tray->lexicon, buffer_span(&forms->key)))
            return word;
    }
}

/* The word does not stay among the tray's own, since the censor excuses what those spell. */
bool long_words_place(const struct long_words *list, struct tray *tray,
                      const struct avoided *avoided, struct random *random)
{
    struct workspace *workspace = tray->board.workspace;
    const size_t count = tray->word_count;
    struct tray longer = *tray;
    longer.word_count++;
    longer.words = workspace_allocate(workspace, count + 1, sizeof *longer.words);
    longer.placements = workspace_allocate(workspace, count + 1, sizeof *longer.placements);
    if (!longer.words || !longer.placements)
        return false;
    memcpy(longer.words, tray->words, count * sizeof *tray->words);
    memcpy(longer.placements, tray->placements, count * sizeof *tray->placements);

    struct word_forms forms = {0};
    uint32_t cells[WORD_LETTERS_MAX];
    const struct word *word = draw_word(list, tray, &forms, random);
    longer.words[count] = (struct wanted_word){word_spelling(word), buffer_span(&forms.key)};
    longer.placements[count] = (struct placement){cells, 0};
    struct fit_order order = {.avoided = *avoided, .steps = FIT_STEPS_FOR_A_WORD * (count + 1)};
    const bool is_placed = fit_place(&longer, &order, random, &(struct error){0});
    memcpy(tray->placements, longer.placements, count * sizeof *tray->placements);
    word_forms_free(&forms);
    return is_placed;
}
