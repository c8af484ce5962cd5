/* The kernel lists every path that reaches a word. This file turns that list into a solution. */
#include "daemon/search/small.h"

#include "daemon/search/kernels.h"

#include <stdlib.h>

struct small_scratch {
    struct slot_graph graph;
    struct trail *trail;
    uint8_t *stamps; /* for each node: `stamp`, if its word has been met on this board */
    size_t stamp_count;
    uint8_t stamp;
};

static struct small_scratch *scratch_of(struct workspace *workspace)
{
    if (!workspace->small) {
        workspace->small = allocate_aligned(sizeof *workspace->small);
        workspace->small->trail = reallocate(NULL, 1, sizeof(struct trail));
    }
    return workspace->small;
}

struct trail *small_trail(struct workspace *workspace)
{
    return scratch_of(workspace)->trail;
}

void small_scratch_free(struct small_scratch *scratch)
{
    if (scratch) {
        free(scratch->trail);
        free(scratch->stamps);
        free(scratch);
    }
}

static void renew_stamp(struct small_scratch *scratch, size_t node_count)
{
    if (scratch->stamp_count < node_count) {
        free(scratch->stamps);
        scratch->stamps = allocate(node_count, 1);
        scratch->stamp_count = node_count;
    }
    if (++scratch->stamp == 0) {
        memset(scratch->stamps, 0, scratch->stamp_count);
        scratch->stamp = 1;
    }
}

/* Keeps in `found` only the first path to each word, from the level `least` on. One loop takes all
 * the levels, since the end of each loop is a mispredicted branch. Returns the number kept. */
static uint32_t keep_first_paths(struct small_scratch *scratch, size_t node_count, size_t least)
{
    renew_stamp(scratch, node_count);
    struct trail *trail = scratch->trail;
    const uint8_t *ends_tile = scratch->graph.ends_tile;
    uint8_t *stamps = scratch->stamps;
    const uint8_t stamp = scratch->stamp;
    uint32_t *kept_before = trail->moves_32; /* which the kernel is done with */
    const size_t start = trail->level_ends[size_min(least - 1, trail->levels)];
    const size_t end = trail->level_ends[trail->levels];
    uint32_t kept = 0;
    for (size_t i = start; i < end; i++) {
        uint32_t step = trail->found[i];
        uint8_t *mark = &stamps[trail->nodes[step]];
        kept_before[i] = kept;
        if (UNLIKELY(!ends_tile[trail->choices[step]]))
            continue;
        trail->found[kept] = step;
        kept += *mark != stamp;
        *mark = stamp;
    }
    kept_before[end] = kept;
    for (size_t level = 1; level <= trail->levels; level++)
        trail->level_ends[level] = kept_before[size_max(trail->level_ends[level], start)];
    return kept;
}

static const struct word *word_of(const struct search *search, const struct trail *trail,
                                  uint32_t step)
{
    return dictionary_word(search->dictionary, trail->nodes[step]);
}

/* When a level's words are all of one length and one score, counting them is enough. */
static void add_totals(struct search *search, const struct trail *trail)
{
    const struct rules *rules = search->query.rules;
    size_t deepest = 0;
    for (size_t level = rules->min_length; level <= trail->levels; level++) {
        size_t count = trail->level_ends[level] - trail->level_ends[level - 1];
        search->solution->count += count;
        search->solution->score += count * scoring_word(rules, level, 0, 1);
        deepest = count ? level : deepest;
    }
    if (deepest)
        for (size_t i = trail->level_ends[deepest - 1]; i < trail->level_ends[deepest]; i++)
            solution_offer_longest(search->solution, word_of(search, trail, trail->found[i]));
}

/* Writes the moves that lead to a step, backwards from `end`, which has room for `level`. */
static inline struct path path_to(const struct small_scratch *scratch, uint32_t step, size_t level,
                                  struct move *end)
{
    const struct trail *trail = scratch->trail;
    const struct slot_graph *graph = &scratch->graph;
    struct move *moves = end;
    for (; level > 0; level--) {
        uint8_t slot = trail->choices[step];
        moves[-1] = (struct move){graph->cell[slot], graph->letter[slot]};
        moves -= graph->ends_tile[slot];
        step = trail->before[step];
    }
    return (struct path){moves, (size_t)(end - moves), 0};
}

ALWAYS_INLINE bool add_word(struct search *search, const struct small_scratch *scratch,
                            uint32_t step, size_t level, uint64_t score)
{
    struct path path = {0};
    if (query_wants(&search->query, WANT_PATHS)) {
        struct move *room = workspace_allocate(search->workspace, level, sizeof *room);
        if (!room)
            return false;
        path = path_to(scratch, step, level, room + level);
    }
    path.score = score;
    return search_add(search, word_of(search, scratch->trail, step), path);
}

/* When any path of a word is as good as another. The longest go first, so that few others have to
 * be compared with them. */
static bool add_first_paths(struct search *search, const struct small_scratch *scratch,
                            uint32_t count)
{
    const struct trail *trail = scratch->trail;
    const struct rules *rules = search->query.rules;
    for (size_t i = count; i-- > 0;)
        __builtin_prefetch(word_of(search, trail, trail->found[i]));
    for (size_t level = trail->levels; level > 0; level--) {
        const uint64_t score = scoring_word(rules, level, 0, 1);
        for (size_t i = trail->level_ends[level - 1]; i < trail->level_ends[level]; i++) {
            const struct word *word = word_of(search, trail, trail->found[i]);
            if (search_admits(search, word) &&
                !add_word(search, scratch, trail->found[i], level,
                          word->length == level ? score : scoring_word(rules, word->length, 0, 1)))
                return false;
        }
    }
    return true;
}

/* What is known of a word from the paths met so far. */
struct contender {
    slot_set cells;
    uint64_t score;
    uint32_t step, level;
};

struct contest {
    uint64_t values[SLOTS_MAX];
    uint64_t multipliers[SLOTS_MAX];
    struct contender *words;
    uint32_t count;
    uint32_t *index; /* a hash table, by node, of places in `words`, plus one */
    size_t index_mask;
};

static bool open_contest(struct contest *contest, const struct search *search,
                         const struct small_scratch *scratch)
{
    const struct slot_graph *graph = &scratch->graph;
    for (size_t slot = 0; slot < graph->count; slot++) {
        const struct tile *tile = board_tile_at(search->query.board, graph->cell[slot]);
        bool counts = graph->ends_tile[slot];
        contest->values[slot] =
            counts ? scoring_face(&search->scoring, tile, &tile->faces[graph->face[slot]]) : 0;
        contest->multipliers[slot] = counts ? tile->word_multiplier : 1;
    }
    size_t paths = scratch->trail->level_ends[scratch->trail->levels];
    size_t size = 64;
    while (size < paths * 2)
        size *= 2;
    contest->count = 0;
    contest->index_mask = size - 1;
    contest->index = workspace_allocate_zeroed(search->workspace, size, sizeof *contest->index);
    contest->words = workspace_allocate(search->workspace, paths, sizeof *contest->words);
    return contest->index && contest->words;
}

static struct contender weigh_path(const struct contest *contest, const struct search *search,
                                   const struct small_scratch *scratch, uint32_t step,
                                   uint32_t level)
{
    struct contender path = {.step = step, .level = level};
    uint64_t sum = 0;
    uint64_t multiplier = 1;
    for (; level > 0; level--, step = scratch->trail->before[step]) {
        uint8_t slot = scratch->trail->choices[step];
        path.cells |= (slot_set)1 << scratch->graph.cell[slot];
        sum += contest->values[slot];
        multiplier = score_multiply(multiplier, contest->multipliers[slot]);
    }
    size_t length = scratch->graph.has_escapes ? word_of(search, scratch->trail, path.step)->length
                                               : path.level;
    path.score = scoring_word(search->query.rules, length, sum, multiplier);
    return path;
}

static void enter_path(struct contest *contest, const struct trail *trail, struct contender path)
{
    uint32_t node = trail->nodes[path.step];
    size_t at = (node * UINT64_C(0x9e3779b97f4a7c15) >> 32) & contest->index_mask;
    for (; contest->index[at]; at = (at + 1) & contest->index_mask) {
        struct contender *best = &contest->words[contest->index[at] - 1];
        if (trail->nodes[best->step] == node) {
            path.cells = best->cells |= path.cells;
            if (path.score > best->score)
                *best = path;
            return;
        }
    }
    contest->words[contest->count++] = path;
    contest->index[at] = contest->count;
}

/* When paths differ: in score, in passing a given cell, or in the tiles that they use. */
static bool add_best_paths(struct search *search, const struct small_scratch *scratch)
{
    const struct trail *trail = scratch->trail;
    const uint32_t through = search->query.through;
    struct contest contest;
    if (!open_contest(&contest, search, scratch))
        return false;
    for (uint32_t level = 1, i = 0; level <= trail->levels; level++) {
        for (; i < trail->level_ends[level]; i++) {
            uint32_t step = trail->found[i];
            __builtin_prefetch(&search->dictionary->word_at[trail->nodes[step]]);
            struct contender path = weigh_path(&contest, search, scratch, step, level);
            if (scratch->graph.ends_tile[trail->choices[step]] &&
                (through == NO_CELL || path.cells >> through & 1))
                enter_path(&contest, trail, path);
        }
    }
    uint32_t *tile_words = search->solution->tile_words;
    for (const struct contender *best = contest.words; best < contest.words + contest.count;
         best++) {
        if (!search_admits(search, word_of(search, trail, best->step)))
            continue;
        if (!add_word(search, scratch, best->step, best->level, best->score))
            return false;
        for (size_t cell = 0; tile_words && cell < search->query.board->cell_count; cell++)
            tile_words[cell] += (uint32_t)(best->cells >> cell) & 1;
    }
    return true;
}

enum outcome small_search(struct search *search)
{
    const struct query *query = &search->query;
    struct small_scratch *scratch = scratch_of(search->workspace);
    const struct slot_graph *graph = &scratch->graph;
    if (query->rules->swaps || !slots_build(&scratch->graph, search))
        return OUTCOME_DECLINED;
    size_t width = (size_t)(graph->count > 32) + (graph->count > 64);
    uint32_t levels = query->rules->max_length * (graph->has_escapes ? 2 : 1);
    if (!search->workspace->kernels->walk[width](graph, search->dictionary->nodes, levels,
                                                 scratch->trail))
        return OUTCOME_DECLINED;

    if (!search->scoring.by_length_alone || query->through != NO_CELL ||
        query_wants(query, WANT_TILES))
        return add_best_paths(search, scratch) ? OUTCOME_SOLVED : OUTCOME_HALTED;
    /* The longest word is most likely the last found, and is two cache misses away. */
    uint32_t paths = scratch->trail->level_ends[scratch->trail->levels];
    if (paths)
        __builtin_prefetch(word_of(search, scratch->trail, scratch->trail->found[paths - 1]));
    uint32_t count =
        keep_first_paths(scratch, search->dictionary->node_count, query->rules->min_length);
    if (query->wants || graph->has_escapes || query->lexicon->hidden_count)
        return add_first_paths(search, scratch, count) ? OUTCOME_SOLVED : OUTCOME_HALTED;
    add_totals(search, scratch->trail);
    return OUTCOME_SOLVED;
}
