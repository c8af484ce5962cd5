#include "daemon/cover/prices.h"

#include "daemon/search/bits.h"

/* An item is what a cover takes exactly once: a cell, or after all of those a needed word. */
enum { ITEMS_MAX = 2 * COVER_OPEN_CELLS_MAX };

enum {
    ROUNDS = 20,
    STEPS_IN_A_ROUND = 20,
    FIRST_STRIDE = 250,
    STRIDE_PERCENT = 85, /* of the last round's */
    FALL_STRIDES_MAX = 7,
    /* The core of a round is the areas whose excess is below this margin and so many strides. */
    CORE_MARGIN = 500,
    CORE_STRIDES = 10,
    TICKS_FOR_A_COLUMN = 2,
};

struct pricing {
    struct areas *areas;
    size_t cell_count, item_count;
    int32_t prices[ITEMS_MAX];

    /* Only the areas of low excess can soon matter, so most steps look at no others. */
    struct column {
        const uint8_t *items;
        int32_t cost;
        uint32_t count;
    } * columns, *core;
    size_t core_count;
};

static bool list_columns(struct pricing *pricing, struct workspace *workspace)
{
    const struct areas *areas = pricing->areas;
    pricing->columns = workspace_allocate(workspace, 2 * areas->count, sizeof(struct column));
    if (!pricing->columns)
        return false;
    pricing->core = pricing->columns + areas->count;
    for (size_t i = 0; i < areas->count; i++) {
        const struct area *area = &areas->items[i];
        struct column *column = &pricing->columns[i];
        *column = (struct column){area->placements->path, area->cost, area->placements->count};
        if (area->needed == NOT_NEEDED)
            continue;
        uint8_t *items = workspace_allocate(workspace, column->count + 1, 1);
        if (!items)
            return false;
        column->items = memcpy(items, column->items, column->count);
        items[column->count++] = (uint8_t)(pricing->cell_count + area->needed);
    }
    return true;
}

static inline int32_t excess_of(const struct pricing *pricing, const struct column *column)
{
    int32_t excess = column->cost;
    for (size_t i = 0; i < column->count; i++)
        excess -= pricing->prices[column->items[i]];
    return excess;
}

/* Each item starts at the least share of any area that takes it. */
static void start_prices(struct pricing *pricing)
{
    for (size_t item = 0; item < pricing->item_count; item++)
        pricing->prices[item] = COST_BARRED;
    for (size_t i = 0; i < pricing->areas->count; i++) {
        const struct column *column = &pricing->columns[i];
        const int32_t share = column->cost / (int32_t)column->count;
        for (const uint8_t *item = column->items; item < column->items + column->count; item++)
            if (share < pricing->prices[*item])
                pricing->prices[*item] = share;
    }
}

static void choose_core(struct pricing *pricing, int32_t most)
{
    pricing->core_count = 0;
    for (size_t i = 0; i < pricing->areas->count; i++) {
        pricing->core[pricing->core_count] = pricing->columns[i];
        pricing->core_count += excess_of(pricing, &pricing->columns[i]) < most;
    }
}

/* A bargain is an area that costs less than its items. This raises the price of an item that no
 * bargain takes, and lowers that of one that several take. */
static void take_step(struct pricing *pricing, int32_t stride)
{
    uint32_t takers[ITEMS_MAX] = {0};
    for (size_t i = 0; i < pricing->core_count; i++) {
        const struct column *column = &pricing->core[i];
        if (excess_of(pricing, column) < 0)
            for (size_t j = 0; j < column->count; j++)
                takers[column->items[j]]++;
    }
    for (size_t item = 0; item < pricing->item_count; item++)
        pricing->prices[item] +=
            stride * (1 - (int32_t)size_min(takers[item], 1 + FALL_STRIDES_MAX));
}

/* The steps leave a few bargains, whose items are now lowered until none is left. */
static void remove_bargains(struct pricing *pricing)
{
    for (size_t i = 0; i < pricing->areas->count; i++) {
        const struct column *column = &pricing->columns[i];
        const int32_t excess = excess_of(pricing, column);
        for (size_t j = 0; excess < 0 && j < column->count; j++)
            pricing->prices[column->items[j]] += excess / (int32_t)column->count - 1;
    }
}

bool prices_set(struct areas *areas, const struct layout *layout, struct effort *effort,
                int64_t *sum)
{
    struct pricing pricing = {.areas = areas,
                              .cell_count = layout->count,
                              .item_count = layout->count + areas->needed_count};
    if (!list_columns(&pricing, effort->workspace))
        return false;
    start_prices(&pricing);
    int32_t stride = FIRST_STRIDE;
    for (int round = 0; round < ROUNDS; round++) {
        choose_core(&pricing, CORE_MARGIN + CORE_STRIDES * stride);
        for (int step = 0; step < STEPS_IN_A_ROUND; step++)
            take_step(&pricing, stride);
        stride = stride * STRIDE_PERCENT / 100 + 1;
        const size_t looked_at = areas->count + STEPS_IN_A_ROUND * pricing.core_count;
        if (!effort_spend(effort, TICKS_FOR_A_COLUMN * looked_at))
            return false;
    }
    remove_bargains(&pricing);
    for (size_t i = 0; i < areas->count; i++)
        areas->items[i].excess = excess_of(&pricing, &pricing.columns[i]);
    *sum = 0;
    for (size_t item = 0; item < pricing.item_count; item++)
        *sum += pricing.prices[item];
    return true;
}
