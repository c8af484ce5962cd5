#include "common/text/list_reader.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"
#include "common/text/list_source.h"

#include <stdio.h>

enum {
    A_FEW = 3,
    PHRASES_MIN = 10, /* so many among single words are phrases, as published lists of bans have */
};

/* One reading of one list. */
struct pass {
    struct list_reader *reader;
    struct list_source source;
    struct tally doubts; /* rows that lost what could be part of their entry */
    struct tally total;  /* the latest row, if it may be the sum of the others */

    /* Rows of a list of bans that are words with spaces between. What they mean depends on the
     * whole list, so they wait, each on a line of the buffer. */
    struct tally spaced;
    struct buffer waiting;
    size_t singles; /* rows with one entry */
};

/* `line` is 0 for a remark on the whole list. */
PRINTF_LIKE(3) static void remark(const struct pass *pass, size_t line, const char *format, ...)
{
    const struct list_reader *reader = pass->reader;
    struct error warning;
    char text[sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (line == 0)
        error_format(&warning, ERROR_BAD_WORDS, ": %s", text);
    else
        error_format(&warning, ERROR_BAD_WORDS,
                     pass->source.json.root ? ": entry %zu: %s" : ":%zu: %s", line, text);
    /* A tier that is also a file of the words has had its say. */
    if (reader->warn && !reader->is_words_file)
        reader->warn(reader->listener, reader->name, warning.message);
}

/* A title stands alone above a blank line, and the entries below it stand together. */
static void find_title_to_fit(struct pass *pass)
{
    struct list_source *source = &pass->source;
    struct list_rows *rows = &source->rows;
    const struct rows_place start = rows->at;
    struct tally title = {0};
    list_rows_next(rows);
    tally_add(&title, rows->row.line, rows->row.text);
    const struct span entry = list_row_cell(&rows->row, source->table.column);
    const bool is_word = list_is_word(entry);
    if (span_equal(list_row_cell(&rows->row, 0), rows->row.text) &&
        !(is_word && source->used_column) && list_rows_next(rows) && rows->row.follows_blank &&
        list_rows_next(rows) && !rows->row.follows_blank) {
        source->table.titles = 1;
        remark(pass, title.line, "\"%s\" is taken as a title%s", title.example,
               is_word ? "; give --column 1 if it is a word to fit" : "");
    }
    rows->at = start;
}

static void omit_titles_and_header(struct pass *pass)
{
    const struct list_table *table = &pass->source.table;
    struct list_rows *rows = &pass->source.rows;
    struct losses *losses = &pass->reader->losses;
    for (size_t i = 0; i < table->titles && list_rows_next(rows); i++)
        tally_add(&losses->of[OMIT_TITLE], rows->row.line, rows->row.text);
    /* The keys of JSON objects serve as a header, but are no row of the file. */
    if (table->header && list_rows_next(rows) && !rows->names)
        tally_add(&losses->of[OMIT_HEADER], rows->row.line, rows->row.text);
    if (table->header == LIKELY_HEADER)
        remark(pass, rows->row.line, "\"%.*s\" is taken as a header%s", SHOWN(rows->row.text),
               pass->source.takes_column ? "; --column confirms it" : "");
}

static bool has_text_beside(const struct list_row *row, size_t column)
{
    for (size_t i = 0; i < row->cell_count; i++)
        if (i != column && row->cells[i].size && !list_is_number(row->cells[i]))
            return true;
    return false;
}

/* Whether two entries or more follow, of which none is written like Paris. */
static bool are_in_lower_case(struct list_rows *rows, size_t column)
{
    size_t count = 0;
    for (; list_rows_next(rows); count++) {
        const struct span entry = list_row_cell(&rows->row, column);
        if (letters_are_capitalized(entry) || letters_are_capitals(entry))
            return false;
    }
    return count > 1;
}

/* A stray header does a dictionary no harm, but here it would be a word of the puzzle. */
static bool check_first_to_fit(struct pass *pass, struct error *error)
{
    struct list_rows *rows = &pass->source.rows;
    const size_t column = pass->source.table.column;
    const struct rows_place start = rows->at;
    list_rows_next(rows);
    const size_t line = rows->row.line;
    const struct span entry = list_row_cell(&rows->row, column);
    const bool is_word = list_is_word(entry);
    struct error doubt;
    error_format(&doubt, ERROR_BAD_WORDS,
                 "\"%.*s\" could be a header; give --column %.*s if it is, or --column %zu if it "
                 "is a word to fit",
                 SHOWN(entry), SHOWN(entry), column + 1);
    if (is_word && list_table_may_be_header(&rows->row))
        return FAIL(error, doubt.code, "%s:%zu: %s", pass->reader->name, line, doubt.message);
    const bool has_capital = letters_are_capitalized(entry) || letters_are_capitals(entry);
    if (is_word &&
        (has_text_beside(&rows->row, column) || (has_capital && are_in_lower_case(rows, column))))
        remark(pass, line, "%s", doubt.message);
    rows->at = start;
    return true;
}

/* Leaves the rows at the first entry. */
static bool start_pass(struct pass *pass, struct buffer *contents, struct error *error)
{
    struct list_reader *reader = pass->reader;
    struct list_source *source = &pass->source;
    if (!list_source_open(source, contents, error) || !list_source_check_lines(source, error))
        return false;
    const bool may_hide_header =
        reader->use == LIST_TO_FIT && !source->table.header && !source->json.root;
    if (may_hide_header)
        find_title_to_fit(pass);
    omit_titles_and_header(pass);
    return (!may_hide_header || source->used_column || check_first_to_fit(pass, error)) &&
           list_source_check_column(source, error);
}

static enum skip take_entry(struct pass *pass, size_t line, struct span entry)
{
    struct list_reader *reader = pass->reader;
    const enum skip reason = reader->take(reader->context, entry);
    reader->losses.entries++;
    if (reason)
        tally_add(&reader->losses.of[reason], line, entry);
    return reason;
}

static bool is_spaced_words(struct span entry)
{
    size_t count = 0;
    for (struct span piece; list_next_piece(&entry, " ", &piece); count++)
        if (!list_is_word(piece))
            return false;
    return count > 1;
}

/* Whether the words in a list's other columns are entries too. A header or the keys of JSON can
 * show that they are not. */
static bool takes_every_column(const struct pass *pass)
{
    const struct list_table *table = &pass->source.table;
    return pass->reader->use == LIST_OF_BANS && (!table->header || table->rivals) &&
           !list_rows_are_members(&pass->source.rows);
}

/* Takes each word of a row, unless its column is one of notes. Returns whether text is left. */
static bool take_bans(struct pass *pass, const struct list_row *row)
{
    const struct list_table *table = &pass->source.table;
    const enum rows_form form = pass->source.rows.form;
    if (form != ROWS_OF_JSON && row->cell_count == 1 && is_spaced_words(row->cells[0])) {
        tally_add(&pass->spaced, row->line, row->cells[0]);
        buffer_printf(&pass->waiting, "%.*s\n", WHOLE(row->cells[0]));
        return false;
    }
    const size_t before = pass->reader->losses.entries;
    bool leaves_text = false;
    for (size_t i = 0; i < row->cell_count; i++) {
        const bool is_meant = i == table->column || form == ROWS_OF_LINES;
        const bool is_note = i < COLUMNS_SURVEYED && table->holds_notes[i];
        for (struct span rest = row->cells[i], entry; list_next_piece(&rest, "\t,;", &entry);) {
            if (i != table->column && list_is_number(entry))
                continue;
            if (is_meant || (!is_note && list_is_word(entry)))
                take_entry(pass, row->line, entry);
            else
                leaves_text = true;
        }
    }
    pass->singles += pass->reader->losses.entries == before + 1;
    return leaves_text;
}

static void count_note(struct pass *pass, const struct list_row *row, struct span entry)
{
    if (!row->has_note && row->text.size == entry.size)
        return;
    const bool is_cut_at_space = pass->source.rows.form == ROWS_OF_GROUPS;
    tally_add(&pass->reader->losses.of[OMIT_NOTE], row->line, row->text);
    if (row->is_doubtful || (is_cut_at_space && pass->reader->use == LIST_TO_FIT))
        tally_add(&pass->doubts, row->line, row->text);
    if (list_is_among(entry, "total totals sum") &&
        !has_text_beside(row, pass->source.table.column))
        tally_add(&pass->total, row->line, entry);
}

static bool take_rows(struct pass *pass, struct error *error)
{
    struct list_reader *reader = pass->reader;
    const struct list_row *row = &pass->source.rows.row;
    const uint64_t limit = reader->entry_limit ? reader->entry_limit : UINT64_MAX;
    const bool is_along_rows = takes_every_column(pass);
    while (reader->losses.entries < limit && list_rows_next(&pass->source.rows)) {
        const struct span entry = list_row_cell(row, pass->source.table.column);
        pass->total.count = 0;
        if (is_along_rows) {
            if (take_bans(pass, row) || row->is_doubtful)
                tally_add(&pass->doubts, row->line, row->text);
            continue;
        }
        count_note(pass, row, entry);
        if (take_entry(pass, row->line, entry) && reader->use == LIST_TO_FIT)
            return FAIL(error, ERROR_BAD_WORDS,
                        "%s:%zu: \"%.*s\" is no word that tiles can spell; mend or remove it",
                        reader->name, row->line, SHOWN(entry.size ? entry : row->text));
    }
    return true;
}

/* "seat east" bans two words, but "hot dog" must ban neither. A list with no word alone on a row
 * has its words along them, and one with many such rows among more single words has phrases. */
static bool take_spaced_bans(struct pass *pass, struct error *error)
{
    const struct tally *spaced = &pass->spaced;
    const size_t singles = pass->singles;
    if (spaced->count == 0)
        return true;
    if (singles && (spaced->count < PHRASES_MIN || spaced->count > singles))
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: \"%s\" could be several words or one phrase; put commas between "
                    "words that each count, and remove any phrase, which no tiles can spell",
                    pass->reader->name, spaced->line, spaced->example);
    struct span rest = buffer_span(&pass->waiting);
    for (struct span entry; list_next_piece(&rest, singles ? "\n" : " ", &entry);)
        take_entry(pass, spaced->line, entry);
    if (!singles)
        remark(pass, spaced->line, "%zu line%s several words, and each word is used", spaced->count,
               spaced->count == 1 ? " holds" : "s hold");
    return true;
}

/* A list of bans may hold anything, so this does not quote it. */
static void remark_on_unused_bans(const struct pass *pass)
{
    const struct losses *losses = &pass->reader->losses;
    size_t line = SIZE_MAX;
    size_t count = 0;
    for (size_t reason = FLAW_APOSTROPHE; reason < FIRST_OMISSION; reason++) {
        count += losses->of[reason].count;
        if (losses->of[reason].count)
            line = size_min(line, losses->of[reason].line);
    }
    if (count == 1)
        remark(pass, line, "1 entry is not used, since no tiles can spell it");
    if (count > 1)
        remark(pass, line, "%zu entries are not used, since no tiles can spell them", count);
}

/* Any list has apostrophes and hyphens, so only the other reasons are worth a line. */
static void remark_on_skips(const struct pass *pass)
{
    const struct losses *losses = &pass->reader->losses;
    enum skip worst = SKIP_NONE;
    const size_t lost = losses_count_unspellable(losses, FLAW_SPACE, &worst);
    if (lost > A_FEW)
        remark(pass, 0, "%zu entries are skipped, most because they %s, like \"%s\"", lost,
               skip_cause(worst), losses->of[worst].example);
}

static void remark_on_choices(const struct pass *pass)
{
    const struct list_source *source = &pass->source;
    const bool can_choose = source->takes_column && !source->used_column;
    if (source->table.rivals && !takes_every_column(pass))
        remark(pass, 0, "only the first column is read, but another holds words too%s",
               can_choose ? "; choose one with --column" : "");
    if (pass->doubts.count)
        remark(pass, pass->doubts.line,
               "only one word is read of \"%s\"; what stands beside the word is left out of %zu "
               "row%s%s",
               pass->doubts.example, pass->doubts.count, plural(pass->doubts.count),
               can_choose ? ", which --column confirms" : "");
    if (pass->total.count && pass->reader->losses.entries > 1)
        remark(pass, pass->total.line, "\"%s\" is read as a word; remove the row if it is a total",
               pass->total.example);
}

static bool finish_pass(struct pass *pass, struct error *error)
{
    struct list_reader *reader = pass->reader;
    reader->used_column = pass->source.used_column;
    reader->blanks = pass->source.rows.at.blanks;
    reader->losses.of[OMIT_NOTE].count += pass->source.json.members_passed;
    if (reader->losses.entries == 0 && (reader->use == LIST_OF_WORDS || reader->use == LIST_TO_FIT))
        return FAIL(error, ERROR_BAD_WORDS, "%s: the word list is empty%s", reader->name,
                    pass->source.table.header ? " below its header" : "");
    if (!losses_check(&reader->losses, reader->name, error))
        return false;
    if (reader->losses.entries == 0)
        remark(pass, 0, "the list is empty");
    remark_on_choices(pass);
    if (reader->use == LIST_OF_BANS)
        remark_on_unused_bans(pass);
    else
        remark_on_skips(pass);
    return true;
}

bool list_reader_run(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    struct pass pass = {.reader = reader,
                        .source = {.name = reader->name,
                                   .use = reader->use,
                                   .format = reader->format,
                                   .is_words_file = reader->is_words_file}};
    const bool ok = start_pass(&pass, contents, error) && take_rows(&pass, error) &&
                    take_spaced_bans(&pass, error) && finish_pass(&pass, error);
    list_source_free(&pass.source);
    buffer_free(&pass.waiting);
    return ok;
}

/* Only JSON or a header shows that the other columns are not the player's words. Without one, all
 * that is left out is the numbers that most rows have. */
bool list_reader_run_player(struct buffer *contents, const char *name,
                            void (*take)(void *context, struct span word), void *context,
                            struct error *error)
{
    struct list_source source = {.name = name};
    struct list_rows *rows = &source.rows;
    const struct list_table *table = &source.table;
    const bool ok = list_source_open(&source, contents, error);
    const bool has_header = table->header == SURE_HEADER;
    const bool is_one_column = (source.json.root || has_header) && !table->rivals;
    const bool has_counts = !table->is_plain || rows->has_notes;
    for (size_t i = 0; ok && has_header && i <= table->titles; i++)
        list_rows_next(rows);
    while (ok && list_rows_next(rows)) {
        struct span rest = rows->has_ranks ? notes_after_rank(rows->row.text) : rows->row.text;
        if (is_one_column)
            rest = list_row_cell(&rows->row, table->column);
        for (struct span word; list_next_piece(&rest, " ,;\"", &word);)
            if (!has_counts || !list_is_number(word))
                take(context, word);
    }
    list_source_free(&source);
    return ok;
}
