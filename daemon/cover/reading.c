#include "daemon/cover/reading.h"

#include "daemon/search/bits.h"

enum { TICKS_FOR_A_CHOICE = 4, TICKS_FOR_A_COVER = 32 };

struct draft {
    const struct tiling *tiling;
    size_t fewest_parts, most_parts;
    uint64_t only_parts; /* the areas whose words are all too short to stand alone */
    struct cover cover;  /* in the making */
};

/* What the choices so far leave. */
struct choices {
    uint64_t unread;  /* a mask of places in the tiling */
    uint64_t squares; /* those that are passed through */
    size_t count;
    int32_t cost; /* with each unread area at its least */
};

static bool may_be_kept(const struct draft *draft, int32_t cost)
{
    return effort_spend(draft->tiling->effort, TICKS_FOR_A_CHOICE) &&
           cost <= cover_ranking_bar(draft->tiling->ranking);
}

/* Takes a placement for the area at `place`, which costs `extra` more than was counted for that. */
static struct choices choose(struct draft *draft, struct choices before, size_t place,
                             const struct placement *placement, int32_t extra)
{
    draft->cover.placements[before.count] = placement;
    return (struct choices){before.unread & ~layout_bit(place), before.squares | placement->squares,
                            before.count + 1, before.cost + extra};
}

static void read_others(struct draft *draft, struct choices before)
{
    const struct tiling *tiling = draft->tiling;
    if (!before.unread) {
        draft->cover.cost = before.cost;
        cover_ranking_offer(tiling->ranking, &draft->cover);
        effort_spend(tiling->effort, TICKS_FOR_A_COVER + tiling->ranking->count);
        return;
    }
    const size_t place = lowest_bit(before.unread);
    const struct area *area = tiling->areas[place];
    for (const struct placement *one = area->placements; one; one = one->next) {
        const int32_t extra = one->costs.alone - area->cost_alone;
        if (may_be_kept(draft, before.cost + extra) && !(one->squares & before.squares))
            read_others(draft, choose(draft, before, place, one, extra));
    }
}

/* The placements so far are the spanning word, so every other area must stand alone. */
static void end_spanning(struct draft *draft, struct choices choices)
{
    for (uint64_t rest = choices.unread; rest; rest &= rest - 1) {
        const struct area *area = draft->tiling->areas[lowest_bit(rest)];
        choices.cost += area->cost_alone - area->cost;
    }
    draft->cover.parts = choices.count;
    read_others(draft, choices);
}

static size_t last_cell(const struct placement *placement)
{
    return placement->path[placement->count - 1];
}

/* Ends the spanning word with the parts so far, if they make one. */
static void try_chain(struct draft *draft, struct choices choices)
{
    const struct layout *layout = draft->tiling->layout;
    const struct rules *rules = draft->tiling->order->board->rules;
    const struct placement *const *parts = draft->cover.placements;
    uint64_t cells = 0;
    size_t length = 0;
    for (size_t i = 0; i < choices.count; i++) {
        cells |= parts[i]->cells;
        length += parts[i]->word->length;
    }
    if (!layout_is_spanned(layout, cells) || choices.unread & draft->only_parts ||
        (choices.count > 1 && (length < rules->min_length || length > rules->max_length)))
        return;
    const size_t first = parts[0]->path[0];
    const size_t last = last_cell(parts[choices.count - 1]);
    choices.cost +=
        COST_OF_INNER_END * (!layout_is_on_edge(layout, first) + !layout_is_on_edge(layout, last));
    end_spanning(draft, choices);
}

/* Goes on with a spanning word of several parts, by a placement that starts beside its end. */
static void extend_chain(struct draft *draft, struct choices before)
{
    const struct tiling *tiling = draft->tiling;
    if (before.count >= size_max(draft->fewest_parts, 2))
        try_chain(draft, before);
    if (before.count == draft->most_parts ||
        before.count + layout_count(before.unread & draft->only_parts) > draft->most_parts)
        return;
    const size_t end = before.count ? last_cell(draft->cover.placements[before.count - 1]) : 0;
    const uint64_t starts = before.count ? tiling->layout->neighbours[end] : UINT64_MAX;
    for (uint64_t rest = before.unread; rest; rest &= rest - 1) {
        const size_t place = lowest_bit(rest);
        const struct area *area = tiling->areas[place];
        if (!(area->cells & starts))
            continue;
        for (const struct placement *one = area->placements; one; one = one->next) {
            const uint64_t join = before.count ? tiling->layout->squares[end][one->path[0]] : 0;
            const int32_t extra = one->costs.part - area->cost;
            if (!may_be_kept(draft, before.cost + extra) || !(starts & layout_bit(one->path[0])) ||
                (one->squares | join) & before.squares || one->squares & join)
                continue;
            struct choices after = choose(draft, before, place, one, extra);
            after.squares |= join;
            extend_chain(draft, after);
        }
    }
}

static void try_single_words(struct draft *draft, struct choices before)
{
    for (size_t place = 0; place < draft->tiling->count; place++) {
        const struct area *area = draft->tiling->areas[place];
        for (const struct placement *one = area->placements; one; one = one->next) {
            const int32_t extra = one->costs.spanning - area->cost;
            if (may_be_kept(draft, before.cost + extra))
                try_chain(draft, choose(draft, before, place, one, extra));
        }
    }
}

void reading_offer_covers(const struct tiling *tiling)
{
    const struct cover_order *order = tiling->order;
    struct draft draft = {.tiling = tiling, .cover.count = tiling->count};
    struct choices none = {0};
    for (size_t place = 0; place < tiling->count; place++) {
        none.unread |= layout_bit(place);
        none.cost += tiling->areas[place]->cost;
        if (tiling->areas[place]->cost_alone >= COST_BARRED)
            draft.only_parts |= layout_bit(place);
    }
    if (!order->has_spanning) {
        end_spanning(&draft, none);
        return;
    }
    /* Where the number of words is known, the areas that are too many say how many parts. */
    draft.fewest_parts = order->strands ? tiling->count + 1 - order->strands : 1;
    draft.most_parts = order->strands ? draft.fewest_parts : SPANNING_PARTS_MAX;
    if (draft.fewest_parts == 1 && !draft.only_parts)
        try_single_words(&draft, none);
    if (draft.most_parts > 1)
        extend_chain(&draft, none);
}
