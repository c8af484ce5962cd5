/* Sorting can cost more than the search did. So each hit becomes one number, of its rank, the start
 * of its spelling and its place, and the numbers are merged without branches. Only hits that the
 * numbers cannot tell apart are compared in full. With qsort, 20,000 solves took 0.54 s instead of
 * 0.43 s. */
#include "daemon/search/order.h"

#include <stdlib.h>

enum { FEW = 8 };

struct ordering {
    const struct hit *hits;
    enum order order;
    uint64_t place_mask;
};

/* Higher goes first. */
static inline uint64_t rank_of(const struct hit *hit, enum order order)
{
    if (order == ORDER_SCORE)
        return hit->path.score;
    return order == ORDER_LENGTH ? hit->word->length : 0;
}

static unsigned bit_width(uint64_t number)
{
    return 64 - (unsigned)__builtin_clzll(number | 1);
}

/* Merges two runs that differ in length by at most one, from both ends at once. */
static inline void merge(const uint64_t *from, size_t count, uint64_t *out)
{
    size_t left = 0;
    size_t right = count / 2;
    size_t left_last = right - 1;
    size_t right_last = count - 1;
    for (size_t i = 0; i < count / 2; i++) {
        uint64_t a = from[left];
        uint64_t b = from[right];
        out[i] = b < a ? b : a;
        right += b < a;
        left = i + 1 + count / 2 - right;
        a = from[left_last];
        b = from[right_last];
        out[count - 1 - i] = b < a ? a : b;
        left_last -= b < a;
        right_last = count + count / 2 - 3 - i - left_last;
    }
    if (count % 2)
        out[count / 2] = from[left == left_last ? left : right];
}

static inline void order_pair(uint64_t *a, uint64_t *b)
{
    uint64_t low = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = low;
}

/* Sorts up to FEW keys by a network of exchanges. The keys have at least FEW - 1 more after them.
 */
static inline void sort_few(uint64_t *keys, size_t count)
{
    static const uint8_t pairs[][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6},
                                       {3, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {2, 4}, {3, 5},
                                       {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}};
    uint64_t few[FEW];
#pragma GCC unroll 8
    for (size_t i = 0; i < FEW; i++)
        few[i] = keys[i] | -(uint64_t)(i >= count);
#pragma GCC unroll 19
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        order_pair(&few[pairs[i][0]], &few[pairs[i][1]]);
#pragma GCC unroll 8
    for (size_t i = 0; i < FEW; i++)
        keys[i] ^= (keys[i] ^ few[i]) & -(uint64_t)(i < count);
}

/* `keys` and `spare` start alike. Sorts `keys`. */
static void merge_sort(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (count <= FEW) {
        sort_few(keys, count);
        return;
    }
    merge_sort(spare, keys, count / 2);
    merge_sort(spare + count / 2, keys + count / 2, count - count / 2);
    merge(spare, count, keys);
}

static int compare_in_full(const void *a, const void *b, void *context)
{
    const struct ordering *ordering = context;
    const struct hit *left = &ordering->hits[*(const uint64_t *)a & ordering->place_mask];
    const struct hit *right = &ordering->hits[*(const uint64_t *)b & ordering->place_mask];
    uint64_t left_rank = rank_of(left, ordering->order);
    uint64_t right_rank = rank_of(right, ordering->order);
    if (left_rank != right_rank)
        return left_rank > right_rank ? -1 : 1;
    return word_compare(left->word, right->word);
}

bool solution_sort(struct solution *solution, enum order order, struct workspace *workspace)
{
    size_t count = solution->count;
    uint64_t *keys = workspace_allocate(workspace, 2 * count + FEW, sizeof *keys);
    struct hit *sorted = workspace_allocate(workspace, count, sizeof *sorted);
    if (!keys || !sorted)
        return false;
    struct ordering ordering = {solution->hits, order, (UINT64_C(1) << bit_width(count)) - 1};
    uint64_t rank_bits = 0;
    for (size_t i = 0; i < count; i++)
        rank_bits |= rank_of(&solution->hits[i], order);
    unsigned width = bit_width(rank_bits);
    for (size_t i = 0; i < count; i++) {
        const struct hit *hit = &solution->hits[i];
        uint64_t key = ~rank_of(hit, order) << (64 - width) | word_start(hit->word) >> width;
        keys[i] = keys[count + i] = (key & ~ordering.place_mask) | i;
    }
    memset(keys + 2 * count, 0, FEW * sizeof *keys);
    merge_sort(keys, keys + count, count);

    for (size_t i = 0, end = 0; i < count; i = end) {
        for (end = i + 1; end < count && (keys[end] ^ keys[i]) <= ordering.place_mask;)
            end++;
        if (end - i > 1)
            qsort_r(keys + i, end - i, sizeof *keys, compare_in_full, &ordering);
    }
    for (size_t i = 0; i < count; i++)
        sorted[i] = solution->hits[keys[i] & ordering.place_mask];
    solution->hits = sorted;
    solution->hit_capacity = count;
    return true;
}
