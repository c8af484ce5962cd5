/* Matches 32 slots at a time. */

struct NAME(matcher) {
    struct slot_symbols lanes[sizeof(SET) * 8 / 32];
};

static inline void NAME(matcher_init)(struct NAME(matcher) * matcher,
                                      const struct slot_graph *graph)
{
    for (size_t i = 0; i < COUNT_OF(matcher->lanes); i++)
        matcher->lanes[i] = slot_symbols_of(graph->symbol + 32 * i);
}

static inline SET NAME(match)(const struct NAME(matcher) * matcher, const struct node *node)
{
    SET slots = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(matcher->lanes); i++)
        slots |= (SET)match_slots(&matcher->lanes[i], node_in_lanes(node)) << 32 * i;
    return slots;
}
