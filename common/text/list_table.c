#include "common/text/list_table.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"

#include <strings.h>

/* The usual names of columns. A form yields to a word, and to a first column of words. */
#define WORD_NAMES "word words headword term entry wort mot palabra"
#define FORM_NAMES "lemma form token"
#define NOTE_NAMES \
    "# clue count definition frequency hint meaning pos rank reason score translation"
#define PUZZLE_NAMES "answer answers name names spelling vocabulary"

/* What programs write where a number is missing. */
#define NO_NUMBER_MARKS "- ? inf n/a na nan none null " SPREADSHEET_ERRORS

enum { ROWS_COMPARED = 32, TITLES_MAX = 8 };

/* What the cells of a column hold. */
struct column {
    size_t filled, words, numbers;
    size_t repeats; /* among the first ROWS_COMPARED that are filled */
    uint32_t hashes[ROWS_COMPARED];
};

struct profile {
    struct column columns[COLUMNS_SURVEYED];
    size_t width, height;
};

static void count_cell(struct column *column, struct span cell)
{
    if (column->filled < ROWS_COMPARED) {
        uint32_t hash = 2166136261U; /* FNV-1a */
        for (size_t i = 0; i < cell.size; i++)
            hash = (hash ^ (uint8_t)cell.data[i]) * 16777619U;
        column->hashes[column->filled] = hash;
        size_t first = 0;
        while (column->hashes[first] != hash)
            first++;
        column->repeats += first < column->filled;
    }
    column->filled++;
    column->words += list_is_word(cell);
    column->numbers += list_is_number(cell);
}

/* Surveys the rows that follow the next `passed`, and then takes just those. */
static void take_profile(struct list_rows *rows, size_t passed, struct profile *below)
{
    const struct rows_place start = rows->at;
    *below = (struct profile){0};
    for (size_t i = 0; i < passed; i++)
        list_rows_next(rows);
    for (; below->height < ROWS_SAMPLED && list_rows_next(rows); below->height++) {
        for (size_t i = 0; i < size_min(rows->row.cell_count, COLUMNS_SURVEYED); i++) {
            if (!rows->row.cells[i].size)
                continue;
            below->width = size_max(below->width, i + 1);
            count_cell(&below->columns[i], rows->row.cells[i]);
        }
    }
    rows->at = start;
    for (size_t i = 0; i < passed; i++)
        list_rows_next(rows);
}

static bool has_mostly_words(const struct column *column)
{
    return column->words && column->words * 2 >= column->filled;
}

static bool has_mostly_numbers(const struct column *column)
{
    return column->numbers * 2 > column->filled;
}

/* As parts of speech do. */
static bool has_few_tags(const struct column *column)
{
    return column->repeats * 2 >= size_min(column->filled, ROWS_COMPARED);
}

static bool is_list_of_words(const struct column *column)
{
    return column->words * 5 > column->filled * 4 && !has_few_tags(column);
}

static bool has_among(const struct list_row *row, const char *names)
{
    for (size_t i = 0; i < row->cell_count; i++)
        if (list_is_among(row->cells[i], names))
            return true;
    return false;
}

/* Counts the cells with a name, and sets `first` to the place of the first, if there is one. */
static size_t count_named(const struct list_row *row, struct span name, size_t *first)
{
    size_t count = 0;
    for (size_t i = 0; i < row->cell_count; i++)
        if (row->cells[i].size == name.size &&
            strncasecmp(row->cells[i].data, name.data, name.size) == 0 && count++ == 0)
            *first = i;
    return count;
}

bool list_table_may_be_header(const struct list_row *row)
{
    return has_among(row, WORD_NAMES) || list_is_among(row->cells[0], PUZZLE_NAMES) ||
           (row->cell_count > 1 && has_among(row, NOTE_NAMES));
}

static bool reads_as_definition(struct span cell)
{
    return span_has(cell, ',') || span_has(cell, '.') ||
           list_is_among(span_cut(&cell, ' '), "a an the to");
}

/* A header has two names or more, and no number. Either a name stands over a column of numbers, or
 * one is like "word" and the table is more than words along rows. */
static enum header_kind judge_header(const struct list_row *row, const struct profile *below,
                                     enum list_use use)
{
    const bool names_words = has_among(row, WORD_NAMES);
    const bool names_notes = has_among(row, NOTE_NAMES);
    size_t names = 0;
    bool is_over_notes = false;
    bool is_over_numbers = false;
    bool is_over_words = true;
    for (size_t i = 0; i < size_min(row->cell_count, COLUMNS_SURVEYED); i++) {
        const struct span cell = row->cells[i];
        const struct column *column = &below->columns[i];
        const bool has_numbers = has_mostly_numbers(column);
        if (list_is_number(cell) || (has_numbers && list_is_among(cell, NO_NUMBER_MARKS)))
            return NO_HEADER;
        if (!cell.size && !(i == 0 && has_numbers)) /* row numbers need no name */
            continue;
        names++;
        is_over_numbers |= has_numbers;
        is_over_words &= column->words * 2 >= column->filled;
        is_over_notes |= !is_list_of_words(column) && utf8_length(cell) > 1 &&
                         !list_is_among(cell, WORD_NAMES) && !reads_as_definition(cell);
    }
    if (names < 2)
        return NO_HEADER;
    /* Bans and a player's words can run along the rows, and "term" or "hint" can be among them. */
    if (is_over_words && (use == LIST_OF_BANS || use == LIST_OF_PLAYER))
        return use == LIST_OF_BANS && below->height && has_among(row, "word words") ? SURE_HEADER
                                                                                    : NO_HEADER;
    if (names_words ? names_notes || is_over_numbers : names_notes && is_over_numbers)
        return SURE_HEADER;
    const bool is_likely = is_over_numbers || (names_words && is_over_notes);
    return is_likely && use != LIST_OF_PLAYER ? LIKELY_HEADER : NO_HEADER;
}

/* A title fills one cell, or at least has no cell that is a word by itself. */
static bool may_be_title(const struct list_row *row)
{
    size_t filled = 0;
    bool has_word = false;
    for (size_t i = 0; i < row->cell_count; i++) {
        filled += row->cells[i].size > 0;
        has_word |= list_is_word(row->cells[i]);
    }
    return filled < 2 || !has_word;
}

/* Looks past titles, and past a likely header for a sure one under it. */
static void find_header(struct list_table *table, struct list_rows *rows, enum list_use use)
{
    struct profile below;
    for (size_t above = 0; above < TITLES_MAX; above++) {
        take_profile(rows, 1, &below);
        const enum header_kind kind = judge_header(&rows->row, &below, use);
        if (kind > table->header)
            *table = (struct list_table){.titles = above, .header = kind};
        if (kind == SURE_HEADER || (kind == NO_HEADER && !may_be_title(&rows->row)))
            return;
    }
}

/* A name that stands alone some way down a plain list is one of its words. */
static void find_named_header(struct list_table *table, struct list_rows *rows, struct span name)
{
    const struct list_row *row = &rows->row;
    for (size_t above = 0; above < TITLES_MAX && list_rows_next(rows); above++) {
        if (count_named(row, name, &(size_t){0}) &&
            (above == 0 || row->cell_count > 1 || row->follows_blank)) {
            *table = (struct list_table){.titles = above, .header = NAMED_HEADER};
            return;
        }
    }
}

/* Of a list to fit with no header. A title stands alone above a blank line, and the entries below
 * it stand together. A user who chose the column has said that a word there is one to fit. */
static bool has_title(struct list_rows *rows, bool is_column_chosen)
{
    const struct list_row *row = &rows->row;
    return list_rows_next(rows) && !list_row_has_more(row, 0) &&
           !(is_column_chosen && list_is_word(row->cells[0])) && list_rows_next(rows) &&
           row->follows_blank && list_rows_next(rows) && !row->follows_blank;
}

/* The first column has the words if it has any claim to. Else it is the one list of words, of which
 * any other text before it is a rival. */
static void choose_by_contents(struct list_table *table, const struct profile *profile)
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
    table->column = first_with_words == 0 || lists == 0 ? first_with_words : first_list;
    table->rivals = lists - is_list_of_words(&columns[table->column]);
    table->is_all_words = lists == filled && dense > 2;
    for (size_t i = 0; i < first_with_words; i++)
        table->rivals += columns[i].numbers * 2 < columns[i].filled;
}

/* The first column that has one of the names, or SIZE_MAX. A column of counts can be called "words"
 * too, and is passed over. */
static size_t find_words_under(const struct list_row *header, const char *names,
                               const struct profile *profile)
{
    for (size_t i = 0; i < size_min(header->cell_count, COLUMNS_SURVEYED); i++)
        if (list_is_among(header->cells[i], names) && !has_mostly_numbers(&profile->columns[i]))
            return i;
    return SIZE_MAX;
}

static void choose_column(struct list_table *table, const struct list_row *header,
                          const struct profile *profile)
{
    choose_by_contents(table, profile);
    size_t named = find_words_under(header, WORD_NAMES, profile);
    const size_t form = find_words_under(header, FORM_NAMES, profile);
    if (named == SIZE_MAX && table->rivals && (table->column > 0 || form == 0))
        named = form;
    if (named != SIZE_MAX) {
        table->column = named;
        /* A sheet can have its list in two halves, side by side. */
        table->rivals = count_named(header, list_row_cell(header, named), &(size_t){0}) - 1;
    }
    const bool words_repeat = has_few_tags(&profile->columns[table->column]);
    for (size_t i = 0; i < profile->width; i++) {
        const struct column *column = &profile->columns[i];
        table->holds_notes[i] = column->words * 2 < column->filled - column->numbers ||
                                (column->words > 1 && has_few_tags(column) && !words_repeat);
    }
}

static bool choose_by_name(struct list_table *table, const struct list_row *header,
                           struct span name, struct error *error)
{
    const size_t count = count_named(header, name, &table->column);
    if (count == 0)
        return FAIL(error, ERROR_BAD_WORDS, "no column has the header \"%.*s\"", SHOWN(name));
    return count == 1 ||
           FAIL(error, ERROR_BAD_WORDS,
                "%zu columns have the header \"%.*s\"; put the words in one", count, SHOWN(name));
}

bool list_table_find(struct list_table *table, struct list_rows *rows, enum list_use use,
                     struct span wanted, struct error *error)
{
    const struct rows_place start = rows->at;
    uint64_t number = 0;
    const struct span name = span_to_number(wanted, &number) ? span_of("") : wanted;
    *table = (struct list_table){0};
    if (rows->names)
        table->header = SURE_HEADER;
    else if (name.size)
        find_named_header(table, rows, name);
    else if (rows->form != ROWS_OF_LINES && !list_rows_are_members(rows))
        find_header(table, rows, use);
    rows->at = start;
    if (use == LIST_TO_FIT && !table->header && rows->form != ROWS_OF_JSON)
        table->titles = has_title(rows, number == 1);

    struct profile profile;
    rows->at = start;
    const size_t above = table->titles + (table->header != NO_HEADER);
    take_profile(rows, above, &profile);
    table->is_one_row = above + profile.height == 1;
    const struct list_row header = table->header ? rows->row : (struct list_row){0};
    rows->at = start;
    table->is_plain =
        table->header ? header.cell_count == 1 : profile.columns[1].filled * 2 <= profile.height;
    if (name.size)
        return choose_by_name(table, &header, name, error);
    if (number) {
        table->column = number - 1;
        table->header = table->header ? SURE_HEADER : NO_HEADER; /* the user has seen the table */
        return number <= size_max(profile.width, 1) || profile.width == COLUMNS_SURVEYED ||
               FAIL(error, ERROR_BAD_WORDS, "there is no column %.*s; the list has %zu",
                    SHOWN(wanted), profile.width);
    }
    choose_column(table, &header, &profile);
    return true;
}
