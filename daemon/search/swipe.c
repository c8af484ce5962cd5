/* It is a travelling salesman's path, whose legs cannot be walked backwards. It starts by going to
 * the nearest word each time, and then exchanges runs of words while that shortens it (Or-opt). */
#include "daemon/search/swipe.h"

#include <stdlib.h>

/* Runs are exchanged only within so many words, which keeps the time in proportion. */
enum { REACH = 48 };

struct place {
    int row, column;
};

struct leg {
    struct place start, end;
    struct hit hit;
};

static struct place place_of(const struct board *board, uint32_t cell)
{
    return (struct place){(int)(cell / board->columns), (int)(cell % board->columns)};
}

/* In twelfths of a cell, with a diagonal step as 17. */
static int64_t distance(struct place a, struct place b)
{
    const int64_t down = abs(a.row - b.row);
    const int64_t across = abs(a.column - b.column);
    return down > across ? 12 * down + 5 * across : 12 * across + 5 * down;
}

/* Puts the legs from `middle` to `end` before those from `first` to `middle`. */
static void exchange(struct leg *first, struct leg *middle, struct leg *end)
{
    struct leg moved[REACH];
    const size_t size = (size_t)(end - middle) * sizeof *moved;
    memcpy(moved, middle, size);
    memmove(first + (end - middle), first, (size_t)(middle - first) * sizeof *moved);
    memcpy(first, moved, size);
}

/* Of equally near words it takes the first, which is the best. */
static bool visit_nearest(struct leg *legs, size_t count, struct workspace *workspace)
{
    for (struct leg *next = legs + 1; next < legs + count; next++) {
        struct leg *nearest = next;
        int64_t least = INT64_MAX;
        for (struct leg *leg = next; leg < legs + count && least; leg++) {
            if (distance(next[-1].end, leg->start) < least) {
                least = distance(next[-1].end, leg->start);
                nearest = leg;
            }
        }
        exchange(next, nearest, nearest + 1);
        if (!workspace_has_time(workspace))
            return false;
    }
    return true;
}

/* The travel from one leg to another. Before the first and after the last there is none. */
static int64_t gap(const struct leg *legs, size_t count, size_t from, size_t to)
{
    return from < count && to < count ? distance(legs[from].end, legs[to].start) : 0;
}

static bool improve_from(struct leg *legs, size_t count, size_t first)
{
    const size_t last_end = size_min(first + REACH, count);
    for (size_t middle = first + 1; middle < last_end; middle++) {
        const int64_t gain = gap(legs, count, first - 1, first) +
                             gap(legs, count, middle - 1, middle) -
                             gap(legs, count, first - 1, middle);
        for (size_t end = middle + 1; end <= last_end; end++) {
            if (gain + gap(legs, count, end - 1, end) >
                gap(legs, count, end - 1, first) + gap(legs, count, middle - 1, end)) {
                exchange(legs + first, legs + middle, legs + end);
                return true;
            }
        }
    }
    return false;
}

bool swipe_sort(struct hit *hits, size_t count, const struct board *board)
{
    enum { PASSES_MAX = 8 };
    assert(count <= SWIPE_WORDS_MAX);
    struct leg *legs = workspace_allocate(board->workspace, count, sizeof *legs);
    if (!legs)
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct path *path = &hits[i].path;
        legs[i] = (struct leg){place_of(board, path->moves[0].cell),
                               place_of(board, path->moves[path->count - 1].cell), hits[i]};
    }
    bool ok = visit_nearest(legs, count, board->workspace);
    bool has_improved = true;
    for (size_t pass = 0; has_improved && pass < PASSES_MAX; pass++) {
        has_improved = false;
        for (size_t first = 0; ok && first < count; first++) {
            while (improve_from(legs, count, first))
                has_improved = true;
            ok = workspace_has_time(board->workspace);
        }
    }
    for (size_t i = 0; i < count; i++)
        hits[i] = legs[i].hit;
    return ok;
}
