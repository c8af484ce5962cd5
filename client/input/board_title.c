#include "client/input/board_title.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <utf8proc.h>

enum { TITLE_LETTERS_MIN = 3, TITLE_BYTES_MAX = 1024 };

enum letter_case { CASE_NONE, CASE_LOWER, CASE_UPPER, CASE_CAPITALIZED, CASE_MIXED };

/* Qu is written so in any case, and does not count. */
static enum letter_case case_of(struct span text)
{
    size_t lower = 0;
    size_t upper = 0;
    bool starts_upper = false;
    while (text.size) {
        if (span_starts(text, "Qu") && (lower || upper)) {
            text = span_after(text, 2);
            continue;
        }
        const utf8proc_category_t category = utf8proc_category((int32_t)utf8_next(&text));
        starts_upper |= category == UTF8PROC_CATEGORY_LU && !lower && !upper;
        upper += category == UTF8PROC_CATEGORY_LU;
        lower += category == UTF8PROC_CATEGORY_LL;
    }
    if (!upper || !lower)
        return upper ? CASE_UPPER : (lower ? CASE_LOWER : CASE_NONE);
    return starts_upper && upper == 1 ? CASE_CAPITALIZED : CASE_MIXED;
}

static bool is_short_text(const struct board_line *line)
{
    return line->row.groups > 0 && line->row.text.size <= TITLE_BYTES_MAX;
}

bool board_title_has_label(const struct board_line *line)
{
    for (struct span rest = line->row.text, group; board_row_next_group(&rest, &group);)
        if (span_ends(group, ":") && (!rest.size || group.size >= TITLE_LETTERS_MIN))
            return true;
    return false;
}

bool board_title_is_phrase(const struct board_line *line)
{
    const struct board_row *row = &line->row;
    if (!is_short_text(line))
        return false;
    if (board_title_has_label(line))
        return true;
    /* A row from which some spaces are missing still has many single letters. */
    size_t singles = 0;
    for (struct span rest = row->text, group; board_row_next_group(&rest, &group);)
        singles += letter_is_letter(utf8_next(&group)) && !group.size;
    return row->groups > 1 && singles * 2 < row->groups && board_row_find_word(row).size;
}

bool board_title_is_word(const struct board_line *line)
{
    if (!is_short_text(line) || !line->row.is_joined || line->row.tiles < TITLE_LETTERS_MIN)
        return false;
    for (struct span rest = line->row.text; rest.size;) {
        const uint32_t next = utf8_next(&rest);
        if (!letter_is_letter(next) && !letter_is_mark(next))
            return false;
    }
    return true;
}

bool board_title_has_capital(const struct board_line *line)
{
    return case_of(line->row.text) > CASE_LOWER;
}

bool board_title_is_capitalized(const struct board_line *line)
{
    for (struct span rest = line->row.text, group; board_row_next_group(&rest, &group);)
        if (utf8_length(group) > TITLE_LETTERS_MIN && case_of(group) == CASE_CAPITALIZED)
            return true;
    return false;
}

bool board_title_stands_out(const struct board_line *word, size_t count)
{
    const enum letter_case own = case_of(word->row.text);
    for (size_t i = 1; i <= count; i++) {
        const struct board_row *row = &word[i].row;
        const enum letter_case other = case_of(row->text);
        if (row->groups == 1 && (other == own || other == CASE_MIXED || own == CASE_MIXED))
            return false;
    }
    return true;
}
