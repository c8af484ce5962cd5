/* It is a travelling salesman's path. Going to the nearest word each time comes close to the
 * shortest, since many words start where another ends. */
#include "daemon/search/swipe.h"

struct place {
    int32_t row, column;
};

static struct place place_of(const struct board *board, uint32_t cell)
{
    return (struct place){(int32_t)(cell / board->columns), (int32_t)(cell % board->columns)};
}

static int64_t distance_squared(struct place a, struct place b)
{
    return (int64_t)(a.row - b.row) * (a.row - b.row) +
           (int64_t)(a.column - b.column) * (a.column - b.column);
}

bool swipe_sort(struct hit *hits, size_t count, const struct board *board)
{
    assert(count <= SWIPE_WORDS_MAX);
    struct place *starts = workspace_allocate(board->workspace, count, sizeof *starts);
    if (!starts)
        return false;
    for (size_t i = 0; i < count; i++)
        starts[i] = place_of(board, hits[i].path.moves[0].cell);
    for (size_t done = 1; done < count; done++) {
        const struct path *last = &hits[done - 1].path;
        const struct place finger = place_of(board, last->moves[last->count - 1].cell);
        size_t nearest = done;
        int64_t least = INT64_MAX;
        for (size_t i = done; i < count && least; i++) {
            if (distance_squared(finger, starts[i]) < least) {
                least = distance_squared(finger, starts[i]);
                nearest = i;
            }
        }
        /* The rest keep their order, so that of equally near words the best comes first. */
        const struct hit hit = hits[nearest];
        memmove(hits + done + 1, hits + done, (nearest - done) * sizeof *hits);
        memmove(starts + done + 1, starts + done, (nearest - done) * sizeof *starts);
        hits[done] = hit;
        if (!workspace_has_time(board->workspace))
            return false;
    }
    return true;
}
