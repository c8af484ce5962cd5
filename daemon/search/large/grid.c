#include "daemon/search/large/grid.h"

/* Once the cells that matter would flag the board this many times over, every start is near. */
enum { FLAGGINGS_MAX = 8 };

static void set_offsets(struct grid *grid)
{
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        const size_t square = direction + (direction >= DIRECTIONS / 2); /* of the three by three */
        for (size_t row = BAND_ROWS; row < BAND_ROWS + BAND_ROWS; row++) {
            const uint32_t from = grid_place_at(grid, row, 1);
            grid->offsets[direction][from % COLUMN_BYTES] =
                grid_place_at(grid, row + square % 3 - 1, square / 3) - from;
        }
    }
}

static void set_onward_directions(struct grid *grid, const struct rules *rules)
{
    const unsigned rook_directions = 1 << 1 | 1 << 3 | 1 << 4 | 1 << 6;
    const unsigned directions = (rules->adjacency == ADJACENCY_ROOK ? rook_directions : UINT8_MAX) |
                                (unsigned)(rules->reuse == REUSE_REPEAT) << STAY;
    for (size_t last = 0; last <= NO_DIRECTION; last++) {
        const bool bars_back = rules->reuse == REUSE_NEVER && last < DIRECTIONS;
        const unsigned onward = directions & ~(bars_back ? 1U << (DIRECTIONS - 1 - last) : 0);
        grid->onward[last] = (uint16_t)onward;
        for (size_t next = 0; next < DIRECTIONS; next++)
            grid->barred[last] |= onward >> next & 1 ? 0 : (NO_NEIGHBOURS & 0xff) << 8 * next;
    }
}

/* A loop over all the cells or places of a large board calls this for each. */
static bool has_time_at(const struct grid *grid, size_t index)
{
    return (index + 1) % CELLS_BETWEEN_CHECKS || workspace_has_time(grid->search->workspace);
}

/* `seen` has the symbols that stand for the tiles before this one. */
static void note_tile(struct grid *grid, const struct tile_pieces *tile, uint32_t *seen)
{
    grid->only_tiles[tile->symbol] = *seen >> tile->symbol & 1 ? NULL : tile;
    *seen |= UINT32_C(1) << tile->symbol;
    if (tile->symbol == SYMBOL_SEVERAL)
        grid->has_several = true;
    else if (!tile->is_simple)
        grid->unusual_symbols |= tile->symbols;
    grid->present_symbols |= tile->symbols;
}

static bool set_symbols(struct grid *grid)
{
    const struct board *board = grid->search->query.board;
    const size_t tile_count = TILE_BUILT_IN + board->tile_count;
    bool *is_used = workspace_allocate_zeroed(grid->search->workspace, tile_count, sizeof *is_used);
    if (!is_used)
        return false;
    const struct tile_pieces *tiles = grid->pieces.tiles;
    const uint16_t *cells = board->cells;
    const size_t columns = board->columns;
    for (size_t row = 1, cell = 0; row <= board->rows; row++) {
        uint8_t *symbols = grid->symbols + grid_place_at(grid, row, 1);
        for (size_t column = 0; column < columns; column++, cell++) {
            symbols[column * COLUMN_BYTES] = tiles[cells[cell]].symbol;
            is_used[cells[cell]] = true;
            if (!has_time_at(grid, cell))
                return false;
        }
    }
    uint32_t seen = 0;
    for (size_t number = 0; number < tile_count; number++)
        if (is_used[number])
            note_tile(grid, &tiles[number], &seen);
    for (size_t i = 1; i + 1 < grid->pieces.count; i++)
        if (!grid->pieces.items[i].ends_tile)
            grid->present_symbols |= UINT32_C(1) << grid->pieces.items[i + 1].symbol;
    return true;
}

/* On a side of two cells or fewer, the way round leads nowhere new. */
static uint32_t unwrap(uint32_t index, uint32_t side)
{
    if (side <= 2 || (index > 0 && index <= side))
        return index;
    return index == 0 ? side : 1;
}

uint32_t grid_unwrap(const struct grid *grid, uint32_t place)
{
    const struct board *board = grid->search->query.board;
    return grid_place_at(grid, unwrap(grid_row(grid, place), board->rows),
                         unwrap(grid_column(grid, place), board->columns));
}

static void copy_symbol(struct grid *grid, uint32_t place)
{
    grid->symbols[place] = grid->symbols[grid_unwrap(grid, place)];
}

static void flag_copy(struct grid *grid, uint32_t place)
{
    grid->starts[place] = START_IS_COPY;
}

static void change_border(struct grid *grid, void (*change)(struct grid *grid, uint32_t place))
{
    const uint32_t rows = grid->search->query.board->rows;
    for (uint32_t column = 0; column < grid->width; column++) {
        change(grid, grid_place_at(grid, 0, column));
        change(grid, grid_place_at(grid, rows + 1, column));
    }
    for (uint32_t row = 1; row <= rows; row++) {
        change(grid, grid_place_at(grid, row, 0));
        change(grid, grid_place_at(grid, row, grid->width - 1));
    }
}

static void join_bands(struct grid *grid)
{
    const size_t size = grid->size;
    const size_t band_size = (size_t)grid->width * COLUMN_BYTES;
    uint8_t *symbols = grid->symbols;
    for (size_t lower = band_size; lower < size; lower += COLUMN_BYTES) {
        const size_t upper = lower - band_size;
        symbols[lower] = symbols[upper + BAND_ROWS];
        symbols[upper + BAND_ROWS + 1] = symbols[lower + 1];
    }
}

/* The rows or the columns within `reach` of one. They may go round the end of the side. */
struct stretch {
    size_t first, count;
};

static struct stretch stretch_around(size_t middle, size_t reach, size_t side, bool wraps)
{
    if (wraps)
        return (struct stretch){(middle + side - reach % side) % side,
                                size_min(2 * reach + 1, side)};
    const size_t first = middle - size_min(middle, reach);
    return (struct stretch){first, size_min(middle + reach + 1, side) - first};
}

/* Flags the starts from which a word can reach `cell`, and returns their number. */
static size_t flag_around(struct grid *grid, size_t cell)
{
    const struct board *board = grid->search->query.board;
    const struct rules *rules = grid->search->query.rules;
    const size_t width = board->columns;
    const size_t reach =
        size_max(size_min(grid->search->dictionary->depth, rules->max_length), 1) - 1;
    const struct stretch rows = stretch_around(cell / width, reach, board->rows, rules->wrap);
    const struct stretch columns = stretch_around(cell % width, reach, width, rules->wrap);
    for (size_t row = rows.first; row < rows.first + rows.count; row++) {
        uint8_t *starts = grid->starts + grid_place_at(grid, row % board->rows + 1, 1);
        for (size_t column = columns.first; column < columns.first + columns.count; column++)
            starts[(column < width ? column : column - width) * COLUMN_BYTES] |= START_IS_NEAR;
    }
    return rows.count * columns.count;
}

static void flag_all(struct grid *grid)
{
    uint8_t *starts = grid->starts;
    for (size_t place = grid->size; place-- > 0;)
        starts[place] |= starts[place] == START_IS_COPY ? 0 : START_IS_NEAR;
    grid->has_far = false;
}

static bool flag_near_starts(struct grid *grid)
{
    const unsigned changes_score = TRAIT_MARKED | TRAIT_OWN_VALUE | TRAIT_GEM | TRAIT_WILD;
    const struct query *query = &grid->search->query;
    const struct board *board = query->board;
    if (query->through != NO_CELL) {
        flag_around(grid, query->through);
        return true;
    }
    if (query_wants(query, WANT_TILES)) {
        flag_all(grid);
        return true;
    }
    grid->has_far = true;
    for (size_t cell = 0, flagged = 0; grid->has_near && cell < board->cell_count; cell++) {
        const bool matters = board_tile_at(board, cell)->traits & changes_score;
        flagged += matters ? flag_around(grid, cell) : 0;
        if (flagged > FLAGGINGS_MAX * (size_t)board->cell_count) {
            flag_all(grid);
            break;
        }
        if (matters ? !workspace_has_time(grid->search->workspace) : !has_time_at(grid, cell))
            return false;
    }
    return true;
}

static bool set_tile_numbers(struct grid *grid)
{
    const struct board *board = grid->search->query.board;
    grid->tile_numbers =
        workspace_allocate(grid->search->workspace, grid->size, sizeof *grid->tile_numbers);
    for (uint32_t cell = 0; grid->tile_numbers && cell < board->cell_count; cell++) {
        grid->tile_numbers[grid_place(grid, cell)] = board->cells[cell];
        if (!has_time_at(grid, cell))
            return false;
    }
    return grid->tile_numbers;
}

static bool set_starts(struct grid *grid)
{
    const struct search *search = grid->search;
    const struct query *query = &search->query;
    grid->has_near =
        query->through != NO_CELL || query_wants(query, WANT_TILES) || search->scoring.path_matters;
    grid->starts = grid->symbols;
    if (grid->has_near || query->rules->wrap) {
        grid->starts = workspace_allocate(search->workspace, grid->size, 1);
        if (!grid->starts)
            return false;
        memcpy(grid->starts, grid->symbols, grid->size);
    }
    if (query->rules->wrap)
        change_border(grid, flag_copy);
    return flag_near_starts(grid);
}

bool grid_init(struct grid *grid, const struct search *search)
{
    /* A kernel reads around the places of the border too. */
    enum { MARGIN = 2 * COLUMN_BYTES };
    const struct board *board = search->query.board;
    *grid = (struct grid){.search = search, .width = board->columns + 2};
    const size_t last = grid_place_at(grid, board->rows + 1, grid->width - 1);
    grid->size = (last / GROUP_SYMBOLS + 1) * GROUP_SYMBOLS;
    uint8_t *memory = workspace_allocate(search->workspace, MARGIN + grid->size + MARGIN, 1);
    if (!memory)
        return false;
    memset(memory, SYMBOL_NONE, MARGIN + grid->size + MARGIN);
    grid->symbols = memory + MARGIN;
    set_offsets(grid);
    set_onward_directions(grid, search->query.rules);
    if (!pieces_init(&grid->pieces, search) || !set_symbols(grid))
        return false;
    if (search->query.rules->wrap)
        change_border(grid, copy_symbol);
    join_bands(grid);
    return set_starts(grid) && (!search->scoring.path_matters || set_tile_numbers(grid));
}
