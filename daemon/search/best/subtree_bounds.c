#include "daemon/search/best/subtree_bounds.h"

/* A smaller dictionary, such as a connection's extra words, must not displace the kept bounds. */
enum { KEPT_FROM_NODES = 1 << 14 };

struct kept_bounds {
    uint64_t serial; /* of the dictionary; 0 while there is none */
    uint8_t values[SYMBOL_COUNT];
    struct subtree_bound nodes[];
};

/* An escape takes the value of its best letter. The symbol after it then adds too much, which a
 * bound may. Returns the unit. */
static uint64_t value_symbols(const struct search *search, uint8_t values[SYMBOL_COUNT])
{
    const struct dictionary *dictionary = search->dictionary;
    uint64_t exact[SYMBOL_COUNT] = {0};
    uint64_t unit = 1;
    for (size_t i = 0; i < dictionary->letter_count; i++) {
        const struct letter *letter = &dictionary->alphabet[i];
        uint64_t value = scoring_letter(&search->scoring, letter->code_point);
        exact[letter->symbols[0]] = size_max(exact[letter->symbols[0]], value);
        unit = size_max(unit, (value + UINT8_MAX - 1) / UINT8_MAX);
    }
    for (size_t symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        values[symbol] = (uint8_t)((exact[symbol] + unit - 1) / unit);
    return unit;
}

/* Children stand after their parents, so one pass from the end does it. */
static bool fill(struct subtree_bound *bounds, const struct search *search, const uint8_t *values)
{
    static_assert(TRIE_DEPTH_MAX <= UINT8_MAX, "the sums fit their members");
    const struct node *nodes = search->dictionary->nodes;
    for (size_t node = search->dictionary->node_count; node-- > 0;) {
        const struct subtree_bound *child = &bounds[nodes[node].first];
        size_t value = 0;
        size_t top_letter = 0;
        size_t symbols = 0;
        for (uint32_t rest = nodes[node].mask & NODE_CHILDREN; rest; rest &= rest - 1, child++) {
            size_t letter = values[__builtin_ctz(rest)];
            value = size_max(value, child->value + letter);
            top_letter = size_max(top_letter, size_max(child->top_letter, letter));
            symbols = size_max(symbols, child->symbols + 1U);
        }
        bounds[node] =
            (struct subtree_bound){(uint16_t)value, (uint8_t)top_letter, (uint8_t)symbols};
        if (node % 16384 == 16383 && !workspace_has_time(search->workspace))
            return false;
    }
    return true;
}

bool subtree_bounds_get(struct subtree_bounds *bounds, const struct search *search)
{
    const struct dictionary *dictionary = search->dictionary;
    const size_t size =
        sizeof(struct kept_bounds) + dictionary->node_count * sizeof(struct subtree_bound);
    struct kept_bounds *kept =
        dictionary->node_count < KEPT_FROM_NODES
            ? workspace_allocate_zeroed(search->workspace, 1, size)
            : workspace_scratch(search->workspace, SCRATCH_SUBTREE_BOUNDS, size);
    if (!kept)
        return false;
    uint8_t values[SYMBOL_COUNT];
    *bounds = (struct subtree_bounds){kept->nodes, value_symbols(search, values)};
    if (kept->serial == dictionary->serial && memcmp(kept->values, values, sizeof values) == 0)
        return true;
    memcpy(kept->values, values, sizeof values);
    kept->serial = fill(kept->nodes, search, values) ? dictionary->serial : 0;
    return kept->serial;
}
