#include "client/input/board_cutting.h"

#include "client/input/board_title.h"
#include "common/text/notation.h"

#define TITLE_OR_TILES                                                                          \
    "this line could be a title or tiles; remove it if it is a title, or else give --size, or " \
    "write its board with /"

static struct board_line *line_at(const struct cutter *cutter, size_t place)
{
    assert(place < cutter->queue.count);
    return &cutter->queue.lines[place];
}

static struct board_shape try_lines(const struct cutter *cutter, size_t first, size_t end)
{
    return board_tiles_try(line_at(cutter, first), end - first, cutter->hints);
}

/* Whether a board has the shape that is expected: the given size, or else a square. */
static bool is_whole(const struct cutter *cutter, struct board_shape shape)
{
    return shape.rows && (cutter->hints->rows || shape.rows == shape.columns);
}

static struct cut refuse(struct cutter *cutter, size_t lines, const char *message)
{
    error_format(cutter->error, ERROR_BAD_BOARD, "%s", message);
    return (struct cut){CUT_REFUSED, lines};
}

static bool may_be_row(const struct board_line *line)
{
    return line && (line->kind == LINE_ROW || line->kind == LINE_SLASHED);
}

/* The end of the rows that follow each other from `first`, with no blank line between them. */
static size_t find_end(struct cutter *cutter, size_t first)
{
    for (size_t end = first + 1;; end++) {
        const struct board_line *next = board_queue_peek(&cutter->queue, end, 0);
        const struct board_line *last = line_at(cutter, end - 1);
        if (!may_be_row(next))
            return end;
        if ((next->kind == LINE_SLASHED || last->kind == LINE_SLASHED) &&
            next->row.groups != last->row.groups)
            return end;
    }
}

/* Whether the first line is a board whatever follows it. */
static bool stands_alone(const struct cutter *cutter)
{
    const struct board_line *line = line_at(cutter, 0);
    if (line->kind != LINE_SLASHED)
        return line->kind != LINE_ROW;
    const struct board_shape shape = try_lines(cutter, 0, 1);
    return is_whole(cutter, shape) && (cutter->hints->rows || shape.rows >= USUAL_SIDE_MIN);
}

/* Settles whether the slashes in several lines separate rows, or a tile's alternatives. Returns
 * false if there is no telling. */
static bool settle_slashes(struct cutter *cutter, size_t count)
{
    bool are_boards = true;
    for (size_t i = 0; i < count; i++)
        are_boards &= line_at(cutter, i)->kind == LINE_SLASHED;
    are_boards = are_boards && (try_lines(cutter, 0, 1).rows || try_lines(cutter, 1, 2).rows);
    if (are_boards && !cutter->hints->rows && count == line_at(cutter, 0)->row.groups)
        return false;
    if (are_boards && !cutter->hints->rows && !cutter->has_doubted) {
        board_queue_remark(&cutter->queue, line_at(cutter, 0)->number,
                           "each line is read as a board; give --size if they are the rows of one");
        cutter->has_doubted = true;
    }
    for (struct board_line *line = line_at(cutter, 0); count > 0; count--, line++) {
        if (line->kind != LINE_SLASHED)
            continue;
        line->kind = are_boards ? LINE_BOARD : LINE_ROW;
        for (size_t i = 0; !are_boards && i < line->text.size; i++)
            if (line->text.data[i] == '/')
                line->text.data[i] = '|';
    }
    return true;
}

static bool is_phrase(const struct cutter *cutter, size_t place)
{
    const struct board_line *line = line_at(cutter, place);
    return board_title_is_phrase(line) &&
           (board_title_has_label(line) || !is_whole(cutter, try_lines(cutter, place, place + 1)));
}

/* For a grid whose first line is one word. */
static struct cut cut_word_above(struct cutter *cutter, size_t count)
{
    const struct board_line *word = line_at(cutter, 0);
    const size_t length = word->row.tiles;
    const size_t width = word[1].row.tiles;
    const bool is_far_off = length + 1 < width || width + 1 < length;
    const bool stands_out = board_title_stands_out(word, count - 1);
    /* A word that is written like the rows and is about as long is a row with a slip in it. */
    if (!stands_out &&
        (count <= USUAL_SIDE_MIN || !is_far_off || notation_square_side(length) >= USUAL_SIDE_MIN))
        return (struct cut){CUT_BOARD, count};

    const struct board_shape with = try_lines(cutter, 0, count);
    const struct board_shape without = try_lines(cutter, 1, count);
    if (!with.rows && (is_whole(cutter, without) || (stands_out && is_far_off && without.rows > 2)))
        return (struct cut){CUT_TITLE, 1};
    if (!with.rows || is_whole(cutter, with) || count == 2)
        return (struct cut){CUT_BOARD, count};
    if (is_whole(cutter, without))
        return refuse(cutter, count, TITLE_OR_TILES);
    board_queue_remark(&cutter->queue, word->number,
                       "\"%.*s\" is read as a row; remove it if it is a title",
                       SHOWN(word->row.text));
    return (struct cut){CUT_BOARD, count};
}

/* Whether the second line starts a grid, and has at most `blanks` blank lines before it. */
static bool has_grid_after(struct cutter *cutter, size_t blanks)
{
    const struct board_line *next = board_queue_peek(&cutter->queue, 1, blanks);
    if (!may_be_row(next) || is_phrase(cutter, 1))
        return false;
    return (line_at(cutter, 1)->row.groups > 1 && !try_lines(cutter, 1, 2).rows) ||
           find_end(cutter, 1) > 2;
}

/* For a word on a line by itself. It may be a board too, as GAME is. */
static struct cut cut_word_apart(struct cutter *cutter)
{
    const struct cut board = {CUT_BOARD, 1};
    const struct board_line *word = line_at(cutter, 0);
    const bool is_capitalized = board_title_is_capitalized(word);
    if (!board_title_has_capital(word))
        return board;
    if (!try_lines(cutter, 0, 1).rows) {
        const bool is_title = is_capitalized
                                  ? board_queue_peek(&cutter->queue, 1, ANY_BLANKS) != NULL
                                  : has_grid_after(cutter, ANY_BLANKS);
        return is_title ? (struct cut){CUT_TITLE, 1} : board;
    }
    const bool is_doubtful = (is_capitalized || word->row.tiles < USUAL_CELLS_MIN) &&
                             has_grid_after(cutter, is_capitalized ? ANY_BLANKS : 1) &&
                             board_title_stands_out(line_at(cutter, 0), 1);
    return is_doubtful ? refuse(cutter, 1, TITLE_OR_TILES) : board;
}

/* Whether the first line, which is a phrase, can only be a title. */
static bool is_heading(const struct cutter *cutter)
{
    const struct board_line *phrase = line_at(cutter, 0);
    return board_title_is_capitalized(phrase) || board_title_has_label(phrase) ||
           (board_title_has_capital(phrase) && !try_lines(cutter, 0, 1).rows);
}

/* For lines of which the first is any other phrase. It may be a board too, as "monday puzzle" is.
 */
static struct cut cut_phrase(struct cutter *cutter, size_t count)
{
    if (count == 1 && try_lines(cutter, 0, 1).rows && has_grid_after(cutter, 1))
        return refuse(cutter, 1, TITLE_OR_TILES);
    const bool is_title = count > 1 && !is_phrase(cutter, 1) &&
                          (board_title_has_capital(line_at(cutter, 0)) ||
                           is_whole(cutter, try_lines(cutter, 1, count)));
    return is_title ? (struct cut){CUT_TITLE, 1} : (struct cut){CUT_BOARD, count};
}

/* With a size, rows that are too few take those after any blank lines. */
static size_t reach_size(struct cutter *cutter, size_t count)
{
    if (try_lines(cutter, 0, count).rows)
        return count;
    size_t end = count;
    while (end < cutter->hints->rows &&
           may_be_row(board_queue_peek(&cutter->queue, end, ANY_BLANKS)))
        end = find_end(cutter, end);
    return end == cutter->hints->rows && try_lines(cutter, 0, end).rows ? end : count;
}

/* Whether the line at `place` is a row of `width` tiles, after at most `blanks` blank lines. */
static bool has_row_at(struct cutter *cutter, size_t place, size_t width, size_t blanks)
{
    const struct board_line *line = board_queue_peek(&cutter->queue, place, blanks);
    return line && line->kind == LINE_ROW && board_row_fits(&line->row, width);
}

/* Counts the evenly spaced lines of `width` tiles that each stand alone, as the first does. */
static size_t count_spaced_rows(struct cutter *cutter, size_t width, size_t blanks, size_t most)
{
    size_t count = 1;
    while (count < most && has_row_at(cutter, count, width, blanks) &&
           line_at(cutter, count)->blanks == line_at(cutter, 1)->blanks &&
           find_end(cutter, count) == count + 1)
        blanks = line_at(cutter, count++)->blanks;
    return count;
}

/* For a lone line that is a board, and could also be the first row of a double-spaced square. A
 * second blank line settles that it is not, so that a person who types it gets an answer. */
static struct cut cut_board_or_row(struct cutter *cutter, size_t width)
{
    const bool is_usual_board = line_at(cutter, 0)->row.is_joined && width >= USUAL_CELLS_MIN;
    const bool continues_run =
        cutter->pile.width == width && cutter->pile.rows == cutter->pile.boards;
    if (is_usual_board || continues_run || count_spaced_rows(cutter, width, 1, width + 1) != width)
        return (struct cut){CUT_BOARD, 1};
    return refuse(cutter, width,
                  "the blank lines make each line a board of its own; give --size ROWSxCOLUMNS if "
                  "the grid is double-spaced, or --batch if they are boards");
}

/* For a lone line that is no board. Counts it and the other rows of its grid, if it has any. */
static size_t count_rows_apart(struct cutter *cutter, size_t width)
{
    const size_t count = count_spaced_rows(cutter, width, ANY_BLANKS, SIZE_MAX);
    if (count == 1 && has_row_at(cutter, 1, width, ANY_BLANKS) && find_end(cutter, 1) == width)
        return width;
    if (count == width)
        return width;
    const struct board_line *first = line_at(cutter, 0);
    if (count < USUAL_SIDE_MIN ||
        (board_title_is_word(first) && board_title_stands_out(first, count - 1)))
        return 1;
    board_queue_remark(&cutter->queue, first->number,
                       "%zu lines with blank lines between them are read as one board", count);
    return count;
}

/* For rows that may be too few, so that the rest of them may follow a blank line. */
static struct cut cut_across_blanks(struct cutter *cutter, size_t count)
{
    const struct cut alone = {CUT_BOARD, count};
    const struct board_line *first = line_at(cutter, 0);
    const size_t width = first->row.tiles - first->row.qus;
    if (count >= (cutter->hints->rows ? cutter->hints->rows : width) || first->kind != LINE_ROW ||
        first->is_one_row)
        return alone;
    if (cutter->hints->rows)
        return (struct cut){CUT_BOARD, reach_size(cutter, count)};
    if (count > 1) {
        /* Of the parts of a square, only a last row can be no board by itself. */
        const bool takes_last_row = count + 1 == width && !notation_square_side(width) &&
                                    has_row_at(cutter, count, width, 1) &&
                                    find_end(cutter, count) == width;
        return (struct cut){CUT_BOARD, takes_last_row ? width : count};
    }
    const struct board_shape shape = try_lines(cutter, 0, 1);
    if (!shape.rows)
        return (struct cut){CUT_BOARD, count_rows_apart(cutter, width)};
    return shape.rows * shape.columns == width ? cut_board_or_row(cutter, width) : alone;
}

/* Whether each line is a usual board by itself, and they make no square of single letters. */
static bool could_be_batch(const struct cutter *cutter, size_t count)
{
    const struct board_row *first = &line_at(cutter, 0)->row;
    bool is_square = first->groups == 1 || first->groups == count;
    for (size_t i = 0; i < count; i++)
        is_square &= board_row_fits(&line_at(cutter, i)->row, count);
    if (cutter->hints->rows || (is_square && first->groups == 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct board_shape shape = try_lines(cutter, i, i + 1);
        if (!is_whole(cutter, shape) || shape.rows < USUAL_SIDE_MIN ||
            (is_square && shape.rows != line_at(cutter, i)->row.groups))
            return false;
    }
    return true;
}

struct cut cutter_next(struct cutter *cutter)
{
    if (stands_alone(cutter))
        return (struct cut){CUT_BOARD, 1};
    if (is_phrase(cutter, 0) && is_heading(cutter) &&
        board_queue_peek(&cutter->queue, 1, ANY_BLANKS))
        return (struct cut){CUT_TITLE, 1};
    const size_t count = find_end(cutter, 0);
    if (count > 1 && (!settle_slashes(cutter, count) || could_be_batch(cutter, count)))
        return refuse(cutter, count,
                      "each line could be a board of its own; give --batch if so, or --size "
                      "ROWSxCOLUMNS if they are the rows of one");
    if (line_at(cutter, 0)->kind == LINE_BOARD)
        return (struct cut){CUT_BOARD, 1};
    if (is_phrase(cutter, 0))
        return cut_phrase(cutter, count);

    const bool starts_with_word = board_title_is_word(line_at(cutter, 0));
    struct cut cut = {CUT_BOARD, count};
    if (starts_with_word && count > 1)
        cut = cut_word_above(cutter, count);
    if (cut.kind == CUT_BOARD)
        cut = cut_across_blanks(cutter, count);
    return starts_with_word && cut.kind == CUT_BOARD && cut.lines == 1 ? cut_word_apart(cutter)
                                                                       : cut;
}

void cutter_note(struct cutter *cutter, struct cut cut, struct board_shape shape)
{
    const struct board_line *first = line_at(cutter, 0);
    const size_t width = shape.rows * shape.columns / cut.lines;
    const bool was_lone = cutter->pile.rows == cutter->pile.boards;
    if (shape.columns == 1 && cut.lines >= USUAL_CELLS_MIN && !cutter->hints->rows)
        board_queue_remark(&cutter->queue, first->number,
                           "each line has one tile, so this is read as one column; give --size if "
                           "the tiles fill a grid");
    if (!shape.rows || cutter->hints->rows || first->kind != LINE_ROW ||
        !board_row_fits(&first->row, width)) {
        cutter->pile.width = 0;
        return;
    }
    if (width != cutter->pile.width ||
        (cutter->pile.rows + cut.lines > width && !(was_lone && cut.lines == 1))) {
        cutter->pile.line = first->number;
        cutter->pile.width = width;
        cutter->pile.rows = cutter->pile.boards = 0;
    }
    cutter->pile.rows += cut.lines;
    cutter->pile.boards++;

    const bool fill_square = cutter->pile.rows == width && cutter->pile.boards > 1;
    const bool are_tiny = width < USUAL_CELLS_MIN && cutter->pile.boards == USUAL_SIDE_MIN &&
                          cutter->pile.rows == USUAL_SIDE_MIN;
    if ((fill_square || are_tiny) && !cutter->has_doubted) {
        board_queue_remark(&cutter->queue, cutter->pile.line,
                           "blank lines make several boards of these rows; remove them or give "
                           "--size if they are one");
        cutter->has_doubted = true;
    }
}
