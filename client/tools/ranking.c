#include "client/tools/ranking.h"

#include <stdlib.h>

void ranking_add(struct ranking *ranking, struct span lines)
{
    while (lines.size) {
        const struct span line = span_cut(&lines, '\n');
        if (!span_starts(line, "board "))
            continue;
        if (ranking->count == ranking->capacity) {
            ranking->capacity = size_max(ranking->count * 2, 64);
            ranking->boards =
                reallocate(ranking->boards, ranking->capacity, sizeof *ranking->boards);
        }
        char *copy = span_duplicate(line);
        const struct span class = wire_field(span_of(copy), FIELD_CLASS);
        ranking->boards[ranking->count++] = (struct ranked_board){
            copy, class.data ? class : span_of(copy), wire_number(line, ranking->goal)};
    }
}

static int best_first(const void *a, const void *b)
{
    const struct ranked_board *left = a;
    const struct ranked_board *right = b;
    if (left->merit != right->merit)
        return left->merit > right->merit ? -1 : 1;
    return span_compare(left->identity, right->identity);
}

void ranking_sort(struct ranking *ranking, size_t most)
{
    struct ranked_board *boards = ranking->boards;
    size_t kept = 0;
    if (ranking->count)
        qsort(boards, ranking->count, sizeof *boards, best_first);
    for (size_t i = 0; i < ranking->count; i++) {
        if (kept == most || (kept && best_first(&boards[kept - 1], &boards[i]) == 0))
            free(boards[i].line);
        else
            boards[kept++] = boards[i];
    }
    ranking->count = kept;
}

void ranking_free(struct ranking *ranking)
{
    for (size_t i = 0; i < ranking->count; i++)
        free(ranking->boards[i].line);
    free(ranking->boards);
}
