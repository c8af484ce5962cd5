#include "daemon/search/large/list_grid.h"

/* With more than one cell in this many to touch, nearly every path is near one. */
enum { CELLS_FOR_A_TARGET = 16 };

struct spellings {
    struct spelling *items;
    size_t count, capacity;
};

static bool add_spelling(struct spellings *list, const struct search *search,
                         const struct tile *tile, const struct face *face)
{
    list->items = workspace_extend(search->workspace, list->items, list->count, &list->capacity,
                                   sizeof *list->items);
    if (!list->items)
        return false;
    struct spelling *spelling = &list->items[list->count];
    *spelling = (struct spelling){.only_first = face->only_first,
                                  .only_last = face->only_last,
                                  .letter = tile->traits & TRAIT_WILD ? face->letters[0] : 0,
                                  .value = scoring_face(&search->scoring, tile, face)};
    spelling->count = (uint8_t)face_symbols(face, search->dictionary, spelling->symbols);
    list->count += spelling->count > 0;
    return true;
}

/* A wildcard has a spelling for each letter of the dictionary. */
static bool list_spellings(struct list_grid *grid, const struct search *search)
{
    const struct board *board = search->query.board;
    const struct dictionary *dictionary = search->dictionary;
    const size_t tile_count = TILE_BUILT_IN + board->tile_count;
    struct spellings list = {.count = 1};
    grid->first_spellings = workspace_allocate(search->workspace, tile_count + 1, sizeof(uint32_t));
    bool ok = grid->first_spellings;
    for (size_t number = 0; ok && number < tile_count; number++) {
        const struct tile *tile = board_tile(board, number);
        grid->first_spellings[number] = (uint32_t)list.count;
        for (size_t i = 0; ok && i < tile->face_count; i++)
            ok = add_spelling(&list, search, tile, &tile->faces[i]);
        for (size_t i = 0; ok && tile->traits & TRAIT_WILD && i < dictionary->letter_count; i++)
            ok = add_spelling(
                &list, search, tile,
                &(struct face){.length = 1, .letters = {dictionary->alphabet[i].code_point}});
        grid->first_spellings[number + 1] = (uint32_t)list.count;
    }
    grid->spellings = list.items;
    return ok;
}

static void set_place(struct list_grid *grid, size_t place, uint16_t tile)
{
    const size_t count = grid->first_spellings[tile + 1] - grid->first_spellings[tile];
    const struct spelling *spelling = &grid->spellings[grid->first_spellings[tile]];
    if (count == 0)
        return;
    grid->grid.symbols[place] = count > 1 ? SYMBOL_SEVERAL : spelling->symbols[0];
    if (count > 1 || spelling->count > 1 || spelling->only_first || spelling->only_last)
        grid->notes[place] |= NOTE_UNUSUAL;
}

/* On a side of two cells or fewer, the way round leads nowhere new. */
static size_t unwrap(size_t index, size_t side)
{
    if (side <= 2 || (index > 0 && index <= side))
        return index;
    return index == 0 ? side : 1;
}

uint32_t list_grid_unwrap(const struct list_grid *grid, uint32_t place)
{
    const struct query *query = &grid->grid.search->query;
    const uint32_t stride = (uint32_t)grid->grid.stride;
    assert(stride > 0);
    return !query->rules->wrap ? place
                               : (uint32_t)(unwrap(place / stride, query->board->rows) * stride +
                                            unwrap(place % stride, query->board->columns));
}

static void copy_into_border(struct list_grid *grid, size_t place)
{
    grid->grid.symbols[place] = grid->grid.symbols[list_grid_unwrap(grid, (uint32_t)place)];
    grid->notes[place] = NOTE_UNUSUAL;
}

static void wrap_edges(struct list_grid *grid, const struct board *board)
{
    const size_t stride = grid->grid.stride;
    for (size_t column = 0; column < stride; column++) {
        copy_into_border(grid, column);
        copy_into_border(grid, (board->rows + 1) * stride + column);
    }
    for (size_t row = 1; row <= board->rows; row++) {
        copy_into_border(grid, row * stride);
        copy_into_border(grid, row * stride + stride - 1);
    }
}

/* Every step round an edge begins or ends in the first row or the first column. */
static bool is_target(const struct query *query, uint32_t row, uint32_t column)
{
    const uint32_t cell = row * query->board->columns + column;
    if (query->through != NO_CELL)
        return cell == query->through;
    return !tile_is_plain(board_tile_at(query->board, cell)) ||
           (query->rules->wrap && (row == 0 || column == 0));
}

/* A breadth-first search from the targets, as far as the longest word reaches. */
static bool measure_distances(struct list_grid *grid, const struct search *search)
{
    const struct query *query = &search->query;
    const struct board *board = query->board;
    const struct workspace_position start = search->workspace->position;
    uint32_t *queue = workspace_allocate(search->workspace, board->cell_count, sizeof *queue);
    size_t count = 0;
    if (!queue)
        return false;
    for (uint32_t row = 0; row < board->rows; row++)
        for (uint32_t column = 0; column < board->columns; column++)
            if (is_target(query, row, column))
                queue[count++] = row * board->columns + column;
    grid->wants_all = query->through == NO_CELL && (query_wants(query, WANT_TILES) ||
                                                    count * CELLS_FOR_A_TARGET > board->cell_count);
    memset(grid->notes, grid->wants_all ? 0 : NOTE_DISTANCE, grid->grid.size);
    count = grid->wants_all ? 0 : count;
    for (size_t i = 0; i < count; i++)
        grid->notes[grid_place(&grid->grid, queue[i])] = 0;

    const size_t longest = size_min(search->dictionary->depth, query->rules->max_length);
    for (size_t i = 0; i < count; i++) {
        const size_t distance = grid->notes[grid_place(&grid->grid, queue[i])] + 1U;
        uint32_t next[NEIGHBOURS_MAX];
        if (i % 4096 == 4095 && !workspace_has_time(search->workspace))
            return false;
        for (size_t k = distance < longest ? board_neighbours(board, query->rules, queue[i], next)
                                           : 0;
             k-- > 0;) {
            uint8_t *note = &grid->notes[grid_place(&grid->grid, next[k])];
            if (*note == NOTE_DISTANCE) {
                *note = (uint8_t)distance;
                queue[count++] = next[k];
            }
        }
    }
    workspace_rewind(search->workspace, start);
    return true;
}

bool list_grid_init(struct list_grid *grid, const struct search *search)
{
    const struct board *board = search->query.board;
    if (!grid_init(&grid->grid, search))
        return false;
    grid->notes = workspace_allocate(search->workspace, grid->grid.size, 1);
    if (!grid->notes || !list_spellings(grid, search) || !measure_distances(grid, search))
        return false;
    const uint16_t *cell = board->cells;
    for (size_t row = 1; row <= board->rows; row++)
        for (size_t column = 1; column <= board->columns; column++)
            set_place(grid, row * grid->grid.stride + column, *cell++);
    if (search->query.rules->wrap)
        wrap_edges(grid, board);
    return true;
}
