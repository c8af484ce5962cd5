#include "common/text/letters.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    CAPITAL_DOTTED_I = 0x130,
    DOTLESS_I = 0x131,
    CAPITAL_SIGMA = 0x3a3,
    FINAL_SIGMA = 0x3c2,
    NON_JOINER = 0x200c,
    JOINER = 0x200d,
    NUKTA_CLASS = 7,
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

bool letter_is_sign(uint32_t code_point)
{
    /* Thaana; Devanagari to Tai Tham; Balinese to Lepcha; kana; Syloti Nagri to Meetei Mayek;
     * Brahmi and its kin. The points of Hebrew and Arabic are optional, and so count as accents. */
    static const uint32_t blocks[][2] = {{0x780, 0x7bf},   {0x900, 0x1aaf},  {0x1b00, 0x1c4f},
                                         {0x3099, 0x309a}, {0xa800, 0xabff}, {0x11000, 0x11fff}};
    for (size_t i = 0; i < COUNT_OF(blocks) && code_point >= blocks[i][0]; i++)
        if (code_point <= blocks[i][1])
            return letter_is_mark(code_point) &&
                   !utf8proc_get_property((int32_t)code_point)->ignorable;
    return false;
}

bool letter_is_invisible(uint32_t code_point)
{
    return code_point >= 0xad && category_of(code_point) == UTF8PROC_CATEGORY_CF;
}

static bool is_joiner(uint32_t code_point)
{
    return code_point == NON_JOINER || code_point == JOINER;
}

void letters_add_visible(struct buffer *out, struct span text)
{
    while (text.size) {
        const char *start = text.data;
        uint32_t code_point = utf8_next(&text);
        if (!letter_is_invisible(code_point) || is_joiner(code_point))
            buffer_add(out, start, (size_t)(text.data - start));
    }
}

/* 0 at the end. */
static uint32_t next_but_joiners(struct span *rest)
{
    while (rest->size) {
        uint32_t code_point = utf8_next(rest);
        if (!is_joiner(code_point))
            return code_point;
    }
    return 0;
}

int letters_compare_spellings(struct span a, struct span b)
{
    uint32_t left = 0;
    uint32_t right = 0;
    if (span_equal(a, b))
        return 0;
    do {
        left = next_but_joiners(&a);
        right = next_but_joiners(&b);
    } while (left && left == right);
    return (left > right) - (left < right);
}

bool letters_are_capitals(struct span text)
{
    bool has_capital = false;
    while (text.size) {
        uint32_t code_point = utf8_next(&text);
        if (category_of(code_point) == UTF8PROC_CATEGORY_LU)
            has_capital = true;
        else if (letter_is_letter(code_point))
            return false;
    }
    return has_capital;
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

void letters_add_bare(struct buffer *out, struct span text)
{
    while (text.size) {
        const uint32_t letter = utf8_next(&text);
        const enum flaw flaw = flaw_of(letter);
        const bool is_left_out =
            letter == '.' || flaw == FLAW_SPACE || flaw == FLAW_HYPHEN || flaw == FLAW_APOSTROPHE;
        if (is_joiner(letter) || !(is_left_out || letter_is_invisible(letter)))
            buffer_add_letter(out, letter);
    }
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

static bool ends_word(struct span rest)
{
    while (rest.size)
        if (!letter_is_invisible(utf8_next(&rest)))
            return false;
    return true;
}

static enum flaw add_lower_case(const struct folding *folding, struct span text, bool is_face,
                                struct word_forms *forms)
{
    struct buffer *out = &forms->spelling;
    while (text.size) {
        uint32_t letter = utf8_next(&text);
        if (letter >= 'a' && letter <= 'z') {
            buffer_add_byte(out, (char)letter);
            continue;
        }
        if (!letter_is_letter(letter) && !(is_joiner(letter) && out->size)) {
            if (letter_is_invisible(letter))
                continue;
            if (out->size ? !letter_is_mark(letter) : !(is_face && letter_is_sign(letter)))
                return flaw_of(letter);
        }
        if (letter == 'I' && folding->turkish)
            letter = DOTLESS_I;
        else if (letter == CAPITAL_DOTTED_I)
            letter = 'i';
        else if (letter == CAPITAL_SIGMA && out->size && ends_word(text))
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

bool letter_folds_to_several(uint32_t letter)
{
    int32_t parts[DECOMPOSED_MAX];
    return letter >= 0x80 && letter < UTF8_INVALID &&
           decompose(letter, UTF8PROC_CASEFOLD, parts) > 1;
}

bool letter_cut_caseless(struct span *text, uint32_t letter)
{
    int32_t parts[DECOMPOSED_MAX];
    const size_t count = decompose(letter, UTF8PROC_CASEFOLD, parts);
    struct span rest = *text;
    for (size_t i = 0; i < count; i++)
        if (rest.size == 0 || utf8_next(&rest) != (uint32_t)parts[i])
            return false;
    *text = rest;
    return true;
}

void letters_add_caseless(struct buffer *out, struct span key)
{
    const char *unchanged = key.data; /* a key has had the simple folding */
    while (key.size) {
        const char *start = key.data;
        const uint32_t letter = utf8_next(&key);
        if (!letter_folds_to_several(letter))
            continue;
        int32_t parts[DECOMPOSED_MAX];
        const size_t count = decompose(letter, UTF8PROC_CASEFOLD, parts);
        buffer_add(out, unchanged, (size_t)(start - unchanged));
        for (size_t i = 0; i < count; i++)
            buffer_add_letter(out, (uint32_t)parts[i]);
        unchanged = key.data;
    }
    buffer_add(out, unchanged, (size_t)(key.data - unchanged));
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

static void add_to_key(const struct folding *folding, uint32_t letter, struct buffer *key)
{
    const struct letter_fold *fold = folding_find(folding, letter);
    if (fold)
        letter_fold_add(fold, key);
    else
        buffer_add_letter(key, letter);
}

/* Whether taking a letter apart would lose a sign. The dot of ज़, a nukta, is an accent. */
static bool has_nonspacing_sign(const int32_t *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (letter_is_sign((uint32_t)parts[i]) &&
            utf8proc_category(parts[i]) != UTF8PROC_CATEGORY_MC &&
            utf8proc_get_property(parts[i])->combining_class != NUKTA_CLASS)
            return true;
    return false;
}

uint32_t letter_without_accents(uint32_t letter)
{
    int32_t parts[DECOMPOSED_MAX];
    const size_t count = decompose(letter, UTF8PROC_DECOMPOSE, parts);
    if (count == 0 || has_nonspacing_sign(parts, count) ||
        (count > 1 && utf8proc_category(parts[1]) != UTF8PROC_CATEGORY_MN))
        return letter;
    const uint32_t base = (uint32_t)parts[0];
    return without_stroke(base) ? (uint32_t)without_stroke(base) : base;
}

static void add_without_accents(const struct folding *folding, uint32_t letter,
                                struct word_forms *forms)
{
    int32_t parts[DECOMPOSED_MAX];
    size_t count =
        decompose(letter, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD, parts);
    if (!folding->strips_signs && has_nonspacing_sign(parts, count)) {
        buffer_add_letter(&forms->key, letter);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t part = (uint32_t)parts[i];
        if (part == 0xe6 || part == 0x153) { /* æ and œ */
            add_to_key(folding, part == 0xe6 ? 'a' : 'o', &forms->key);
            add_to_key(folding, 'e', &forms->key);
        } else if (without_stroke(part)) {
            add_to_key(folding, (uint32_t)without_stroke(part), &forms->key);
        } else if (letter_is_letter(part) || category_of(part) == UTF8PROC_CATEGORY_MC) {
            add_to_key(folding, part, &forms->key);
        }
    }
}

static void make_key(const struct folding *folding, struct word_forms *forms)
{
    forms->key.size = 0;
    for (struct span rest = buffer_span(&forms->spelling); rest.size;) {
        uint32_t letter = utf8_next(&rest);
        int32_t parts[DECOMPOSED_MAX];
        if (letter < 0x80 && !folding->fold_count)
            buffer_add_byte(&forms->key, (char)letter);
        else if (is_joiner(letter))
            continue;
        else if (folding->accents && !folding_keeps(folding, letter) &&
                 !folding_find(folding, letter))
            add_without_accents(folding, letter, forms);
        else if (decompose(letter, UTF8PROC_CASEFOLD, parts) == 1) /* ς is σ, but ß stays */
            add_to_key(folding, (uint32_t)parts[0], &forms->key);
        else
            add_to_key(folding, letter, &forms->key);
    }
}

static enum flaw normalize(const struct folding *folding, struct span text, bool is_face,
                           struct word_forms *forms)
{
    forms->spelling.size = forms->key.size = 0;
    if (may_compose(text)) {
        buffer_add_span(&forms->key, text);
        compose(&forms->key);
        text = buffer_span(&forms->key);
    }
    enum flaw flaw = add_lower_case(folding, text, is_face, forms);
    if (flaw != FLAW_NONE)
        return flaw;
    compose(&forms->spelling);
    make_key(folding, forms);
    return forms->key.size ? FLAW_NONE : FLAW_SYMBOL;
}

enum flaw letters_normalize(const struct folding *folding, struct span text,
                            struct word_forms *forms)
{
    return normalize(folding, text, false, forms);
}

enum flaw letters_normalize_face(const struct folding *folding, struct span text,
                                 struct word_forms *forms)
{
    return normalize(folding, text, true, forms);
}

void word_forms_free(struct word_forms *forms)
{
    buffer_free(&forms->spelling);
    buffer_free(&forms->key);
}
