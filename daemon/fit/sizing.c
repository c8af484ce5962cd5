#include "daemon/fit/sizing.h"

#include "common/base/utf8.h"
#include "daemon/fit/fit.h"
#include "daemon/tray/censor.h"

#include <inttypes.h>

/* Each size but the last may use one of SIZES_MAX parts of the steps. It is tried only if that is
 * enough to lay every word once. */
enum { SMALL_SIDE_MAX = 8, SIZES_MAX = 12, STEPS_TO_LAY_A_TILE = 12 };

/* The words of a word search take about half of its cells, as in a magazine. They may take up to
 * three quarters, to stay on a board that a page can show. */
enum { CELLS_TO_HIDE_A_TILE = 2, HIDING_SIDE_MIN = 6, HIDING_SIZES = 4 };
enum { PAGE_SIDE = 30, PAGE_TILES = PAGE_SIDE * PAGE_SIDE * 3 / 4 };

struct sizing {
    const struct fitting *fitting;
    struct tray_order frame;
    struct fit_order order;
    uint64_t steps; /* at the start */
    struct random random;
    struct workspace *workspace;
    struct tray *tray;
    struct path *paths;
    struct error *error;
};

/* With qu as one tile, where the rules have it so. */
static size_t count_tiles(const struct wanted_word *word, const struct rules *rules)
{
    size_t count = utf8_length(word->key);
    for (size_t i = 0; rules->q == Q_IS_QU && i < word->key.size; i++)
        count -= span_starts(span_after(word->key, i), "qu");
    return count;
}

static bool open_frame(struct sizing *sizing)
{
    const struct fitting *fitting = sizing->fitting;
    if (!tray_init(sizing->tray, &sizing->frame, sizing->workspace, sizing->error))
        return false;
    sizing->tray->words = fitting->words;
    sizing->tray->word_count = fitting->word_count;
    if (!sizing->steps)
        sizing->steps = sizing->order.steps = fit_default_steps(sizing->tray, &sizing->order);
    return true;
}

/* Uses no more than one of `parts` equal parts of all the steps. */
static enum fit_result try_frame(struct sizing *sizing, uint64_t parts)
{
    if (!open_frame(sizing))
        return FIT_FAILED;
    const uint64_t kept =
        sizing->order.steps - size_min(sizing->order.steps, sizing->steps / parts);
    sizing->order.steps -= kept;
    const enum fit_result result =
        fit_board(sizing->tray, &sizing->order, &sizing->random, sizing->paths, sizing->error);
    sizing->order.steps += kept;
    return result;
}

/* The longest that a board's shorter side may be, for the word that must span it. */
static size_t widest_span(const struct sizing *sizing)
{
    return sizing->order.span ? count_tiles(sizing->order.span, sizing->frame.rules) : SIZE_MAX;
}

/* The word that must span it may make the square a narrower board of the same area. */
static enum fit_result try_square(struct sizing *sizing, size_t side, uint64_t parts)
{
    const struct workspace_position start = sizing->workspace->position;
    const size_t columns = size_min(side, widest_span(sizing));
    assert(columns > 0);
    sizing->frame.columns = (uint32_t)columns;
    sizing->frame.rows = (uint32_t)((side * side + columns - 1) / columns);
    const enum fit_result result = try_frame(sizing, parts);
    if (result != FIT_FOUND)
        workspace_rewind(sizing->workspace, start);
    return result;
}

static size_t side_for(size_t cells)
{
    size_t side = 1;
    while (side * side < cells)
        side++;
    return side;
}

/* Words that have much in common fit on a small board, however many they are, so each small size is
 * tried, from the game's own. Others need cells in proportion to their tiles. */
static enum fit_result try_squares(struct sizing *sizing, size_t tiles)
{
    static const size_t tenths[] = {6, 8, 10, 13, 17, 30};
    size_t side = tray_usual_side(sizing->frame.rules);
    const size_t roomy = side_for(tiles * tenths[COUNT_OF(tenths) - 1] / 10);
    for (size_t i = 0; side < roomy;) {
        if (side <= SMALL_SIDE_MAX || sizing->steps / SIZES_MAX >= STEPS_TO_LAY_A_TILE * tiles) {
            const enum fit_result result = try_square(sizing, side, SIZES_MAX);
            if (result == FIT_FOUND || result == FIT_FAILED)
                return result;
        }
        while (side >= SMALL_SIDE_MAX && side_for(tiles * tenths[i] / 10) <= side)
            i++;
        side = side < SMALL_SIDE_MAX ? side + 1 : side_for(tiles * tenths[i] / 10);
    }
    return try_square(sizing, side, 1);
}

/* The longest word has room to move along its line. */
static enum fit_result try_word_search(struct sizing *sizing, size_t tiles)
{
    const struct fitting *fitting = sizing->fitting;
    size_t side = size_max(HIDING_SIDE_MIN, side_for(CELLS_TO_HIDE_A_TILE * tiles));
    if (tiles <= PAGE_TILES)
        side = size_min(side, PAGE_SIDE);
    for (size_t i = 0; i < fitting->word_count; i++)
        side = size_max(side, count_tiles(&fitting->words[i], sizing->frame.rules) + 1);
    for (size_t size = 1;; size++, side += side / 4) {
        const enum fit_result result =
            try_square(sizing, side, size < HIDING_SIZES ? HIDING_SIZES : 1);
        if (result != FIT_GAVE_UP || size == HIDING_SIZES)
            return result;
    }
}

/* The shorter side of the squarest board of at least so many cells. */
static size_t choose_width(const struct sizing *sizing, size_t cells)
{
    size_t width = 1;
    while ((width + 1) * (width + 1) <= cells && width < widest_span(sizing))
        width++;
    return width;
}

/* Blocks the cells that are over, half at the start of the first row and half at the end of the
 * last. */
static bool trim_corners(struct sizing *sizing, size_t cells)
{
    const size_t columns = choose_width(sizing, cells);
    const size_t rows = (cells + columns - 1) / columns;
    const size_t first = (rows * columns - cells) / 2;
    char *text = workspace_allocate(sizing->workspace, rows, columns + 1);
    if (!text)
        return workspace_explain(sizing->workspace, sizing->error);
    sizing->frame.shape = (struct span){text, rows * (columns + 1)};
    for (size_t cell = 0; cell < rows * columns; cell++) {
        *text++ = cell >= first && cell < first + cells ? 'x' : '.';
        if ((cell + 1) % columns == 0)
            *text++ = '/';
    }
    return true;
}

/* An upright rectangle that the words fill, at most twice as high as it is wide, if there is one.
 */
static enum fit_result try_cover(struct sizing *sizing, size_t tiles, size_t letters)
{
    for (size_t cells = tiles; cells <= letters; cells++) {
        for (size_t width = choose_width(sizing, cells); 2 * width * width >= cells; width--) {
            if (cells % width)
                continue;
            sizing->frame.rows = (uint32_t)(cells / width);
            sizing->frame.columns = (uint32_t)width;
            return try_frame(sizing, 1);
        }
    }
    return trim_corners(sizing, tiles) ? try_frame(sizing, 1) : FIT_FAILED;
}

static bool give_up(const struct sizing *sizing)
{
    const struct fit_order *order = &sizing->order;
    char names[UNPLACED_NAMES_SIZE];
    return FAIL(
        sizing->error, ERROR_UNMET,
        "steps: the search gave up after %" PRIu64
        " step%s%s%s, but the words may still fit on a %ux%u board; try more steps, "
        "another seed or %s%s",
        sizing->steps, plural(sizing->steps), order->unplaced.count ? " with no place for " : "",
        unplaced_names(&order->unplaced, sizing->fitting->words, names), sizing->tray->board.rows,
        sizing->tray->board.columns, order->is_cover ? "other words" : "a larger size",
        order->hindrance == HINDRANCE_CLEAN
            ? "; it passed over boards with an offensive word, which " CLEAN_OFF " allows"
            : "");
}

bool sizing_fit(const struct fitting *fitting, struct random random, struct workspace *workspace,
                struct tray *tray, struct path *paths, struct error *error)
{
    struct sizing sizing = {fitting, fitting->frame, fitting->order, fitting->order.steps,
                            random,  workspace,      tray,           paths,
                            error};
    const bool has_size = sizing.frame.rows || sizing.frame.fixed.size || sizing.frame.shape.data;
    if (sizing.frame.rules->directions && (sizing.order.is_cover || sizing.order.span))
        return FAIL(error, ERROR_BAD_VALUE, "%s cannot go with the rule directions",
                    sizing.order.is_cover ? "cover" : "span");
    size_t tiles = 0;
    size_t letters = 0;
    for (size_t i = 0; i < fitting->word_count; i++) {
        tiles += count_tiles(&fitting->words[i], sizing.frame.rules);
        letters += utf8_length(fitting->words[i].key);
    }
    sizing.frame.shuns_dice = true;
    enum fit_result result = FIT_FAILED;
    if (has_size)
        result = try_frame(&sizing, 1);
    else if (sizing.frame.rules->directions)
        result = try_word_search(&sizing, tiles);
    else
        result = sizing.order.is_cover ? try_cover(&sizing, tiles, letters)
                                       : try_squares(&sizing, tiles);
    if (result == FIT_IMPOSSIBLE && has_size)
        return FAIL_AT(error, "words: they cannot fit on this %ux%u board: ", tray->board.rows,
                       tray->board.columns);
    if (result == FIT_IMPOSSIBLE)
        return FAIL_AT(error, "words: they cannot fit: ");
    return result == FIT_GAVE_UP ? give_up(&sizing) : result == FIT_FOUND;
}
