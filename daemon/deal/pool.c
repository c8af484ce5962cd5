#include "daemon/deal/pool.h"

#include "daemon/board/symmetry.h"
#include "daemon/tray/shake.h"
#include "daemon/tray/state.h"

#include <inttypes.h>

/* Two boards are alike if they differ in less than this share of their free cells. */
enum { ALIKE_PERCENT = 36 };

enum { CROSSES_DRAWN = 8 };

bool pool_init(struct pool *pool, struct tray *tray, size_t capacity)
{
    const struct board *board = &tray->board;
    *pool = (struct pool){.tray = tray, .capacity = capacity};
    pool->members = workspace_allocate(board->workspace, capacity, sizeof *pool->members);
    uint16_t *tiles =
        workspace_allocate(board->workspace, capacity * board->cell_count, sizeof *tiles);
    if (!pool->members || !tiles)
        return false;
    for (size_t i = 0; i < capacity; i++)
        pool->members[i].tiles = tiles + i * board->cell_count;
    return true;
}

/* In what percentage of the free cells a member differs from the tray's board, in its closest
 * view. */
static size_t difference(const struct tray *tray, const struct member *member)
{
    size_t least = 100;
    for (unsigned view = 0; view < symmetry_view_count(&tray->board); view++) {
        size_t free_cells = 0;
        size_t different = 0;
        for (size_t cell = 0; cell < tray->board.cell_count; cell++) {
            const size_t source = symmetry_cell_in_view(&tray->board, view, cell);
            free_cells += tray->fixed[cell] == TILE_UNSET;
            different += tray->dealt[cell] != member->tiles[source];
        }
        least = size_min(least, 100 * different / size_max(free_cells, 1));
    }
    return least;
}

static void keep_board(const struct tray *tray, struct member *member, uint64_t merit)
{
    memcpy(member->tiles, tray->dealt, tray->board.cell_count * sizeof *member->tiles);
    member->merit = merit;
}

void pool_offer(struct pool *pool, uint64_t merit)
{
    struct member *nearest = NULL;
    struct member *worst = pool->members;
    size_t least = ALIKE_PERCENT;
    for (struct member *member = pool->members; member < pool->members + pool->count; member++) {
        const size_t percent = difference(pool->tray, member);
        if (percent < ALIKE_PERCENT && member->merit >= merit)
            return;
        if (percent < least) {
            least = percent;
            nearest = member;
        }
        worst = member->merit < worst->merit ? member : worst;
    }
    if (nearest)
        keep_board(pool->tray, nearest, merit);
    else if (pool->count < pool->capacity)
        keep_board(pool->tray, &pool->members[pool->count++], merit);
    else if (merit > worst->merit)
        keep_board(pool->tray, worst, merit);
}

/* The cells on one side of a straight cut, which is near the middle of the board. */
struct part {
    bool is_of_rows, is_before;
    size_t cut;
};

static const struct part whole_board = {.is_before = true, .cut = SIZE_MAX};

static struct part draw_part(const struct board *board, struct random *random)
{
    struct part part;
    part.is_of_rows = random_below(random, board->rows + board->columns - 1) < board->rows - 1;
    part.is_before = random_below(random, 2);
    const size_t lines = part.is_of_rows ? board->rows : board->columns;
    const size_t margin = (lines + 1) / 3;
    part.cut = margin + random_below(random, lines - 2 * margin + 1);
    return part;
}

static bool part_has_free(const struct tray *tray, struct part part, size_t cell)
{
    const size_t line = part.is_of_rows ? cell / tray->board.columns : cell % tray->board.columns;
    return (line < part.cut) == part.is_before && tray->fixed[cell] == TILE_UNSET;
}

/* A fixed tile does not move, so the cell that it would come to stays as it is. */
static void copy_part(struct tray *tray, struct part part, const struct member *member,
                      struct motion motion)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++) {
        const size_t source = symmetry_source(&tray->board, motion, cell);
        if (part_has_free(tray, part, cell) && tray->fixed[source] == TILE_UNSET)
            tray_put(tray, cell, member->tiles[source]);
    }
}

static void put_member(struct tray *tray, const struct member *member)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        tray_put(tray, cell, member->tiles[cell]);
}

/* The origin of a shift by one cell, in any of the eight directions. */
static size_t draw_shift(const struct board *board, struct random *random)
{
    const size_t way = (5 + random_below(random, 8)) % 9; /* the fifth of nine would stay put */
    const size_t row = (board->rows + way / 3 - 1) % board->rows;
    const size_t column = (board->columns + way % 3 - 1) % board->columns;
    return row * board->columns + column;
}

static void cross_once(const struct pool *pool, const struct member *parent, struct part part,
                       struct random *random)
{
    const struct board *board = &pool->tray->board;
    const struct member *other = &pool->members[random_below(random, pool->count)];
    struct motion motion = {.view = (unsigned)random_below(random, symmetry_view_count(board))};
    if (random_below(random, 2))
        motion.origin = draw_shift(board, random);
    put_member(pool->tray, parent);
    copy_part(pool->tray, part, other, motion);
}

/* Most parts fit badly, so this draws a few and takes the one with the best guess. */
static void cross(const struct pool *pool, const struct member *parent, struct part part,
                  struct trigrams *trigrams, struct random *random)
{
    struct random chosen = *random;
    int64_t guess = 0;
    int64_t best = INT64_MIN;
    for (size_t i = 0; i < CROSSES_DRAWN; i++) {
        const struct random start = *random;
        cross_once(pool, parent, part, random);
        guess += trigrams_update_all(trigrams);
        if (guess > best && difference(pool->tray, parent) >= ALIKE_PERCENT / 2) {
            best = guess;
            chosen = start;
        }
    }
    cross_once(pool, parent, part, &chosen);
}

static void deal_part(struct tray *tray, struct part part, struct random *random)
{
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        if (part_has_free(tray, part, cell))
            tray_put(tray, cell, shake_letter(tray, random));
}

void pool_breed(const struct pool *pool, struct trigrams *trigrams, struct random *random)
{
    struct tray *tray = pool->tray;
    const struct member *parent = &pool->members[random_below(random, pool->count)];
    const struct part part = draw_part(&tray->board, random);
    const struct motion mirror = {.view = part.is_of_rows ? 2 : 1};
    put_member(tray, parent);
    switch (random_below(random, 8)) {
    case 0:
    case 1:
        copy_part(tray, whole_board, parent, (struct motion){0, draw_shift(&tray->board, random)});
        break;
    case 2:
        copy_part(tray, part, parent, mirror);
        break;
    case 3:
        deal_part(tray, part, random);
        break;
    default:
        cross(pool, parent, part, trigrams, random);
    }
}

void pool_save(const struct pool *pool, struct buffer *out)
{
    for (size_t i = 0; i < pool->count; i++) {
        buffer_printf(out, "/%" PRIu64 ":", pool->members[i].merit);
        put_member(pool->tray, &pool->members[i]);
        tray_save(pool->tray, out);
    }
}

bool pool_load(struct pool *pool, struct span text)
{
    for (pool->count = 0; text.data; pool->count++) {
        struct span member = span_cut(&text, '/');
        uint64_t merit = 0;
        if (pool->count == pool->capacity || !span_to_number(span_cut(&member, ':'), &merit) ||
            !tray_load(pool->tray, member))
            return false;
        keep_board(pool->tray, &pool->members[pool->count], merit);
    }
    return true;
}
