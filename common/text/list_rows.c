#include "common/text/list_rows.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"

#include <ctype.h>
#include <stdlib.h>

#define SEPARATORS "\t,;"

/* In the order of preference, since a table with tabs can have the others in its cells. */
static const char delimiters[] = "\t;,|";

enum { KEYS_MAX = 64, PARSER_BLOCK_BYTES = 64 * 1024, SURE_ROWS_MIN = 8 };

/* No set has a letter. */
static inline bool is_one_of(uint32_t code_point, const char *set)
{
    if (code_point >= 'A' && code_point <= 'z')
        return false;
    if (code_point < 0x80)
        return strchr(set, (int)code_point) || (isspace((int)code_point) && strchr(set, ' '));
    return strchr(set, ' ') && utf8_is_space(code_point);
}

static bool consists_of(struct span text, const char *set)
{
    while (text.size)
        if (!is_one_of(utf8_next(&text), set))
            return false;
    return true;
}

static struct span without_quotes(struct span text)
{
    if (text.size < 2 || text.data[0] != '"' || !span_ends(text, "\"") || span_count(text, '"') > 2)
        return text;
    return utf8_trim((struct span){text.data + 1, text.size - 2});
}

bool list_next_piece(struct span *rest, const char *separators, struct span *piece)
{
    while (rest->size) {
        *piece = (struct span){rest->data, 0};
        while (rest->size && !is_one_of(utf8_next(rest), separators))
            piece->size = (size_t)(rest->data - piece->data);
        *piece = without_quotes(utf8_trim(*piece));
        if (piece->size)
            return true;
    }
    return false;
}

bool list_row_has_more(const struct list_row *row, size_t place)
{
    for (size_t i = 0; i < row->cell_count; i++)
        if (i != place && row->cells[i].size)
            return true;
    return row->aside != ASIDE_NONE;
}

bool list_row_has_more_text(const struct list_row *row, size_t place)
{
    for (size_t i = 0; i < row->cell_count; i++)
        if (i != place && row->cells[i].size && !list_is_number(row->cells[i]))
            return true;
    return row->aside == ASIDE_TEXT;
}

static void start_row(struct list_rows *rows)
{
    rows->cells.size = 0;
    rows->text.size = 0;
}

static void add_cell(struct list_rows *rows, struct span cell)
{
    buffer_add(&rows->cells, &cell, sizeof cell);
}

/* For a cell that is not in the list's text as it is. The copies can move until the row is whole,
 * so only their sizes are noted here. */
static void copy_cell(struct list_rows *rows, struct span cell)
{
    cell = utf8_trim(cell);
    add_cell(rows, (struct span){NULL, cell.size});
    buffer_add_span(&rows->text, cell);
    buffer_add_byte(&rows->text, ' ');
}

static void point_at_copies(struct list_rows *rows)
{
    struct span *cells = (struct span *)rows->cells.data;
    const char *copy = rows->text.data;
    for (size_t i = 0; i < rows->cells.size / sizeof *cells; i++) {
        cells[i].data = copy;
        copy += cells[i].size + 1;
    }
    if (rows->form == ROWS_OF_JSON)
        rows->row.text = utf8_trim(buffer_span(&rows->text));
}

/* Most lines of most lists are a word alone, and need no closer look. */
static bool is_bare(struct span line)
{
    bool is_bare = line.size > 0;
    for (size_t i = 0; i < line.size; i++)
        is_bare &= (uint8_t)line.data[i] >= 'A' && line.data[i] != '|';
    return is_bare;
}

/* A comment starts a line or follows a blank. But # with a digit is a rank, and a table's first
 * cell can be # or a spreadsheet's error. Within the row of a table a comment has a blank on both
 * sides, and comes before any quote. */
static struct span without_comment(struct span line, char delimiter)
{
    const bool is_table = delimiter && span_has(line, delimiter);
    struct span text = utf8_trim(line);
    if (span_starts(text, "#") && !(text.size > 1 && isdigit((uint8_t)text.data[1])) &&
        !(is_table && list_is_among(span_cut(&text, delimiter), "# " SPREADSHEET_ERRORS)))
        return span_of("");
    for (size_t i = 1; i < line.size && !(is_table && line.data[i - 1] == '"'); i++) {
        if (line.data[i] != '#' || !isblank((uint8_t)line.data[i - 1]))
            continue;
        const uint8_t next = i + 1 < line.size ? (uint8_t)line.data[i + 1] : 0;
        if (is_table ? next == ' ' : !isdigit(next))
            return (struct span){line.data, i};
    }
    return line;
}

/* A spreadsheet saves an empty row as its separators, and a table with bars has rules. */
static bool is_blank(struct span line)
{
    return consists_of(line, span_starts(line, "|") ? " |-:" : " ,;\"");
}

static struct span take_line(struct list_rows *rows)
{
    rows->at.line++;
    return utf8_next_line(&rows->at.rest);
}

static void add_pieces(struct list_rows *rows, struct span text, const char *separators)
{
    for (struct span piece; list_next_piece(&text, separators, &piece);)
        add_cell(rows, piece);
}

static enum aside judge_note(const struct list_rows *rows, enum note note, struct span text)
{
    if (note == NOTE_SET_OFF || (note == NOTE_COUNT && !rows->has_sure_counts))
        return ASIDE_DOUBTFUL;
    return list_is_number(text) ? ASIDE_MARK : ASIDE_TEXT;
}

static void cut_line(struct list_rows *rows, struct span line)
{
    struct list_row *row = &rows->row;
    struct span rest = rows->has_ranks ? notes_after_rank(line) : line;
    if (rest.size < line.size) {
        /* "7 up" may be a phrase, but "7. up" is not. */
        const bool is_bare_number = span_to_number(span_cut(&line, ' '), &(uint64_t){0});
        row->aside = is_bare_number && !rows->has_sure_ranks ? ASIDE_DOUBTFUL : ASIDE_MARK;
    }
    struct span word = without_quotes(rest);
    if (word.size < rest.size) {
        add_cell(rows, word);
        return;
    }
    const enum note note = notes_find(rest, &word);
    if (note == NOTE_CERTAIN || (note != NOTE_NONE && rows->has_notes)) {
        if (row->aside != ASIDE_DOUBTFUL)
            row->aside = judge_note(rows, note, span_after(rest, word.size));
        rest = word;
    }
    add_pieces(rows, rest, rows->has_separators ? SEPARATORS : "");
}

/* A quoted cell can hold line breaks. But frequency lists have stray quotes, and a cell that seems
 * to run from one to the next would swallow the rows between. Prose has no tabs, and has a space
 * after each comma. */
static bool holds_rows(struct span cell, char delimiter, bool is_first)
{
    if (!span_has(cell, '\n') || (!is_first && delimiter != '\t'))
        return false;
    for (size_t i = 0; i + 1 < cell.size; i++)
        if (cell.data[i] == delimiter && (delimiter == '\t' || !isspace((uint8_t)cell.data[i + 1])))
            return true;
    return false;
}

static void on_csv_cell(void *data, size_t size, void *context)
{
    struct list_rows *rows = context;
    const struct span cell = {data, size};
    rows->has_stray_quote |= holds_rows(cell, rows->delimiter, rows->cells.size == 0);
    copy_cell(rows, cell);
}

static void on_csv_row(int terminator, void *context)
{
    (void)terminator;
    ((struct list_rows *)context)->has_row_ended = true;
}

static bool parse_csv(struct list_rows *rows, struct span text)
{
    return csv_parse(&rows->parser, text.data, text.size, on_csv_cell, on_csv_row, rows) ==
           text.size;
}

static void cut_csv(struct list_rows *rows, struct span line)
{
    const struct rows_place after_line = rows->at;
    if (rows->delimiter == '|') {
        line = utf8_trim(line);
        line = span_after(line, span_starts(line, "|"));
    }
    rows->has_row_ended = rows->has_stray_quote = false;
    csv_set_opts(&rows->parser, CSV_STRICT);
    struct span next = line;
    while (parse_csv(rows, next) && parse_csv(rows, span_of("\n")) && !rows->has_row_ended &&
           rows->at.rest.size)
        next = take_line(rows);
    if (!rows->has_row_ended || rows->has_stray_quote) {
        /* The row is its first line alone, with the quotes that do not pair as text. */
        csv_set_opts(&rows->parser, 0);
        csv_fini(&rows->parser, NULL, NULL, NULL);
        rows->at = after_line;
        rows->row.is_mended = true;
        start_row(rows);
        parse_csv(rows, line);
        csv_fini(&rows->parser, on_csv_cell, NULL, rows);
    }
    point_at_copies(rows);
}

static bool next_text_row(struct list_rows *rows)
{
    for (; rows->at.rest.size; rows->at.blanks++) {
        const struct span whole = take_line(rows);
        struct span line = utf8_trim(whole);
        rows->row.line = rows->at.line;
        rows->row.text = line;
        if (rows->form != ROWS_OF_CSV && is_bare(line)) {
            add_cell(rows, line);
            return true;
        }
        line = without_comment(whole, rows->delimiter);
        rows->row.text = utf8_trim(line);
        if (is_blank(rows->row.text)) {
            rows->row.follows_blank |= line.size == whole.size;
            continue;
        }
        if (rows->form == ROWS_OF_CSV)
            cut_csv(rows, line);
        else if (rows->form == ROWS_OF_GROUPS)
            add_pieces(rows, rows->row.text, " ");
        else
            cut_line(rows, rows->row.text);
        return true;
    }
    return false;
}

/* A value that is neither text nor a number shows as a question mark. */
static void copy_value(struct list_rows *rows, const json_t *value)
{
    char number[32];
    if (json_is_string(value)) {
        copy_cell(rows, span_of(json_string_value(value)));
    } else if (json_is_number(value)) {
        snprintf(number, sizeof number, "%.15g", json_number_value(value));
        copy_cell(rows, span_of(number));
    } else {
        copy_cell(rows, span_of(!value || json_is_null(value) ? "" : "?"));
    }
}

/* The values of an item in the order of the names, or with no item the names themselves. */
static void copy_members(struct list_rows *rows, const json_t *item)
{
    size_t found = 0;
    void *at = json_object_iter(rows->names);
    for (size_t i = 0; at && i < KEYS_MAX; i++, at = json_object_iter_next(rows->names, at)) {
        const json_t *value = json_object_get(item, json_object_iter_key(at));
        found += value != NULL;
        if (item)
            copy_value(rows, value);
        else
            copy_cell(rows, span_of(json_object_iter_key(at)));
    }
    if (item && (!json_is_object(item) || found < json_object_size(item)))
        rows->row.aside = ASIDE_TEXT;
}

/* Returns NULL after the last. */
static json_t *take_item(struct list_rows *rows)
{
    struct rows_place *at = &rows->at;
    if (rows->json->shape == JSON_ITEMS)
        return json_array_get(rows->json->list, at->item++);
    for (; at->member; at->member = json_object_iter_next(rows->json->list, at->member)) {
        json_t *item = json_array_get(json_object_iter_value(at->member), at->item++);
        if (item)
            return item;
        at->item = 0;
    }
    return NULL;
}

static bool copy_json_row(struct list_rows *rows)
{
    struct rows_place *at = &rows->at;
    if (rows->json->shape == JSON_MEMBERS) {
        if (!at->member)
            return false;
        copy_cell(rows, span_of(json_object_iter_key(at->member)));
        copy_value(rows, json_object_iter_value(at->member));
        at->member = json_object_iter_next(rows->json->list, at->member);
        return true;
    }
    const json_t *item = take_item(rows);
    if (item && rows->names)
        copy_members(rows, item);
    else if (item && !json_is_array(item))
        copy_value(rows, item);
    for (size_t i = 0; !rows->names && i < json_array_size(item); i++)
        copy_value(rows, json_array_get(item, i));
    return item;
}

static bool next_json_row(struct list_rows *rows)
{
    if (rows->names && !rows->at.gave_names) {
        rows->at.gave_names = true;
        copy_members(rows, NULL);
        point_at_copies(rows);
        return true;
    }
    for (; copy_json_row(rows); rows->at.blanks++) {
        rows->row.line = ++rows->at.line;
        point_at_copies(rows);
        /* An item with none of the names is a row without its word, and not a blank one. */
        if (rows->row.text.size || rows->names)
            return true;
        start_row(rows);
    }
    return false;
}

bool list_rows_next(struct list_rows *rows)
{
    rows->row = (struct list_row){0};
    start_row(rows);
    if (!(rows->form == ROWS_OF_JSON ? next_json_row(rows) : next_text_row(rows)))
        return false;
    if (rows->cells.size == 0)
        add_cell(rows, span_of(""));
    rows->row.cells = (const struct span *)rows->cells.data;
    rows->row.cell_count = rows->cells.size / sizeof(struct span);
    return true;
}

/* Sets what most lines have. */
static void survey_lines(struct list_rows *rows)
{
    const struct rows_place start = rows->at;
    size_t lines = 0;
    size_t ranks = 0;
    size_t separated = 0;
    size_t notes[NOTE_CERTAIN + 1] = {0};
    for (struct span word; lines < ROWS_SAMPLED && list_rows_next(rows); lines++) {
        const struct span line = rows->row.text;
        const struct span rest = notes_after_rank(line);
        const enum note note = notes_find(rest, &word);
        ranks += rest.size < line.size;
        notes[note]++;
        separated += note == NOTE_NONE &&
                     (span_has(line, '\t') || span_has(line, ',') || span_has(line, ';'));
    }
    rows->at = start;
    rows->has_ranks = ranks * 2 > lines;
    rows->has_notes = rows->has_separators = (lines - notes[NOTE_NONE] + separated) * 2 > lines;
    rows->has_sure_ranks = lines >= SURE_ROWS_MIN && ranks * 10 >= lines * 9;
    rows->has_sure_counts = lines >= SURE_ROWS_MIN && notes[NOTE_COUNT] * 10 >= lines * 9;
}

static void *grow_parser(void *memory, size_t size)
{
    return reallocate(memory, size, 1);
}

static void use_delimiter(struct list_rows *rows, char delimiter)
{
    rows->form = delimiter ? ROWS_OF_CSV : ROWS_OF_LINES;
    rows->delimiter = delimiter;
    csv_set_delim(&rows->parser, (unsigned char)delimiter);
}

/* A tab that only indents divides nothing, nor does the comma of "TEA a drink, hot". */
static bool is_divided(const struct list_row *row, char delimiter)
{
    if (row->cell_count == 1 || notes_after_rank(row->text).size < row->text.size)
        return false;
    if (delimiter != '\t')
        return !row->is_mended &&
               (row->text.data[0] == '"' || notes_find(row->text, &(struct span){0}) == NOTE_NONE);
    size_t indent = 0;
    while (indent < row->cell_count && !row->cells[indent].size)
        indent++;
    return indent + 1 < row->cell_count;
}

/* How well a delimiter fits, or 0 if no more than the share `least` of the rows have it. It fits
 * better where it follows a word, as the comma does in "tea,hot;green". */
static double rate_delimiter(struct list_rows *rows, char delimiter, double least)
{
    const struct rows_place start = rows->at;
    const struct list_row *row = &rows->row;
    size_t count = 0;
    size_t divided = 0;
    size_t after_word = 0;
    bool has_header = false; /* which settles that any row with cells is one of a table */
    use_delimiter(rows, delimiter);
    for (; count < ROWS_SAMPLED && list_rows_next(rows); count++) {
        if (has_header ? row->cell_count > 1 : is_divided(row, delimiter)) {
            for (size_t i = 0; divided == 0 && i < row->cell_count; i++)
                has_header |= list_is_among(row->cells[i], "word");
            divided++;
            after_word += list_is_word(row->cells[0]);
        }
    }
    rows->at = start;
    return (double)divided > least * (double)count ? (double)(divided + after_word) / (double)count
                                                   : 0;
}

void list_rows_open_text(struct list_rows *rows, struct span text, bool wants_columns)
{
    rows->at.rest = text;
    csv_init(&rows->parser, 0);
    csv_set_realloc_func(&rows->parser, grow_parser);
    csv_set_blk_size(&rows->parser, PARSER_BLOCK_BYTES);
    char best = 0;
    double best_rating = 0;
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        if (!span_has(text, *delimiter))
            continue;
        const double rating = rate_delimiter(rows, *delimiter, wants_columns ? 0.25 : 0.5);
        if (rating > best_rating) {
            best = *delimiter;
            best_rating = rating;
        }
    }
    use_delimiter(rows, best);
    if (!best)
        survey_lines(rows);
    if (!best && wants_columns)
        rows->form = ROWS_OF_GROUPS;
}

void list_rows_open_json(struct list_rows *rows, const struct list_json *json)
{
    rows->form = ROWS_OF_JSON;
    rows->json = json;
    rows->at.member = json_object_iter(json->list);
    const struct rows_place start = rows->at;
    json_t *first = json->shape == JSON_MEMBERS ? NULL : take_item(rows);
    rows->names = json_object_size(first) ? first : NULL;
    rows->at = start;
}

void list_rows_free(struct list_rows *rows)
{
    csv_free(&rows->parser);
    buffer_free(&rows->cells);
    buffer_free(&rows->text);
    *rows = (struct list_rows){0};
}
