#include "common/text/list_layout.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"

/* In the order of preference: a table with tabs can have the others in its cells. */
static const char delimiters[] = "\t;,|";

/* How many rows have each thing. */
struct survey {
    size_t ranks, columns, notes;
    size_t delimiters[sizeof delimiters - 1];
    size_t after_word[sizeof delimiters - 1]; /* the row starts with a word, and then this one */
};

/* Most rows of most lists are a word alone, and need no closer look. */
static bool is_bare(struct span row)
{
    bool is_bare = true;
    for (size_t i = 0; i < row.size; i++)
        is_bare &= (uint8_t)row.data[i] >= 'A' && row.data[i] != '|';
    return is_bare;
}

static void count_delimiters(struct span row, struct survey *survey)
{
    for (size_t i = 0; delimiters[i]; i++) {
        struct span rest = row;
        struct span cell;
        rows_next_cell(&rest, delimiters[i], &cell);
        bool is_quoted = false; /* in "1,"a; b"" the semicolon separates nothing */
        for (size_t at = 0; rest.data && row.data + at < rest.data; at++)
            is_quoted ^= row.data[at] == '"';
        survey->delimiters[i] += rest.data && !is_quoted;
        survey->after_word[i] += rest.data && table_is_word(cell);
    }
}

static void survey_row(struct span row, struct survey *survey)
{
    struct span line = utf8_trim(row);
    struct span unranked = notes_after_rank(line);
    survey->ranks += unranked.size < line.size;
    struct span before_note = notes_before_likely_note(unranked);
    struct span before_columns = notes_before_columns(unranked);
    if (before_note.size == unranked.size)
        before_note = notes_before_sure_note(unranked);
    /* Whichever comes first counts, since a definition can hold a comma. */
    if (before_note.size < before_columns.size) {
        survey->notes++;
        return;
    }
    survey->columns += before_columns.size < unranked.size;
    count_delimiters(line, survey);
}

static void survey_rows(struct rows rows, struct list_layout *layout, struct survey *survey)
{
    *survey = (struct survey){0};
    layout->row_count = 0;
    for (struct span row; rows_next(&rows, &row);) {
        if (layout->row_count++ == 0) {
            layout->first_row = utf8_trim(row);
            layout->first_line = rows.line;
        }
        if (!is_bare(row))
            survey_row(row, survey);
    }
}

static bool is_most(const struct list_layout *layout, size_t count)
{
    return count * 2 > layout->row_count;
}

/* The delimiter that most rows have; of several, the one after a first word, as in "tea,hot;green".
 * For a user who names a column, any row's will do. */
static char choose_delimiter(const struct list_layout *layout, const struct survey *survey,
                             bool is_wanted)
{
    size_t commonest = 0;
    for (size_t i = 0; delimiters[i]; i++)
        if (!is_wanted && is_most(layout, survey->after_word[i]))
            return delimiters[i];
    for (size_t i = 0; delimiters[i]; i++) {
        if (is_most(layout, survey->delimiters[i]))
            return delimiters[i];
        if (survey->delimiters[i] > survey->delimiters[commonest])
            commonest = i;
    }
    if (!is_wanted)
        return 0;
    return (char)(survey->delimiters[commonest] * 4 > layout->row_count ? delimiters[commonest]
                                                                        : ' ');
}

/* A quoted cell of several lines would count as several rows with no columns. */
static char delimiter_before_quote(struct span text)
{
    const char *quote = text.size ? memchr(text.data, '"', text.size) : NULL;
    for (size_t i = 0; quote && delimiters[i] != '|'; i++)
        if (memmem(text.data, text.size, (char[]){delimiters[i], '"'}, 2))
            return delimiters[i];
    return 0;
}

bool list_layout_find(struct list_layout *layout, struct span text, struct span column,
                      struct error *error)
{
    struct survey survey;
    *layout = (struct list_layout){.table.body.rest = text};
    survey_rows((struct rows){.rest = text, .delimiter = delimiter_before_quote(text)}, layout,
                &survey);
    char delimiter = choose_delimiter(layout, &survey, column.size);
    layout->has_ranks = is_most(layout, survey.ranks);
    layout->has_columns = is_most(layout, survey.columns);
    layout->has_notes = is_most(layout, survey.notes);
    if (!delimiter || (layout->has_ranks && !column.size))
        return true;
    if (!table_choose((struct rows){.rest = text, .delimiter = delimiter}, HEADER_IF_PLAIN, column,
                      &layout->table, error))
        return false;
    /* The first column ends at any separator, so that a list may mix them. */
    layout->is_by_cell = column.size || layout->table.column > 0 || !layout->has_columns;
    layout->has_columns = true;
    return true;
}

bool list_layout_of_table(struct list_layout *layout, struct span text, enum header_rule rule,
                          struct span column, struct error *error)
{
    *layout = (struct list_layout){.is_by_cell = true, .has_columns = span_has(text, '\t')};
    return table_choose((struct rows){.rest = text, .delimiter = '\t'}, rule, column,
                        &layout->table, error);
}

struct span list_layout_entry(const struct list_layout *layout, struct span row)
{
    if (layout->is_by_cell)
        return rows_cell_at(row, layout->table.body.delimiter, layout->table.column);
    struct span line = utf8_trim(row);
    if (is_bare(line))
        return line;
    if (layout->has_ranks)
        line = notes_after_rank(line);
    if (layout->has_columns)
        line = notes_before_columns(line);
    if (layout->has_notes)
        line = notes_before_likely_note(line);
    return rows_unquote(notes_before_sure_note(line));
}
