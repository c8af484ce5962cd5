#include "daemon/deal/revive.h"

#include "daemon/search/search.h"
#include "daemon/tray/shake.h"

/* A window reaches this far from its middle. The largest still suits the search of small boards. */
enum { REACH_MIN = 2, REACH_MAX = 5, WINDOW_CELLS_MAX = (2 * REACH_MAX + 1) * (2 * REACH_MAX + 1) };

enum { USUAL_WINDOW_CELLS = (2 * REACH_MIN + 1) * (2 * REACH_MIN + 1) };

enum { DEALS_ALONE = 8, DEALS_MAX = 400 };

/* The rows, or the columns, of a window. */
struct strip {
    uint32_t first, count, middle;
};

static struct strip strip_around(uint32_t middle, uint32_t size, const struct rules *rules)
{
    /* A path that cannot turn needs more room. */
    const uint32_t wanted = rules->directions ? rules->min_length : (rules->min_length + 1) / 3;
    const uint32_t reach = (uint32_t)size_min(size_max(wanted, REACH_MIN), REACH_MAX);
    const uint32_t before = (uint32_t)size_min(reach, rules->wrap ? (size - 1) / 2 : middle);
    const uint32_t after = (uint32_t)size_min(reach, rules->wrap ? before : size - 1 - middle);
    return (struct strip){middle + size - before, before + 1 + after, before};
}

/* Whether some word has the cell, and lies within its window. `rules` do not wrap. */
static bool look_near(const struct tray *tray, const struct rules *rules, uint32_t cell,
                      uint64_t *work, bool *is_alive)
{
    const struct board *board = &tray->board;
    const struct strip rows = strip_around(cell / board->columns, board->rows, tray->rules);
    const struct strip columns = strip_around(cell % board->columns, board->columns, tray->rules);
    uint16_t cells[WINDOW_CELLS_MAX];
    struct board window = *board;
    window.rows = rows.count;
    window.columns = columns.count;
    window.cell_count = rows.count * columns.count;
    window.cells = cells;
    window.rules = rules;
    for (size_t i = 0; i < window.cell_count; i++) {
        const size_t row = (rows.first + i / columns.count) % board->rows;
        const size_t column = (columns.first + i % columns.count) % board->columns;
        cells[i] = board->cells[row * board->columns + column];
    }
    const struct query query = {tray->lexicon, &window, rules, WANT_TOTALS,
                                rows.middle * columns.count + columns.middle};
    const struct workspace_position start = board->workspace->position;
    struct solution solution;
    const bool ok = search_solve(&query, board->workspace, &solution);
    workspace_rewind(board->workspace, start);
    /* A window that is wider than usual has longer paths, so each of its cells takes longer. */
    const size_t cost = window.cell_count * size_max(window.cell_count / USUAL_WINDOW_CELLS, 1);
    *work -= size_min(*work, cost);
    *is_alive = solution.count > 0;
    return ok && workspace_has_time(board->workspace);
}

/* No word needs a dead tile, so that is the first to change. Its neighbours may be to blame too. */
static uint32_t choose_cell(const struct tray *tray, uint32_t dead, size_t deals,
                            struct random *random)
{
    uint32_t neighbours[NEIGHBOURS_MAX];
    const size_t count = board_neighbours(&tray->board, tray->rules, dead, neighbours);
    const bool is_free = tray->placed[dead] == TILE_UNSET;
    if (count == 0 || (is_free && (deals < DEALS_ALONE || deals % 4)))
        return dead;
    return neighbours[random_below(random, count)];
}

bool revive_tiles(struct tray *tray, const uint32_t *tile_words, uint64_t *work,
                  struct random *random)
{
    struct rules rules = *tray->rules;
    rules.wrap = false;
    for (uint32_t dead = 0; dead < tray->board.cell_count; dead++) {
        bool is_alive = tile_words[dead] || tile_is_blocked(board_tile_at(&tray->board, dead));
        for (size_t deals = 0; !is_alive && deals < DEALS_MAX && *work; deals++) {
            const uint32_t cell = choose_cell(tray, dead, deals, random);
            if (tray->placed[cell] != TILE_UNSET)
                continue;
            shake_cell(tray, cell, 0, random);
            if (!look_near(tray, &rules, dead, work, &is_alive))
                return false;
        }
    }
    return true;
}
