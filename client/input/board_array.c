#include "client/input/board_array.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"
#include "common/text/notation.h"

#include <jansson.h>
#include <strings.h>

#define REFUSE(error, ...) FAIL(error, ERROR_BAD_BOARD, __VA_ARGS__)
#define TOO_DEEP "the array is more than rows of tiles; give each board on its own line"

static int depth_change(char byte)
{
    return (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
}

static bool opens(struct span text)
{
    return text.size && depth_change(text.data[0]) > 0;
}

/* What follows "name =", or else all of the text. */
static struct span after_name(struct span text)
{
    struct span rest = text = utf8_trim(text);
    span_cut(&rest, '=');
    return opens(text) || !rest.size ? text : utf8_trim(rest);
}

bool board_array_starts(struct span line)
{
    return opens(after_name(line));
}

long board_array_count_open(struct span line)
{
    long depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        is_quoted ^= line.data[i] == '"';
        depth += is_quoted ? 0 : depth_change(line.data[i]);
        i += line.data[i] == '\\';
    }
    return depth;
}

static struct span text_of(const json_t *string)
{
    return (struct span){json_string_value(string), json_string_length(string)};
}

static bool ends_item(char byte)
{
    return depth_change(byte) || span_has(span_of(",; \t\n"), byte);
}

/* Takes a quoted or a bare item off the text. */
static struct span next_item(struct span *rest)
{
    const char quote = rest->data[0];
    if (quote == '"' || quote == '\'') {
        *rest = span_after(*rest, 1);
        return span_cut(rest, quote);
    }
    struct span item = {rest->data, 0};
    while (item.size < rest->size && !ends_item(item.data[item.size]))
        item.size++;
    *rest = span_after(*rest, item.size);
    return item;
}

/* Parses arrays that are not JSON, whose commas and quotes are optional, and appends them to
 * `all`. */
static bool parse_loosely(struct span text, json_t *all, struct error *error)
{
    json_t *open[3] = {all};
    size_t depth = 0;
    while (text.size) {
        const int change = depth_change(text.data[0]);
        if (!ends_item(text.data[0])) {
            const struct span item = next_item(&text);
            json_array_append_new(open[depth], json_stringn(item.data, item.size));
            continue;
        }
        text = span_after(text, 1);
        if (change > 0) {
            if (++depth == COUNT_OF(open))
                return REFUSE(error, TOO_DEEP);
            json_array_append_new(open[depth - 1], open[depth] = json_array());
        } else if (change < 0 && depth-- == 0) {
            break;
        }
    }
    return depth == 0 || REFUSE(error, "the brackets do not match");
}

/* Appends an item, in which a slash can only be between a tile's alternatives. */
static void add_item(struct buffer *out, struct span item, bool spaces_are_gaps)
{
    for (size_t i = 0; i < item.size; i++) {
        const char byte = item.data[i];
        if (byte == ' ' && spaces_are_gaps)
            buffer_add_byte(out, '.');
        else
            buffer_add_byte(out, (char)(byte == '/' ? '|' : byte));
    }
}

static bool check_item(const json_t *item, size_t row, struct error *error)
{
    if (json_is_array(item) || json_is_object(item))
        return REFUSE(error, TOO_DEEP);
    if (notation_count_groups(text_of(item)) == 0 && !span_starts(text_of(item), " "))
        return REFUSE(
            error, "row %zu has a cell that is empty or not text; write # for a blocked one", row);
    return true;
}

/* Appends an array's items as the groups of one row. */
static bool add_groups(struct buffer *out, const json_t *array, size_t row, struct error *error)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!check_item(item, row, error))
            return false;
        add_item(out, text_of(item), span_is(text_of(item), " "));
        buffer_add_byte(out, ' ');
    }
    return json_array_size(array) > 0 || REFUSE(error, "row %zu is empty", row);
}

/* For rows that are strings, of which some have spaces. Those separate tiles if every row has some
 * between its tiles, as in "t e a"; and otherwise they are gaps, as in "h s" under "tea". */
static bool add_spaced_rows(struct buffer *out, const json_t *array, struct error *error)
{
    const struct span first = text_of(json_array_get(array, 0));
    const size_t length = notation_count_tiles(first);
    const size_t column = strcspn(first.data, " ,");
    bool are_gaps = false;
    bool are_aligned = true;
    bool are_as_long = true;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const struct span row = text_of(json_array_get(array, i));
        are_gaps |= notation_count_groups(row) < 2;
        are_aligned &= column < row.size && row.data[column] == first.data[column];
        are_as_long &= notation_count_tiles(row) == length;
    }
    if (!are_gaps && !are_aligned && are_as_long)
        return REFUSE(error, "the spaces could be gaps or separate tiles; write # for each gap, or "
                             "else give each row as an array");
    for (size_t i = 0; i < json_array_size(array); i++) {
        add_item(out, text_of(json_array_get(array, i)), are_gaps);
        buffer_add_byte(out, '/');
    }
    return true;
}

/* The items of a flat array are tiles or rows, as the groups of any line are. */
static bool add_flat_array(struct board_array *out, const json_t *array, struct error *error)
{
    bool has_spaces = false;
    out->form = json_array_size(array) == 1 ? ARRAY_ONE_ROW : ARRAY_GROUPS;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const struct span text = text_of(item);
        if (!check_item(item, 1, error))
            return false;
        if (span_has(text, '/') && out->form == ARRAY_ONE_ROW) {
            out->form = ARRAY_BOARD;
            buffer_add_span(&out->text, text);
            return true;
        }
        if (span_has(text, '/'))
            return REFUSE(error, "an array holds one board; write a tile's alternatives as (a|e)");
        has_spaces |= text.size > 1 && (span_has(text, ' ') || span_has(text, ','));
    }
    if (!has_spaces)
        return add_groups(&out->text, array, 1, error);
    out->form = ARRAY_BOARD;
    return add_spaced_rows(&out->text, array, error);
}

static bool add_array(struct board_array *out, const json_t *array, struct error *error)
{
    if (!json_is_array(json_array_get(array, 0)))
        return add_flat_array(out, array, error);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *row = json_array_get(array, i);
        if (!json_is_array(row))
            return REFUSE(error, "the array has a tile outside its rows");
        if (!add_groups(&out->text, row, i + 1, error))
            return false;
        buffer_add_byte(&out->text, '/');
    }
    return true;
}

/* Several arrays side by side are rows, as in [t,e],[a,s]; or tiles in boxes, as in [T] [E]. */
static bool add_loose_arrays(struct board_array *out, struct span text, struct error *error)
{
    json_t *all = json_array();
    bool ok = parse_loosely(text, all, error);
    bool are_boxes = json_array_size(all) > 1;
    for (size_t i = 0; i < json_array_size(all); i++)
        are_boxes &= json_array_size(json_array_get(all, i)) == 1;
    if (are_boxes) {
        out->form = ARRAY_GROUPS;
        for (size_t i = 0; ok && i < json_array_size(all); i++)
            ok = add_groups(&out->text, json_array_get(all, i), 1, error);
    } else {
        ok = ok && add_array(out, json_array_size(all) == 1 ? json_array_get(all, 0) : all, error);
    }
    json_decref(all);
    return ok;
}

static bool ends_with(const char *name, const char *word)
{
    return strlen(name) >= strlen(word) && !strcasecmp(name + strlen(name) - strlen(word), word);
}

/* How surely a member of an object is its board, or 0. Strings of one length could as well be
 * words, so it takes a name, or else rows of single tiles. */
static int rank_member(const char *name, const json_t *value)
{
    if (strcmp(name, "board") == 0)
        return 3;
    if (!json_is_array(value) && !json_is_string(value))
        return 0;
    if (ends_with(name, "board") || ends_with(name, "grid"))
        return 2;
    return list_is_among(span_of(name), "rows letters tiles") ||
           notation_count_tiles(text_of(json_array_get(json_array_get(value, 0), 0))) == 1;
}

static const char *find_board_member(json_t *object, struct error *error)
{
    const char *best = NULL;
    const char *rival = NULL;
    int best_rank = 0;
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(object, name, value)
    {
        const int rank = rank_member(name, value);
        if (rank > best_rank) {
            best = name;
            best_rank = rank;
            rival = NULL;
        } else if (best && rank == best_rank) {
            rival = name;
        }
    }
    if (!best)
        error_format(error, ERROR_BAD_BOARD,
                     "the JSON object has no \"board\", or member like one");
    else if (rival)
        error_format(error, ERROR_BAD_BOARD,
                     "both \"%.60s\" and \"%.60s\" could be the board; name one of them \"board\"",
                     best, rival);
    return rival ? NULL : best;
}

static bool add_object(struct board_array *out, json_t *object, struct buffer *remark,
                       struct error *error)
{
    const char *name = find_board_member(object, error);
    if (!name)
        return false;
    if (strcmp(name, "board") != 0 && json_object_size(object) > 1)
        buffer_printf(remark,
                      "%s\"%.60s\" is taken as the board, and the other members are left out",
                      remark->size ? "; " : "", name);
    const json_t *board = json_object_get(object, name);
    if (!json_is_array(board) && !json_is_string(board))
        return REFUSE(error, "the JSON object's \"board\" is neither text nor an array");
    bool ok = json_is_string(board) || add_array(out, board, error);
    for (size_t i = 0; i < json_string_length(board); i++) {
        const char byte = json_string_value(board)[i];
        buffer_add_byte(&out->text, (char)(byte == '\n' ? '/' : byte));
    }
    if (out->form == ARRAY_ONE_ROW)
        buffer_add_byte(&out->text, '/');
    out->form = ARRAY_BOARD;
    return ok;
}

bool board_array_read(struct board_array *out, struct span text, struct buffer *remark,
                      struct error *error)
{
    const struct span array = after_name(text);
    const struct span name = utf8_trim((struct span){text.data, (size_t)(array.data - text.data)});
    if (name.size)
        buffer_printf(remark, "\"%.*s\" is left out", WHOLE(name));

    json_error_t why;
    json_t *root =
        json_loadb(array.data, array.size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &why);
    bool ok = false;
    if (json_is_object(root))
        ok = add_object(out, root, remark, error);
    else if (root)
        ok = add_array(out, root, error);
    else if (memmem(array.data, array.size, "\":", 2) || span_has(array, '\\'))
        ok = REFUSE(error, "this is not valid JSON: %s", why.text);
    else
        ok = add_loose_arrays(out, array, error);
    json_decref(root);
    return ok;
}
