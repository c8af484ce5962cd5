/* Sorting can cost more than the search did. So each hit becomes one number, of its rank, the start
 * of its spelling and its place, and the numbers are merged without branches. Only hits that the
 * numbers cannot tell apart are compared in full. */
#include "daemon/search/order.h"

#include <stdlib.h>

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

static inline uint64_t spelling_start(const struct word *word)
{
    uint64_t bytes = 0;
    memcpy(&bytes, word->spelling, sizeof bytes); /* WORDS_PADDING allows it */
    uint64_t past_end = UINT64_MAX >> 8 >> (size_min(word->size, 8) - 1) * 8;
    return __builtin_bswap64(bytes) & ~past_end;
}

static unsigned bit_width(uint64_t number)
{
    return 64 - (unsigned)__builtin_clzll(number | 1);
}

/* Merges two runs, from both ends at once as far as the shorter allows. */
static inline void merge(const uint64_t *left, const uint64_t *right, const uint64_t *end,
                         uint64_t *out)
{
    const uint64_t *left_end = right;
    uint64_t *out_end = out + (end - left);
    for (size_t steps = size_min((size_t)(right - left), (size_t)(end - right)); steps; steps--) {
        bool right_first = *right < *left;
        *out++ = right_first ? *right : *left;
        right += right_first;
        left += !right_first;
        bool left_last = left_end[-1] > end[-1];
        *--out_end = left_last ? left_end[-1] : end[-1];
        left_end -= left_last;
        end -= !left_last;
    }
    if (out < out_end) /* the runs differ in length by at most one */
        *out = left < left_end ? *left : *right;
}

/* `keys` and `spare` start alike. Sorts `keys`. */
static void merge_sort(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (count == 2) {
        keys[0] = spare[0] < spare[1] ? spare[0] : spare[1];
        keys[1] = spare[0] < spare[1] ? spare[1] : spare[0];
    } else if (count > 2) {
        merge_sort(spare, keys, count / 2);
        merge_sort(spare + count / 2, keys + count / 2, count - count / 2);
        merge(spare, spare + count / 2, spare + count, keys);
    }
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
    uint64_t *keys = workspace_allocate(workspace, 2 * count, sizeof *keys);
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
        uint64_t key = ~rank_of(hit, order) << (64 - width) | spelling_start(hit->word) >> width;
        keys[i] = keys[count + i] = (key & ~ordering.place_mask) | i;
    }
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
