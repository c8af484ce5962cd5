#include "daemon/tray/frame.h"

#include "common/text/mask.h"
#include "common/text/notation.h"

/* What stands for each free cell while the frame is read as a board: a tile that nobody types. */
#define FREE_TILE "(.:0)"

enum { MARK_KINDS_MAX = UINT8_MAX };

static bool no_memory(const struct tray *tray, struct error *error)
{
    return workspace_explain(tray->board.workspace, error);
}

static bool start_text(struct tray *tray, size_t capacity, struct buffer *text, struct error *error)
{
    *text = (struct buffer){workspace_allocate(tray->board.workspace, capacity, 1), 0, capacity};
    return text->data || no_memory(tray, error);
}

/* Replaces `fixed`, which may be empty, with a whole board that has # in the mask's holes. */
static bool apply_mask(struct tray *tray, const struct tray_order *order, struct span *fixed,
                       struct error *error)
{
    struct mask mask;
    struct buffer text;
    if (!mask_parse(&mask, order->shape, error) ||
        !mask_check_size(&mask, order->rows, order->columns, error) ||
        !board_check_size(mask.rows, mask.columns, order->cell_limit, error))
        return false;
    if (fixed->size == 0) {
        if (!start_text(tray, mask.open_count, &text, error))
            return false;
        *fixed = (struct span){memset(text.data, '*', mask.open_count), mask.open_count};
    }
    if (!start_text(tray, mask_laid_size(&mask, fixed->size), &text, error))
        return false;
    if (!mask_lay(&mask, *fixed, '#', &text, error))
        return FAIL_AT(error, "fixed: ");
    *fixed = buffer_span(&text);
    return true;
}

/* Notes the marks of a free cell that is written like (*:dw). */
static bool read_marks(struct tray *tray, size_t cell, struct span text, struct error *error)
{
    struct tile marks;
    if (!tile_parse_marks(&marks, text, error))
        return false;
    if (!marks.traits)
        return true;
    size_t kind = 0;
    while (kind < tray->marks_count && !tile_equal(&tray->marks[kind].tile, &marks))
        kind++;
    if (kind == MARK_KINDS_MAX)
        return FAIL(error, ERROR_TOO_LARGE,
                    "the free cells have more than the limit of %d different sets of marks",
                    MARK_KINDS_MAX);
    if (kind == tray->marks_count) {
        tray->marks = workspace_extend(tray->board.workspace, tray->marks, kind,
                                       &tray->marks_capacity, sizeof *tray->marks);
        if (!tray->marks)
            return no_memory(tray, error);
        tray->marks[tray->marks_count++] = (struct cell_marks){marks, NULL};
    }
    tray->marks_at[cell] = (uint8_t)(kind + 1);
    return true;
}

/* Writes the frame as a board, and notes what that leaves out: the holes and the marks. */
static bool translate(struct tray *tray, struct span fixed, struct buffer *text,
                      struct error *error)
{
    for (size_t cell = 0; fixed.size;) {
        const char sign = fixed.data[0];
        if (span_has(span_of("/*#_"), sign)) {
            buffer_add_text(text, sign == '/' ? "/" : (sign == '*' ? FREE_TILE : "."));
            tray->is_hole[cell] = sign == '#' || sign == '_';
            cell += sign != '/';
            fixed = span_after(fixed, 1);
            continue;
        }
        const struct span tile = notation_next_tile(&fixed);
        const bool is_free = span_starts(tile, "(*");
        if (is_free && !read_marks(tray, cell, tile, error))
            return false;
        buffer_add_span(text, is_free ? span_of(FREE_TILE) : tile);
        cell++;
    }
    return true;
}

bool frame_read(struct tray *tray, const struct tray_order *order, struct error *error)
{
    struct board *board = &tray->board;
    struct span fixed = order->fixed;
    struct buffer text;
    uint16_t free_number = 0;
    if (order->shape.data && !apply_mask(tray, order, &fixed, error))
        return false;
    if (fixed.size == 0)
        return true;
    tray->is_hole = workspace_allocate_zeroed(board->workspace, fixed.size, sizeof(bool));
    tray->marks_at = workspace_allocate_zeroed(board->workspace, fixed.size, 1);
    if (!tray->is_hole || !tray->marks_at)
        return no_memory(tray, error);
    if (!start_text(tray, fixed.size * sizeof FREE_TILE, &text, error))
        return false;
    if (!translate(tray, fixed, &text, error) ||
        !board_parse(board, buffer_span(&text), order->cell_limit, error) ||
        !board_take_tile(board, &(struct span)SPAN(FREE_TILE), &free_number, error))
        return FAIL_AT(error, "fixed: ");
    if (order->rows && (order->rows != board->rows || order->columns != board->columns))
        return FAIL(error, ERROR_BAD_VALUE, "fixed is %ux%u, but size is %ux%u", board->rows,
                    board->columns, order->rows, order->columns);
    tray->fixed = board->cells;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        tray->fixed[cell] = tray->fixed[cell] == free_number ? TILE_UNSET : tray->fixed[cell];
    return true;
}

bool frame_mark_stock(struct tray *tray, struct error *error)
{
    struct board *board = &tray->board;
    const size_t bare_count = TILE_BUILT_IN + board->tile_count;
    for (size_t kind = 0; kind < tray->marks_count; kind++) {
        struct cell_marks *marks = &tray->marks[kind];
        marks->numbers = workspace_allocate(board->workspace, bare_count, sizeof *marks->numbers);
        if (!marks->numbers || !workspace_has_time(board->workspace))
            return no_memory(tray, error);
        for (size_t bare = 0; bare < bare_count; bare++)
            marks->numbers[bare] = (uint16_t)bare;
        for (size_t i = 0; i < tray->stock.face_count; i++) {
            const uint16_t bare = tray->stock.faces[i];
            if (marks->numbers[bare] == bare &&
                !board_mark_tile(board, bare, &marks->tile, &marks->numbers[bare], error))
                return FAIL_AT(error, "fixed: ");
        }
    }
    return true;
}

bool frame_is_symmetric(const struct tray *tray, struct motion motion)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++) {
        const size_t source = symmetry_source(&tray->board, motion, cell);
        if (!tray_tiles_are_alike(tray, tray->fixed[cell], tray->fixed[source]) ||
            tray_marks(tray, cell) != tray_marks(tray, source))
            return false;
    }
    return true;
}
