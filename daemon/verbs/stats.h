/* Counts of what the daemon has done. Each thread that answers quick requests has counters of its
 * own, so counting takes no lock and shares no cache line; any thread may read them all. */
#pragma once

#include "common/protocol/verbs.h"

#include <stdatomic.h>

/* Latencies fall into eight buckets for each power of two of nanoseconds. */
enum { LATENCY_BUCKETS = 8 * 62 };

struct counters {
    _Alignas(64) atomic_uint_fast64_t requests[NUMBER_OF_VERBS + 1];
    atomic_uint_fast64_t errors[ERROR_CODE_COUNT];
    atomic_uint_fast64_t latencies[LATENCY_BUCKETS];
    atomic_uint_fast64_t latency_sum; /* in microseconds */
    bool is_shared;                   /* by several threads */
};

struct stats {
    struct counters *threads;
    size_t thread_count;
    uint64_t started;
    /* The loop's thread writes these. */
    atomic_size_t accepted, refused, dropped;

    atomic_size_t reloads, failed_reloads;
};

/* Counters take no memory until they are used. Returns false if the system has none. */
bool stats_init(struct stats *stats, size_t thread_count);
void stats_free(struct stats *stats);

void stats_count(struct counters *counters, enum verb verb, enum error_code code, uint64_t latency);

/* Adds up every thread's counters. */
void stats_total(const struct stats *stats, struct counters *total);

/* The latency, in nanoseconds, that `thousandths` of the requests stayed within. */
uint64_t stats_quantile(const struct counters *total, uint64_t thousandths);
