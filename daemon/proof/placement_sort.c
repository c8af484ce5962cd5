/* A radix sort from the lowest bits up. A class has millions of keys, and sorting is a large part
 * of a proof. */
#include "daemon/proof/placement_sort.h"

enum { RADIX_BITS_MAX = 14, RADIX_BITS_MIN = 7, FEW = 48 };

static size_t bucket_size(const struct arena *bucket)
{
    size_t bytes = 0;
    for (const struct arena_block *block = bucket->last; block; block = block->previous)
        bytes += block == bucket->last ? (size_t)(bucket->next - block->data) : ARENA_BLOCK_BYTES;
    return bytes / sizeof(uint64_t);
}

static void gather(struct arena *bucket, struct store *store, uint64_t *to)
{
    for (const struct arena_block *block = bucket->last; block; block = block->previous)
        to = mempcpy(to, block->data,
                     block == bucket->last ? (size_t)(bucket->next - block->data)
                                           : ARENA_BLOCK_BYTES);
    arena_empty(bucket, store);
}

static void sort_few(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void counts_to_starts(uint32_t *counts, size_t size)
{
    uint32_t total = 0;
    for (size_t i = 0; i < size; i++) {
        const uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
}

static bool sort_bucket(const struct sorter *sorter, struct arena *bucket, size_t count,
                        uint64_t *sorted)
{
    const size_t widest =
        size_min(size_max(63 - (size_t)__builtin_clzll(count), RADIX_BITS_MIN), RADIX_BITS_MAX);
    const size_t passes = count <= FEW ? 0 : (sorter->key_bits + widest - 1) / widest;
    uint64_t *from = passes % 2 ? sorter->spare : sorted;
    uint64_t *to = passes % 2 ? sorted : sorter->spare;
    gather(bucket, sorter->store, from);
    if (passes == 0) {
        sort_few(sorted, count);
        return true;
    }
    const size_t width = (sorter->key_bits + passes - 1) / passes;
    const uint64_t mask = (UINT64_C(1) << width) - 1;
    size_t shift = 64 - passes * width;
    uint32_t *starts = sorter->counts[0];
    uint32_t *next_starts = sorter->counts[1];
    memset(starts, 0, sizeof *starts << width);
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & mask]++;
    for (size_t pass = 0; pass < passes; pass++, shift += width) {
        counts_to_starts(starts, mask + 1);
        memset(next_starts, 0, sizeof *starts << width);
        if (pass + 1 < passes) {
            for (size_t i = 0; i < count; i++) {
                const uint64_t key = from[i];
                to[starts[key >> shift & mask]++] = key;
                next_starts[key >> shift >> width & mask]++;
            }
        } else {
            for (size_t i = 0; i < count; i++)
                to[starts[from[i] >> shift]++] = from[i];
        }
        uint64_t *keys = from;
        from = to;
        to = keys;
        uint32_t *counts = starts;
        starts = next_starts;
        next_starts = counts;
        if (!workspace_has_time(sorter->store->workspace))
            return false;
    }
    return true;
}

bool sorter_init(struct sorter *sorter, struct placements *placements, size_t level_count,
                 struct store *store)
{
    assert(level_count > BUCKET_LEVELS && store->limit <= UINT32_MAX);
    *sorter = (struct sorter){.placements = placements,
                              .store = store,
                              .key_bits = (level_count - BUCKET_LEVELS) * DIGIT_BITS};
    size_t largest = 1;
    for (size_t i = 0; i < BUCKET_COUNT; i++) {
        sorter->sizes[i] = bucket_size(&placements->buckets[i]);
        largest = size_max(largest, sorter->sizes[i]);
    }
    sorter->spare = store_take(store, largest * sizeof *sorter->spare);
    for (size_t i = 0; i < COUNT_OF(sorter->counts); i++)
        sorter->counts[i] = store_take(store, sizeof(uint32_t) << RADIX_BITS_MAX);
    return sorter->spare && sorter->counts[0] && sorter->counts[1];
}

const uint64_t *sorter_take_bucket(struct sorter *sorter, size_t number)
{
    const size_t size = sorter->sizes[number];
    uint64_t *sorted = store_take(sorter->store, (size + PLACEMENTS_PADDING) * sizeof *sorted);
    if (!sorted || !sort_bucket(sorter, &sorter->placements->buckets[number], size, sorted))
        return NULL;
    memset(sorted + size, 0xff, PLACEMENTS_PADDING * sizeof *sorted);
    return sorted;
}
