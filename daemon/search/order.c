/* Sorting can cost more than the search did. But a dictionary stores its words in the order of
 * their folded letters, so a word's address can stand for its spelling, and a radix sort needs to
 * read no word. The few that this puts in the wrong place, such as café, are then moved. */
#include "daemon/search/order.h"

#include <stdlib.h>

enum { DIGIT_BITS = 8, DIGITS = 4, CHUNK_BITS = DIGIT_BITS * DIGITS, BUCKETS = 1 << DIGIT_BITS };

/* A word that must move further than this is cheaper to sort apart. */
enum { INSERTION_REACH = 12 };

/* An entry has some bits of a hit's key above, and the hit's number below. */
struct sorting {
    const struct hit *hits;
    size_t count;
    enum order order;
    uint64_t *entries, *spare;
};

static inline const struct hit *hit_of(const struct sorting *sorting, uint64_t entry)
{
    return &sorting->hits[(uint32_t)entry];
}

/* Higher goes first. */
static inline uint64_t rank_of(const struct hit *hit, enum order order)
{
    if (order == ORDER_SCORE)
        return hit->path.score;
    return order == ORDER_LENGTH ? hit->word->length : 0;
}

static unsigned bit_width(uint64_t number)
{
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

/* A stable sort by the lowest `digits` of the key's bits. */
ALWAYS_INLINE void sort_by_digits(struct sorting *sorting, size_t digits)
{
    uint32_t starts[DIGITS][BUCKETS];
    uint32_t sums[DIGITS] = {0};
    const size_t count = sorting->count;
    memset(starts, 0, digits * sizeof *starts);
    for (const uint64_t *entry = sorting->entries; entry < sorting->entries + count; entry++)
#pragma GCC unroll 4
        for (size_t digit = 0; digit < digits; digit++)
            starts[digit][(uint8_t)(*entry >> (CHUNK_BITS + DIGIT_BITS * digit))]++;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
#pragma GCC unroll 4
        for (size_t digit = 0; digit < digits; digit++) {
            const uint32_t size = starts[digit][bucket];
            starts[digit][bucket] = sums[digit];
            sums[digit] += size;
        }
    }
#pragma GCC unroll 4
    for (size_t digit = 0; digit < digits; digit++) {
        uint64_t *const from = sorting->entries;
        uint64_t *const to = sorting->spare;
        for (size_t i = 0; i < count; i++)
            to[starts[digit][(uint8_t)(from[i] >> (CHUNK_BITS + DIGIT_BITS * digit))]++] = from[i];
        sorting->entries = to;
        sorting->spare = from;
    }
}

/* A word's place in the dictionary. One of another layer goes last. */
static inline uint64_t place_of(const struct dictionary *dictionary, const struct word *word,
                                uint64_t last)
{
    return size_min(((uintptr_t)word - (uintptr_t)dictionary->words) / WORD_BYTES_MIN, last);
}

/* Sorts by rank and then by place. Returns whether every word was in the dictionary. */
static bool sort_by_place(struct sorting *sorting, const struct dictionary *dictionary)
{
    const uint64_t last = dictionary->words_size / WORD_BYTES_MIN;
    const unsigned place_bits = bit_width(last);
    const enum order order = sorting->order;
    uint64_t top_rank = 0;
    bool has_others = false;
    for (size_t i = 0; i < sorting->count; i++) {
        const uint64_t rank = rank_of(&sorting->hits[i], order);
        const uint64_t place = place_of(dictionary, sorting->hits[i].word, last);
        top_rank |= rank;
        has_others |= place == last;
        sorting->entries[i] = (~rank << place_bits | place) << CHUNK_BITS | i;
    }
    if (place_bits + bit_width(top_rank) <= 3 * DIGIT_BITS)
        sort_by_digits(sorting, 3);
    else
        sort_by_digits(sorting, DIGITS);
    /* Only very high scores have bits left over. */
    for (unsigned done = CHUNK_BITS - place_bits; done < bit_width(top_rank); done += CHUNK_BITS) {
        for (uint64_t *entry = sorting->entries; entry < sorting->entries + sorting->count; entry++)
            *entry =
                ~rank_of(hit_of(sorting, *entry), order) >> done << CHUNK_BITS | (uint32_t)*entry;
        sort_by_digits(sorting, DIGITS);
    }
    return !has_others;
}

ALWAYS_INLINE int compare(const struct sorting *sorting, uint64_t a, uint64_t b)
{
    const struct hit *left = hit_of(sorting, a);
    const struct hit *right = hit_of(sorting, b);
    const uint64_t left_rank = rank_of(left, sorting->order);
    const uint64_t right_rank = rank_of(right, sorting->order);
    if (left_rank != right_rank)
        return left_rank > right_rank ? -1 : 1;
    return word_compare(left->word, right->word);
}

static int compare_entries(const void *a, const void *b, void *sorting)
{
    return compare(sorting, *(const uint64_t *)a, *(const uint64_t *)b);
}

/* An accent mostly sends a word a little later. So an insertion sort from the end mends the order,
 * but for the strays that go far, which are sorted and then merged in. */
static void mend_order(struct sorting *sorting)
{
    uint64_t *const entries = sorting->entries;
    uint64_t *const strays = sorting->spare;
    const size_t end = sorting->count;
    size_t first = end; /* of those that are in order */
    size_t stray_count = 0;
    for (size_t i = end; i-- > 0;) {
        const uint64_t entry = entries[i];
        size_t at = first;
        if (at < end && UNLIKELY(compare(sorting, entry, entries[at]) > 0)) {
            if (at + INSERTION_REACH < end &&
                compare(sorting, entry, entries[at + INSERTION_REACH]) > 0) {
                strays[stray_count++] = entry;
                continue;
            }
            for (; at < end && compare(sorting, entry, entries[at]) > 0; at++)
                entries[at - 1] = entries[at];
        }
        entries[at - 1] = entry;
        first--;
    }
    qsort_r(strays, stray_count, sizeof *strays, compare_entries, sorting);
    for (size_t to = 0, stray = 0; stray < stray_count; to++)
        entries[to] = first < end && compare(sorting, entries[first], strays[stray]) < 0
                          ? entries[first++]
                          : strays[stray++];
}

bool solution_sort(struct solution *solution, enum order order, struct workspace *workspace)
{
    const size_t count = solution->count;
    if (count < 2)
        return true;
    uint64_t *entries = workspace_allocate(workspace, 2 * count, sizeof *entries);
    struct hit *sorted = workspace_allocate(workspace, count, sizeof *sorted);
    if (!entries || !sorted)
        return false;
    struct sorting sorting = {solution->hits, count, order, entries, entries + count};
    if (!sort_by_place(&sorting, solution->dictionary) || !solution->dictionary->is_in_order)
        mend_order(&sorting);
    for (size_t i = 0; i < count; i++)
        sorted[i] = *hit_of(&sorting, sorting.entries[i]);
    solution->hits = sorted;
    solution->hit_capacity = count;
    return true;
}
