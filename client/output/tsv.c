#include "client/output/tsv.h"

void tsv_add_text(struct buffer *out, struct span text)
{
    struct span rest = text;
    while (span_starts(rest, "\"") || span_starts(rest, " "))
        rest = span_after(rest, 1);
    if (rest.size > 1 && span_has(span_of("=+-@"), rest.data[0]))
        buffer_add_byte(out, '\'');
    buffer_add_span(out, text);
}

void tsv_add_row(struct buffer *out, const struct reply_line *line, const enum field_id *columns)
{
    tsv_add_text(out, line->name);
    for (; *columns != NUMBER_OF_FIELDS; columns++) {
        buffer_add_byte(out, '\t');
        buffer_add_span(out, wire_field(line->fields, *columns));
    }
    buffer_add_byte(out, '\n');
}

void tsv_add_rows(struct buffer *out, struct span lines, const char *tag,
                  const enum field_id *columns)
{
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line);)
        tsv_add_row(out, &line, columns);
}

void tsv_add_word(struct buffer *out, const struct reply_line *line)
{
    if (wire_field(line->fields, FIELD_TIER).data)
        tsv_add_row(out, line, COLUMNS(FIELD_SCORE, FIELD_PATH, FIELD_TIER));
    else
        tsv_add_row(out, line, COLUMNS(FIELD_SCORE, FIELD_PATH));
}

enum { BLOCK = 16 };

/* The place of the first space or line end among eight bytes, or 8. */
static inline size_t first_gap(const char *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t eight = 0;
    memcpy(&eight, bytes, sizeof eight);
    uint64_t gaps = (eight - ones * '!') & ~eight & ones * 0x80;
    return ((size_t)__builtin_ctzll(gaps | UINT64_C(1) << 63) + !gaps) / 8;
}

/* Passes over `lead`, and copies what follows up to a space or line end, a block at a time. Returns
 * false if the lead is not there, or the text ends within a block. */
ALWAYS_INLINE bool copy_after(const char *lead, const char **from, const char *end, char **to)
{
    if ((size_t)(end - *from) < strlen(lead) || memcmp(*from, lead, strlen(lead)) != 0)
        return false;
    for (*from += strlen(lead); end - *from >= BLOCK;) {
        size_t size = first_gap(*from);
        size += first_gap(*from + 8) * (size / 8);
        memcpy(*to, *from, BLOCK);
        *from += size;
        *to += size;
        if (size < BLOCK) {
            *(*to)++ = '\t';
            return true;
        }
    }
    return false;
}

/* A batch has a hundred of these lines for each board, so those in the usual form are rewritten in
 * one pass. `out` has room for all of `lines`. */
static inline bool take_usual_line(struct span *lines, struct buffer *out)
{
    char *to = out->data + out->size;
    const char *from = lines->data;
    const char *end = from + lines->size;
    if (!copy_after("word ", &from, end, &to) || !copy_after(" score=", &from, end, &to) ||
        !copy_after(" path=", &from, end, &to))
        return false;
    if (*from != '\n' && (!copy_after(" tier=", &from, end, &to) || *from != '\n'))
        return false;
    to[-1] = '\n';
    out->size = (size_t)(to - out->data);
    *lines = span_after(*lines, (size_t)(from + 1 - lines->data));
    return true;
}

void tsv_add_words(struct buffer *out, struct span lines)
{
    while (lines.size) {
        struct reply_line line;
        buffer_reserve(out, lines.size);
        if (!take_usual_line(&lines, out) && reply_next_line(&lines, &line) &&
            span_is(line.tag, "word"))
            tsv_add_word(out, &line);
    }
}
