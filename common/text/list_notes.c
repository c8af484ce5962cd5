#include "common/text/list_notes.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <strings.h>

bool list_is_number(struct span text)
{
    bool has_digit = false;
    while (text.size) {
        const uint32_t next = utf8_next(&text);
        const bool is_exponent = has_digit && (next == 'e' || next == 'E') && text.size;
        if (letter_is_letter(next) && !is_exponent)
            return false;
        has_digit |= next >= '0' && next <= '9';
    }
    return has_digit;
}

bool list_is_word(struct span text)
{
    bool has_letter = false;
    while (text.size) {
        const uint32_t next = utf8_next(&text);
        const bool is_joint = next == '-' || next == '\'' || next == U'’';
        if (letter_is_letter(next))
            has_letter = true;
        else if (!is_joint && !letter_is_mark(next) && !letter_is_invisible(next))
            return false;
    }
    return has_letter;
}

bool list_is_among(struct span text, const char *names)
{
    for (struct span rest = span_of(names); rest.size;) {
        const struct span name = span_cut(&rest, ' ');
        if (name.size == text.size && strncasecmp(name.data, text.data, name.size) == 0)
            return true;
    }
    return false;
}

/* Takes the text before the first space off a trimmed line, and leaves the rest trimmed. */
static struct span take_group(struct span *line)
{
    const struct span group = span_cut(line, ' ');
    *line = utf8_trim(*line);
    return group;
}

/* Whether a space is only the padding of a table's cell, or lies in a later cell than the first. */
static bool is_in_table(struct span before, struct span after)
{
    for (const char *separator = "\t,;|"; *separator; separator++)
        if (span_has(before, *separator) || after.data[0] == *separator)
            return true;
    return false;
}

struct span notes_after_rank(struct span line)
{
    struct span rest = line;
    const struct span rank = take_group(&rest);
    const bool is_rank = rest.size && !is_in_table(rank, rest) &&
                         (list_is_among(rank, "- * •") || list_is_number(rank));
    return is_rank ? rest : line;
}

/* The word lists of Scrabble end each definition in this way. */
static bool ends_in_part_of_speech(struct span note)
{
    const char *bracket = span_ends(note, "]") ? memrchr(note.data, '[', note.size) : NULL;
    if (!bracket)
        return false;
    struct span name = {bracket + 1, 0};
    while (!strchr(" .,]", name.data[name.size]))
        name.size++;
    return list_is_among(name, "n noun v verb adj adjective adv adverb conj prep pron interj "
                               "article definite_article indefinite_article");
}

static bool fold_alike(const struct folding *folding, struct span a, struct span b)
{
    struct word_forms left = {0};
    struct word_forms right = {0};
    const bool are_alike = letters_normalize(folding, a, &left) == FLAW_NONE &&
                           letters_normalize(folding, b, &right) == FLAW_NONE &&
                           span_equal(buffer_span(&left.key), buffer_span(&right.key));
    word_forms_free(&left);
    word_forms_free(&right);
    return are_alike;
}

/* As in "HAERTEN härten Härten". A word that is only said twice, as in "bye bye", is a phrase. */
static bool spells_again(struct span word, struct span note)
{
    static const struct folding plain = {.accents = true};
    static const struct folding umlauts = {
        .accents = true,
        .fold_count = 3,
        .folds = {{U'ä', {'a', 'e'}}, {U'ö', {'o', 'e'}}, {U'ü', {'u', 'e'}}}};
    bool is_same = !span_equal(word, note) && word.size <= UINT8_MAX;
    while (is_same && note.size) {
        const struct span other = take_group(&note);
        is_same = fold_alike(&plain, word, other) || fold_alike(&umlauts, word, other);
    }
    return is_same;
}

/* In "SEA SALT a seasoning" the capitals go on, but in "TEA A drink" a sentence starts. */
static bool capitals_end_with(struct span word, struct span note)
{
    struct span rest = note;
    const struct span next = take_group(&rest);
    const bool go_on =
        letters_are_capitals(utf8_length(next) > 1 ? next : note) && !span_equal(next, word);
    return letters_are_capitals(word) && !go_on;
}

enum note notes_find(struct span line, struct span *word)
{
    struct span note = line;
    *word = take_group(&note);
    if (!note.size || is_in_table(*word, note))
        return NOTE_NONE;
    const bool has_colon = span_ends(*word, ":");
    word->size -= has_colon;
    if (ends_in_part_of_speech(note))
        return NOTE_CERTAIN;
    struct span rest = note;
    if (has_colon || list_is_among(take_group(&rest), "- – — : ="))
        return NOTE_MARKED;
    if (list_is_number(note))
        return NOTE_COUNT;
    if (spells_again(*word, note))
        return NOTE_CERTAIN;
    rest = note;
    const bool is_set_off = !letter_is_letter(utf8_next(&rest)) || capitals_end_with(*word, note);
    return is_set_off ? NOTE_SET_OFF : NOTE_NONE;
}
