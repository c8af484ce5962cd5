#include "client/output/printer.h"

#include "client/output/word_lines.h"
#include "common/base/utf8.h"

struct span printer_player(const struct printer *printer, struct span number)
{
    uint64_t index = 0;
    return span_to_number(number, &index) && index < printer->player_count
               ? span_of(printer->players[index])
               : number;
}

static bool is_from_user(enum field_type type)
{
    return type == HOLDS_TYPED || type == HOLDS_PLAYER;
}

/* Such a value as its user gave it. It may be made in `room`. */
static struct span as_given(const struct printer *printer, enum field_type type, struct span value,
                            struct buffer *room)
{
    if (type == HOLDS_PLAYER)
        return printer_player(printer, value);
    if (!span_has(value, '%'))
        return value;
    wire_add_unescaped(room, value);
    return buffer_span(room);
}

static bool has_usual_words(const struct printer *printer)
{
    return printer->verb == VERB_SOLVE || printer->verb == VERB_BEST;
}

/* tsv */

static bool looks_like_formula(struct span text)
{
    while (span_starts(text, "\"") || span_starts(text, " "))
        text = span_after(text, 1);
    return text.size > 1 && span_has(span_of("=+-@"), text.data[0]);
}

static void add_cell(const struct printer *printer, enum field_type type, struct span value)
{
    if (!is_from_user(type)) {
        buffer_add_span(printer->out, value);
        return;
    }
    struct buffer unescaped = {0};
    const struct span given = as_given(printer, type, value, &unescaped);
    buffer_add_text(printer->out, looks_like_formula(given) ? "'" : "");
    utf8_add_printable(printer->out, given);
    buffer_free(&unescaped);
}

static struct span yes_or_no(bool is_yes)
{
    return span_of(is_yes ? "yes" : "no");
}

static struct span column_value(const struct reply_kind *kind, const struct reply_line *line,
                                unsigned column, enum field_type *type)
{
    *type = column == COLUMN_NAME ? kind->name_type : HOLDS_TEXT;
    if (column == COLUMN_NAME)
        return line->name;
    if (column == COLUMN_TAG)
        return kind->tag_is_answer ? yes_or_no(span_is(line->tag, kind->tag)) : line->tag;
    if (column == COLUMN_LABEL)
        return reply_label(line);
    const enum field_id field = column & ~(unsigned)COLUMN_FLAGS;
    const struct span value = wire_field(line->fields, field);
    *type = field_table[field].type;
    return column & AS_YES_OR_NO ? yes_or_no(span_is(value, "true")) : value;
}

/* `kind` is that of the nested lines, which follow their parent's among `lines`. */
static void add_nested_cell(const struct printer *printer, const struct reply_kind *kind,
                            unsigned column, struct span parent, struct span lines)
{
    const char *lead = "";
    lines = reply_take_nested(&lines, kind->tag, kind->parent, parent);
    for (struct reply_line line; reply_next_tagged(&lines, kind->tag, &line); lead = " ") {
        enum field_type type = HOLDS_TEXT;
        const struct span value = column_value(kind, &line, column, &type);
        buffer_add_text(printer->out, lead);
        add_cell(printer, type, value);
    }
}

/* `rest` is the lines after this one. */
static void add_row(const struct printer *printer, const struct reply_line *line, struct span rest)
{
    const struct reply_kind *kind = reply_kinds;
    while (kind->tag && !(reply_kind_suits(kind, printer->verb) && kind->columns &&
                          reply_kind_has_tag(kind, line->tag)))
        kind++;
    if (!kind->tag)
        return;
    for (const unsigned *column = kind->columns; *column != COLUMN_END; column++) {
        enum field_type type = HOLDS_TEXT;
        const unsigned own = *column & ~(unsigned)OF_NESTED;
        const struct span value = column_value(kind, line, own, &type);
        if (*column & IF_PRESENT && !value.data)
            continue;
        if (column > kind->columns)
            buffer_add_byte(printer->out, '\t');
        if (*column & OF_NESTED)
            add_nested_cell(printer, &kind[1], own, line->name, rest);
        else
            add_cell(printer, type, value);
    }
    buffer_add_byte(printer->out, '\n');
}

void printer_add_tsv(const struct printer *printer, const struct reply *reply)
{
    struct reply_line line;
    for (struct span lines = reply->lines; lines.size;) {
        if (has_usual_words(printer))
            word_lines_to_tsv(&lines, printer->out);
        if (reply_next_line(&lines, &line))
            add_row(printer, &line, lines);
    }
    add_row(printer, &(struct reply_line){.tag = SPAN("ok"), .fields = reply->fields}, span_of(""));
}

/* JSON. Every value is written with a comma after it, which the closing bracket replaces. */

static void close_with(struct buffer *out, char bracket)
{
    out->size -= out->data[out->size - 1] == ',';
    buffer_add(out, (char[]){bracket, ','}, 2);
}

/* JSON has no way to write a byte that is not UTF-8, so that becomes the text \xNN. */
static void add_string(struct buffer *out, struct span text)
{
    buffer_add_byte(out, '"');
    while (text.size) {
        const char *start = text.data;
        const uint32_t letter = utf8_next(&text);
        if (letter == UTF8_INVALID)
            buffer_printf(out, "\\\\x%02x", (uint8_t)*start);
        else if (letter < ' ' || (letter >= 0x7f && letter < 0xa0))
            buffer_printf(out, "\\u%04x", letter);
        else if (letter == '"' || letter == '\\')
            buffer_printf(out, "\\%c", (char)letter);
        else
            buffer_add(out, start, (size_t)(text.data - start));
    }
    buffer_add(out, "\",", 2);
}

static void add_key(struct buffer *out, struct span name)
{
    buffer_add_byte(out, '"');
    buffer_add_span(out, name);
    buffer_add(out, "\":", 2);
}

static void add_value(const struct printer *printer, enum field_type type, struct span value)
{
    struct buffer *out = printer->out;
    if (type & HOLDS_LIST) {
        buffer_add_byte(out, '[');
        for (struct span item; wire_next_item(&value, &item);)
            add_value(printer, type & ~(unsigned)HOLDS_LIST, item);
        close_with(out, ']');
    } else if (type == HOLDS_STAND_IN) {
        buffer_add_text(out, "{\"cell\":");
        add_value(printer, HOLDS_NUMBER, span_cut(&value, ':'));
        buffer_add_text(out, "\"letter\":");
        add_string(out, value);
        close_with(out, '}');
    } else if (type == HOLDS_NUMBER || type == HOLDS_BOOLEAN) {
        buffer_add_span(out, value);
        buffer_add_byte(out, ',');
    } else if (is_from_user(type)) {
        struct buffer unescaped = {0};
        add_string(out, as_given(printer, type, value, &unescaped));
        buffer_free(&unescaped);
    } else {
        add_string(out, value);
    }
}

static void add_fields(const struct printer *printer, const struct reply_kind *kind,
                       struct span fields)
{
    for (struct span name, value; wire_next_field(&fields, &name, &value);) {
        const enum field_id id = field_find(name);
        if (kind->is_nested && id == kind->parent)
            continue;
        add_key(printer->out, name);
        add_value(printer, id == FIELD_VALUE ? kind->value_type : field_table[id].type, value);
    }
}

static void add_members(const struct printer *printer, const struct reply_kind *kind,
                        const struct reply_line *line)
{
    add_key(printer->out, span_of(kind->name));
    add_value(printer, kind->name_type, line->name);
    add_fields(printer, kind, line->fields);
    if (kind->tag_is_answer)
        buffer_add_text(printer->out,
                        span_is(line->tag, kind->tag) ? "\"found\":true," : "\"found\":false,");
}

/* Takes the word's further lines, and appends the paths of all. */
static void add_paths(const struct printer *printer, struct reply_line line, struct span *lines)
{
    const struct span word = line.name;
    struct span rest = *lines;
    buffer_add_text(printer->out, "\"paths\":[");
    do {
        *lines = rest;
        add_value(printer, HOLDS_NUMBERS, wire_field(line.fields, FIELD_PATH));
    } while (reply_next_line(&rest, &line) && span_equal(line.name, word));
    close_with(printer->out, ']');
}

static void add_array(const struct printer *printer, const struct reply_kind *kind,
                      struct span lines)
{
    struct buffer *out = printer->out;
    struct span nested = lines;
    struct reply_line line;
    add_key(out, span_of(kind->array));
    buffer_add_byte(out, '[');
    while (lines.size) {
        if (has_usual_words(printer) && !printer->has_all_paths)
            word_lines_to_json(&lines, out);
        if (!reply_next_line(&lines, &line) || !reply_kind_has_tag(kind, line.tag))
            continue;
        buffer_add_byte(out, '{');
        add_members(printer, kind, &line);
        if (printer->has_all_paths)
            add_paths(printer, line, &lines);
        if (kind[1].is_nested)
            add_array(printer, &kind[1],
                      reply_take_nested(&nested, kind[1].tag, kind[1].parent, line.name));
        close_with(out, '}');
    }
    close_with(out, ']');
}

void printer_add_json(const struct printer *printer, const struct reply *reply)
{
    struct buffer *out = printer->out;
    struct reply_line first;
    struct span rest = reply->lines;
    const bool has_lines = reply_next_line(&rest, &first);
    buffer_add_byte(out, '{');
    for (const struct reply_kind *kind = reply_kinds; has_lines && kind->tag; kind++)
        if (reply_kind_suits(kind, printer->verb) && !kind->array &&
            reply_kind_has_tag(kind, first.tag))
            add_members(printer, kind, &first);
    add_fields(printer, &(struct reply_kind){0}, reply->fields);
    for (const struct reply_kind *kind = reply_kinds; kind->tag; kind++)
        if (reply_kind_suits(kind, printer->verb) && kind->array && !kind->is_nested)
            add_array(printer, kind, reply->lines);
    close_with(out, '}');
    out->data[out->size - 1] = '\n';
}

void printer_add_json_failure(struct buffer *out, const struct reply *reply, size_t line)
{
    buffer_add_text(out, "{\"error\":");
    add_string(out, reply->code);
    buffer_add_text(out, "\"message\":");
    add_string(out, span_of(reply->error->message));
    buffer_printf(out, "\"line\":%zu}\n", line);
}
