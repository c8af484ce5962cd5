/* A table for each byte of a mask, built for each board. */

struct NAME(matcher) {
    SET slots[4][256];
};

static inline void NAME(matcher_init)(struct NAME(matcher) * matcher,
                                      const struct slot_graph *graph)
{
    SET of_symbol[32] = {0};
    for (size_t slot = 0; slot < graph->count; slot++)
        of_symbol[graph->symbol[slot]] |= (SET)1 << slot;
#pragma GCC unroll 4
    for (size_t byte = 0; byte < 4; byte++) {
        SET *table = matcher->slots[byte];
        const size_t bits = size_min(SYMBOL_COUNT - byte * 8, 8);
        table[0] = 0;
#pragma GCC unroll 8
        for (size_t bit = 0; bit < 8; bit++)
            for (size_t lower = 0; bit < bits && lower < (size_t)1 << bit; lower++)
                table[((size_t)1 << bit) + lower] = table[lower] | of_symbol[byte * 8 + bit];
    }
}

static inline SET NAME(match)(const struct NAME(matcher) * matcher, const struct node *node)
{
    const uint8_t *bytes = (const uint8_t *)&node->mask;
    return matcher->slots[0][bytes[0]] | matcher->slots[1][bytes[1]] | matcher->slots[2][bytes[2]] |
           matcher->slots[3][bytes[3] & NODE_CHILDREN >> 24];
}
