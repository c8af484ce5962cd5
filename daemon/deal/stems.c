#include "daemon/deal/stems.h"

#include "common/base/utf8.h"

static bool key_counts(const struct lexicon *lexicon, struct span key)
{
    for (size_t i = 0; lexicon_layer(lexicon, i); i++) {
        const struct word *word = dictionary_find(lexicon_layer(lexicon, i), key);
        if (word && !lexicon_hides(lexicon, word))
            return true;
    }
    return false;
}

bool stems_has_stem(const struct tray *tray, const struct word *word, size_t letters,
                    struct word_forms *forms)
{
    letters_normalize(tray->board.folding, word_spelling(word), forms);
    struct span stem = buffer_span(&forms->key);
    for (size_t cut = 1; cut <= letters && word->length >= tray->rules->min_length + cut; cut++) {
        do
            stem.size--;
        while (utf8_continues(stem.data[stem.size]));
        if (key_counts(tray->lexicon, stem))
            return true;
    }
    return false;
}
