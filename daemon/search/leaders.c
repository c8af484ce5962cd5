#include "daemon/search/leaders.h"

static bool is_worse(const struct hit *a, const struct hit *b)
{
    return a->path.score != b->path.score ? a->path.score < b->path.score
                                          : word_compare(a->word, b->word) > 0;
}

bool leaders_would_take(const struct search *search, const struct word *word, uint64_t score)
{
    const struct solution *solution = search->solution;
    return solution->count < search->top ||
           is_worse(&solution->hits[0], &(struct hit){word, {.score = score}});
}

bool leaders_add(struct search *search, const struct word *word, struct path path)
{
    struct solution *solution = search->solution;
    const struct hit hit = {word, path};
    size_t at = 0;
    if (solution->count < search->top) {
        solution->hits = workspace_extend(search->workspace, solution->hits, solution->count,
                                          &solution->hit_capacity, sizeof *solution->hits);
        if (!solution->hits)
            return false;
        for (at = solution->count++; at > 0 && is_worse(&hit, &solution->hits[(at - 1) / 2]);
             at = (at - 1) / 2)
            solution->hits[at] = solution->hits[(at - 1) / 2];
    } else {
        for (size_t child; (child = 2 * at + 1) < solution->count; at = child) {
            child += child + 1 < solution->count &&
                     is_worse(&solution->hits[child + 1], &solution->hits[child]);
            if (!is_worse(&solution->hits[child], &hit))
                break;
            solution->hits[at] = solution->hits[child];
        }
    }
    solution->hits[at] = hit;
    return true;
}
