#include "common/text/folding_text.h"

#include "common/base/utf8.h"

static bool keep_letter(struct folding *folding, uint32_t letter)
{
    if (folding_keeps(folding, letter) || letter_is_invisible(letter))
        return true;
    if (folding->kept_count == FOLDING_KEPT_MAX)
        return false;
    size_t at = folding->kept_count++;
    for (; at > 0 && folding->kept[at - 1] > letter; at--)
        folding->kept[at] = folding->kept[at - 1];
    folding->kept[at] = letter;
    return true;
}

bool folding_keep(struct folding *folding, struct span letters, struct error *error)
{
    struct buffer joined = {0};
    struct word_forms forms = {0};
    for (size_t i = 0; i < letters.size; i++)
        if (letters.data[i] != ',' && letters.data[i] != ' ')
            buffer_add_byte(&joined, letters.data[i]);
    bool ok = !joined.size || letters_normalize(folding, buffer_span(&joined), &forms) == FLAW_NONE;
    for (struct span rest = buffer_span(&forms.spelling); ok && rest.size;)
        ok = keep_letter(folding, utf8_next(&rest));
    buffer_free(&joined);
    word_forms_free(&forms);
    return ok || FAIL(error, ERROR_BAD_VALUE, "keep_letters takes up to %d letters, not \"%.*s\"",
                      FOLDING_KEPT_MAX, SHOWN(letters));
}

/* Reads "ä:ae". The letter is folded only for its case, and what it matches as for accents too. */
static bool read_fold(const struct folding *folding, struct span text, struct letter_fold *fold)
{
    struct folding unfolded = *folding;
    struct word_forms from = {0};
    struct word_forms to = {0};
    unfolded.fold_count = 0;
    bool ok = letters_normalize_face(&(struct folding){.turkish = folding->turkish},
                                     span_cut(&text, ':'), &from) == FLAW_NONE &&
              letters_normalize_face(&unfolded, text, &to) == FLAW_NONE &&
              utf8_length(buffer_span(&from.key)) == 1 &&
              utf8_length(buffer_span(&to.key)) <= FOLD_LETTERS_MAX;
    struct span letter = buffer_span(&from.key);
    struct span as = buffer_span(&to.key);
    *fold = (struct letter_fold){.letter = ok ? utf8_next(&letter) : 0};
    for (size_t i = 0; ok && as.size; i++)
        fold->as[i] = utf8_next(&as);
    word_forms_free(&from);
    word_forms_free(&to);
    return ok;
}

/* A key must fold to itself, since tiles are dealt from the letters of keys. */
static bool has_chain(const struct folding *folding)
{
    for (size_t i = 0; i < folding->fold_count; i++)
        for (size_t k = 0; k < FOLD_LETTERS_MAX; k++)
            if (folding_find(folding, folding->folds[i].as[k]))
                return true;
    return false;
}

/* Returns what is wrong, or NULL. */
static const char *insert_fold(struct folding *folding, struct span text)
{
    struct letter_fold fold;
    if (!read_fold(folding, text, &fold))
        return "write a letter, a colon, and the 1 to 3 letters that it matches as, as in ä:ae";
    const struct letter_fold *earlier = folding_find(folding, fold.letter);
    if (earlier)
        return memcmp(earlier, &fold, sizeof fold) ? "that letter is given twice" : NULL;
    if (fold.as[0] == fold.letter && !fold.as[1])
        return NULL; /* as with ς:σ, which letter case sees to */
    if (folding->fold_count == FOLDING_FOLDS_MAX)
        return "the limit is 64 letters";
    size_t at = folding->fold_count++;
    for (; at > 0 && folding->folds[at - 1].letter > fold.letter; at--)
        folding->folds[at] = folding->folds[at - 1];
    folding->folds[at] = fold;
    return has_chain(folding) ? "a letter cannot stand both before a colon and after one" : NULL;
}

bool folding_add_folds(struct folding *folding, struct span text, struct error *error)
{
    while (text.size) {
        for (struct span items = span_cut(&text, ','); items.size;) {
            struct span item = span_cut(&items, ' ');
            const char *problem = item.size ? insert_fold(folding, item) : NULL;
            if (problem)
                return FAIL(error, ERROR_BAD_VALUE, "fold_letters cannot take \"%.*s\": %s",
                            SHOWN(item), problem);
        }
    }
    return true;
}

void folding_print_folds(const struct folding *folding, struct buffer *out)
{
    for (size_t i = 0; i < folding->fold_count; i++) {
        buffer_add_text(out, i ? "," : "");
        buffer_add_letter(out, folding->folds[i].letter);
        buffer_add_byte(out, ':');
        letter_fold_add(&folding->folds[i], out);
    }
}
