/* Walks every path on a small board, a level at a time. The includer defines SET, an unsigned type
 * with a bit for each slot, and NAME(), and gives these for that type:
 *
 *   struct NAME(matcher), NAME(matcher_init)
 *   NAME(match)    the slots whose symbol is in a node's mask
 *   NAME(lowest)   the lowest slot of a set
 *
 * A recursive search spends its time on mispredicted branches and cache misses. Here two flat loops
 * alternate, with no branch in either: each writes its result regardless, and then advances the end
 * of its list by 0 or 1. A node is fetched a whole loop before it is read, and is read only once.
 * Each level writes over the one before, so the lists stay in the nearest cache. */

/* A path that can go on: all that its next steps need. */
struct NAME(branch) {
    struct node node;
    SET free;  /* the slots that it has not used */
    SET moves; /* those that it has yet to try next */
};

/* A step whose node is on its way into the cache. */
struct NAME(step) {
    SET free;
    uint32_t node, slot;
};

static_assert(sizeof(struct NAME(branch)) + sizeof(struct NAME(step)) <= WORK_SETS * sizeof(SET),
              "the tree has room for both lists");

struct NAME(walker) {
    SET next[sizeof(SET) * 8];
    SET keep[sizeof(SET) * 8];
    uint32_t below[sizeof(SET) * 8];    /* the symbols before each slot's own */
    uint32_t word_bit[sizeof(SET) * 8]; /* NODE_IS_WORD, or 0 in the middle of a tile */
    struct NAME(matcher) matcher;

    const struct node *nodes;
    struct path_tree *tree;
    struct NAME(branch) * branches;
    struct NAME(step) * steps;
    size_t first; /* the number in the tree of this level's first step */
    size_t found;
};

/* Turns each of `count` branches into the step of its first move, and queues the rest of its moves
 * as a further branch. Returns the number of steps, or `room` if they are too many. */
ALWAYS_INLINE size_t NAME(expand)(const struct NAME(walker) * walker, size_t count, size_t room,
                                  bool keeps_paths)
{
    const struct node *const nodes = walker->nodes;
    struct NAME(branch) *const branches = walker->branches;
    struct NAME(step) *const steps = walker->steps;
    uint32_t *const before = walker->tree->before + walker->first;
    uint8_t *const slots = walker->tree->slots + walker->first;
    const struct NAME(branch) *const limit = branches + room;
    struct NAME(branch) *end = branches + count;
    size_t i = 0;
    for (const struct NAME(branch) *branch = branches; branch < end; branch++, i++) {
        if (UNLIKELY(end >= limit))
            return room;
        SET moves = branch->moves;
        size_t slot = NAME(lowest)(moves);
        uint32_t child = branch->node.first + count_bits(branch->node.mask & walker->below[slot]);
        __builtin_prefetch(&nodes[child]);
        steps[i] = (struct NAME(step)){branch->free & walker->keep[slot], child, (uint32_t)slot};
        if (keeps_paths) {
            slots[i] = (uint8_t)slot;
            before[end - branches] = before[i];
        }
        moves &= moves - 1;
        *end = *branch;
        end->moves = moves;
        end += moves != 0;
    }
    return i;
}

/* Notes the steps that reach a word, and makes a branch of each that can go on. Returns their
 * number.
 */
ALWAYS_INLINE size_t NAME(visit)(struct NAME(walker) * walker, size_t step_count, bool keeps_paths)
{
    const struct NAME(matcher) *const matcher = &walker->matcher;
    const struct NAME(step) *const steps = walker->steps;
    struct NAME(branch) *const branches = walker->branches;
    uint32_t *const found_nodes = walker->tree->found;
    uint32_t *const found_steps = walker->tree->found_steps;
    uint32_t *const before = walker->tree->before + walker->first + step_count;
    const struct node *const nodes = walker->nodes;
    const size_t first = walker->first;
    size_t found = walker->found;
    struct NAME(branch) *end = branches;
    for (size_t i = 0; i < step_count; i++) {
        const struct NAME(step) step = steps[i];
        const struct node *node = &nodes[step.node];
        SET moves = NAME(match)(matcher, node) & walker->next[step.slot] & step.free;
        if (keeps_paths)
            found_steps[found] = before[end - branches] = (uint32_t)(first + i);
        found_nodes[found] = step.node;
        found += (node->mask & walker->word_bit[step.slot]) >> 31;
        *end = (struct NAME(branch)){*node, step.free, moves};
        end += moves != 0;
    }
    walker->found = found;
    walker->first += step_count;
    return (size_t)(end - branches);
}

ALWAYS_INLINE bool NAME(walk_levels)(struct NAME(walker) * walker, size_t count, uint32_t levels,
                                     bool keeps_paths)
{
    struct path_tree *tree = walker->tree;
    while (count && tree->levels < levels) {
        const size_t room = tree->capacity - walker->first;
        const size_t step_count = NAME(expand)(walker, count, room, keeps_paths);
        if (step_count == room)
            return false;
        count = NAME(visit)(walker, step_count, keeps_paths);
        tree->level_ends[++tree->levels] = (uint32_t)walker->found;
    }
    return true;
}

static bool NAME(walk)(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                       struct path_tree *tree)
{
    struct NAME(walker) walker;
    for (size_t slot = 0; slot < graph->count; slot++) {
        walker.next[slot] = (SET)graph->next[slot];
        walker.keep[slot] = (SET)graph->keep[slot];
        walker.below[slot] = (UINT32_C(1) << graph->symbol[slot]) - 1;
        walker.word_bit[slot] = graph->ends_tile[slot] * NODE_IS_WORD;
    }
    NAME(matcher_init)(&walker.matcher, graph);
    walker.nodes = nodes;
    walker.tree = tree;
    walker.steps = tree->work;
    walker.branches = (struct NAME(branch) *)(walker.steps + tree->capacity + 64);
    walker.first = 1;
    walker.found = 0;

    size_t count = 0;
    for (SET starts = NAME(match)(&walker.matcher, nodes) & (SET)graph->starts; starts; count++) {
        walker.branches[count] =
            (struct NAME(branch)){*nodes, (SET) ~(SET)0, starts & (SET)-starts};
        tree->before[1 + count] = 0;
        starts &= starts - 1;
    }
    tree->levels = tree->level_ends[0] = 0;
    return tree->keeps_paths ? NAME(walk_levels)(&walker, count, levels, true)
                             : NAME(walk_levels)(&walker, count, levels, false);
}
