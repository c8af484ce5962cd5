#include "common/text/list_reader.h"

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
    struct tally doubts;  /* rows that lost what could be an entry, or part of one */
    struct tally phrases; /* entries to fit that have a space */
    struct tally total;   /* the latest row, if it may be the sum of the others */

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

/* What a dictionary or a tier leaves out is shown by `dicts`. Other lists have only remarks. */
static bool tells_omissions(const struct pass *pass)
{
    return pass->reader->use != LIST_OF_WORDS && pass->reader->use != LIST_OF_TIER;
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
}

static bool is_lower_case(struct span entry)
{
    return !letters_are_capitalized(entry) && !letters_are_capitals(entry);
}

/* Whether two entries or more follow, and all pass a test. */
static bool are_others(struct list_rows *rows, size_t column, bool (*test)(struct span entry))
{
    size_t count = 0;
    for (; list_rows_next(rows); count++)
        if (!test(list_row_cell(&rows->row, column)))
            return false;
    return count > 1;
}

/* A header with an unusual name may still show by the text beside it, or as the only capital
 * or the only phrase. */
static void doubt_first_to_fit(struct pass *pass)
{
    struct list_source *source = &pass->source;
    struct list_rows *rows = &source->rows;
    const size_t column = source->table.column;
    const struct rows_place start = rows->at;
    if (source->table.header || source->json.root || source->used_column || !list_rows_next(rows))
        return;
    struct tally first = {0};
    const struct span entry = list_row_cell(&rows->row, column);
    const bool is_word = list_is_word(entry);
    const bool has_clue = rows->row.cell_count > 1 && list_row_has_more_text(&rows->row, column);
    tally_add(&first, rows->row.line, entry);
    const bool stands_out =
        !is_lower_case(entry) && are_others(rows, column, is_word ? is_lower_case : list_is_word);
    if (stands_out && !is_word)
        remark(pass, first.line,
               "\"%s\" is read as an entry; put a blank line below it if it is a title",
               first.example);
    else if (stands_out || (is_word && has_clue))
        remark(pass, first.line, HEADER_OR_WORD, SHOWN(span_of(first.example)),
               SHOWN(span_of(first.example)), column + 1);
    rows->at = start;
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

/* Whether the words in a list's other columns are entries too. A header can show that they are
 * not, and so can JSON. */
static bool takes_every_column(const struct pass *pass)
{
    const struct list_source *source = &pass->source;
    const struct list_table *table = &source->table;
    if (source->use == LIST_OF_PLAYER)
        return table->rivals || !(table->header || source->json.root);
    return source->use == LIST_OF_BANS && (table->rivals || !table->header) &&
           !list_rows_are_members(&source->rows);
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

/* Only the numbers that most rows have are left out. */
static void take_written(struct pass *pass, size_t line, struct span text)
{
    const bool has_counts = !pass->source.table.is_plain || pass->source.rows.has_notes;
    for (struct span word; list_next_piece(&text, " ,;\"", &word);)
        if (!has_counts || !list_is_number(word))
            take_entry(pass, line, word);
}

/* A player's line has no notes. */
static void take_player_row(struct pass *pass, const struct list_row *row)
{
    const struct list_rows *rows = &pass->source.rows;
    if (rows->form == ROWS_OF_LINES)
        take_written(pass, row->line, rows->has_ranks ? notes_after_rank(row->text) : row->text);
    else
        for (size_t i = 0; i < row->cell_count; i++)
            take_written(pass, row->line, row->cells[i]);
}

static void count_note(struct pass *pass, const struct list_row *row, struct span entry)
{
    const struct list_source *source = &pass->source;
    const size_t column = source->table.column;
    if (!list_row_has_more(row, column))
        return;
    tally_add(&pass->reader->losses.of[OMIT_NOTE], row->line, row->text);
    /* To choose a column is to ask that the others be left out, but spaces may be in a phrase. */
    const bool is_cut_at_space = source->rows.form == ROWS_OF_GROUPS;
    const bool could_be_entry =
        tells_omissions(pass) &&
        (is_cut_at_space || (!source->used_column && list_row_has_more_text(row, column)));
    if (could_be_entry || row->aside == ASIDE_DOUBTFUL)
        tally_add(&pass->doubts, row->line, row->text);
    if (list_is_among(entry, "total totals sum") && !list_row_has_more_text(row, column))
        tally_add(&pass->total, row->line, entry);
}

static bool take_column(struct pass *pass, const struct list_row *row, struct error *error)
{
    const struct list_reader *reader = pass->reader;
    const struct span entry = list_row_cell(row, pass->source.table.column);
    pass->total.count = 0;
    count_note(pass, row, entry);
    if (reader->use == LIST_TO_FIT && span_has(entry, ' '))
        tally_add(&pass->phrases, row->line, entry);
    if (reader->use == LIST_OF_PLAYER)
        take_written(pass, row->line, entry);
    else if (take_entry(pass, row->line, entry) && reader->use == LIST_TO_FIT)
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: \"%.*s\" is no word that tiles can spell; mend or remove it",
                    reader->name, row->line, SHOWN(entry.size ? entry : row->text));
    return true;
}

static bool take_rows(struct pass *pass, struct error *error)
{
    const struct list_reader *reader = pass->reader;
    const struct list_row *row = &pass->source.rows.row;
    const uint64_t limit = reader->entry_limit ? reader->entry_limit : UINT64_MAX;
    const bool is_along_rows = takes_every_column(pass);
    while (reader->losses.entries < limit && list_rows_next(&pass->source.rows)) {
        if (!is_along_rows) {
            if (!take_column(pass, row, error))
                return false;
        } else if (reader->use == LIST_OF_PLAYER) {
            take_player_row(pass, row);
        } else if (take_bans(pass, row) || row->aside > ASIDE_MARK) {
            tally_add(&pass->doubts, row->line, row->text);
        }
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

/* Starts a clause of a remark that is about the earliest line of any. */
static bool start_clause(struct buffer *text, size_t *line, const struct tally *tally)
{
    if (tally->count == 0)
        return false;
    buffer_add_text(text, text->size ? "; " : "");
    *line = *line ? *line : tally->line;
    return true;
}

/* One line for all that was left out, and could have been an entry. */
static void remark_on_omissions(const struct pass *pass)
{
    const struct list_source *source = &pass->source;
    const enum header_kind kind = source->table.header;
    const struct tally *title = &pass->reader->losses.of[OMIT_TITLE];
    const struct tally *header = &pass->reader->losses.of[OMIT_HEADER];
    const struct tally *members = &source->json.texts_passed;
    const bool tells_all = tells_omissions(pass);
    const bool can_choose = source->takes_column && !source->used_column;
    struct buffer text = {0};
    size_t line = 0;
    if (tells_all && start_clause(&text, &line, title))
        buffer_printf(&text, "\"%s\" is taken as a title%s", title->example,
                      title->count > 1 ? ", and so is the rest above the header" : "");
    if (text.size && !kind && list_is_word(span_of(title->example)))
        buffer_add_text(&text, " (give --column 1 if it is a word to fit)");
    if ((kind == LIKELY_HEADER || (tells_all && kind == SURE_HEADER)) &&
        start_clause(&text, &line, header))
        buffer_printf(&text, "\"%s\" is taken as a header", header->example);
    if (tells_all && !source->used_column && start_clause(&text, &line, members))
        buffer_printf(&text, "%zu member%s of the JSON, such as \"%s\", %s left out",
                      members->count, plural(members->count), members->example,
                      members->count > 1 ? "are" : "is");
    if (start_clause(&text, &line, &pass->doubts))
        buffer_printf(&text,
                      "only one word is read of \"%s\", and what stands beside the word is left "
                      "out of %zu row%s",
                      pass->doubts.example, pass->doubts.count, plural(pass->doubts.count));
    if (text.size)
        remark(pass, line, "%s%s", buffer_string(&text),
               can_choose && (kind || !title->count) ? "; --column confirms it" : "");
    buffer_free(&text);
}

static void remark_on_choices(const struct pass *pass)
{
    const struct list_source *source = &pass->source;
    if (source->table.rivals && !tells_omissions(pass))
        remark(pass, 0, "only the first column is read, but another holds words too%s",
               source->takes_column ? "; choose one with --column" : "");
    if (pass->total.count && pass->reader->losses.entries > 1 && source->use != LIST_OF_PLAYER)
        remark(pass, pass->total.line, "\"%s\" is read as a word; remove the row if it is a total",
               pass->total.example);
    if (2 * pass->phrases.count > pass->reader->losses.entries)
        remark(pass, pass->phrases.line,
               "\"%s\" is read as one entry; if it is several, put each on a line of its own",
               pass->phrases.example);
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
    if (!losses_check(&reader->losses, reader->name, pass->source.takes_column, error))
        return false;
    if (reader->losses.entries == 0 && reader->use != LIST_OF_PLAYER)
        remark(pass, 0, "the list is empty");
    remark_on_omissions(pass);
    remark_on_choices(pass);
    if (reader->use == LIST_OF_BANS)
        remark_on_unused_bans(pass);
    else
        remark_on_skips(pass);
    return true;
}

static bool run_pass(struct pass *pass, struct buffer *contents, struct error *error)
{
    if (!list_source_open(&pass->source, contents, error))
        return false;
    omit_titles_and_header(pass);
    if (pass->reader->use == LIST_TO_FIT)
        doubt_first_to_fit(pass);
    return take_rows(pass, error) && take_spaced_bans(pass, error) && finish_pass(pass, error);
}

bool list_reader_run(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    struct pass pass = {.reader = reader,
                        .source = {.name = reader->name,
                                   .use = reader->use,
                                   .format = reader->format,
                                   .is_words_file = reader->is_words_file}};
    const bool ok = run_pass(&pass, contents, error);
    list_source_free(&pass.source);
    buffer_free(&pass.waiting);
    return ok;
}
