#include "common/text/list_notes.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <ctype.h>

bool notes_is_number(struct span text)
{
    bool has_digit = false;
    while (text.size) {
        uint32_t next = utf8_next(&text);
        bool is_exponent = has_digit && (next | 0x20) == 'e' && text.size;
        if (letter_is_letter(next) && !is_exponent)
            return false;
        has_digit |= next >= '0' && next <= '9';
    }
    return has_digit;
}

/* Takes the text before the first space off a trimmed line, and leaves the rest trimmed. */
static struct span take_group(struct span *line)
{
    struct span group = span_cut(line, ' ');
    *line = utf8_trim(*line);
    return group;
}

static bool has_separator(struct span text)
{
    return span_has(text, '\t') || span_has(text, ',') || span_has(text, ';');
}

struct span notes_after_rank(struct span line)
{
    struct span rest = line;
    struct span rank = take_group(&rest);
    bool is_bullet = span_is(rank, "-") || span_is(rank, "*") || span_is(rank, "•");
    return rest.size && (is_bullet || (notes_is_number(rank) && !has_separator(rank))) ? rest
                                                                                       : line;
}

static bool is_count(struct span text)
{
    return text.size > 0 && isdigit((uint8_t)text.data[0]) &&
           isdigit((uint8_t)text.data[text.size - 1]);
}

struct span notes_before_columns(struct span line)
{
    for (size_t i = 0; i < line.size; i++) {
        char byte = line.data[i];
        if (byte == '\t' || byte == ',' || byte == ';' ||
            (byte == ' ' && is_count(span_after(line, i + 1))))
            return utf8_trim((struct span){line.data, i});
    }
    return line;
}

static bool ends_in_part_of_speech(struct span note)
{
    static const char *const names[] = {"n",
                                        "noun",
                                        "v",
                                        "verb",
                                        "adj",
                                        "adjective",
                                        "adv",
                                        "adverb",
                                        "conj",
                                        "prep",
                                        "pron",
                                        "interj",
                                        "article",
                                        "definite_article",
                                        "indefinite_article"};
    const char *open = span_ends(note, "]") ? memrchr(note.data, '[', note.size) : NULL;
    if (!open)
        return false;
    struct span name = {open + 1, strcspn(open + 1, " .,]")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is(name, names[i]))
            return true;
    return false;
}

static bool fold_alike(const struct folding *folding, struct span a, struct span b)
{
    struct word_forms left = {0};
    struct word_forms right = {0};
    bool are_alike = letters_normalize(folding, a, &left) == FLAW_NONE &&
                     letters_normalize(folding, b, &right) == FLAW_NONE &&
                     span_equal(buffer_span(&left.key), buffer_span(&right.key));
    word_forms_free(&left);
    word_forms_free(&right);
    return are_alike;
}

/* A word that is only said twice, as in "bye bye", is a phrase. */
static bool are_spellings_of(struct span word, struct span note)
{
    static const struct folding plain = {.accents = true};
    static const struct folding umlauts = {
        .accents = true,
        .fold_count = 3,
        .folds = {{0xe4, {'a', 'e'}}, {0xf6, {'o', 'e'}}, {0xfc, {'u', 'e'}}}};
    bool are_spellings = !span_equal(word, note) && word.size <= UINT8_MAX;
    while (are_spellings && note.size) {
        struct span other = take_group(&note);
        are_spellings = fold_alike(&plain, word, other) || fold_alike(&umlauts, word, other);
    }
    return are_spellings;
}

struct span notes_before_sure_note(struct span line)
{
    struct span note = line;
    struct span word = take_group(&note);
    bool is_note = note.size && !has_separator(word) &&
                   (ends_in_part_of_speech(note) || are_spellings_of(word, note));
    return is_note ? word : line;
}

struct span notes_before_likely_note(struct span line)
{
    struct span note = line;
    struct span word = take_group(&note);
    if (!note.size || has_separator(word))
        return line;
    if (span_ends(word, ":"))
        return (struct span){word.data, word.size - 1};
    struct span next = note;
    if (!letter_is_letter(utf8_next(&next)))
        return word;
    /* In "SEA SALT a seasoning" the capitals go on, but in "TEA A drink" a sentence starts. */
    next = span_cut(&(struct span){note.data, note.size}, ' ');
    bool goes_on =
        letters_are_capitals(utf8_length(next) > 1 ? next : note) && !span_equal(next, word);
    return letters_are_capitals(word) && !goes_on ? word : line;
}
