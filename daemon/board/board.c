#include "daemon/board/board.h"

#include "common/text/mask.h"
#include "common/text/notation.h"
#include "daemon/board/values.h"

#include <xxhash.h>

void board_init(struct board *board, const struct folding *folding, const struct rules *rules,
                struct workspace *workspace)
{
    *board = (struct board){
        .folding = folding, .rules = rules, .q_is_qu = rules->q == Q_IS_QU, .workspace = workspace};
}

static uint16_t *index_slot(const struct board *board, struct span text)
{
    size_t at = XXH3_64bits(text.data, text.size) & (board->index_size - 1);
    while (board->index[at] &&
           !span_equal(board->tiles[board->index[at] - TILE_BUILT_IN].text, text))
        at = (at + 1) & (board->index_size - 1);
    return &board->index[at];
}

static bool grow_index(struct board *board)
{
    size_t size = size_max(board->index_size * 4, 64);
    uint16_t *index = workspace_allocate_zeroed(board->workspace, size, sizeof *index);
    if (!index)
        return false;
    board->index = index;
    board->index_size = size;
    for (size_t i = 0; i < board->tile_count; i++)
        *index_slot(board, board->tiles[i].text) = (uint16_t)(TILE_BUILT_IN + i);
    return true;
}

static bool check_values(const struct board *board, const struct tile *tile, struct error *error)
{
    if (tile->traits & TRAIT_OWN_VALUE)
        return true;
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        for (size_t i = 0; i < face->length; i++)
            if (!values_check_letter(board->rules, board->folding, face->letters[i], error))
                return false;
    return true;
}

/* Each distinct text is parsed once, however many cells hold it. */
static bool intern_tile(struct board *board, struct span text, uint16_t *number,
                        struct error *error)
{
    if (board->tile_count * 2 >= board->index_size && !grow_index(board))
        return workspace_explain(board->workspace, error);
    uint16_t *slot = index_slot(board, text);
    if (!*slot) {
        if (TILE_BUILT_IN + board->tile_count > 65000)
            return FAIL(error, ERROR_TOO_LARGE, "more than the limit of 65000 different tiles");
        struct named_tile *tiles =
            workspace_extend(board->workspace, board->tiles, board->tile_count,
                             &board->tile_capacity, sizeof *tiles);
        if (!tiles)
            return workspace_explain(board->workspace, error);
        board->tiles = tiles;
        tiles[board->tile_count].text = text;
        if (!tile_parse(&tiles[board->tile_count].tile, text, board->folding, error) ||
            !check_values(board, &tiles[board->tile_count].tile, error))
            return false;
        board->has_gems |= tiles[board->tile_count].tile.traits & TRAIT_GEM;
        board->has_wildcards |= tiles[board->tile_count].tile.traits & TRAIT_WILD;
        *slot = (uint16_t)(TILE_BUILT_IN + board->tile_count++);
    }
    *number = *slot;
    return true;
}

static inline uint16_t letter_tile(const struct board *board, char letter)
{
    return letter == 'q' && board->q_is_qu ? TILE_QU : (uint16_t)(letter - 'a');
}

bool board_take_tile(struct board *board, struct span *rest, uint16_t *number, struct error *error)
{
    struct span text = notation_next_tile(rest);
    char first = text.data[0];
    /* The built-in tiles are a to z as they stand. */
    if (UNLIKELY(folding_changes_ascii(board->folding)) && first != '.' && first != '?') {
        bool is_qu = board->q_is_qu && (span_is(text, "q") || span_is(text, "Q"));
        return intern_tile(board, is_qu ? span_of("(qu)") : text, number, error);
    }
    if (text.size == 1 && first >= 'a' && first <= 'z')
        *number = letter_tile(board, first);
    else if (text.size == 1 && first >= 'A' && first <= 'Z' && first != 'I')
        *number = letter_tile(board, (char)(first - 'A' + 'a'));
    else if (span_is(text, "(qu)"))
        *number = TILE_QU;
    else if (span_is(text, "."))
        *number = TILE_BLOCKED;
    else if (span_is(text, "?"))
        *number = TILE_WILD;
    else
        return intern_tile(board, text, number, error);
    board->has_wildcards |= *number == TILE_WILD;
    return true;
}

/* Interns a tile whose text is not to last, and frees that. */
static bool intern_copy(struct board *board, struct buffer *text, uint16_t *number,
                        struct error *error)
{
    *number = board->index_size ? *index_slot(board, buffer_span(text)) : 0;
    char *copy = *number ? NULL : workspace_allocate(board->workspace, text->size, 1);
    const struct span kept = {copy ? memcpy(copy, text->data, text->size) : NULL, text->size};
    buffer_free(text);
    if (*number)
        return true;
    return copy ? intern_tile(board, kept, number, error)
                : workspace_explain(board->workspace, error);
}

bool board_letter_tile(struct board *board, uint32_t letter, uint16_t *number, struct error *error)
{
    if (letter >= 'a' && letter <= 'z' && !folding_changes_ascii(board->folding)) {
        *number = (uint16_t)(letter - 'a');
        return true;
    }
    struct buffer text = {0};
    buffer_add_byte(&text, '(');
    buffer_add_letter(&text, letter);
    buffer_add_byte(&text, ')');
    return intern_copy(board, &text, number, error);
}

bool board_mark_tile(struct board *board, uint16_t bare, const struct tile *marks, uint16_t *number,
                     struct error *error)
{
    *number = bare;
    if (tile_is_blocked(board_tile(board, bare)))
        return true;
    struct buffer text = {0};
    tile_print_marked(board_tile(board, bare), marks, &text);
    return intern_copy(board, &text, number, error);
}

static bool refuse_size(size_t cell_limit, struct error *error)
{
    return FAIL(error, ERROR_TOO_LARGE, "the board has more cells than the limit board_cells (%zu)",
                cell_limit);
}

bool board_check_size(uint32_t rows, uint32_t columns, size_t cell_limit, struct error *error)
{
    return (size_t)rows * columns <= cell_limit || refuse_size(cell_limit, error);
}

bool board_set_shape(struct board *board, uint32_t rows, uint32_t columns, size_t cell_limit,
                     struct error *error)
{
    if (!board_check_size(rows, columns, cell_limit, error))
        return false;
    board->rows = rows;
    board->columns = columns;
    board->cell_count = rows * columns;
    board->cells = workspace_allocate(board->workspace, board->cell_count, sizeof *board->cells);
    return board->cells || workspace_explain(board->workspace, error);
}

/* Most rows are nothing but a to z, and are read without a branch. */
static bool take_plain_row(struct board *board, struct span row)
{
    uint16_t *cells = board->cells + board->cell_count;
    bool plain = !folding_changes_ascii(board->folding);
    for (size_t i = 0; i < row.size; i++) {
        plain &= (uint8_t)(row.data[i] - 'a') < 26;
        cells[i] = letter_tile(board, row.data[i]);
    }
    if (plain)
        board->cell_count += (uint32_t)row.size;
    return plain;
}

static bool take_row(struct board *board, struct span row, size_t cell_limit, struct error *error)
{
    if (row.size <= cell_limit - board->cell_count && take_plain_row(board, row))
        return true;
    for (size_t place = 1; row.size; place++) {
        if (board->cell_count == cell_limit)
            return refuse_size(cell_limit, error);
        if (place % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return workspace_explain(board->workspace, error);
        if (!board_take_tile(board, &row, &board->cells[board->cell_count++], error))
            return FAIL_AT(error, "row %u, tile %zu: ", board->rows + 1, place);
    }
    return true;
}

bool board_parse(struct board *board, struct span text, size_t cell_limit, struct error *error)
{
    bool has_rows = span_has(text, '/');
    board->cells =
        workspace_allocate(board->workspace, size_min(text.size, cell_limit), sizeof *board->cells);
    if (!board->cells)
        return workspace_explain(board->workspace, error);
    for (; text.size; board->rows++) {
        uint32_t start = board->cell_count;
        if (!take_row(board, span_cut(&text, '/'), cell_limit, error))
            return false;
        uint32_t width = board->cell_count - start;
        if (width == 0)
            return FAIL(error, ERROR_BAD_BOARD, "row %u is empty", board->rows + 1);
        if (board->rows > 0 && width != board->columns)
            return FAIL(error, ERROR_BAD_BOARD, "row %u has %u tile%s, row 1 has %u",
                        board->rows + 1, width, plural(width), board->columns);
        board->columns = width;
        if (start / CELLS_BETWEEN_CHECKS != board->cell_count / CELLS_BETWEEN_CHECKS &&
            !workspace_has_time(board->workspace))
            return workspace_explain(board->workspace, error);
    }
    if (!has_rows)
        board->rows = board->columns = notation_square_side(board->cell_count);
    return board->rows > 0 || FAIL(error, ERROR_BAD_BOARD,
                                   "%u tiles do not make a square; separate the rows with /, or "
                                   "end a single row with /",
                                   board->cell_count);
}

bool board_parse_shaped(struct board *board, struct span text, struct span shape, size_t cell_limit,
                        struct error *error)
{
    struct mask mask;
    if (!shape.data)
        return board_parse(board, text, cell_limit, error);
    if (!mask_parse(&mask, shape, error) ||
        !board_check_size(mask.rows, mask.columns, cell_limit, error))
        return false;
    const size_t capacity = mask_laid_size(&mask, text.size);
    struct buffer laid = {workspace_allocate(board->workspace, capacity, 1), 0, capacity};
    if (!laid.data)
        return workspace_explain(board->workspace, error);
    return mask_lay(&mask, text, '.', &laid, error) &&
           board_parse(board, buffer_span(&laid), cell_limit, error);
}

void board_print_tile(const struct board *board, uint16_t number, struct buffer *out)
{
    if (number < TILE_QU && number != 'q' - 'a')
        buffer_add_byte(out, (char)('a' + number));
    else
        tile_print(board_tile(board, number), board->q_is_qu, out);
}

void board_print(const struct board *board, struct buffer *out)
{
    const uint16_t *cell = board->cells;
    for (uint32_t row = 0; row < board->rows; row++) {
        for (uint32_t column = 0; column < board->columns; column++)
            board_print_tile(board, *cell++, out);
        if (row + 1 < board->rows || board->rows == 1)
            buffer_add_byte(out, '/');
    }
}

unsigned board_traits(const struct board *board)
{
    unsigned traits = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        traits |= board_tile_at(board, cell)->traits;
    return traits;
}

size_t board_count_traits(const struct board *board, unsigned traits)
{
    size_t count = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        count += !!(board_tile_at(board, cell)->traits & traits);
    return count;
}

/* Moves by -1, 0 or 1 along a side. Returns false at an edge that is not joined. */
static bool step_along(uint32_t *place, int step, uint32_t side, bool wraps)
{
    uint32_t edge = step < 0 ? 0 : side - 1;
    if (step == 0 || *place != edge) {
        *place += (uint32_t)step;
        return true;
    }
    *place = side - 1 - edge;
    return wraps && side > 2; /* on a shorter side, the way round leads nowhere new */
}

size_t board_neighbours(const struct board *board, const struct rules *rules, uint32_t cell,
                        uint32_t neighbours[NEIGHBOURS_MAX])
{
    assert(cell < board->cell_count);
    size_t count = 0;
    for (int down = -1; down <= 1; down++) {
        uint32_t row = cell / board->columns;
        if (!step_along(&row, down, board->rows, rules->wrap))
            continue;
        for (int right = -1; right <= 1; right++) {
            uint32_t column = cell % board->columns;
            if ((down && right && rules->adjacency == ADJACENCY_ROOK) ||
                (!down && !right && rules->reuse != REUSE_REPEAT))
                continue;
            if (step_along(&column, right, board->columns, rules->wrap))
                neighbours[count++] = row * board->columns + column;
        }
    }
    return count;
}
