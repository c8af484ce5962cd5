#include "common/text/list_reader.h"

#include "common/base/utf8.h"
#include "common/text/encoding.h"
#include "common/text/list_notes.h"

#include <utf8proc.h>

static size_t count_words(struct span row, char delimiter)
{
    size_t count = 0;
    for (struct span cell; rows_next_cell(&row, delimiter, &cell);)
        count += table_is_word(cell);
    return count;
}

/* Whether a second word in a row is probably meant as an entry, and not as a note. */
static bool has_no_notes(const struct table_choice *table)
{
    struct rows rows = table->body;
    struct span row = {0};
    size_t texts = 0;
    rows_next(&rows, &row);
    for (struct span cell; rows_next_cell(&row, rows.delimiter, &cell);)
        texts += cell.size && !notes_is_number(cell);
    return table->rivals || (rows.delimiter && !table->header && texts == 1);
}

/* Warns if a line of a list to ban or fit does less than it seems to. */
static void review_line(const struct list_reader *reader, const struct wordlist *list,
                        struct span entry, enum skip reason, bool is_strict)
{
    const struct table_choice *table = &list->layout.table;
    struct span row = utf8_trim(list->row);
    struct error warning;
    if (reason)
        error_format(&warning, ERROR_BAD_WORDS, "\"%.*s\" is not used, since no tiles can spell it",
                     SHOWN(entry.size ? entry : row));
    else if (is_strict && count_words(row, table->body.delimiter) > 1)
        error_format(&warning, ERROR_BAD_WORDS,
                     "only \"%.*s\" is used of \"%.*s\"; put one word on each line", SHOWN(entry),
                     SHOWN(row));
    else
        return;
    error_prepend(&warning, list->is_json ? "%s: entry %zu: " : "%s:%zu: ", reader->name,
                  list->line);
    reader->warn(reader->context, warning.message);
}

/* Warns of a choice that the list did not make plain. */
static void review_choices(struct list_reader *reader)
{
    const struct table_choice *table = &reader->list.layout.table;
    struct error warning;
    if (table->header == LIKELY_HEADER)
        error_format(&warning, ERROR_BAD_WORDS, "%s:%zu: \"%.*s\" is taken as a header%s",
                     reader->name, table->body.line, SHOWN(table->names),
                     reader->format ? "; --column confirms it" : "");
    else if (table->rivals && reader->use != LIST_OF_BANS)
        error_format(&warning, ERROR_BAD_WORDS,
                     "%s: only the first column is read, but another holds words too%s",
                     reader->name, reader->format ? "; choose one with --column" : "");
    else if (reader->losses.entries == 0)
        error_format(&warning, ERROR_BAD_WORDS, "%s: the list is empty", reader->name);
    else
        return;
    reader->warn(reader->context, warning.message);
    reader->has_doubt = reader->use == LIST_OF_WORDS;
}

static bool names_header(const struct list_format *format)
{
    return format && format->column[0] && !span_to_number(span_of(format->column), &(uint64_t){0});
}

/* Leaves `contents` as they were if it fails. */
static bool try_to_open(struct list_reader *reader, struct buffer *contents,
                        const struct list_format *format, struct error *error)
{
    struct buffer copy = {0};
    buffer_add_span(&copy, buffer_span(contents));
    const bool ok = wordlist_open(&reader->list, &copy, reader->name, format, error);
    buffer_free(ok ? contents : &copy);
    if (ok)
        *contents = copy;
    return ok;
}

/* A header may be meant for another of the dictionary's lists, so a plain list needs none. */
static bool open_words(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    if (!names_header(reader->format))
        return wordlist_open(&reader->list, contents, reader->name, reader->format, error);
    struct error refusal;
    if (try_to_open(reader, contents, reader->format, &refusal))
        return true;
    struct list_format plain = *reader->format;
    plain.column[0] = '\0';
    reader->format = NULL;
    if (wordlist_open(&reader->list, contents, reader->name, &plain, error) &&
        !reader->list.layout.has_columns)
        return true;
    *error = refusal;
    return false;
}

/* Whether the header that was found is only a word some way down a plain list. */
static bool has_word_for_header(const struct wordlist *list)
{
    const struct table_choice *table = &list->layout.table;
    return !list->is_json && table->body.line > list->layout.first_line &&
           !rows_cell_at(table->names, table->body.delimiter, 1).size;
}

/* A tier's list mostly comes from elsewhere than the words, and is laid out in its own way. */
static bool open_tier(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    const struct table_choice *table = &reader->list.layout.table;
    struct list_format format = *reader->format;
    if (format.encoding[0] && !encoding_is_unicode(buffer_span(contents)) &&
        !encoding_convert_file(contents, format.encoding, reader->name, error))
        return false;
    format.encoding[0] = '\0';
    if (names_header(&format) && try_to_open(reader, contents, &format, &(struct error){0}) &&
        !has_word_for_header(&reader->list))
        return true;
    reader->format = NULL;
    reader->list = (struct wordlist){0};
    if (wordlist_open(&reader->list, contents, reader->name, NULL, error))
        return true;
    const struct error cause = *error;
    return table->rivals && table->header &&
           FAIL(error, cause.code, "%s, or give its header with --column", cause.message);
}

static bool starts_with_capital(struct span word)
{
    return word.size && utf8proc_category((int32_t)utf8_next(&word)) == UTF8PROC_CATEGORY_LU;
}

/* Whether an entry has a capital, and two or more follow of which none has. */
static bool stands_out(struct span entry, struct wordlist rest)
{
    size_t count = 0;
    for (struct span other; wordlist_next(&rest, &other); count++)
        if (starts_with_capital(other))
            return false;
    return count > 1 && starts_with_capital(entry);
}

/* A stray header does a dictionary no harm, but here it would be a word of the puzzle. */
static bool check_first_row(struct list_reader *reader, struct error *error)
{
    struct wordlist list = reader->list;
    const struct table_choice *table = &list.layout.table;
    struct span entry;
    if (table->header || list.is_json || !wordlist_next(&list, &entry) || !table_is_word(entry))
        return true;
    struct error doubt;
    error_format(&doubt, ERROR_BAD_WORDS,
                 "%s:%zu: \"%.*s\" could be a header; give --column %.*s if it is, or --column %zu "
                 "if it is a word to fit",
                 reader->name, list.line, SHOWN(entry), SHOWN(entry), table->column + 1);
    if (table_may_be_header(list.row, table->body.delimiter) || table_may_name_words(entry)) {
        *error = doubt;
        return false;
    }
    if (!table->rivals &&
        ((table->body.delimiter && !has_no_notes(table)) || stands_out(entry, list)))
        reader->warn(reader->context, doubt.message);
    return true;
}

/* The encoding is also that of the dictionary's list, so as for a tier, Unicode is left alone. */
static bool open_to_fit(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    struct list_format format = *reader->format;
    if (encoding_is_unicode(buffer_span(contents)))
        format.encoding[0] = '\0';
    const struct list_layout *layout = &reader->list.layout;
    if (!wordlist_open(&reader->list, contents, reader->name, &format, error))
        return false;
    return format.column[0] ||
           (check_first_row(reader, error) &&
            (!layout->table.rivals ||
             FAIL(error, ERROR_BAD_WORDS,
                  "%s:%zu: %zu columns could hold the words; choose one with --column",
                  reader->name, size_max(layout->first_line, 1), layout->table.rivals + 1)));
}

static bool open_list(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    if (reader->use == LIST_TO_FIT)
        return open_to_fit(reader, contents, error);
    if (reader->use == LIST_OF_TIER && !reader->is_words_file)
        return open_tier(reader, contents, error);
    return open_words(reader, contents, error);
}

bool list_reader_run(struct list_reader *reader, struct buffer *contents, struct error *error)
{
    struct losses *losses = &reader->losses;
    const uint64_t limit = reader->entry_limit ? reader->entry_limit : UINT64_MAX;
    if (!open_list(reader, contents, error))
        return false;
    reader->used_column = reader->format && reader->format->column[0];
    struct wordlist list = reader->list;
    /* A chosen column is meant, but cutting at a space can halve a phrase. */
    const bool is_strict = reader->used_column ? list.layout.table.body.delimiter == ' '
                                               : has_no_notes(&list.layout.table);
    reader->had_columns = list.layout.has_columns || list.layout.has_notes || list.layout.has_ranks;
    for (struct span entry; losses->entries < limit && wordlist_next(&list, &entry);
         losses->entries++) {
        enum skip reason = reader->take(reader->context, entry);
        if (reason && losses->counts[reason]++ == 0) {
            losses->first[reason] = entry;
            losses->first_line[reason] = list.line;
        }
        if (reason && reader->use == LIST_TO_FIT)
            return FAIL(error, ERROR_BAD_WORDS,
                        "%s:%zu: \"%.*s\" is no word that tiles can spell; mend or remove it",
                        reader->name, list.line, SHOWN(entry.size ? entry : utf8_trim(list.row)));
        if (reader->use == LIST_OF_BANS || reader->use == LIST_TO_FIT)
            review_line(reader, &list, entry, reason, is_strict);
    }
    if ((reader->use == LIST_OF_WORDS || reader->use == LIST_TO_FIT) && losses->entries == 0)
        return FAIL(error, ERROR_BAD_WORDS, "%s: the word list is empty%s", reader->name,
                    list.layout.table.header ? " below its header" : "");
    review_choices(reader);
    return losses_check(losses, reader->name, error);
}

static bool next_written(struct span *rest, char delimiter, struct span *word)
{
    *word = (struct span){0};
    while (rest->size && !word->size) {
        word->data = rest->data;
        while (rest->size) {
            uint32_t next = utf8_next(rest);
            if (next == ',' || next == ';' || next == '"' || next == (uint32_t)delimiter ||
                utf8_is_space(next))
                break;
            word->size = (size_t)(rest->data - word->data);
        }
    }
    return word->size > 0;
}

/* Only JSON or a header shows that the other columns are not the player's words. Without one, all
 * that is left out is the numbers that most lines have. */
bool list_reader_run_player(struct buffer *contents, const char *name,
                            void (*take)(void *context, struct span word), void *context,
                            struct error *error)
{
    struct wordlist list;
    if (!wordlist_open_loose(&list, contents, name, error))
        return false;
    const struct list_layout *layout = &list.layout;
    bool is_one_column =
        (list.is_json || layout->table.header == SURE_HEADER) && !layout->table.rivals;
    if (layout->table.header == LIKELY_HEADER)
        list.layout.table.body.rest = buffer_span(contents);
    for (struct span entry, word; wordlist_next(&list, &entry);) {
        struct span row = layout->has_ranks ? notes_after_rank(utf8_trim(list.row)) : list.row;
        for (struct span rest = is_one_column ? entry : span_cut(&row, '#');
             next_written(&rest, layout->table.body.delimiter, &word);)
            if (!layout->has_columns || !notes_is_number(word))
                take(context, word);
    }
    return true;
}
