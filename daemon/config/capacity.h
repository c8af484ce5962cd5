/* How many processors and how much memory the system lets this process use. */
#pragma once

#include "common/base/base.h"

struct capacity {
    uint32_t processors;    /* by affinity and the cgroups' quotas, rounded up */
    uint64_t address_space; /* RLIMIT_AS, or UINT64_MAX */
    uint64_t memory;        /* the least of that, physical memory and the cgroups' limits */
};

/* Reads /proc and /sys under `root`, which is "" for the real ones. What cannot be read is taken
 * for no limit. */
struct capacity capacity_read(const char *root);
