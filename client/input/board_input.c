#include "client/input/board_input.h"

#include "common/base/utf8.h"
#include "common/text/notation.h"

#include <stdlib.h>

/* A row is groups between separators, each a tile; or one group, whose tiles run together. */
struct row {
    struct span text;
    size_t line;
    size_t groups;
    bool is_joined;
    bool has_gaps; /* in a shape, its groups are the runs of tiles between holes */
    size_t tiles;  /* with q and u apart */
    size_t qus;    /* how many fewer there are with qu as one */
};

struct reading {
    const struct board_hints *hints;
    struct row *rows;
    size_t count, capacity;
    size_t width;
    size_t bad_line;
    struct error *error;
};

static bool is_letter(struct span tile, char letter)
{
    return tile.size == 1 && (tile.data[0] | 0x20) == letter;
}

/* Takes a tile, or both q and u. */
static struct span next_tile_or_qu(struct span *rest, bool *is_qu)
{
    struct span tile = notation_next_tile(rest);
    struct span after = *rest;
    *is_qu = is_letter(tile, 'q') && after.size && is_letter(notation_next_tile(&after), 'u');
    if (*is_qu) {
        *rest = after;
        tile.size++;
    }
    return tile;
}

static bool refuse(struct reading *reading, const struct row *row)
{
    reading->bad_line = row->line;
    return false;
}

/* Sets what follows from a row's one group. */
static void count_joined(struct row *row, struct span group)
{
    bool is_qu = false;
    row->text = group;
    for (row->tiles = 0; group.size; row->qus += is_qu) {
        next_tile_or_qu(&group, &is_qu);
        row->tiles += is_qu ? 2 : 1;
    }
}

static bool add_row(struct reading *reading, struct span text, size_t line)
{
    if (reading->count == reading->capacity) {
        reading->capacity = size_max(reading->capacity * 2, 16);
        reading->rows = reallocate(reading->rows, reading->capacity, sizeof *reading->rows);
    }
    struct row *row = &reading->rows[reading->count++];
    *row = (struct row){.text = utf8_trim(text), .line = line};
    struct span first = {0};
    size_t fences = 0;
    for (struct span rest = row->text, group; notation_next_group(&rest, &group, &fences);) {
        if (fences > (row->groups > 0 ? 1U : 0U)) {
            error_format(reading->error, ERROR_BAD_BOARD,
                         "row %zu has an empty cell; write # for a blocked one", reading->count);
            return refuse(reading, row);
        }
        first = row->groups++ ? first : group;
    }
    row->tiles = row->groups;
    row->is_joined = row->groups == 1 && !notation_is_one_tile(first);
    if (row->is_joined)
        count_joined(row, first);
    return row->groups > 0 ||
           FAIL(reading->error, ERROR_BAD_BOARD, "row %zu is empty", reading->count) ||
           refuse(reading, row);
}

static const struct row *first_misfit(const struct reading *reading, size_t width)
{
    for (const struct row *row = reading->rows; row < reading->rows + reading->count; row++)
        if (row->tiles != width && row->tiles - row->qus != width)
            return row;
    return NULL;
}

/* Chooses between the widths at which the board is whole with qu as two tiles and as one; 0 stands
 * for not whole. */
static bool choose_width(struct reading *reading, size_t apart, size_t joined)
{
    reading->width = apart ? apart : joined;
    if (!apart || !joined || apart == joined || !reading->hints->q_is_qu(reading->hints->context))
        return true;
    return FAIL(reading->error, ERROR_BAD_BOARD,
                "qu can be one tile or two here; write (qu) for one, or (q)u for two");
}

static bool fit_rows(struct reading *reading)
{
    const struct board_hints *hints = reading->hints;
    const struct row *first = reading->rows;
    size_t apart = hints->columns ? hints->columns : first->tiles;
    size_t joined = hints->columns ? hints->columns : first->tiles - first->qus;
    const struct row *misfit = first_misfit(reading, apart);
    if (hints->rows && reading->count != hints->rows)
        return FAIL(reading->error, ERROR_BAD_BOARD,
                    "the board has %zu row%s, but its size says %u", reading->count,
                    plural(reading->count), hints->rows);
    if (!misfit || !first_misfit(reading, joined))
        return choose_width(reading, misfit ? 0 : apart,
                            first_misfit(reading, joined) ? 0 : joined);
    error_format(reading->error, ERROR_BAD_BOARD, "row %zu has %zu tile%s, %s %zu",
                 (size_t)(misfit - first) + 1, misfit->tiles, plural(misfit->tiles),
                 hints->columns ? "but the size says" : "row 1 has", apart);
    return refuse(reading, misfit);
}

static size_t width_for(const struct board_hints *hints, size_t tiles)
{
    if (hints->rows)
        return tiles == (size_t)hints->rows * hints->columns ? hints->columns : 0;
    return notation_square_side(tiles);
}

/* Reads the one row as all of the board's tiles. Sets `joins` if qu is then one tile. */
static bool fit_shape(struct reading *reading, bool *joins)
{
    const struct board_hints *hints = reading->hints;
    const struct row *row = reading->rows;
    size_t apart = width_for(hints, row->tiles);
    size_t joined = width_for(hints, row->tiles - row->qus);
    *joins = !apart;
    if (apart || joined)
        return choose_width(reading, apart, joined);
    if (hints->rows)
        return FAIL(reading->error, ERROR_BAD_BOARD, "%zu tiles do not fill a board of %ux%u",
                    row->tiles, hints->rows, hints->columns);
    return FAIL(
        reading->error, ERROR_BAD_BOARD,
        "%zu tiles do not make a square; separate the rows with /, end a single row with /, or "
        "give --size",
        row->tiles);
}

static void write_tile(const struct reading *reading, struct span tile, size_t *count,
                       struct buffer *wire)
{
    assert(reading->width > 0);
    if (*count > 0 && *count % reading->width == 0)
        buffer_add_byte(wire, '/');
    ++*count;
    if (tile.size == 1 && (tile.data[0] | 0x20) >= 'a' && (tile.data[0] | 0x20) <= 'z') {
        buffer_add_span(wire, tile);
        return;
    }
    bool asks = tile.size > 2 && (tile.data[0] | 0x20) == 'q';
    notation_add_group(wire, tile, asks && reading->hints->q_is_qu(reading->hints->context));
}

static void write_row(const struct reading *reading, const struct row *row, bool joins,
                      size_t *count, struct buffer *wire)
{
    struct span rest = row->text;
    struct span tile;
    size_t fences = 0;
    bool is_qu = false;
    while (!row->is_joined && notation_next_group(&rest, &tile, &fences))
        write_tile(reading, tile, count, wire);
    while (row->is_joined && rest.size)
        write_tile(reading, joins ? next_tile_or_qu(&rest, &is_qu) : notation_next_tile(&rest),
                   count, wire);
}

/* Splits the one row into its groups, and keeps them as rows if they are alike. Fails only where
 * they can be nothing but rows. */
static bool try_groups_as_rows(struct reading *reading)
{
    const struct row whole = reading->rows[0];
    size_t fences = 0;
    size_t shortest = SIZE_MAX;
    if (whole.groups < 2 || whole.groups == (size_t)reading->hints->rows * reading->hints->columns)
        return true;
    reading->count = 0;
    for (struct span rest = whole.text, group;
         shortest > 1 && notation_next_group(&rest, &group, &fences);) {
        add_row(reading, group, whole.line);
        const struct row *row = &reading->rows[reading->count - 1];
        shortest = size_min(shortest, row->tiles);
    }
    const struct row *first = reading->rows;
    size_t joined = first->tiles - first->qus;
    bool are_alike =
        !first_misfit(reading, first->tiles) || (joined > 1 && !first_misfit(reading, joined));
    /* Nobody's tiles all have three letters, so those are rows with a slip in them. */
    if (shortest > 2 || (shortest > 1 && are_alike))
        return fit_rows(reading);
    reading->rows[0] = whole;
    reading->count = 1;
    return true;
}

/* A bare group of four letters or more is a word or a row that strayed in, far more often than a
 * tile. */
static bool check_groups(struct reading *reading, const struct row *row)
{
    size_t fences = 0;
    for (struct span rest = row->text, group;
         row->groups > 1 && notation_next_group(&rest, &group, &fences);) {
        if (group.size < 4 || !notation_is_bare(group) || notation_count_tiles(group) < 4)
            continue;
        error_format(reading->error, ERROR_BAD_BOARD,
                     "\"%.*s\" would be one tile; write (%.*s) if it is, or else separate the rows "
                     "only by / or lines",
                     SHOWN(group), SHOWN(group));
        return refuse(reading, row);
    }
    return true;
}

static bool write_rectangle(struct reading *reading, bool is_marked, struct buffer *wire)
{
    if (is_marked ? !fit_rows(reading) : !try_groups_as_rows(reading))
        return false;
    bool joins = false;
    bool has_rows = is_marked || reading->count > 1;
    if (!has_rows && !fit_shape(reading, &joins))
        return false;

    for (size_t i = 0; i < reading->count; i++)
        if (!check_groups(reading, &reading->rows[i]))
            return false;

    size_t count = 0;
    for (const struct row *row = reading->rows; row < reading->rows + reading->count; row++)
        write_row(reading, row, has_rows ? row->tiles != reading->width : joins, &count, wire);
    if (count == reading->width)
        buffer_add_byte(wire, '/');
    return true;
}

/* Makes a row of each group of the one row. */
static void split_groups(struct reading *reading)
{
    const struct row whole = reading->rows[0];
    size_t fences = 0;
    reading->count = 0;
    for (struct span rest = whole.text, group; notation_next_group(&rest, &group, &fences);)
        add_row(reading, group, whole.line);
}

static bool next_run(struct span *rest, struct row *run)
{
    size_t fences = 0;
    *run = (struct row){.groups = 1, .tiles = 1};
    if (!notation_next_group(rest, &run->text, &fences))
        return false;
    run->is_joined = !notation_is_one_tile(run->text);
    if (run->is_joined)
        count_joined(run, run->text);
    return true;
}

/* Whether the groups of a row are as long as the runs of open cells in a row of the mask. */
static bool matches_runs(struct span text, const struct mask *mask, size_t mask_row)
{
    struct row run;
    for (size_t column = 0, length = 0; column <= mask->columns; column++) {
        if (column < mask->columns && mask_is_open(mask, mask_row, column)) {
            length++;
            continue;
        }
        if (length &&
            (!next_run(&text, &run) || (run.tiles != length && run.tiles - run.qus != length)))
            return false;
        length = 0;
    }
    return !next_run(&text, &run);
}

/* A row of the mask that has no open cell is not typed. */
static void find_gaps(struct reading *reading)
{
    const struct mask *mask = &reading->hints->mask;
    struct row *row = reading->rows;
    for (size_t i = 0; i < mask->rows && row < reading->rows + reading->count; i++) {
        if (matches_runs(span_of(""), mask, i))
            continue;
        row->has_gaps = row->groups > 1 && matches_runs(row->text, mask, i);
        row++;
    }
}

static bool lay_rows(struct reading *reading, bool joins, struct buffer *wire, struct error *error)
{
    struct buffer tiles = {0};
    reading->width = SIZE_MAX;
    for (const struct row *row = reading->rows; row < reading->rows + reading->count; row++) {
        struct row run;
        for (struct span rest = row->text; row->has_gaps && next_run(&rest, &run);)
            write_row(reading, &run, joins, &(size_t){0}, &tiles);
        if (!row->has_gaps)
            write_row(reading, row, joins, &(size_t){0}, &tiles);
        buffer_add_byte(&tiles, '/');
    }
    wire->size = 0;
    bool ok = mask_lay(&reading->hints->mask, buffer_span(&tiles), '.', wire, error);
    buffer_free(&tiles);
    return ok;
}

/* The groups of a lone line are rows if there are no more of them than the mask has rows. As in a
 * rectangle, qu is one tile if only that fits. */
static bool write_into_mask(struct reading *reading, bool is_marked, struct buffer *wire)
{
    const struct mask *mask = &reading->hints->mask;
    const size_t groups = reading->rows[0].groups;
    if (!is_marked && groups > 1 && groups <= mask->rows && groups != mask->open_count)
        split_groups(reading);
    find_gaps(reading);
    for (size_t i = 0; i < reading->count; i++)
        if (!reading->rows[i].has_gaps && !check_groups(reading, &reading->rows[i]))
            return false;
    return lay_rows(reading, false, wire, reading->error) ||
           lay_rows(reading, true, wire, &(struct error){0});
}

static bool read_rows(struct reading *reading, struct span text, struct buffer *wire)
{
    bool is_marked = span_has(text, '/') || span_has(text, '\n');
    for (size_t line = 0; text.size; line++) {
        const char *first = text.data;
        for (struct span rows = span_cut(&text, '\n'); rows.data;) {
            struct span row = span_cut(&rows, '/');
            struct span rest = row;
            struct span group;
            size_t fences = 0;
            bool is_after_last =
                !rows.data && row.data != first && !notation_next_group(&rest, &group, &fences);
            if (!is_after_last && !add_row(reading, row, line))
                return false;
        }
    }
    if (reading->count == 0)
        return FAIL(reading->error, ERROR_BAD_BOARD, "the board is empty");
    wire->size = 0;
    if (reading->hints->mask.rows ? !write_into_mask(reading, is_marked, wire)
                                  : !write_rectangle(reading, is_marked, wire))
        return false;
    size_t safe = utf8_printable_size(buffer_span(wire));
    if (safe == wire->size && !span_has(buffer_span(wire), '='))
        return true;
    return FAIL(reading->error, ERROR_BAD_BOARD, "\"%c\" cannot be in a board",
                safe < wire->size ? wire->data[safe] : '=');
}

static bool answer_no(void *context)
{
    (void)context;
    return false;
}

/* Whether each line could be a square board of 3 by 3 or more. Sets `has_rows` if in each the
 * groups would then be rows. */
static bool are_boards(struct span text, bool *has_rows)
{
    struct error error;
    struct buffer wire = {0};
    struct reading line = {.hints = &(struct board_hints){.q_is_qu = answer_no}, .error = &error};
    bool is_board = true;
    *has_rows = true;
    while (is_board && text.size) {
        line.count = 0;
        is_board = read_rows(&line, span_cut(&text, '\n'), &wire) && line.width >= 3 &&
                   span_count(buffer_span(&wire), '/') + 1 == line.width;
        *has_rows &= line.count > 1;
    }
    free(line.rows);
    buffer_free(&wire);
    return is_board;
}

bool board_input_read(struct span text, const struct board_hints *hints, struct buffer *wire,
                      size_t *bad_line, struct error *error)
{
    struct reading reading = {.hints = hints, .error = error};
    bool ok = read_rows(&reading, text, wire);
    bool is_square = ok && reading.count == reading.width;
    bool has_rows = false;
    if (!hints->rows && span_has(text, '\n') && !(is_square && reading.rows[0].is_joined) &&
        are_boards(text, &has_rows) && (!is_square || has_rows)) {
        reading.bad_line = 0;
        ok = FAIL(error, ERROR_BAD_BOARD,
                  "each line could be a board of its own; give --batch if so, or --size "
                  "ROWSxCOLUMNS if they are the rows of one");
    }
    *bad_line = reading.bad_line;
    free(reading.rows);
    return ok;
}

size_t board_input_count_row(struct span line)
{
    struct error error;
    struct reading reading = {.error = &error};
    size_t tiles = add_row(&reading, line, 0) ? reading.rows->tiles - reading.rows->qus : 0;
    free(reading.rows);
    return tiles;
}

bool board_input_read_header(struct span line, uint32_t *rows, uint32_t *columns)
{
    struct span groups[3];
    size_t fences = 0;
    uint64_t sides[2] = {0};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (!notation_next_group(&line, &groups[i], &fences) ||
            !span_to_number(groups[i], &sides[i]) || sides[i] == 0 || sides[i] > UINT32_MAX)
            return false;
    if (notation_next_group(&line, &groups[2], &fences))
        return false;
    *rows = (uint32_t)sides[0];
    *columns = (uint32_t)sides[1];
    return true;
}
