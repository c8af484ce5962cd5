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

struct NAME(walker) {
    SET next[sizeof(SET) * 8];
    SET keep[sizeof(SET) * 8];
    uint32_t below[sizeof(SET) * 8]; /* the symbols before each slot's own */
    struct NAME(matcher) matcher;
};

/* Each step from `step` to `end` is so far only the moves that are left from the step before. Makes
 * the first of them, and queues a further step for the rest. Returns the new end. */
static inline size_t NAME(expand)(const struct NAME(walker) * walker, const struct node *nodes,
                                  struct path_tree *tree, size_t step, size_t end)
{
    for (; step < end && end < EXPANDED_MAX; step++) {
        SET moves = tree->NAME(moves)[step];
        size_t from = tree->before[step];
        size_t slot = NAME(lowest)(moves);
        struct node parent = nodes[tree->nodes[from]];
        size_t child = parent.first + count_bits(parent.mask & walker->below[slot]);
        __builtin_prefetch(&nodes[child]);
        tree->nodes[step] = (uint32_t)child;
        tree->choices[step] = (uint8_t)slot;
        tree->NAME(free)[step] = tree->NAME(free)[from] & walker->keep[slot];
        moves &= moves - 1;
        tree->NAME(moves)[end] = moves;
        tree->before[end] = (uint32_t)from;
        end += moves != 0;
    }
    return end;
}

/* Notes the steps that reach a word, and queues a step after each that can go on. Returns the new
 * end. */
static inline size_t NAME(visit)(const struct NAME(walker) * walker, const struct node *nodes,
                                 struct path_tree *tree, size_t step, size_t end,
                                 size_t *found_count)
{
    size_t found = *found_count;
    for (const size_t level_end = end; step < level_end; step++) {
        const struct node *node = &nodes[tree->nodes[step]];
        SET moves = NAME(match)(&walker->matcher, node) & walker->next[tree->choices[step]] &
                    tree->NAME(free)[step];
        tree->found[found] = (uint32_t)step;
        found += node->mask >> 31;
        tree->NAME(moves)[end] = moves;
        tree->before[end] = (uint32_t)step;
        end += moves != 0;
    }
    *found_count = found;
    return end;
}

static bool NAME(walk)(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                       struct path_tree *tree)
{
    struct NAME(walker) walker;
    for (size_t slot = 0; slot < graph->count; slot++) {
        walker.next[slot] = (SET)graph->next[slot];
        walker.keep[slot] = (SET)graph->keep[slot];
        walker.below[slot] = (UINT32_C(1) << graph->symbol[slot]) - 1;
    }
    NAME(matcher_init)(&walker.matcher, graph);

    size_t end = 1;
    for (SET starts = NAME(match)(&walker.matcher, nodes) & (SET)graph->starts; starts; end++) {
        tree->NAME(moves)[end] = starts & (SET)-starts;
        tree->before[end] = 0;
        starts &= starts - 1;
    }
    tree->NAME(free)[0] = (SET) ~(SET)0;
    tree->nodes[0] = tree->levels = tree->level_ends[0] = 0;
    size_t found = 0;
    for (size_t first = 1; first < end && tree->levels < levels;) {
        size_t level_end = NAME(expand)(&walker, nodes, tree, first, end);
        if (level_end >= EXPANDED_MAX)
            return false;
        end = NAME(visit)(&walker, nodes, tree, first, level_end, &found);
        tree->level_ends[++tree->levels] = (uint32_t)found;
        first = level_end;
    }
    return true;
}
