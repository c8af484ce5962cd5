#include "daemon/search/straight/harvest.h"

/* Where a word lies. */
struct sighting {
    const struct sighting *earlier;
    uint32_t start;
    uint8_t ray, tiles;
};

struct found_word {
    uint32_t node;
    struct path best;
    const struct sighting *last; /* if tiles are counted */
};

static uint32_t *index_slot(const struct harvest *harvest, uint32_t node)
{
    const size_t mask = harvest->index_size - 1;
    size_t at = (node * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
    while (harvest->index[at] && harvest->words[harvest->index[at] - 1].node != node)
        at = (at + 1) & mask;
    return &harvest->index[at];
}

static bool grow_index(struct harvest *harvest)
{
    harvest->index_size = size_max(harvest->index_size * 4, 256);
    harvest->index = workspace_allocate_zeroed(harvest->search->workspace, harvest->index_size,
                                               sizeof *harvest->index);
    for (size_t i = 0; harvest->index && i < harvest->count; i++)
        *index_slot(harvest, harvest->words[i].node) = (uint32_t)i + 1;
    return harvest->index;
}

/* A new one has room for a move for each letter, and no path yet. */
static struct found_word *find_or_add(struct harvest *harvest, uint32_t node, size_t length)
{
    struct workspace *workspace = harvest->search->workspace;
    if (harvest->count * 2 >= harvest->index_size && !grow_index(harvest))
        return NULL;
    uint32_t *slot = index_slot(harvest, node);
    if (!*slot) {
        const struct move *room = workspace_allocate(workspace, length, sizeof *room);
        harvest->words = workspace_extend(workspace, harvest->words, harvest->count,
                                          &harvest->capacity, sizeof *harvest->words);
        if (!room || !harvest->words)
            return NULL;
        harvest->words[harvest->count++] = (struct found_word){node, {.moves = room}, NULL};
        *slot = (uint32_t)harvest->count;
    }
    return &harvest->words[*slot - 1];
}

static bool take_path(struct line_walk *walk, uint32_t node, size_t length, const struct path *path)
{
    struct harvest *harvest = (struct harvest *)walk;
    const struct query *query = &harvest->search->query;
    const uint32_t bit = UINT32_C(1) << node % 32;
    if (length < query->rules->min_length || harvest->settled[node / 32] & bit ||
        (query->through != NO_CELL && !path_has_cell(path, query->through)))
        return true;
    struct found_word *word = find_or_add(harvest, node, length);
    if (!word)
        return false;
    if (!harvest->needs_every_path)
        harvest->settled[node / 32] |= bit;
    if (!word->best.count ||
        score_beats(path->score, path->gems, word->best.score, word->best.gems)) {
        const struct move *room = word->best.moves;
        word->best = *path;
        word->best.moves = memcpy((void *)room, path->moves, path->count * sizeof *room);
    }
    if (!query_wants(query, WANT_TILES))
        return true;
    struct sighting *sighting = workspace_allocate(harvest->search->workspace, 1, sizeof *sighting);
    if (sighting)
        *sighting = (struct sighting){word->last, path->moves[0].cell, (uint8_t)walk->ray,
                                      (uint8_t)path->count};
    word->last = sighting;
    return sighting;
}

bool harvest_init(struct harvest *harvest, struct search *search)
{
    const struct query *query = &search->query;
    const size_t node_count = search->dictionary->node_count;
    *harvest = (struct harvest){
        .walk = {query->board, &search->scoring, search->dictionary,
                 .longest = query->rules->max_length, .take = take_path},
        .settled =
            workspace_allocate_zeroed(search->workspace, node_count / 32 + 1, sizeof(uint32_t)),
        .search = search,
        .needs_every_path = search->scoring.path_matters || query_wants(query, WANT_TILES),
    };
    /* Only wildcards can reach enough of the trie for this to pay. */
    if (search->traits & TRAIT_WILD && !harvest->needs_every_path && query->through == NO_CELL) {
        harvest->walk.progress = workspace_allocate_zeroed(search->workspace, node_count, 1);
        if (!harvest->walk.progress)
            return false;
    }
    return harvest->settled && line_walk_init(&harvest->walk);
}

/* For each cell, the last word, from 1, that was counted there. */
struct counted {
    uint32_t passing, starting;
};

static void count_cells(const struct harvest *harvest, uint32_t number, struct counted *counted)
{
    const struct query *query = &harvest->search->query;
    struct solution *solution = harvest->search->solution;
    for (const struct sighting *line = harvest->words[number - 1].last; line;
         line = line->earlier) {
        if (solution->tile_starts)
            solution->tile_starts[line->start] += counted[line->start].starting != number;
        counted[line->start].starting = number;
        for (uint32_t i = 0, cell = line->start; i < line->tiles; i++) {
            solution->tile_words[cell] += counted[cell].passing != number;
            counted[cell].passing = number;
            cell = ray_next(query->board, query->rules->wrap, harvest->walk.rays[line->ray], cell);
        }
    }
}

bool harvest_finish(struct harvest *harvest)
{
    struct search *search = harvest->search;
    const bool counts_cells = query_wants(&search->query, WANT_TILES);
    struct counted *counted = workspace_allocate_zeroed(
        search->workspace, counts_cells ? search->query.board->cell_count : 0, sizeof *counted);
    for (uint32_t i = 0; counted && i < harvest->count; i++) {
        const struct word *word = dictionary_word(search->dictionary, harvest->words[i].node);
        if (!search_admits(search, word))
            continue;
        if (counts_cells)
            count_cells(harvest, i + 1, counted);
        if (!search_add(search, word, harvest->words[i].best) ||
            (i % 1024 == 0 && !workspace_has_time(search->workspace)))
            return false;
    }
    return counted;
}
