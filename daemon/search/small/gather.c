/* A level's paths all have one length, so going level by level makes every loop predictable. No
 * word is read here unless it has to be. */
#include "daemon/search/small/gather.h"

struct gathering {
    struct search *search;
    const struct slot_graph *graph;
    const struct path_tree *tree;
    const struct path_worth *worths;
    struct move move_of[SLOTS_MAX];
    bool may_pack;
    struct move *room; /* for the next path's moves */
};

/* Both of these follow a step back to the root. A tile of several slots gives one move. */
ALWAYS_INLINE void trace(struct gathering *gathering, uint32_t step, size_t level, struct hit *hit)
{
    const uint32_t *const before = gathering->tree->before;
    const uint8_t *const slots = gathering->tree->slots;
    struct move *first = gathering->room += level;
    for (size_t i = 0; i < level; i++, step = before[step]) {
        first[-1] = gathering->move_of[slots[step]];
        first -= gathering->graph->ends_tile[slots[step]];
    }
    hit->path.moves = first;
    hit->path.count = (uint32_t)(gathering->room - first);
}

ALWAYS_INLINE void pack(const struct gathering *gathering, uint32_t step, size_t level,
                        struct hit *hit, bool slots_are_cells)
{
    const uint32_t *const before = gathering->tree->before;
    const uint8_t *const slots = gathering->tree->slots;
    uint64_t cells = 0;
    uint32_t count = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < level; i++, step = before[step]) {
        const uint8_t slot = slots[step];
        const uint32_t ends = slots_are_cells ? 1 : gathering->graph->ends_tile[slot];
        cells =
            cells << PACKED_BITS * ends | (slots_are_cells ? slot : gathering->graph->cell[slot]);
        count += ends;
    }
    path_pack(&hit->path, cells);
    hit->path.count = count;
}

/* `is_usual` promises packed paths, one slot for each tile, scores by length, and no word to
 * refuse.
 */
ALWAYS_INLINE void gather_level(struct gathering *gathering, size_t level, bool is_usual)
{
    const struct search *search = gathering->search;
    const struct path_tree *tree = gathering->tree;
    const struct rules *rules = search->query.rules;
    const bool must_check = !is_usual && gather_must_check(search, gathering->graph);
    const bool has_escapes = !is_usual && gathering->graph->has_escapes;
    const bool wants_hits = is_usual || search->query.wants;
    const bool packs = is_usual || (gathering->may_pack && level <= PACKED_MOVES);
    const bool traces = !packs && query_wants(&search->query, WANT_PATHS);
    const struct path_worth *worths = is_usual ? NULL : gathering->worths;
    const char *const words = search->dictionary->words;
    const uint32_t *const word_at = search->dictionary->word_at;
    const uint64_t level_score = scoring_word(rules, level, 0, 1);
    struct solution *solution = search->solution;
    size_t count = solution->count;
    uint64_t score = solution->score;
    /* The deepest levels come first, so later ones seldom have a rival for the longest word. */
    const bool may_be_longest = !solution->longest || solution->longest->length <= level;
    for (size_t i = tree->level_ends[level - 1], end = tree->level_ends[level]; i < end; i++) {
        const struct word *word = (const struct word *)(words + word_at[tree->found[i]]);
        if (must_check && !search_admits(search, word))
            continue;
        struct path_worth worth = {level_score, 0};
        if (worths)
            worth = worths[i];
        else if (has_escapes)
            worth.score = scoring_word(rules, word->length, 0, 1);
        if (wants_hits) {
            struct hit *hit = &solution->hits[count];
            __builtin_prefetch(word);
            *hit = (struct hit){word, {.gems = worth.gems, .score = worth.score}};
            if (packs)
                pack(gathering, tree->found_steps[i], level, hit, is_usual);
            else if (traces)
                trace(gathering, tree->found_steps[i], level, hit);
        }
        count++;
        score = score_add(score, worth.score);
        if (may_be_longest)
            solution_offer_longest(solution, word);
    }
    solution->count = count;
    solution->score = score;
}

static bool make_room(struct gathering *gathering)
{
    const struct search *search = gathering->search;
    const struct path_tree *tree = gathering->tree;
    struct solution *solution = search->solution;
    size_t moves = 0;
    if (!search->query.wants)
        return true;
    for (size_t level = gathering->may_pack ? PACKED_MOVES + 1 : 1;
         level <= tree->levels && query_wants(&search->query, WANT_PATHS); level++)
        moves += level * (tree->level_ends[level] - tree->level_ends[level - 1]);
    for (size_t slot = 0; moves && slot < gathering->graph->count; slot++)
        gathering->move_of[slot] =
            (struct move){gathering->graph->cell[slot], gathering->graph->letter[slot]};
    gathering->room = workspace_allocate(search->workspace, moves, sizeof(struct move));
    solution->hit_capacity = solution->count + tree->level_ends[tree->levels];
    struct hit *hits = workspace_allocate(search->workspace, solution->hit_capacity, sizeof *hits);
    if (hits && solution->count) /* of an earlier layer */
        memcpy(hits, solution->hits, solution->count * sizeof *hits);
    solution->hits = hits;
    return hits && gathering->room;
}

bool gather_words(struct search *search, const struct slot_graph *graph,
                  const struct path_tree *tree, const struct path_worth *worths)
{
    struct gathering gathering; /* too large to zero for each board */
    gathering.search = search;
    gathering.graph = graph;
    gathering.tree = tree;
    gathering.worths = worths;
    gathering.room = NULL;
    gathering.may_pack = query_wants(&search->query, WANT_PACKING) &&
                         search->query.board->cell_count <= PACKED_CELLS &&
                         !(search->traits & TRAIT_WILD);
    if (!make_room(&gathering))
        return false;
    const bool is_usual = gathering.may_pack && graph->count == search->query.board->cell_count &&
                          !worths && !gather_must_check(search, graph);
    for (size_t level = tree->levels; level >= search->query.rules->min_length; level--) {
        if (is_usual && level <= PACKED_MOVES)
            gather_level(&gathering, level, true);
        else
            gather_level(&gathering, level, false);
    }
    return true;
}
