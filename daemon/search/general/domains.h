/* A word's path on a board of up to 64 cells, as a constraint problem. Each tile of the path has a
 * domain: the set of cells on which it may still lie. */
#pragma once

#include "common/rules/rules.h"
#include "daemon/dictionary/format.h"
#include "daemon/search/general/neighbour_table.h"

/* One way to divide a word among tiles. There is more than one only if a long face fits. */
struct reading {
    const struct neighbour_table *neighbours;
    bool may_reuse;
    size_t swaps;      /* the most that a path may make */
    uint64_t required; /* cells that it must use */

    size_t count;
    struct part {
        uint64_t unswapped; /* the cells that spell it with no swap */
        uint64_t value;     /* of its letters */
        size_t end;         /* the letters up to its last */
    } parts[TRIE_DEPTH_MAX];
};

static inline bool domain_is_settled(uint64_t domain)
{
    return !(domain & (domain - 1));
}

/* Takes from the domains some cells on which no path lies, and returns false if it finds that there
 * is no path. If every domain is then settled, they are a path. */
bool domains_narrow(const struct reading *reading, uint64_t *domains);

enum probe_result { PROBE_FOUND, PROBE_NONE, PROBE_UNSURE };

/* Tries to grow a path outwards from the tile `first`, with no narrowing. A path is
 * given as settled domains. */
enum probe_result domains_probe(const struct reading *reading, const uint64_t *domains,
                                size_t first, size_t most_steps, uint64_t *path);
