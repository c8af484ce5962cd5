#include "common/text/wordlist.h"

#include "common/base/utf8.h"
#include "common/text/encoding.h"
#include "common/text/list_json.h"
#include "common/text/list_notes.h"

#include <ctype.h>

static bool set_text(char *setting, size_t size, const char *key, struct span value,
                     struct error *error)
{
    if (value.size == 0 || value.size >= size)
        return FAIL(error, ERROR_BAD_VALUE, "%s takes 1 to %zu bytes", key, size - 1);
    memset(setting, 0, size);
    memcpy(setting, value.data, value.size);
    return true;
}

bool list_format_set_encoding(struct list_format *format, struct span value, struct error *error)
{
    return set_text(format->encoding, sizeof format->encoding, "encoding", value, error) &&
           encoding_check_name(format->encoding, error);
}

bool list_format_set_column(struct list_format *format, struct span value, struct error *error)
{
    uint64_t number = 0;
    if (span_to_number(value, &number) && number == 0)
        return FAIL(error, ERROR_BAD_VALUE, "column takes a number from 1, or a header");
    return set_text(format->column, sizeof format->column, "column", value, error);
}

bool list_format_refuse_column(const struct list_format *format, const char *name,
                               struct error *error)
{
    if (span_to_number(span_of(format->column), &(uint64_t){0}))
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s: there is no column %s; a tier's column is chosen by its header", name,
                    format->column);
    return FAIL(error, ERROR_BAD_WORDS, "%s: no column has the header \"%s\"", name,
                format->column);
}

static bool decode(struct buffer *contents, const char *name, const struct list_format *format,
                   struct error *error)
{
    const char *encoding = format && format->encoding[0] ? format->encoding : NULL;
    if (encoding_convert_file(contents, encoding, name, error))
        return true;
    if (format && !encoding && !span_has(buffer_span(contents), '\0')) {
        struct error cause = *error;
        error_format(error, cause.code, "%s; or name its encoding, as with --encoding latin1",
                     cause.message);
    }
    return false;
}

static bool find_entries(struct wordlist *list, struct buffer *contents, const char *name,
                         struct span column, struct error *error)
{
    struct json_table json = {.column = column};
    struct error invalid;
    enum json_list outcome = list_json_read(buffer_span(contents), name, &json, &invalid);
    *list = (struct wordlist){.is_json = outcome == JSON_LIST_READ};
    if (list->is_json) {
        buffer_free(contents);
        *contents = json.text;
        return list_layout_of_table(&list->layout, buffer_span(contents), json.header, json.column,
                                    error) ||
               FAIL_AT(error, "%s: ", name);
    }
    buffer_free(&json.text);
    if (outcome != JSON_LIST_REFUSED &&
        !list_layout_find(&list->layout, buffer_span(contents), column, error))
        return FAIL_AT(error, "%s: ", name);
    /* What is not quite JSON can still have a word on each line, under a heading in brackets. */
    struct span first = list->layout.first_row;
    bool is_title = span_ends(first, "]") && !span_has(first, '"') && !span_has(first, '\'');
    bool is_heading = (is_title || !span_has(first, ',')) && list->layout.row_count > 1;
    if (outcome == JSON_LIST_NONE || (outcome == JSON_LIST_INVALID && is_heading))
        return true;
    *error = invalid;
    return false;
}

static size_t count_groups(struct span line)
{
    size_t groups = 0;
    bool inside = false;
    for (size_t i = 0; i < line.size; i++) {
        bool separator = span_has(span_of(" \t,;"), line.data[i]);
        groups += !inside && !separator && !isdigit((uint8_t)line.data[i]);
        inside = !separator;
    }
    return groups;
}

/* Refuses what would give only some of its words. */
static bool check_lines(const struct list_layout *layout, struct span text, const char *name,
                        struct error *error)
{
    const struct span first = layout->first_row;
    uint64_t count = 0;
    if (span_to_number(first, &count) && span_count(text, '/') * 10 >= layout->row_count)
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: this is a Hunspell dictionary, which holds stems only; install "
                    "Aspell's for the language, and list its words with: aspell -d LANG dump "
                    "master | aspell -l LANG expand | tr ' ' '\\n'",
                    name, layout->first_line);
    if (layout->row_count != 1 || count_groups(notes_before_sure_note(notes_after_rank(first))) < 2)
        return true;
    if (layout->table.header == SURE_HEADER ||
        table_may_name_words(rows_cell_at(first, layout->table.body.delimiter, 0)))
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: the only line looks like a header; put one word on each line below it",
                    name, layout->first_line);
    return FAIL(error, ERROR_BAD_WORDS,
                "%s:%zu: the words are all on one line; put one on each, as with: " SPLIT_COMMAND,
                name, layout->first_line);
}

/* With one rival the first column is still read, as a word beside its stem or its translation. So
 * it is in a ban list, which has no `column`. list_reader.c warns of both. */
static bool check_column(const struct wordlist *list, const char *name, bool has_options,
                         struct error *error)
{
    const struct table_choice *table = &list->layout.table;
    bool is_along_rows = table->is_all_words && !table->header;
    if (!table->rivals || (table->column == 0 && !(is_along_rows && has_options)))
        return true;
    bool may_split = table->is_all_words && !list->is_json;
    return FAIL(error, ERROR_BAD_WORDS, "%s:%zu: %zu columns could hold the words; %s%s", name,
                size_max(list->layout.first_line, 1), table->rivals + 1,
                has_options ? "choose one with --column" : "keep only one",
                may_split ? ", or put each word on a line, as with: " SPLIT_COMMAND : "");
}

bool wordlist_open(struct wordlist *list, struct buffer *contents, const char *name,
                   const struct list_format *format, struct error *error)
{
    struct span column = span_of(format ? format->column : "");
    return decode(contents, name, format, error) &&
           find_entries(list, contents, name, column, error) &&
           (column.size || (check_lines(&list->layout, buffer_span(contents), name, error) &&
                            check_column(list, name, format, error)));
}

bool wordlist_open_loose(struct wordlist *list, struct buffer *contents, const char *name,
                         struct error *error)
{
    return decode(contents, name, NULL, error) &&
           find_entries(list, contents, name, span_of(""), error);
}

bool wordlist_next(struct wordlist *list, struct span *entry)
{
    struct table_choice *table = &list->layout.table;
    if (!rows_next(&table->body, &list->row))
        return false;
    list->line = table->body.line - (list->is_json && table->header);
    *entry = list_layout_entry(&list->layout, list->row);
    return true;
}
