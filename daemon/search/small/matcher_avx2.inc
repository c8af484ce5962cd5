/* One shuffle, compare and movemask for every 32 slots. */

struct NAME(matcher) {
    struct lanes lanes[sizeof(SET) * 8 / 32];
};

static inline void NAME(matcher_init)(struct NAME(matcher) * matcher,
                                      const struct slot_graph *graph)
{
    for (size_t i = 0; i < COUNT_OF(matcher->lanes); i++)
        matcher->lanes[i] = lanes_of(graph->symbol + 32 * i);
}

static inline SET NAME(match)(const struct NAME(matcher) * matcher, const struct node *node)
{
    SET slots = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(matcher->lanes); i++)
        slots |= (SET)lanes_match(&matcher->lanes[i], node) << 32 * i;
    return slots;
}
