/* Walks every path on a small board, a level at a time. The includer defines SET, an unsigned type
 * with a bit for each slot, and NAME(), and gives these for that type:
 *
 *   struct NAME(matcher), NAME(matcher_init)
 *   NAME(match)    the slots whose symbol is in a node's mask
 *   NAME(lowest)   the lowest slot of a set
 *
 * A recursive search spends its time on mispredicted branches and cache misses. Here two flat loops
 * alternate, with no branch in either: each writes its result regardless, and then advances the end
 * of the list by 0 or 1. A node is fetched a whole loop before it is read. */

struct NAME(branch) {
    SET moves;
    uint32_t link;
};

struct NAME(walker) {
    SET next[sizeof(SET) * 8];
    SET keep[sizeof(SET) * 8];
    uint32_t below[sizeof(SET) * 8]; /* the symbols before each slot's own */
    struct NAME(matcher) matcher;
};

/* Makes one move from each branch, and keeps those that have more. Returns their number. */
static inline size_t NAME(expand)(const struct NAME(walker) * walker, const struct node *nodes,
                                  struct trail *trail, size_t step, size_t count)
{
    struct NAME(branch) *branches = (struct NAME(branch) *)trail->branches;
    SET *free = (SET *)trail->free;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++, step++) {
        struct NAME(branch) branch = branches[i];
        size_t from = link_step(branch.link);
        size_t slot = NAME(lowest)(branch.moves);
        const struct node *node = &nodes[trail->nodes[from]];
        size_t child = node->first + count_bits(node->mask & walker->below[slot]);
        __builtin_prefetch(&nodes[child]);
        trail->nodes[step] = (uint32_t)child;
        trail->links[step] = branch.link | (uint32_t)slot;
        free[step] = free[from] & walker->keep[slot];
        branch.moves &= branch.moves - 1;
        branches[kept] = branch;
        kept += branch.moves != 0;
    }
    return kept;
}

/* Notes the steps that reach a word, and lists as branches those that can go on. */
static inline size_t NAME(visit)(const struct NAME(walker) * walker, const struct node *nodes,
                                 struct trail *trail, size_t step, size_t end, size_t *found_count)
{
    struct NAME(branch) *branches = (struct NAME(branch) *)trail->branches;
    const SET *free = (const SET *)trail->free;
    size_t found = *found_count;
    size_t count = 0;
    for (; step < end; step++) {
        const struct node *node = &nodes[trail->nodes[step]];
        SET reach = walker->next[link_choice(trail->links[step])] & free[step];
        SET moves = NAME(match)(&walker->matcher, node) & reach;
        size_t is_word = node->mask >> 31;
        trail->found[found] = (uint32_t)step;
        found += is_word;
        branches[count].moves = moves;
        branches[count].link = (uint32_t)step << 8;
        count += moves != 0;
    }
    *found_count = found;
    return count;
}

static bool NAME(walk)(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                       struct trail *trail)
{
    struct NAME(walker) walker;
    for (size_t slot = 0; slot < graph->count; slot++) {
        walker.next[slot] = (SET)graph->next[slot];
        walker.keep[slot] = (SET)graph->keep[slot];
        walker.below[slot] = (UINT32_C(1) << graph->symbol[slot]) - 1;
    }
    NAME(matcher_init)(&walker.matcher, graph);

    SET starts = NAME(match)(&walker.matcher, nodes) & (SET)graph->starts;
    *(struct NAME(branch) *)trail->branches = (struct NAME(branch)){starts, 0};
    *(SET *)trail->free = (SET) ~(SET)0;
    trail->nodes[0] = 0;
    trail->levels = trail->level_ends[0] = 0;
    size_t steps = 1;
    size_t found = 0;
    for (size_t count = starts != 0; count && trail->levels < levels;) {
        size_t first = steps;
        while (count) {
            if (steps + count > STEPS_MAX)
                return false;
            size_t kept = NAME(expand)(&walker, nodes, trail, steps, count);
            steps += count;
            count = kept;
        }
        count = NAME(visit)(&walker, nodes, trail, first, steps, &found);
        trail->level_ends[++trail->levels] = (uint32_t)found;
    }
    return true;
}
