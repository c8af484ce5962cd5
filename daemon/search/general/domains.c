#include "daemon/search/general/domains.h"

#include "daemon/search/bits.h"

/* For a shorter word, looking for dead ends costs more than it saves. */
enum { TILES_FOR_DEAD_ENDS = 12 };

/* Arc consistency: each cell needs a neighbour in the domain before, and in the one after. */
static bool keep_neighbours(const struct reading *reading, uint64_t *domains)
{
    for (size_t i = 1; i < reading->count; i++)
        domains[i] &= neighbour_table_spread(reading->neighbours, domains[i - 1]);
    if (!domains[reading->count - 1])
        return false;
    for (size_t i = reading->count - 1; i > 0; i--)
        domains[i - 1] &= neighbour_table_spread(reading->neighbours, domains[i]);
    return true;
}

/* `entries` are the cells that a path can come to, by the most swaps that it has made. Gives the
 * same after one more tile. */
static inline void pass_tile(const struct reading *reading, const uint64_t *entries,
                             uint64_t domain, uint64_t unswapped, uint64_t *after)
{
    for (size_t swaps = reading->swaps + 1; swaps-- > 0;) {
        const uint64_t ends = (entries[swaps] & unswapped) | (swaps ? entries[swaps - 1] : 0);
        after[swaps] = neighbour_table_spread(reading->neighbours, ends & domain);
    }
}

/* The same where the two sides of a cell, and the cell itself, have to share the swaps. */
static bool keep_neighbours_by_swaps(const struct reading *reading, uint64_t *domains)
{
    const size_t most = reading->swaps;
    uint64_t from_start[TRIE_DEPTH_MAX][RULES_SWAPS_MAX + 1];
    uint64_t from_end[RULES_SWAPS_MAX + 1];
    memset(from_start[0], 0xff, sizeof from_start[0]);
    memset(from_end, 0xff, sizeof from_end);
    for (size_t i = 0; i + 1 < reading->count; i++)
        pass_tile(reading, from_start[i], domains[i], reading->parts[i].unswapped,
                  from_start[i + 1]);
    for (size_t i = reading->count; i-- > 0;) {
        const uint64_t unswapped = reading->parts[i].unswapped;
        uint64_t reached = from_start[i][most] & from_end[0] & unswapped;
        for (size_t swaps = 0; swaps < most; swaps++)
            reached |= from_start[i][swaps] &
                       ((from_end[most - swaps] & unswapped) | from_end[most - swaps - 1]);
        domains[i] &= reached;
        if (!domains[i])
            return false;
        pass_tile(reading, from_end, domains[i], unswapped, from_end);
    }
    return true;
}

/* Takes the cell of each settled domain from the others, and returns whether any had it. */
static bool strike_settled(const struct reading *reading, uint64_t *domains)
{
    uint64_t settled = 0;
    uint64_t unsettled = 0;
    for (size_t i = 0; i < reading->count; i++) {
        const uint64_t own = domains[i] & -(uint64_t)domain_is_settled(domains[i]);
        settled |= own;
        unsettled |= domains[i] ^ own;
    }
    if (!(settled & unsettled))
        return false;
    for (size_t i = 0; i < reading->count; i++)
        domains[i] &= ~settled | -(uint64_t)domain_is_settled(domains[i]);
    return true;
}

/* A tile between two others needs two different neighbours for them. Returns whether that rules out
 * any cell. */
static bool strike_dead_ends(const struct reading *reading, uint64_t *domains)
{
    uint64_t struck = 0;
    for (size_t i = 1; i + 1 < reading->count; i++) {
        const uint64_t lost =
            domains[i] &
            ~neighbour_table_spread_twice(reading->neighbours, domains[i - 1] | domains[i + 1]);
        domains[i] ^= lost;
        struck |= lost;
    }
    return struck;
}

struct matching {
    const uint64_t *domains;
    uint64_t taken, visited;
    uint8_t owners[64];
};

/* Gives a tile a cell of its own, moving others along an augmenting path if need be. */
static bool match(struct matching *matching, size_t tile)
{
    const uint64_t domain = matching->domains[tile];
    uint64_t cells = domain & ~matching->taken;
    if (!cells) {
        cells = domain & ~matching->visited;
        matching->visited |= domain;
        while (cells && !match(matching, matching->owners[lowest_bit(cells)]))
            cells &= cells - 1;
        if (!cells)
            return false;
    }
    matching->taken |= cells & -cells;
    matching->owners[lowest_bit(cells)] = (uint8_t)tile;
    return true;
}

static bool match_all(struct matching *matching, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        matching->visited = 0;
        if (!match(matching, i))
            return false;
    }
    return true;
}

/* Finds a Hall set: tiles that have no more cells between them than they need, as when a word needs
 * every wildcard. Takes those cells from the other tiles, and returns whether any had one. */
static bool strike_hall_set(const struct matching *matching, size_t count, uint64_t *domains)
{
    uint64_t needed = matching->taken;
    for (uint64_t before = 0; needed != before;) {
        before = needed;
        for (uint64_t rest = needed; rest; rest &= rest - 1)
            if (domains[matching->owners[lowest_bit(rest)]] & ~needed)
                needed ^= rest & -rest;
    }
    uint64_t struck = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t lost = domains[i] & ~needed ? domains[i] & needed : 0;
        domains[i] ^= lost;
        struck |= lost;
    }
    return struck;
}

static bool has_required(const struct reading *reading, const uint64_t *domains)
{
    uint64_t missing = reading->required;
    for (size_t i = 0; missing && i < reading->count; i++)
        missing &= ~domains[i];
    return !missing;
}

bool domains_narrow(const struct reading *reading, uint64_t *domains)
{
    if (!reading->may_reuse)
        strike_settled(reading, domains);
    for (;;) {
        if (!(reading->swaps ? keep_neighbours_by_swaps : keep_neighbours)(reading, domains) ||
            !has_required(reading, domains))
            return false;
        if (reading->may_reuse)
            return true;
        if (strike_settled(reading, domains) ||
            (reading->count >= TILES_FOR_DEAD_ENDS && strike_dead_ends(reading, domains)))
            continue;
        struct matching matching = {.domains = domains};
        if (!match_all(&matching, reading->count))
            return false;
        if (!strike_hall_set(&matching, reading->count, domains))
            return true;
    }
}

/* The placing of one tile by a probe. */
struct step {
    uint64_t untried, used; /* cells */
    uint64_t free;          /* those that cost none of the spare swaps */
    uint8_t tile, beside;   /* the tile next to it, which is placed already */
    int8_t spare_swaps;     /* those that no later tile is sure to need */
};

/* The shorter side of `first` goes first, so that a dead end there is not met again and again. */
static void plan_steps(const struct reading *reading, const uint64_t *domains, size_t first,
                       struct step *steps)
{
    const size_t after = reading->count - 1 - first;
    struct step *step = steps;
    *step++ = (struct step){domains[first], .tile = (uint8_t)first,
                            .spare_swaps = (int8_t)reading->swaps};
    for (size_t side = 0; side < 2; side++) {
        const bool is_back = (first < after) == (side == 0);
        for (size_t i = 0; i < (is_back ? first : after); i++, step++) {
            step->beside = (uint8_t)(is_back ? first - i : first + i);
            step->tile = (uint8_t)(is_back ? step->beside - 1 : step->beside + 1);
        }
    }
    while (step-- > steps) {
        step->free = domains[step->tile] & reading->parts[step->tile].unswapped;
        if (!step->free && steps->spare_swaps > 0) {
            step->free = UINT64_MAX;
            steps->spare_swaps--;
        }
    }
}

enum probe_result domains_probe(const struct reading *reading, const uint64_t *domains,
                                size_t first, size_t most_steps, uint64_t *path)
{
    const uint64_t forbidden = reading->may_reuse ? 0 : UINT64_MAX;
    struct step steps[TRIE_DEPTH_MAX];
    struct step *step = steps;
    plan_steps(reading, domains, first, steps);
    step->untried &= step->spare_swaps ? UINT64_MAX : step->free;
    for (size_t budget = most_steps; budget > 0; budget--) {
        while (!step->untried)
            if (step-- == steps)
                return PROBE_NONE;
        const uint64_t cell = path[step->tile] = step->untried & -step->untried;
        const uint64_t used = step->used | cell;
        step->untried ^= cell;
        if (step == steps + reading->count - 1) {
            if (!(reading->required & ~used))
                return PROBE_FOUND;
            continue;
        }
        step++;
        step->used = used;
        step->spare_swaps = (int8_t)(step[-1].spare_swaps - !(cell & step[-1].free));
        step->untried = reading->neighbours->of_cell[lowest_bit(path[step->beside])] &
                        domains[step->tile] & ~(used & forbidden) &
                        (step->spare_swaps ? UINT64_MAX : step->free);
    }
    return PROBE_UNSURE;
}
