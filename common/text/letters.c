#include "common/text/letters.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    CAPITAL_DOTTED_I = 0x130,
    DOTLESS_I = 0x131,
    CAPITAL_SIGMA = 0x3a3,
    FINAL_SIGMA = 0x3c2,
    DECOMPOSED_MAX = 32,
};

static utf8proc_category_t category_of(uint32_t code_point)
{
    return utf8proc_category((int32_t)code_point);
}

bool letter_is_letter(uint32_t code_point)
{
    if (code_point < 0x80)
        return (code_point | 0x20) >= 'a' && (code_point | 0x20) <= 'z';
    utf8proc_category_t category = category_of(code_point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool letter_is_mark(uint32_t code_point)
{
    return code_point >= 0x300 && category_of(code_point) >= UTF8PROC_CATEGORY_MN &&
           category_of(code_point) <= UTF8PROC_CATEGORY_ME;
}

bool letters_are_capitalized(struct span text)
{
    if (text.size == 0 || category_of(utf8_next(&text)) != UTF8PROC_CATEGORY_LU)
        return false;
    while (text.size)
        if (category_of(utf8_next(&text)) == UTF8PROC_CATEGORY_LL)
            return true;
    return false;
}

static enum flaw flaw_of(uint32_t code_point)
{
    if (code_point == '\'' || code_point == 0x2019)
        return FLAW_APOSTROPHE;
    if (utf8_is_space(code_point))
        return FLAW_SPACE;
    if (category_of(code_point) == UTF8PROC_CATEGORY_PD)
        return FLAW_HYPHEN;
    return category_of(code_point) == UTF8PROC_CATEGORY_ND ? FLAW_DIGIT : FLAW_SYMBOL;
}

/* Latin and Cyrillic letters are their own composed form, which spares most words that step. */
static bool may_compose(struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte >= 0xcc && byte != 0xd0 && byte != 0xd1)
            return true;
    }
    return false;
}

static void compose(struct buffer *text)
{
    uint8_t *composed = NULL;
    if (!may_compose(buffer_span(text)))
        return;
    utf8proc_ssize_t size = utf8proc_map((const uint8_t *)text->data, (utf8proc_ssize_t)text->size,
                                         &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (size < 0)
        return;
    text->size = 0;
    buffer_add(text, composed, (size_t)size);
    free(composed);
}

static enum flaw add_lower_case(const struct folding *folding, struct span text, struct buffer *out)
{
    while (text.size) {
        uint32_t letter = utf8_next(&text);
        if (letter >= 'a' && letter <= 'z') {
            buffer_add_byte(out, (char)letter);
            continue;
        }
        if (!letter_is_letter(letter) && !(letter_is_mark(letter) && out->size))
            return flaw_of(letter);
        if (letter == 'I' && folding->turkish)
            letter = DOTLESS_I;
        else if (letter == CAPITAL_DOTTED_I)
            letter = 'i';
        else if (letter == CAPITAL_SIGMA && out->size && !text.size)
            letter = FINAL_SIGMA;
        buffer_add_letter(out, (uint32_t)utf8proc_tolower((int32_t)letter));
    }
    return out->size ? FLAW_NONE : FLAW_SYMBOL;
}

static size_t decompose(uint32_t letter, utf8proc_option_t options, int32_t parts[DECOMPOSED_MAX])
{
    int boundary = 0;
    utf8proc_ssize_t count =
        utf8proc_decompose_char((int32_t)letter, parts, DECOMPOSED_MAX, options, &boundary);
    return count > 0 && count <= DECOMPOSED_MAX ? (size_t)count : 0;
}

static bool is_kept(const struct folding *folding, uint32_t letter)
{
    for (size_t i = 0; i < folding->kept_count; i++)
        if (folding->kept[i] == letter)
            return true;
    return false;
}

/* Unicode does not count a stroke as an accent, but people who type ł as l do. 0 for other letters.
 */
static char without_stroke(uint32_t letter)
{
    static const struct {
        uint32_t stroked;
        char plain;
    } pairs[] = {{0xf8, 'o'}, {0x111, 'd'}, {0x127, 'h'}, {0x142, 'l'}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].stroked == letter)
            return pairs[i].plain;
    return 0;
}

static void add_without_accents(uint32_t letter, struct buffer *key)
{
    int32_t parts[DECOMPOSED_MAX];
    size_t count =
        decompose(letter, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, parts);
    for (size_t i = 0; i < count; i++) {
        uint32_t part = (uint32_t)parts[i];
        if (part == 0xe6)
            buffer_add_text(key, "ae");
        else if (part == 0x153)
            buffer_add_text(key, "oe");
        else if (without_stroke(part))
            buffer_add_byte(key, without_stroke(part));
        else if (letter_is_letter(part) || category_of(part) == UTF8PROC_CATEGORY_MC)
            buffer_add_letter(key, part);
    }
}

static void add_folded(const struct folding *folding, struct span spelling, struct buffer *key)
{
    while (spelling.size) {
        uint32_t letter = utf8_next(&spelling);
        int32_t parts[DECOMPOSED_MAX];
        if (letter < 0x80)
            buffer_add_byte(key, (char)letter);
        else if (folding->accents && !is_kept(folding, letter))
            add_without_accents(letter, key);
        else if (decompose(letter, UTF8PROC_CASEFOLD, parts) == 1) /* ς is σ, but ß stays */
            buffer_add_letter(key, (uint32_t)parts[0]);
        else
            buffer_add_letter(key, letter);
    }
}

enum flaw letters_normalize(const struct folding *folding, struct span text,
                            struct word_forms *forms)
{
    forms->spelling.size = forms->key.size = 0;
    if (may_compose(text)) {
        buffer_add_span(&forms->key, text);
        compose(&forms->key);
        text = buffer_span(&forms->key);
    }
    enum flaw flaw = add_lower_case(folding, text, &forms->spelling);
    if (flaw != FLAW_NONE)
        return flaw;
    compose(&forms->spelling);
    forms->key.size = 0;
    add_folded(folding, buffer_span(&forms->spelling), &forms->key);
    return forms->key.size ? FLAW_NONE : FLAW_SYMBOL;
}

void word_forms_free(struct word_forms *forms)
{
    buffer_free(&forms->spelling);
    buffer_free(&forms->key);
}

static bool keep_letter(struct folding *folding, uint32_t letter)
{
    if (is_kept(folding, letter))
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
