#include "daemon/verbs/stats.h"

#include <sys/mman.h>

bool stats_init(struct stats *stats, size_t thread_count)
{
    *stats = (struct stats){.thread_count = thread_count, .started = clock_now()};
    void *zeros = mmap(NULL, thread_count * sizeof *stats->threads, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    stats->threads = zeros == MAP_FAILED ? NULL : zeros;
    return stats->threads;
}

void stats_free(struct stats *stats)
{
    if (stats->threads)
        munmap(stats->threads, stats->thread_count * sizeof *stats->threads);
}

static uint64_t peek(const atomic_uint_fast64_t *counter)
{
    return atomic_load_explicit(counter, memory_order_relaxed);
}

/* With one writer, this needs no locked instruction. */
static void add(atomic_uint_fast64_t *counter, uint64_t amount)
{
    atomic_store_explicit(counter, peek(counter) + amount, memory_order_relaxed);
}

void stats_count(struct counters *counters, enum verb verb, enum error_code code, uint64_t latency)
{
    size_t shift = (size_t)(60 - __builtin_clzll(latency | 8));
    atomic_uint_fast64_t *bucket = &counters->latencies[shift * 8 + (latency >> shift)];
    if (counters->is_shared) {
        counters->requests[verb]++;
        counters->errors[code]++;
        ++*bucket;
        counters->latency_sum += latency / 1000;
    } else {
        add(&counters->requests[verb], 1);
        add(&counters->errors[code], 1);
        add(bucket, 1);
        add(&counters->latency_sum, latency / 1000);
    }
}

void stats_total(const struct stats *stats, struct counters *total)
{
    *total = (struct counters){0};
    for (const struct counters *one = stats->threads; one < stats->threads + stats->thread_count;
         one++) {
        for (size_t i = 0; i <= NUMBER_OF_VERBS; i++)
            add(&total->requests[i], peek(&one->requests[i]));
        for (size_t i = 0; i < ERROR_CODE_COUNT; i++)
            add(&total->errors[i], peek(&one->errors[i]));
        for (size_t i = 0; i < LATENCY_BUCKETS; i++)
            add(&total->latencies[i], peek(&one->latencies[i]));
        add(&total->latency_sum, peek(&one->latency_sum));
    }
}

uint64_t stats_quantile(const struct counters *total, uint64_t thousandths)
{
    uint64_t count = 0;
    for (size_t i = 0; i < LATENCY_BUCKETS; i++)
        count += peek(&total->latencies[i]);
    uint64_t seen = 0;
    for (size_t i = 0; count && i < LATENCY_BUCKETS; i++) {
        seen += peek(&total->latencies[i]);
        if (seen * 1000 >= count * thousandths)
            return i < 8 ? i + 1 : (uint64_t)(8 + i % 8 + 1) << (i / 8 - 1);
    }
    return 0;
}
