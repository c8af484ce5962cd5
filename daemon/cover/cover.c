#include "daemon/cover/cover.h"

#include "daemon/cover/prices.h"
#include "daemon/cover/reading.h"
#include "daemon/search/bits.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    COUNT_BITS = 5,
    FIRST_DEEPENING = 2000,
    TICKS_FOR_A_NODE = 16,
    TICKS_TO_COUNT_AN_OPTION = 2
};

/* An area that may still be laid. Lists of them are in the order of their excess for each cell. */
struct option {
    uint64_t cells, squares;
    int32_t excess, cell_excess;
    uint32_t area;
    uint32_t is_only_part;
};

struct options {
    struct option *items;
    size_t count, capacity;
};

struct tiler {
    struct tiling tiling;
    const struct areas *areas;
    struct options needed, all;
    struct options left[COVER_OPEN_CELLS_MAX + 1]; /* after each number of areas */
    size_t fewest, most;                           /* areas in a tiling */
    int64_t prices;                                /* their sum */

    /* A round reads the tilings whose excess is above `done`, and at most `depth`. */
    int64_t done, depth;
    bool is_cut_off; /* by the depth */
};

/* The areas that are laid. */
struct laid {
    uint64_t cells, squares;
    int64_t excess;
    size_t count, only_parts;
};

/* How much more excess a tiling may have. */
static int64_t slack_of(const struct tiler *tiler, int64_t excess)
{
    const int64_t useful = cover_ranking_bar(tiler->tiling.ranking) - tiler->prices;
    return (useful < tiler->depth ? useful : tiler->depth) - excess;
}

/* Lists those of some options that suit what is laid. */
static bool filter(struct tiler *tiler, const struct options *from, struct laid laid)
{
    struct options *to = &tiler->left[laid.count];
    if (!to->items || to->capacity < from->count) {
        to->capacity = size_min(2 * from->count, tiler->all.count);
        to->items =
            workspace_allocate(tiler->tiling.effort->workspace, to->capacity, sizeof *to->items);
        tiler->tiling.effort->is_over |= !to->items;
    }
    if (!to->items || !effort_spend(tiler->tiling.effort, TICKS_FOR_A_NODE + from->count))
        return false;
    const int64_t slack = slack_of(tiler, laid.excess);
    const uint32_t bars_parts = laid.only_parts == SPANNING_PARTS_MAX;
    struct option *end = to->items;
    bool is_cut_off = false;
    for (size_t i = 0; i < from->count; i++) {
        const struct option *option = &from->items[i];
        const bool fits = !((option->cells & laid.cells) | (option->squares & laid.squares) |
                            (option->is_only_part & bars_parts));
        *end = *option;
        end += fits & (option->excess <= slack);
        is_cut_off |= fits & (option->excess > slack);
    }
    to->count = (size_t)(end - to->items);
    tiler->is_cut_off |= is_cut_off;
    return true;
}

/* Returns the mask of the empty cell that the fewest options take, or 0 if the options cannot fill
 * the board within the slack. The counts of all cells are added at once, a bit of each in a word.
 */
static uint64_t choose_cell(struct tiler *tiler, const struct options *options, struct laid laid)
{
    uint64_t counts[COUNT_BITS] = {0};
    uint64_t many = 0;
    const uint64_t empty = tiler->tiling.layout->all & ~laid.cells;
    uint64_t unreached = empty;
    int64_t least_excess = 0;
    for (size_t i = 0; unreached && i < options->count; i++) {
        const struct option *option = &options->items[i];
        least_excess += (int64_t)option->cell_excess * layout_count(option->cells & unreached);
        unreached &= ~option->cells;
    }
    if (unreached)
        return 0;
    if (least_excess > slack_of(tiler, laid.excess)) {
        tiler->is_cut_off = true;
        return 0;
    }
    for (size_t i = 0; i < options->count; i++) {
        uint64_t carry = options->items[i].cells;
#pragma GCC unroll 8
        for (size_t bit = 0; bit < COUNT_BITS; bit++) {
            counts[bit] ^= carry;
            carry &= ~counts[bit];
        }
        many |= carry;
    }
    effort_spend(tiler->tiling.effort, TICKS_TO_COUNT_AN_OPTION * options->count);
    uint64_t fewest = empty & ~many ? empty & ~many : empty;
    for (size_t bit = COUNT_BITS; bit--;)
        if (fewest & ~counts[bit])
            fewest &= ~counts[bit];
    return fewest & -fewest;
}

static struct laid lay(struct tiler *tiler, struct laid laid, const struct option *option)
{
    tiler->tiling.areas[laid.count] = &tiler->areas->items[option->area];
    return (struct laid){laid.cells | option->cells, laid.squares | option->squares,
                         laid.excess + option->excess, laid.count + 1,
                         laid.only_parts + option->is_only_part};
}

/* `options` are those that were left before the last area was laid. */
static void tile(struct tiler *tiler, const struct options *options, struct laid laid)
{
    if (laid.cells == tiler->tiling.layout->all) {
        tiler->tiling.count = laid.count;
        if (laid.excess > tiler->done && laid.count >= tiler->fewest && laid.count <= tiler->most)
            reading_offer_covers(&tiler->tiling);
        return;
    }
    if (laid.count >= tiler->most || !filter(tiler, options, laid))
        return;
    const struct options *left = &tiler->left[laid.count];
    const uint64_t cell = choose_cell(tiler, left, laid);
    for (size_t i = 0; cell && i < left->count; i++)
        if (left->items[i].cells & cell && left->items[i].excess <= slack_of(tiler, laid.excess))
            tile(tiler, left, lay(tiler, laid, &left->items[i]));
}

/* The needed words go first, in their order. */
static void lay_needed(struct tiler *tiler, struct laid laid)
{
    if (laid.count == tiler->areas->needed_count) {
        tile(tiler, &tiler->all, laid);
        return;
    }
    if (!effort_spend(tiler->tiling.effort, TICKS_FOR_A_NODE + tiler->needed.count))
        return;
    for (size_t i = 0; i < tiler->needed.count; i++) {
        const struct option *option = &tiler->needed.items[i];
        if (tiler->areas->items[option->area].needed != laid.count || option->cells & laid.cells ||
            option->squares & laid.squares)
            continue;
        if (option->excess <= slack_of(tiler, laid.excess))
            lay_needed(tiler, lay(tiler, laid, option));
        else
            tiler->is_cut_off = true;
    }
}

/* Searches ever deeper, until no better cover can be left. Returns false if the effort ends first.
 * A round that is hardly larger than the last one makes the next step longer. */
static bool deepen(struct tiler *tiler)
{
    struct effort *effort = tiler->tiling.effort;
    uint64_t last_ticks = 0;
    tiler->done = -1;
    for (int64_t step = FIRST_DEEPENING;; tiler->done = tiler->depth) {
        const uint64_t start = effort->ticks;
        tiler->depth += step;
        tiler->is_cut_off = false;
        lay_needed(tiler, (struct laid){0});
        if (effort->is_over)
            return false;
        if (!tiler->is_cut_off ||
            tiler->prices + tiler->depth >= cover_ranking_bar(tiler->tiling.ranking))
            return true;
        if (effort->ticks - start < last_ticks + last_ticks / 2)
            step *= 2;
        last_ticks = effort->ticks - start;
    }
}

static int by_cell_excess(const void *left, const void *right)
{
    const struct option *a = left;
    const struct option *b = right;
    if (a->cell_excess != b->cell_excess)
        return a->cell_excess < b->cell_excess ? -1 : 1;
    return a->area < b->area ? -1 : a->area > b->area;
}

static bool list_options(struct tiler *tiler, struct workspace *workspace)
{
    const struct areas *areas = tiler->areas;
    struct option *items = workspace_allocate(workspace, areas->count, sizeof *items);
    if (!items)
        return false;
    tiler->all.items = items;
    tiler->needed.items = items + areas->count;
    for (uint32_t i = 0; i < areas->count; i++) {
        const struct area *area = &areas->items[i];
        const struct option option = {area->cells,
                                      area->squares,
                                      area->excess,
                                      area->excess / area->placements->count,
                                      i,
                                      area->cost_alone >= COST_BARRED};
        if (area->needed == NOT_NEEDED)
            tiler->all.items[tiler->all.count++] = option;
        else
            *--tiler->needed.items = option;
    }
    tiler->needed.count = areas->count - tiler->all.count;
    qsort(items, tiler->all.count, sizeof *items, by_cell_excess);
    return true;
}

static int by_spelling(const void *left, const void *right)
{
    const struct placement *a = *(const struct placement *const *)left;
    const struct placement *b = *(const struct placement *const *)right;
    const int order = span_compare(a->word->spelling, b->word->spelling);
    return order ? order : a->path[0] - b->path[0];
}

static void sort_words(struct cover_ranking *ranking)
{
    for (size_t i = 0; i < ranking->count; i++) {
        struct cover *cover = ranking->covers[i];
        qsort(cover->placements + cover->parts, cover->count - cover->parts,
              sizeof(struct placement *), by_spelling);
    }
}

/* Fails if a needed word has no path, or a cell is in no word. */
static bool check_areas(const struct cover_order *order, const struct layout *layout,
                        const struct areas *areas, struct error *error)
{
    uint64_t cells = 0;
    uint64_t needed = 0;
    for (const struct area *area = areas->items; area < areas->items + areas->count; area++) {
        cells |= area->cells;
        needed |= area->needed == NOT_NEEDED ? 0 : layout_bit(area->needed);
    }
    for (size_t i = 0; i < areas->needed_count; i++)
        if (!(needed & layout_bit(i)))
            return FAIL(error, ERROR_UNMET, "there is no cover: \"%.*s\" is not on the board",
                        SHOWN(order->given[i].spelling));
    if (cells == layout->all)
        return true;
    const uint32_t cell = layout->board_cells[lowest_bit(~cells)];
    return FAIL(error, ERROR_UNMET,
                "there is no cover: the tile at r%uc%u is in no word; check the board, or give a "
                "word that the dictionary lacks as known",
                cell / order->board->columns + 1, cell % order->board->columns + 1);
}

static bool explain_no_cover(const struct cover_order *order, bool is_complete, struct error *error)
{
    if (is_complete)
        return FAIL(error, ERROR_UNMET,
                    "there is no cover%s%s; %sgive a word that the dictionary lacks as known",
                    order->strands ? " of that many words" : "",
                    order->has_spanning ? " with a spanning word" : "",
                    order->needs_given && order->given_count ? "check the known words, or " : "");
    return FAIL(error, ERROR_UNMET,
                "the search gave up after %" PRIu64 " step%s, but there may be a cover; try more "
                "steps, or give %sthe words that are known",
                order->steps, plural(order->steps),
                order->strands ? "" : "the number of strands or ");
}

bool cover_check_board(const struct board *board, struct error *error)
{
    size_t count = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        count += !tile_is_blocked(board_tile_at(board, cell));
    if (count > COVER_OPEN_CELLS_MAX)
        return FAIL(error, ERROR_TOO_LARGE,
                    "the board has %zu open cells, and cover takes up to %d", count,
                    COVER_OPEN_CELLS_MAX);
    if (count == 0)
        return FAIL(error, ERROR_BAD_BOARD, "the board has no open cell to cover");
    return !(board_traits(board) & (TRAIT_WILD | TRAIT_AFFIX)) ||
           FAIL(error, ERROR_BAD_BOARD,
                "cover takes no wildcard, and no tile that may only start or end a word");
}

bool cover_search(const struct cover_order *order, struct workspace *workspace,
                  struct covers *covers, struct error *error)
{
    struct effort effort = {workspace, .limit = order->steps > UINT64_MAX / COVER_TICKS_IN_A_STEP
                                                    ? UINT64_MAX
                                                    : order->steps * COVER_TICKS_IN_A_STEP};
    struct areas areas;
    bool is_crowded = false;
    if (order->strands && order->given_count > order->strands)
        return FAIL(error, ERROR_UNMET, "there is no cover: more words are known than strands=%zu",
                    order->strands);
    *covers = (struct covers){.layout = workspace_allocate(workspace, 1, sizeof *covers->layout)};
    if (!covers->layout || !cover_ranking_init(&covers->ranking, order, workspace))
        return workspace_explain(workspace, error);
    layout_init(covers->layout, order->board);
    struct tiler tiler = {
        .tiling = {order, covers->layout, &effort, &covers->ranking},
        .areas = &areas,
        .fewest = order->strands,
        .most = order->strands ? order->strands + (order->has_spanning ? SPANNING_PARTS_MAX - 1 : 0)
                               : COVER_OPEN_CELLS_MAX,
    };
    if (areas_list(order, covers->layout, &effort, &areas, &is_crowded)) {
        if (!check_areas(order, covers->layout, &areas, error))
            return false;
        covers->is_complete = prices_set(&areas, covers->layout, &effort, &tiler.prices) &&
                              list_options(&tiler, workspace) && deepen(&tiler);
    }
    if (workspace->halt)
        return workspace_explain(workspace, error);
    if (is_crowded)
        return FAIL(error, ERROR_TOO_LARGE, "the words have more paths than the limit of %d",
                    PLACEMENTS_MAX);
    sort_words(&covers->ranking);
    return covers->ranking.count || explain_no_cover(order, covers->is_complete, error);
}
