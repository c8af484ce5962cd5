#include "daemon/search/general/ranked_paths.h"

#include <stdlib.h>

static int compare_paths(const void *a, const void *b)
{
    const struct path *left = a;
    const struct path *right = b;
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    for (size_t i = 0; i < left->count && i < right->count; i++)
        if (left->moves[i].cell != right->moves[i].cell)
            return left->moves[i].cell < right->moves[i].cell ? -1 : 1;
    return (left->count > right->count) - (left->count < right->count);
}

bool ranked_paths_could_take(const struct ranked_paths *ranked, const struct path *start)
{
    return ranked->top > 0 &&
           (!ranked->is_full || compare_paths(start, &ranked->paths[ranked->top - 1]) < 0);
}

void ranked_paths_sort(struct ranked_paths *ranked)
{
    if (ranked->count)
        qsort(ranked->paths, ranked->count, sizeof *ranked->paths, compare_paths);
    ranked->is_full = ranked->count >= ranked->top;
    ranked->count = size_min(ranked->count, ranked->top);
}

/* Sorting whenever there are twice as many as are wanted keeps both time and memory in step with
 * them.
 */
bool ranked_paths_offer(struct ranked_paths *ranked, const struct path *path)
{
    assert(path->count <= ranked->longest);
    ranked->total++;
    if (!ranked_paths_could_take(ranked, path))
        return true;
    if (ranked->count == ranked->room_count) {
        ranked->paths = workspace_extend(ranked->workspace, ranked->paths, ranked->count,
                                         &ranked->capacity, sizeof *ranked->paths);
        struct move *room = workspace_allocate(ranked->workspace, ranked->longest, sizeof *room);
        if (!ranked->paths || !room)
            return false;
        ranked->paths[ranked->room_count++].moves = room;
    }
    struct path *kept = &ranked->paths[ranked->count++];
    const struct move *moves =
        memcpy((void *)kept->moves, path->moves, path->count * sizeof *moves);
    *kept = *path;
    kept->moves = moves;
    if (ranked->count / 2 >= ranked->top)
        ranked_paths_sort(ranked);
    return true;
}
