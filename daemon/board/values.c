#include "daemon/board/values.h"

#include "common/base/utf8.h"

uint32_t values_fold_case(const struct folding *folding, uint32_t letter)
{
    if (letter >= 'a' && letter <= 'z')
        return letter;
    struct buffer text = {0};
    struct word_forms forms = {0};
    buffer_add_letter(&text, letter);
    if (letters_normalize(&(struct folding){.turkish = folding->turkish}, buffer_span(&text),
                          &forms) == FLAW_NONE) {
        struct span key = buffer_span(&forms.key);
        letter = utf8_next(&key);
    }
    word_forms_free(&forms);
    buffer_free(&text);
    return letter;
}

bool values_check_letter(const struct rules *rules, const struct folding *folding, uint32_t letter,
                         struct error *error)
{
    if (letter < 0x80 || rules->other_letters == OTHER_LETTERS_ZERO || rules->value_count == 0)
        return true;
    const uint32_t plain = letter_without_accents(letter);
    const bool is_accent = letter_is_mark(letter) && !letter_is_sign(letter);
    if (plain < 0x80 || is_accent)
        return true;
    for (size_t i = 0; i < rules->value_count; i++) {
        const uint32_t valued = values_fold_case(folding, rules->letter_values[i].letter);
        if (valued == letter || valued == plain)
            return true;
    }
    struct buffer text = {0};
    buffer_add_letter(&text, letter);
    error_format(error, ERROR_BAD_BOARD,
                 "the rules have no value for the letter %s; give this alphabet's values with "
                 "--letter-values",
                 buffer_string(&text));
    buffer_free(&text);
    return false;
}
