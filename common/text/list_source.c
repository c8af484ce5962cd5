#include "common/text/list_source.h"

#include "common/base/utf8.h"
#include "common/text/encoding.h"
#include "common/text/list_notes.h"

/* The options of a dictionary are first of all for its words. Its tiers mostly come from elsewhere,
 * and are saved in their own way. */
static bool is_foreign_tier(const struct list_source *source)
{
    return source->use == LIST_OF_TIER && !source->is_words_file;
}

static bool decode(const struct list_source *source, struct buffer *contents, struct error *error)
{
    const char *encoding =
        source->format && source->format->encoding[0] ? source->format->encoding : NULL;
    if (encoding && (is_foreign_tier(source) || source->use == LIST_TO_FIT) &&
        encoding_is_unicode(buffer_span(contents)))
        encoding = NULL;
    if (encoding_convert_file(contents, encoding, source->name, error))
        return true;
    const struct error cause = *error;
    return source->format && !encoding && !span_has(buffer_span(contents), '\0') &&
           FAIL(error, cause.code, "%s; or name its encoding, as with --encoding latin1",
                cause.message);
}

/* A plain list can start with a heading in brackets, as "[drinks]". */
static bool is_json(struct span text)
{
    text = utf8_trim(text);
    if (!span_starts(text, "["))
        return span_starts(text, "{");
    const struct span first = utf8_next_line(&text);
    return !text.size || !span_has(first, ']') || span_has(first, '"') || span_has(first, '\'');
}

static bool find_words(struct list_source *source, struct span column, struct error *error)
{
    struct list_rows *rows = &source->rows;
    source->used_column = column.size;
    list_rows_free(rows);
    if (source->json.root) {
        if (!list_json_choose(&source->json, column, source->takes_column, error))
            return false;
        list_rows_open_json(rows, &source->json);
        if (source->json.used_column)
            column.size = 0;
    } else {
        list_rows_open_text(rows, source->text, column.size);
        rows->has_separators |= source->use == LIST_OF_BANS;
    }
    if (!list_table_find(&source->table, rows, source->use, column, error))
        return false;
    /* Here the user only says whether the first row is a header, and a phrase must stay whole. */
    if (rows->form == ROWS_OF_GROUPS && source->table.is_plain && source->table.column == 0 &&
        (source->table.header || source->use == LIST_TO_FIT))
        rows->form = ROWS_OF_LINES;
    return true;
}

static bool find_layout(struct list_source *source, struct error *error)
{
    const struct span none = span_of("");
    const struct span column = source->format ? span_of(source->format->column) : none;
    const bool is_name = column.size && !span_to_number(column, &(uint64_t){0});
    struct error refusal;
    if (find_words(source, is_name || source->takes_column ? column : none, &refusal))
        return true;

    /* A header may be meant for another of the dictionary's lists, so a plain list needs none. */
    const bool may_lack_header = is_name && source->use != LIST_TO_FIT;
    source->takes_column = false;
    if (may_lack_header && find_words(source, none, &(struct error){0}) &&
        (source->table.is_plain || is_foreign_tier(source)))
        return true;
    return FAIL(error, refusal.code, "%s: %s", source->name, refusal.message);
}

static size_t count_texts(struct span text)
{
    size_t count = 0;
    for (struct span piece; list_next_piece(&text, " ,;|", &piece);)
        count += !list_is_number(piece);
    return count;
}

/* Why the first row, which has just been taken, shows that a text is no list of words, or NULL. */
static const char *find_fault(struct list_source *source)
{
    struct list_rows *rows = &source->rows;
    const struct list_row *row = &rows->row;
    if (span_to_number(row->text, &(uint64_t){0}) &&
        span_count(source->text, '/') * 10 > span_count(source->text, '\n'))
        return "this is a Hunspell dictionary, which holds stems only; install Aspell's for the "
               "language, and list its words with: aspell -d LANG dump master | aspell -l LANG "
               "expand | tr ' ' '\\n'";
    const bool has_several =
        count_texts(row->text) > 1 && (row->aside == ASIDE_NONE || row->aside == ASIDE_DOUBTFUL);
    const bool may_be_header = row->cell_count <= COLUMNS_SURVEYED && list_table_may_be_header(row);
    if (source->use == LIST_OF_BANS)
        return may_be_header && rows->form == ROWS_OF_CSV && !source->table.header &&
                       list_row_has_more_text(row, 0) && list_rows_next(rows)
                   ? "this line could be a header or words; call the words' column \"word\", or "
                     "put each word on a line, as with: " SPLIT_COMMAND
                   : NULL;
    if (!has_several || list_rows_next(rows))
        return NULL;
    return may_be_header
               ? "the only line looks like a header; put one word on each line below it"
               : "the words are all on one line; put one on each, as with: " SPLIT_COMMAND;
}

/* With one rival the first column is still read, as a word beside its stem or its translation. */
static bool check_column(const struct list_source *source, struct error *error)
{
    const struct list_table *table = &source->table;
    const bool is_along_rows = table->is_all_words && !table->header && source->takes_column;
    if (!table->rivals || source->use == LIST_OF_BANS ||
        (table->column == 0 && !is_along_rows && source->use != LIST_TO_FIT))
        return true;
    const char *way_out = table->header && source->format
                              ? "keep only one, or give its header with --column"
                              : "keep only one";
    return FAIL(error, ERROR_BAD_WORDS, "%zu columns could hold the words; %s%s", table->rivals + 1,
                source->takes_column ? "choose one with --column" : way_out,
                table->is_all_words && !source->json.root
                    ? ", or put each word on a line, as with: " SPLIT_COMMAND
                    : "");
}

/* A stray header does a dictionary no harm, but it would be a word of a puzzle. */
static bool check_first_to_fit(struct list_source *source, struct error *error)
{
    const struct list_row *row = &source->rows.row;
    const size_t column = source->table.column;
    const struct span entry = list_row_cell(row, column);
    if (source->use != LIST_TO_FIT || source->table.header || !list_is_word(entry) ||
        !list_table_may_be_header(row))
        return true;
    return FAIL(error, ERROR_BAD_WORDS, HEADER_OR_WORD, SHOWN(entry), SHOWN(entry), column + 1);
}

/* Takes some rows. */
static bool check_layout(struct list_source *source, struct error *error)
{
    struct list_rows *rows = &source->rows;
    const bool may_be_faulty = !source->used_column && !source->json.root;
    for (size_t i = 0; !source->table.header && i < source->table.titles; i++)
        list_rows_next(rows);
    const struct rows_place first = rows->at;
    if (source->use == LIST_OF_PLAYER || !list_rows_next(rows))
        return true;
    const size_t line = size_max(rows->row.line, 1);
    const char *fault = may_be_faulty ? find_fault(source) : NULL;
    if (fault)
        return FAIL(error, ERROR_BAD_WORDS, "%s:%zu: %s", source->name, line, fault);
    rows->at = first;
    list_rows_next(rows);
    return ((!may_be_faulty || check_first_to_fit(source, error)) && check_column(source, error)) ||
           FAIL_AT(error, "%s:%zu: ", source->name, line);
}

bool list_source_open(struct list_source *source, struct buffer *contents, struct error *error)
{
    if (!decode(source, contents, error))
        return false;
    source->text = buffer_span(contents);
    source->takes_column = source->format && !is_foreign_tier(source);
    if (is_json(source->text) && !list_json_parse(&source->json, source->text, source->name, error))
        return false;
    if (!find_layout(source, error))
        return false;
    const struct rows_place start = source->rows.at;
    const bool ok = check_layout(source, error);
    source->rows.at = start;
    return ok;
}

void list_source_free(struct list_source *source)
{
    list_rows_free(&source->rows);
    list_json_free(&source->json);
}
