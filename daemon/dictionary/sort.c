/* A most-significant-digit radix sort. Each item carries its next twelve symbols, so that the pool,
 * which is far larger than any cache, is read once for every twelve passes. With qsort, compiling
 * 1.7 million words took 2.9 s instead of 1.8 s. */
#include "daemon/dictionary/sort.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 5, DIGITS = 1 << DIGIT_BITS, FEW = 32 };

struct sorter {
    const uint8_t *pool;
    struct sort_item *spare;
    const struct collection *collection;
};

static void load_heads(const struct sorter *sorter, struct sort_item *items, size_t count,
                       size_t depth)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *symbols = sorter->pool + items[i].symbols + depth;
        uint64_t head = 0;
        for (size_t k = 0; k < SORT_HEAD_SYMBOLS; k++) {
            head = head << DIGIT_BITS | *symbols;
            symbols += *symbols != 0;
        }
        items[i].head = head;
    }
}

static bool precedes(const struct sorter *sorter, struct sort_item a, struct sort_item b)
{
    if (a.head != b.head)
        return a.head < b.head;
    return strcmp((const char *)sorter->pool + a.symbols, (const char *)sorter->pool + b.symbols) <
           0;
}

static void insertion_sort(const struct sorter *sorter, struct sort_item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct sort_item item = items[i];
        size_t at = i;
        for (; at > 0 && precedes(sorter, item, items[at - 1]); at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* The items agree in their first `depth` symbols. */
static bool sort_from(const struct sorter *sorter, struct sort_item *items, size_t count,
                      size_t depth)
{
    if (depth % SORT_HEAD_SYMBOLS == 0)
        load_heads(sorter, items, count, depth);
    if (count <= FEW) {
        insertion_sort(sorter, items, count);
        return true;
    }
    if (count > 4096 && !collection_may_go_on(sorter->collection, SIZE_MAX))
        return false;
    size_t shift = (SORT_HEAD_SYMBOLS - 1 - depth % SORT_HEAD_SYMBOLS) * DIGIT_BITS;
    uint32_t ends[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[(items[i].head >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        ends[digit] += ends[digit - 1];
    for (size_t i = 0; i < count; i++)
        sorter->spare[ends[(items[i].head >> shift) % DIGITS]++] = items[i];
    memcpy(items, sorter->spare, count * sizeof *items);

    for (size_t digit = 1; digit < DIGITS; digit++)
        if (ends[digit] - ends[digit - 1] > 1 &&
            !sort_from(sorter, items + ends[digit - 1], ends[digit] - ends[digit - 1], depth + 1))
            return false;
    return true;
}

bool sort_by_symbols(struct sort_item *items, size_t count, const uint8_t *pool,
                     const struct collection *collection)
{
    struct sorter sorter = {pool, reallocate(NULL, count, sizeof *items), collection};
    bool ok = sort_from(&sorter, items, count, 0);
    free(sorter.spare);
    return ok;
}
