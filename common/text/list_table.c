#include "common/text/list_table.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"
#include "common/text/list_notes.h"

#include <strings.h>

enum {
    COLUMNS_MAX = 64, /* that are looked at; --column reaches any */
    ROWS_SAMPLED = 2000,
    ROWS_COMPARED = 32, /* for repeats */
    TITLE_ROWS_MAX = 8,
};

/* What the cells of a column hold. */
struct column {
    size_t filled, words, numbers;
    size_t repeats; /* among the first ROWS_COMPARED */
};

struct profile {
    struct column columns[COLUMNS_MAX];
    size_t width, height;
};

static bool is_named(struct span text, struct span name)
{
    return text.size == name.size && text.size && strncasecmp(text.data, name.data, text.size) == 0;
}

static bool is_among(struct span text, const char *names)
{
    for (struct span rest = span_of(names); rest.size;)
        if (is_named(text, span_cut(&rest, ' ')))
            return true;
    return false;
}

bool table_names_words(struct span name)
{
    return is_among(name, "word words headword term entry wort mot palabra parola woord");
}

/* As in a frequency table. These yield to a first column of words, and to "word". */
static bool names_forms(struct span name)
{
    return is_among(name, "lemma lemmas lemmata lemme lema lexeme form wordform ortho spelling "
                          "token unigram ngram");
}

bool table_may_name_words(struct span name)
{
    return table_names_words(name) || names_forms(name) ||
           is_among(name, "name names firstname forename surname student students pupil pupils "
                          "answer answers solution solutions vocabulary vocab spellings terms "
                          "entries headwords keyword keywords item items list wordlist glossary "
                          "english french german spanish italian "
                          "wörter namen begriff begriffe vokabel vokabeln antwort mots nom "
                          "noms prénom prénoms vocabulaire palabras nombre nombres "
                          "vocabulario parole nome nomi palavra palavras woorden naam");
}

static bool names_notes(struct span name)
{
    return is_among(name, "category clue clues count definition frequency hint lemma meaning note "
                          "notes pos rank score translation type");
}

bool table_may_be_header(struct span row, char delimiter)
{
    const bool has_cells = rows_cell_at(row, delimiter, 1).size;
    for (struct span cell; rows_next_cell(&row, delimiter, &cell);)
        if (table_names_words(cell) || (has_cells && names_notes(cell)))
            return true;
    return false;
}

bool table_is_word(struct span text)
{
    bool has_letter = false;
    while (text.size) {
        uint32_t next = utf8_next(&text);
        if (letter_is_letter(next))
            has_letter = true;
        else if (!letter_is_mark(next) && !letter_is_invisible(next) && next != '-' &&
                 next != '\'' && next != 0x2019)
            return false;
    }
    return has_letter;
}

static void take_profile(struct rows rows, struct profile *profile)
{
    struct span earlier[ROWS_COMPARED][COLUMNS_MAX] = {0};
    *profile = (struct profile){0};
    for (struct span row; profile->height < ROWS_SAMPLED && rows_next(&rows, &row);) {
        const size_t number = profile->height++;
        struct span cell;
        for (size_t i = 0; i < COLUMNS_MAX && rows_next_cell(&row, rows.delimiter, &cell); i++) {
            struct column *column = &profile->columns[i];
            if (!cell.size)
                continue;
            profile->width = size_max(profile->width, i + 1);
            column->filled++;
            column->words += table_is_word(cell);
            column->numbers += notes_is_number(cell);
            if (number >= ROWS_COMPARED)
                continue;
            size_t same = 0;
            while (same < number && !span_equal(earlier[same][i], cell))
                same++;
            column->repeats += same < number;
            earlier[number][i] = cell;
        }
    }
}

static bool has_mostly_words(const struct column *column)
{
    return column->words && column->words * 2 >= column->filled;
}

/* Unlike a column of definitions, or of a few tags such as parts of speech. */
static bool is_list_of_words(const struct column *column)
{
    return column->words * 5 > column->filled * 4 &&
           column->repeats * 2 < size_min(column->filled, ROWS_COMPARED);
}

/* Whether a cell is written as a definition is, and not as a column's name. */
static bool is_definition(struct span cell)
{
    return span_has(cell, ',') || span_has(cell, '.') ||
           is_among(span_cut(&cell, ' '), "a an the to");
}

/* A header has no number in it. It has a name such as "word" where the table is not just words
 * along rows, or else some name over a column of numbers. */
static enum header_kind judge_header(struct span row, char delimiter, const struct profile *below)
{
    size_t names = 0;
    bool has_word_name = false;
    bool has_note_name = false;
    bool is_over_notes = false;
    bool is_over_numbers = false;
    struct span cell;
    for (size_t i = 0; i < COLUMNS_MAX && rows_next_cell(&row, delimiter, &cell); i++) {
        const struct column *column = &below->columns[i];
        bool are_numbers = column->numbers * 2 > column->filled;
        if (notes_is_number(cell) || (are_numbers && is_among(cell, "- ? n/a na nan none null")))
            return NO_HEADER;
        if (!cell.size && !(i == 0 && are_numbers)) /* row numbers need no name */
            continue;
        names++;
        is_over_numbers |= are_numbers;
        has_note_name |= names_notes(cell);
        if (table_names_words(cell))
            has_word_name = true;
        else if (utf8_length(cell) > 1 && !is_definition(cell))
            is_over_notes |= !is_list_of_words(column);
    }
    if (names < 2 || !(is_over_numbers || (has_word_name && (has_note_name || is_over_notes))))
        return NO_HEADER;
    return has_note_name || (has_word_name && is_over_numbers) ? SURE_HEADER : LIKELY_HEADER;
}

/* A title fills one cell, or at least has no cell that is a word by itself. */
static bool may_be_title(struct span row, char delimiter)
{
    size_t filled = 0;
    bool has_word = false;
    for (struct span cell; rows_next_cell(&row, delimiter, &cell);) {
        filled += cell.size > 0;
        has_word |= table_is_word(cell);
    }
    return filled < 2 || !has_word;
}

/* The place of the cell with this name or, if that is empty, one like "word". Else SIZE_MAX. */
static size_t find_name(struct span row, char delimiter, struct span name)
{
    struct span cell;
    for (size_t place = 0; rows_next_cell(&row, delimiter, &cell); place++)
        if (name.size ? is_named(cell, name) : table_names_words(cell))
            return place;
    return SIZE_MAX;
}

/* Looks past titles, and past a likely header for a sure one under it. */
static void find_header(enum header_rule rule, struct span name, struct table_choice *choice)
{
    struct rows rows = choice->body;
    struct span row;
    for (size_t i = 0; rule != HEADER_NONE && i < TITLE_ROWS_MAX && rows_next(&rows, &row); i++) {
        struct profile below;
        take_profile(rows, &below);
        enum header_kind kind = judge_header(row, rows.delimiter, &below);
        if (name.size || rule == HEADER_FIRST)
            kind = !name.size || find_name(row, rows.delimiter, name) != SIZE_MAX ? SURE_HEADER
                                                                                  : NO_HEADER;
        if (kind > choice->header)
            *choice = (struct table_choice){.body = rows, .header = kind, .names = row};
        if (kind == SURE_HEADER || (!kind && !name.size && !may_be_title(row, rows.delimiter)))
            return;
    }
}

/* Leaves out a last row such as "Total,1552", if the counts above it do add up to that. */
static void drop_total(struct rows *body)
{
    struct span text = utf8_trim(body->rest);
    size_t start = text.size;
    while (start > 0 && text.data[start - 1] != '\n' && text.data[start - 1] != '\r')
        start--;
    struct span last = span_after(text, start);
    struct rows above = *body;
    above.rest.size = (size_t)(last.data - body->rest.data);
    struct span cell;
    if (!rows_next_cell(&last, body->delimiter, &cell) || !is_among(cell, "total totals sum"))
        return;
    for (size_t place = 1; place < COLUMNS_MAX && rows_next_cell(&last, body->delimiter, &cell);
         place++) {
        uint64_t total = 0;
        uint64_t sum = 0;
        size_t count = 0;
        struct rows rows = above;
        if (!span_to_number(cell, &total))
            continue;
        for (struct span row; rows_next(&rows, &row); count++) {
            uint64_t number = 0;
            span_to_number(rows_cell_at(row, body->delimiter, place), &number);
            sum += number;
        }
        if (count > 1 && total > 0 && sum == total)
            *body = above;
    }
}

/* The first column has the words if it has any claim to. Else it is the one list of words, of which
 * any other text before it is a rival. */
static void choose_by_contents(const struct profile *profile, struct table_choice *choice)
{
    const struct column *columns = profile->columns;
    size_t first_with_words = SIZE_MAX;
    size_t first_list = SIZE_MAX;
    size_t lists = 0;
    size_t filled = 0;
    size_t dense = 0;
    for (size_t i = profile->width; i-- > 0;) {
        if (has_mostly_words(&columns[i]))
            first_with_words = i;
        if (is_list_of_words(&columns[i]))
            first_list = i;
        lists += is_list_of_words(&columns[i]);
        filled += columns[i].filled > 0;
        dense += columns[i].filled * 2 >= profile->height;
    }
    if (first_with_words == SIZE_MAX)
        return;
    choice->column = first_with_words == 0 || lists == 0 ? first_with_words : first_list;
    choice->rivals = lists - is_list_of_words(&columns[choice->column]);
    choice->is_all_words = lists == filled && dense > 2;
    for (size_t i = 0; i < first_with_words; i++)
        choice->rivals += columns[i].numbers * 2 < columns[i].filled;
}

/* Settles between rivals, if just one of them has a name such as "lemma". */
static void choose_by_form_name(const struct profile *profile, struct table_choice *choice)
{
    struct span row = choice->names;
    struct span cell;
    size_t named = 0;
    size_t count = 0;
    for (size_t i = 0; i < COLUMNS_MAX && rows_next_cell(&row, choice->body.delimiter, &cell); i++)
        if (names_forms(cell) && has_mostly_words(&profile->columns[i]) && count++ == 0)
            named = i;
    if (count == 1 && (choice->column > 0 || named == 0)) {
        choice->column = named;
        choice->rivals = 0;
    }
}

bool table_choose(struct rows rows, enum header_rule rule, struct span wanted,
                  struct table_choice *choice, struct error *error)
{
    uint64_t number = 0;
    struct span name = span_to_number(wanted, &number) ? span_of("") : wanted;
    struct profile profile;
    *choice = (struct table_choice){.body = rows};
    find_header(rule, name, choice);
    drop_total(&choice->body);
    take_profile(choice->body, &profile);
    size_t named = find_name(choice->names, rows.delimiter, name);
    if (name.size && named == SIZE_MAX)
        return FAIL(error, ERROR_BAD_WORDS, "no column has the header \"%.*s\"", SHOWN(name));
    if (number > profile.width && profile.width < COLUMNS_MAX)
        return FAIL(error, ERROR_BAD_WORDS, "there is no column %.*s; the list has %zu",
                    SHOWN(wanted), profile.width);
    /* A column of counts can be called "words" too. */
    bool is_by_name =
        name.size || (named < COLUMNS_MAX && has_mostly_words(&profile.columns[named]));
    if (number && choice->header) /* the user has seen the table */
        choice->header = SURE_HEADER;
    if (number || is_by_name)
        choice->column = number ? number - 1 : named;
    else
        choose_by_contents(&profile, choice);
    if (choice->rivals)
        choose_by_form_name(&profile, choice);
    return true;
}
