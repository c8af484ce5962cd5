#include "common/text/wordlist.h"

#include "common/base/utf8.h"
#include "common/text/encoding.h"

#include <ctype.h>

static bool is_column_separator(char byte)
{
    return byte == '\t' || byte == ',' || byte == ';';
}

static bool is_count(struct span text)
{
    return text.size > 0 && isdigit((uint8_t)text.data[0]) &&
           isdigit((uint8_t)text.data[text.size - 1]);
}

/* The line up to a tab, a comma, a semicolon, or the space before a count. */
static struct span first_column(struct span line)
{
    for (size_t i = 0; i < line.size; i++)
        if (is_column_separator(line.data[i]) ||
            (line.data[i] == ' ' && is_count(span_after(line, i + 1))))
            return utf8_trim((struct span){line.data, i});
    return line;
}

static struct span without_comment(struct span line)
{
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] == '#' && (i == 0 || isblank((uint8_t)line.data[i - 1])))
            return utf8_trim((struct span){line.data, i});
    return line;
}

static bool next_line(struct wordlist *list, struct span *line)
{
    while (list->rest.size) {
        list->line++;
        *line = without_comment(utf8_trim(utf8_next_line(&list->rest)));
        if (line->size)
            return true;
    }
    return false;
}

bool wordlist_next(struct wordlist *list, struct span *entry)
{
    if (!next_line(list, entry))
        return false;
    if (list->has_columns)
        *entry = first_column(*entry);
    if (entry->size > 2 && entry->data[0] == '"' && entry->data[entry->size - 1] == '"')
        *entry = utf8_trim((struct span){entry->data + 1, entry->size - 2});
    return true;
}

static size_t count_groups(struct span line)
{
    size_t groups = 0;
    bool inside = false;
    for (size_t i = 0; i < line.size; i++) {
        bool separator = line.data[i] == ' ' || is_column_separator(line.data[i]);
        groups += !inside && !separator && !isdigit((uint8_t)line.data[i]);
        inside = !separator;
    }
    return groups;
}

bool wordlist_open(struct wordlist *list, struct buffer *contents, const char *name,
                   struct error *error)
{
    if (!encoding_decode_file(contents, name, error))
        return false;
    *list = (struct wordlist){.rest = buffer_span(contents)};

    struct wordlist survey = *list;
    struct span first = {0};
    size_t first_line = 0;
    size_t lines = 0;
    size_t with_columns = 0;
    for (struct span line; next_line(&survey, &line); lines++) {
        if (lines == 0) {
            first = line;
            first_line = survey.line;
        }
        with_columns += first_column(line).size < line.size;
    }

    uint64_t count = 0;
    if (span_to_number(first, &count) && span_count(list->rest, '/') * 10 >= lines)
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: this is a Hunspell dictionary, which holds stems only; expand it "
                    "with: unmunch FILE.dic FILE.aff",
                    name, first_line);
    if (lines == 1 && count_groups(first) > 1)
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s:%zu: the words are all on one line; put one on each, as with: "
                    "tr -s ' ,;\\t' '\\n'",
                    name, first_line);
    list->has_columns = with_columns * 2 > lines;
    return true;
}
