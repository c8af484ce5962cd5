#include "common/text/list_source.h"

#include "common/base/utf8.h"
#include "common/text/encoding.h"
#include "common/text/list_notes.h"

#define REFUSE(error, ...) FAIL(error, ERROR_BAD_WORDS, __VA_ARGS__)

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

/* For text whose column the user did not choose. A stray header does a dictionary no harm, but it
 * would be a word of a puzzle, or have the column of its reasons banned. */
static bool check_first_row(const struct list_source *source, struct error *error)
{
    const struct list_table *table = &source->table;
    const struct list_row *row = &source->rows.row;
    const struct span entry = list_row_cell(row, table->column);
    const bool may_be_header = row->cell_count <= COLUMNS_SURVEYED && list_table_may_be_header(row);
    if (span_to_number(row->text, &(uint64_t){0}) &&
        span_count(source->text, '/') * 10 > span_count(source->text, '\n'))
        return REFUSE(error, "this is a Hunspell dictionary, which holds stems only; install "
                             "Aspell's for the language, and list its words with: aspell -d LANG "
                             "dump master | aspell -l LANG expand | tr ' ' '\\n'");
    const bool has_note = row->aside == ASIDE_MARK || row->aside == ASIDE_TEXT;
    if (table->is_one_row && source->use != LIST_OF_BANS && !has_note && count_texts(row->text) > 1)
        return REFUSE(error, "%s",
                      may_be_header
                          ? "the only line looks like a header; put one word on each line below it"
                          : "the words are all on one line; " SPLIT_ADVICE);
    if (table->header || !may_be_header)
        return true;
    if (source->use == LIST_TO_FIT && list_is_word(entry))
        return REFUSE(error, HEADER_OR_WORD, SHOWN(entry), SHOWN(entry), table->column + 1);
    if (source->use == LIST_OF_BANS && source->rows.form == ROWS_OF_CSV && !table->is_one_row &&
        list_row_has_more_text(row, 0))
        return REFUSE(error, "this line could be a header or words; call the words' column "
                             "\"word\", or " SPLIT_ADVICE);
    return true;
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
    return REFUSE(error, "%zu columns could hold the words; %s%s", table->rivals + 1,
                  source->takes_column ? "choose one with --column" : way_out,
                  table->is_all_words && !source->json.root ? ", or " SPLIT_ADVICE : "");
}

static bool check_layout(struct list_source *source, struct error *error)
{
    struct list_rows *rows = &source->rows;
    const struct rows_place start = rows->at;
    for (size_t i = 0; !source->table.header && i < source->table.titles; i++)
        list_rows_next(rows);
    const bool has_row = list_rows_next(rows);
    rows->at = start;
    if (!has_row || source->use == LIST_OF_PLAYER)
        return true;
    return ((source->used_column || source->json.root || check_first_row(source, error)) &&
            check_column(source, error)) ||
           FAIL_AT(error, "%s:%zu: ", source->name, size_max(rows->row.line, 1));
}

bool list_source_open(struct list_source *source, struct buffer *contents, struct error *error)
{
    if (!decode(source, contents, error))
        return false;
    source->text = buffer_span(contents);
    source->takes_column = source->format && !is_foreign_tier(source);
    if (is_json(source->text) && !list_json_parse(&source->json, source->text, source->name, error))
        return false;
    return find_layout(source, error) && check_layout(source, error);
}

void list_source_free(struct list_source *source)
{
    list_rows_free(&source->rows);
    list_json_free(&source->json);
}
