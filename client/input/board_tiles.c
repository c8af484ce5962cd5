#include "client/input/board_tiles.h"

#include "common/base/utf8.h"
#include "common/text/notation.h"

#include <ctype.h>
#include <stdlib.h>

struct grid {
    const struct board_hints *hints;
    struct board_row *rows;
    size_t count, capacity;
    bool is_run;   /* the rows are not the board's: its tiles only follow each other */
    bool joins_qu; /* in a run */
    size_t width;
    size_t written; /* tiles */
    size_t bad_row;
    struct buffer *wire;
    struct error *error;
};

#define EMPTY_CELL "row %zu has an empty cell; write # for a blocked one"
#define REFUSE(grid, ...) FAIL((grid)->error, ERROR_BAD_BOARD, __VA_ARGS__)
#define REFUSE_ROW(grid, row, ...) ((grid)->bad_row = (row), REFUSE(grid, __VA_ARGS__))

static const struct board_row *add_row(struct grid *grid, struct board_row row)
{
    if (grid->count == grid->capacity) {
        grid->capacity = size_max(grid->capacity * 2, 16);
        grid->rows = reallocate(grid->rows, grid->capacity, sizeof *grid->rows);
    }
    grid->rows[grid->count] = row;
    return &grid->rows[grid->count++];
}

/* The last row may end with a slash. */
static void split_at_slashes(struct grid *grid, struct span text)
{
    while (text.data) {
        const struct board_row row = board_row_measure(span_cut(&text, '/'));
        if (text.data || row.groups)
            add_row(grid, row);
        if (!row.groups)
            return;
    }
}

/* The first row that does not have `width` tiles, or the number of rows. */
static size_t find_misfit(const struct grid *grid, size_t width)
{
    size_t row = 0;
    while (row < grid->count && board_row_fits(&grid->rows[row], width))
        row++;
    return row;
}

/* Whether the groups of a lone line are rows and not tiles. If so, they become the grid's. */
static bool split_into_groups(struct grid *grid, const struct board_row *line)
{
    const struct board_hints *hints = grid->hints;
    const size_t cells =
        hints->mask.rows ? hints->mask.open_count : (size_t)hints->rows * hints->columns;
    if (line->groups < 2 || line->groups == cells || line->has_empty_cell ||
        (hints->mask.rows && line->groups > hints->mask.rows))
        return false;

    size_t shortest = SIZE_MAX;
    for (struct span rest = line->text, group; board_row_next_group(&rest, &group);) {
        shortest = size_min(shortest, add_row(grid, board_row_measure(group))->tiles);
        if (shortest == 1 && !hints->mask.rows)
            return false;
    }
    assert(grid->count > 0 && grid->rows);
    /* Nobody's tiles all have three letters, so those are rows even with a slip in them. */
    const size_t joined = grid->rows->tiles - grid->rows->qus;
    return hints->mask.rows || shortest > 2 ||
           find_misfit(grid, grid->rows->tiles) == grid->count ||
           (joined > 1 && find_misfit(grid, joined) == grid->count);
}

static void split_line(struct grid *grid, const struct board_line *line)
{
    const struct span text = buffer_span(&line->text);
    if (span_has(text, '/') || line->is_one_row) {
        split_at_slashes(grid, text);
        return;
    }
    const struct board_row row = line->kind == LINE_ROW ? line->row : board_row_measure(text);
    if (!split_into_groups(grid, &row)) {
        grid->count = 0;
        grid->is_run = true;
        add_row(grid, row);
    }
}

static bool starts_with_digit(const struct board_row *row)
{
    return row->text.size && isdigit((unsigned char)row->text.data[0]);
}

/* Empty cells before every row alike are a margin. Any other is refused, since a tile that was
 * lost would look the same. */
static bool check_cells(struct grid *grid)
{
    size_t margin = SIZE_MAX;
    if (grid->count > 2 && starts_with_digit(&grid->rows[1]) && starts_with_digit(&grid->rows[2]))
        return REFUSE_ROW(grid, 1, "the rows seem to be numbered; give only the tiles");
    for (size_t i = 0; i < grid->count; i++)
        margin = size_min(margin, grid->rows[i].indent);
    for (size_t i = 0; i < grid->count; i++) {
        const struct board_row *row = &grid->rows[i];
        if (row->groups == 0)
            return REFUSE_ROW(grid, i, "row %zu is empty", i + 1);
        if (row->has_empty_cell || row->indent > margin)
            return REFUSE_ROW(grid, i, EMPTY_CELL, i + 1);
    }
    return grid->count > 0 || REFUSE(grid, "the board is empty");
}

static bool check_no_word(struct grid *grid, size_t place)
{
    const struct board_row *row = &grid->rows[place];
    const struct span word = row->groups > 1 ? board_row_find_word(row) : (struct span){0};
    return !word.size ||
           REFUSE_ROW(grid, place,
                      "\"%.*s\" would be one tile; write (%.*s) if it is, or else separate the "
                      "rows only by / or lines",
                      SHOWN(word), SHOWN(word));
}

/* Chooses between the widths at which the board is whole with qu as two tiles and as one; 0 stands
 * for not whole. */
static bool choose_width(struct grid *grid, size_t apart, size_t joined)
{
    grid->width = apart ? apart : joined;
    grid->joins_qu = !apart;
    return !apart || !joined || apart == joined || !grid->hints->q_is_qu(grid->hints->context) ||
           REFUSE(grid, "qu can be one tile or two here; write (qu) for one, or (q)u for two");
}

static bool fit_rows(struct grid *grid)
{
    const struct board_hints *hints = grid->hints;
    if (hints->rows && grid->count != hints->rows)
        return REFUSE(grid, "the board has %zu row%s, but its size says %u", grid->count,
                      plural(grid->count), hints->rows);
    const size_t apart = hints->columns ? hints->columns : grid->rows->tiles;
    const size_t joined = hints->columns ? hints->columns : apart - grid->rows->qus;
    const size_t misfit = find_misfit(grid, apart);
    const bool fits_joined = find_misfit(grid, joined) == grid->count;
    if (misfit == grid->count || fits_joined)
        return choose_width(grid, misfit == grid->count ? apart : 0, fits_joined ? joined : 0);
    const size_t tiles = grid->rows[misfit].tiles;
    const size_t shorter = tiles < apart ? misfit : 0;
    if (grid->rows[shorter].trail > grid->rows[misfit - shorter].trail)
        return REFUSE_ROW(grid, shorter, EMPTY_CELL, shorter + 1);
    return REFUSE_ROW(grid, misfit, "row %zu has %zu tile%s, %s %zu", misfit + 1, tiles,
                      plural(tiles), hints->columns ? "but the size says" : "row 1 has", apart);
}

static size_t width_for(const struct board_hints *hints, size_t tiles)
{
    if (hints->rows)
        return tiles == (size_t)hints->rows * hints->columns ? hints->columns : 0;
    return notation_square_side(tiles);
}

static bool fit_run(struct grid *grid)
{
    const struct board_hints *hints = grid->hints;
    const size_t tiles = grid->rows->tiles;
    const size_t apart = width_for(hints, tiles);
    const size_t joined = width_for(hints, tiles - grid->rows->qus);
    if (apart || joined)
        return choose_width(grid, apart, joined);
    if (hints->rows)
        return REFUSE(grid, "%zu tiles do not fill a board of %ux%u", tiles, hints->rows,
                      hints->columns);
    return REFUSE(grid,
                  "%zu tiles do not make a square; separate the rows with /, end a single row with "
                  "/, or give --size",
                  tiles);
}

/* Some pages give each tile a line of its own when their grid is copied. */
static bool fit_lines(struct grid *grid)
{
    const size_t width = width_for(grid->hints, grid->count);
    if (!width || find_misfit(grid, 1) < grid->count ||
        (!grid->hints->rows && width < USUAL_SIDE_MIN))
        return fit_rows(grid);
    grid->width = width;
    grid->is_run = grid->joins_qu = true;
    return grid->hints->rows ||
           REFUSE(grid,
                  "each line has one tile; give --size %zux%zu if they fill a square, or --size "
                  "%zux1 if they are one column",
                  width, width, grid->count);
}

static void start_tiles(struct grid *grid, size_t count)
{
    if (grid->width && grid->written && grid->written % grid->width == 0)
        buffer_add_byte(grid->wire, '/');
    grid->written += count;
}

static void write_tile(struct grid *grid, struct span tile)
{
    start_tiles(grid, 1);
    if (span_is(tile, "-")) {
        buffer_add_byte(grid->wire, '.');
    } else if (tile.size == 1 && (uint8_t)((tile.data[0] | 0x20) - 'a') < 26) {
        buffer_add_span(grid->wire, tile);
    } else {
        const bool depends_on_q = tile.size > 2 && (tile.data[0] | 0x20) == 'q';
        notation_add_group(grid->wire, tile,
                           depends_on_q && grid->hints->q_is_qu(grid->hints->context));
    }
}

static struct span next_tile(const struct board_row *row, struct span *rest, bool joins_qu)
{
    struct span group = {0};
    if (row->is_joined)
        return board_row_next_tile(rest, joins_qu);
    board_row_next_group(rest, &group);
    return group;
}

static void write_row(struct grid *grid, const struct board_row *row, bool joins_qu)
{
    if (row->is_plain && row->tiles == grid->width) {
        start_tiles(grid, row->tiles);
        buffer_add_span(grid->wire, row->text);
        return;
    }
    for (struct span rest = row->text; rest.size;)
        write_tile(grid, next_tile(row, &rest, joins_qu));
}

/* A hyphen is a gap. But hyphens all down a column, with tiles after them, are more likely the
 * bullets of a list, or separators as in a-b-c. */
static bool check_hyphens(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++)
        if (!grid->rows[i].has_hyphen || grid->is_run)
            return true;
    size_t *hyphens = allocate(grid->width, sizeof *hyphens);
    bool has_column = false;
    for (const struct board_row *row = grid->rows; row < grid->rows + grid->count; row++) {
        struct span rest = row->text;
        for (size_t column = 0; column + 1 < grid->width; column++)
            if (span_is(next_tile(row, &rest, row->tiles != grid->width), "-"))
                has_column |= ++hyphens[column] == grid->count && grid->count > 1;
    }
    free(hyphens);
    return !has_column || REFUSE(grid, "every row has a hyphen in the same place; write # if those "
                                       "are blocked cells, or else remove them");
}

static bool write_rectangle(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++) {
        const struct board_row *row = &grid->rows[i];
        if (!check_no_word(grid, i))
            return false;
        write_row(grid, row, grid->is_run ? grid->joins_qu : row->tiles != grid->width);
    }
    if (grid->written == grid->width)
        buffer_add_byte(grid->wire, '/');
    return check_hyphens(grid);
}

/* Whether the groups of some text are as long as the runs of open cells in a row of the mask. */
static bool matches_runs(struct span text, const struct mask *mask, size_t mask_row)
{
    struct span group;
    for (size_t column = 0, length = 0; column <= mask->columns; column++) {
        if (column < mask->columns && mask_is_open(mask, mask_row, column)) {
            length++;
        } else if (length) {
            const bool has_group = board_row_next_group(&text, &group);
            const struct board_row run = board_row_measure(group);
            if (!has_group || !board_row_fits(&run, length))
                return false;
            length = 0;
        }
    }
    return !board_row_next_group(&text, &group);
}

/* Spaces in a row stand for the mask's holes if they are where those are. A row of the mask that
 * has no open cell is not typed. */
static bool write_rows_for_mask(struct grid *grid, bool joins_qu)
{
    const struct mask *mask = &grid->hints->mask;
    grid->wire->size = 0;
    for (size_t i = 0, mask_row = 0; i < grid->count; i++, mask_row++) {
        const struct board_row *row = &grid->rows[i];
        while (mask_row < mask->rows && matches_runs(span_of(""), mask, mask_row))
            mask_row++;
        if (mask_row < mask->rows && matches_runs(row->text, mask, mask_row)) {
            for (struct span rest = row->text, group; board_row_next_group(&rest, &group);) {
                const struct board_row run = board_row_measure(group);
                write_row(grid, &run, joins_qu);
            }
        } else if (check_no_word(grid, i)) {
            write_row(grid, row, joins_qu);
        } else {
            return false;
        }
        buffer_add_byte(grid->wire, '/');
    }
    return true;
}

/* As in a rectangle, qu is one tile if only that fits. */
static bool write_into_mask(struct grid *grid)
{
    const struct mask *mask = &grid->hints->mask;
    struct buffer laid = {0};
    bool ok = write_rows_for_mask(grid, false);
    if (ok && !mask_lay(mask, buffer_span(grid->wire), '.', &laid, grid->error)) {
        laid.size = 0;
        ok = write_rows_for_mask(grid, true) &&
             mask_lay(mask, buffer_span(grid->wire), '.', &laid, &(struct error){0});
    }
    buffer_free(grid->wire);
    *grid->wire = laid;
    grid->width = mask->columns;
    grid->written = (size_t)mask->rows * mask->columns;
    return ok;
}

/* Otherwise a board could carry a key, or a second request. */
static bool check_safe_to_send(struct grid *grid)
{
    const struct span wire = buffer_span(grid->wire);
    const size_t safe = utf8_printable_size(wire);
    return (safe == wire.size && !span_has(wire, '=')) ||
           REFUSE(grid, "\"%c\" cannot be in a board", safe < wire.size ? wire.data[safe] : '=');
}

/* A line of hyphens is a border. But it could be a row, if the rows are as wide and have such gaps.
 */
static bool check_borders(struct grid *grid, const struct board_line *lines, size_t count)
{
    bool has_gaps = false;
    bool has_border = false;
    for (const struct board_line *line = lines; line < lines + count; line++) {
        has_gaps |= line->row.has_hyphen;
        has_border |= line->hyphens && board_row_fits(&line->row, line->hyphens);
    }
    return !has_gaps || !has_border ||
           REFUSE(grid, "a line of hyphens could be a border or a row of gaps; remove it, or write "
                        "# for its gaps");
}

static bool read_grid(struct grid *grid, const struct board_line *lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (lines[i].problem) {
            *grid->error = *lines[i].problem;
            grid->bad_row = i;
            return false;
        }
        if (count > 1)
            add_row(grid, lines[i].row);
    }
    if (count == 1)
        split_line(grid, lines);
    if (!check_borders(grid, lines, count) || !check_cells(grid))
        return false;
    if (grid->hints->mask.rows)
        return write_into_mask(grid) && check_safe_to_send(grid);
    bool fits = false;
    if (count > 1)
        fits = fit_lines(grid);
    else
        fits = grid->is_run ? fit_run(grid) : fit_rows(grid);
    return fits && write_rectangle(grid) && check_safe_to_send(grid);
}

struct board_shape board_tiles_read(const struct board_line *lines, size_t count,
                                    const struct board_hints *hints, struct buffer *wire,
                                    struct error *error)
{
    assert(count > 0);
    struct grid grid = {.hints = hints, .wire = wire, .error = error};
    wire->size = 0;
    const bool ok = read_grid(&grid, lines, count);
    free(grid.rows);
    if (!ok)
        return (struct board_shape){.bad_line = lines[count > 1 ? grid.bad_row : 0].number};
    assert(grid.width > 0);
    return (struct board_shape){.rows = grid.written / grid.width, .columns = grid.width};
}

struct board_shape board_tiles_try(const struct board_line *lines, size_t count,
                                   const struct board_hints *hints)
{
    struct buffer wire = {0};
    struct error error;
    const struct board_shape shape = board_tiles_read(lines, count, hints, &wire, &error);
    buffer_free(&wire);
    return shape;
}
