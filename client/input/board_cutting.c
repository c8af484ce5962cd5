#include "client/input/board_cutting.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"
#include "common/text/notation.h"

enum { LOOK_AHEAD_MAX = 128 }; /* lines */

static struct span text_at(const struct cutter *cutter, size_t place)
{
    return buffer_span(&cutter->queue->ahead[place]->text);
}

static const struct board_line *peek(const struct cutter *cutter, size_t place)
{
    return board_lines_peek(cutter->queue, cutter->lines, place);
}

static bool has_tiles(const struct board_line *line)
{
    return line && (line->kind == LINE_TILES || line->kind == LINE_PATH);
}

/* Whether a line can be one row of several. */
static bool is_row(const struct board_line *line)
{
    return has_tiles(line) && !span_has(buffer_span(&line->text), '/');
}

/* Whether a line can be a row of `width` tiles, some of them written like E/A. */
static bool is_row_with_slashes(const struct board_line *line, size_t width)
{
    struct span rest = has_tiles(line) ? buffer_span(&line->text) : span_of("");
    size_t fences = 0;
    size_t count = 0;
    bool has_slash = false;
    for (struct span group; notation_next_group(&rest, &group, &fences); count++) {
        if (span_starts(group, "/") || span_ends(group, "/"))
            return false;
        has_slash |= span_has(group, '/');
    }
    return has_slash && count == width && width > 1;
}

/* The place of the first line from `place` on that is not blank. */
static size_t after_gap(const struct cutter *cutter, size_t place)
{
    const size_t end = place + LOOK_AHEAD_MAX;
    for (const struct board_line *line;
         place < end && (line = peek(cutter, place)) && line->kind == LINE_BLANK;)
        place++;
    return place;
}

/* Counts the lines of the grid that comes first. It is 1 for a board on one line. */
static size_t count_grid(struct cutter *cutter)
{
    size_t width = notation_count_groups(text_at(cutter, 0));
    size_t count = 0;
    while (count < LOOK_AHEAD_MAX && is_row_with_slashes(peek(cutter, count), width))
        count++;
    if (!is_row(peek(cutter, count)) || notation_count_groups(text_at(cutter, count)) != width)
        return 1;
    /* A line costs memory beside its text. */
    for (size_t bytes = 0; bytes <= LINES_BYTES_MAX; bytes += text_at(cutter, count++).size + 8) {
        const struct board_line *line = board_lines_at(cutter->queue, cutter->lines, count);
        cutter->has_broken_off = !line && !cutter->lines->is_at_end;
        if (!is_row(line) && !is_row_with_slashes(line, width))
            return count;
        width = is_row(line) && count < LOOK_AHEAD_MAX
                    ? notation_count_groups(text_at(cutter, count))
                    : width;
    }
    cutter->has_broken_off = true;
    error_format(&cutter->lines->failure, ERROR_TOO_LARGE,
                 "%s:%zu: the board is larger than the limit of 256 MiB; is --batch missing?",
                 cutter->lines->name, cutter->queue->ahead[0]->number);
    return count;
}

void cutter_join(const struct cutter *cutter, size_t first, size_t end, struct buffer *text)
{
    struct board_line *const *lines = cutter->queue->ahead;
    text->size = 0;
    for (size_t i = first; i < end; i++) {
        if (lines[i]->kind == LINE_BLANK)
            continue;
        /* Tabs that indent every row alike are no cells, but a difference between rows is. */
        if (i > first)
            buffer_add_text(text, lines[i]->indent == lines[first]->indent ? "\n" : "\n,");
        size_t start = text->size;
        buffer_add_span(text, text_at(cutter, i));
        if (end - first == 1 || is_row(lines[i]))
            continue;
        for (size_t at = start; at < text->size; at++)
            text->data[at] = (char)(text->data[at] == '/' ? '|' : text->data[at]);
    }
}

/* What some lines would be as a board. */
struct reading {
    bool is_board, is_square;
    size_t cells;
};

static struct reading try_reading(const struct cutter *cutter, size_t first, size_t end)
{
    struct buffer text = {0};
    struct buffer wire = {0};
    struct reading reading = {0};
    struct error error;
    cutter_join(cutter, first, end, &text);
    if (utf8_valid_size(buffer_span(&text)) == text.size &&
        board_input_read(buffer_span(&text), &cutter->hints, &wire, &(size_t){0}, &error)) {
        struct span rest = buffer_span(&wire);
        size_t rows = span_count(rest, '/') + !span_ends(rest, "/");
        size_t columns = notation_count_tiles(span_cut(&rest, '/'));
        reading = (struct reading){true, rows == columns || cutter->hints.rows, rows * columns};
    }
    buffer_free(&text);
    buffer_free(&wire);
    return reading;
}

static struct cut refuse(struct cutter *cutter, size_t lines, const char *message)
{
    error_format(cutter->error, ERROR_BAD_BOARD, "%s", message);
    return (struct cut){CUT_REFUSED, lines};
}

/* Whether a group is written like Monday, as no tile is, nor a row such as SQuAT. */
static bool is_title_word(struct span group)
{
    if (!notation_is_bare(group) || notation_count_tiles(group) < 4 ||
        !letters_are_capitalized(group))
        return false;
    for (notation_next_tile(&group); group.size;)
        if (letters_are_capitals(notation_next_tile(&group)))
            return false;
    return true;
}

/* Whether a line has such a word, or ends as a heading does. */
static bool is_prose(const struct board_line *line)
{
    struct span rest = is_row(line) ? buffer_span(&line->text) : span_of("");
    size_t fences = 0;
    if (span_ends(rest, ":"))
        return true;
    for (struct span group; notation_next_group(&rest, &group, &fences);)
        if (is_title_word(group))
            return true;
    return false;
}

#define TITLE_OR_BOARD                                                                          \
    "this line could be a title or tiles; remove it if it is a title, or else give --size, or " \
    "write its board with /"

/* For a grid whose first `prose` lines are prose, and whose others are not. */
static struct cut cut_under_title(struct cutter *cutter, size_t prose, size_t count)
{
    struct reading without = try_reading(cutter, prose, count);
    struct reading with = try_reading(cutter, 0, count);
    bool has_words = notation_count_groups(text_at(cutter, 0)) > 1;
    if (!with.is_board && (without.is_square || (without.is_board && has_words)))
        return (struct cut){CUT_TITLE, prose};
    if (with.is_board && !with.is_square && without.is_square && count - prose > 1)
        return refuse(cutter, count, TITLE_OR_BOARD);
    return (struct cut){CUT_BOARD, count};
}

/* For lines that stand apart, and are prose or else one line. What follows them decides. */
static struct cut cut_before_board(struct cutter *cutter, size_t count, bool are_prose)
{
    struct reading alone = try_reading(cutter, 0, count);
    bool is_one_word = count == 1 && notation_count_groups(text_at(cutter, 0)) == 1;
    bool may_be_title =
        are_prose ? !alone.is_square || is_one_word : alone.is_board && !alone.is_square;
    size_t next = may_be_title ? after_gap(cutter, count) : count;
    if (!may_be_title || !has_tiles(peek(cutter, next)) || is_prose(peek(cutter, next)))
        return (struct cut){CUT_BOARD, count};
    if (are_prose && !alone.is_square && (count == 1 || !alone.is_board))
        return (struct cut){CUT_TITLE, count};
    bool is_before_grid =
        count == 1 && is_row(peek(cutter, next)) && is_row(peek(cutter, next + 1));
    return is_before_grid ? refuse(cutter, count, TITLE_OR_BOARD) : (struct cut){CUT_BOARD, count};
}

/* Lines that each stand alone, evenly spaced, and have as many tiles as the first. */
struct run {
    size_t rows, end;
    bool has_path;
};

static struct run find_run(const struct cutter *cutter, size_t width)
{
    const size_t step = after_gap(cutter, 1);
    const size_t most =
        cutter->hints.rows ? cutter->hints.rows : size_max(width + 1, LOOK_AHEAD_MAX);
    struct run run = {1, 1, cutter->queue->ahead[0]->kind == LINE_PATH};
    for (size_t at = step; step > 1 && run.rows < most && after_gap(cutter, run.end) == at;
         at += step) {
        if (!is_row(peek(cutter, at)) || board_input_count_row(text_at(cutter, at)) != width ||
            is_row(peek(cutter, at + 1)))
            break;
        run =
            (struct run){run.rows + 1, at + 1, run.has_path || peek(cutter, at)->kind == LINE_PATH};
    }
    return run;
}

#define DOUBLE_SPACED                                                                             \
    "the blank lines make each line a board of its own; give --size ROWSxCOLUMNS if the grid is " \
    "double-spaced, or --batch if they are boards"

/* For a line that stands alone, which may be a row of a grid with blank lines between its rows. */
static struct cut cut_double_spaced(struct cutter *cutter, size_t last_width)
{
    const struct cut alone = {CUT_BOARD, 1};
    const size_t width = board_input_count_row(text_at(cutter, 0));
    const struct reading reading = try_reading(cutter, 0, 1);
    bool is_spaced = notation_count_groups(text_at(cutter, 0)) > 1;
    /* Its groups are rows, or it fills --size, or it is a usual board with its tiles together. */
    if (reading.is_board &&
        (reading.cells != width || cutter->hints.rows || (width > 4 && !is_spaced)))
        return alone;
    struct run run = width == last_width ? (struct run){1, 1, false} : find_run(cutter, width);
    bool is_square = run.rows == (cutter->hints.rows ? cutter->hints.rows : width);
    if (run.rows > 1 && (run.has_path || (is_square && !reading.is_board)))
        return (struct cut){CUT_BOARD, run.end};
    if (reading.is_board && run.rows > 2 && is_square)
        return refuse(cutter, run.end, DOUBLE_SPACED);
    if (reading.is_board && run.rows > 2 && width == 4)
        cutter->doubt = DOUBLE_SPACED;
    *cutter->lone_tiles = width; /* so that the rest of a long run is not taken for a grid */
    return alone;
}

/* For rows that may be the top of a square, of which a stray blank line has cut off the rest. */
static struct cut cut_across_gap(struct cutter *cutter, size_t count)
{
    const struct cut alone = {CUT_BOARD, count};
    size_t height =
        cutter->hints.rows ? cutter->hints.rows : board_input_count_row(text_at(cutter, 0));
    bool is_usual_board = count == 1 && height > 4 &&
                          notation_count_groups(text_at(cutter, 0)) == 1 &&
                          try_reading(cutter, 0, 1).is_board;
    if (count >= height || height > LOOK_AHEAD_MAX || is_usual_board ||
        try_reading(cutter, 0, count).cells > count * height)
        return alone;
    const size_t start = after_gap(cutter, count);
    size_t end = start;
    while (count + end - start <= height && is_row(peek(cutter, end)))
        end++;
    if (count + end - start != height || !try_reading(cutter, 0, end).is_square)
        return alone;
    if (!try_reading(cutter, 0, count).is_board || !try_reading(cutter, start, end).is_board)
        return (struct cut){CUT_BOARD, end};
    if (!cutter->hints.rows)
        cutter->doubt = "a blank line makes two boards of this square; remove it or give --size if "
                        "they are one";
    return alone;
}

static bool is_before_caption(const struct cutter *cutter, size_t count)
{
    const struct board_line *first = cutter->queue->ahead[0];
    bool may_be_drawn = first->has_margin && (is_row(first) || span_ends(text_at(cutter, 0), " /"));
    const struct board_line *next = may_be_drawn ? peek(cutter, after_gap(cutter, count)) : NULL;
    return next && next->kind == LINE_CAPTION;
}

struct cut cutter_next(struct cutter *cutter)
{
    const struct board_line *first = cutter->queue->ahead[0];
    const size_t last_width = *cutter->lone_tiles;
    *cutter->lone_tiles = 0;
    if (first->kind == LINE_BAD) {
        error_format(cutter->error, ERROR_BAD_BOARD, "%.*s", WHOLE(text_at(cutter, 0)));
        return (struct cut){CUT_REFUSED, 1};
    }
    const size_t count = count_grid(cutter);
    if (!cutter->has_broken_off && is_before_caption(cutter, count))
        return (struct cut){CUT_DRAWING, count};
    if (cutter->has_broken_off || (count == 1 && !is_row(first)))
        return (struct cut){CUT_BOARD, count};

    size_t prose = 0;
    while (prose < count && is_prose(cutter->queue->ahead[prose]))
        prose++;
    if (prose == count) {
        struct cut rows = count == 1 ? cut_double_spaced(cutter, last_width) : (struct cut){0};
        return rows.lines > 1 ? rows : cut_before_board(cutter, count, true);
    }
    if (prose)
        return cut_under_title(cutter, prose, count);
    struct cut cut = cut_across_gap(cutter, count);
    if (cut.lines == 1)
        cut = cut_double_spaced(cutter, last_width);
    return cut.lines == 1 ? cut_before_board(cutter, 1, false) : cut;
}
