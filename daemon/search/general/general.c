/* Walks the trie, not the board. Each node is met once, however many paths spell it, so wildcards,
 * swaps and boards of one letter cannot make the walk explode. */
#include "daemon/search/general/general.h"

#include "daemon/search/general/path_search.h"
#include "daemon/search/leaders.h"

enum { BLOCKS_BETWEEN_CLOCKS = 1024 };

struct general {
    struct search *search;
    struct prefix_cells prefix;
    struct path_search paths;
    struct start_cells starts;
    struct prefix_letter letters[ALPHABET_MAX];
    size_t work;
    bool keeps_leaders; /* and no other words */
};

static void count_cells(uint32_t *counts, const uint64_t *cells, size_t blocks)
{
    for (uint32_t cell = 0; cellset_next(cells, blocks, &cell); cell++)
        counts[cell]++;
}

static bool take_word(struct general *general, const struct word *word)
{
    struct search *search = general->search;
    struct path_search *paths = &general->paths;
    if (!general->prefix.levels[general->prefix.depth].has_end || !search_admits(search, word))
        return true;
    paths->least_score = general->keeps_leaders ? leaders_least_score(search) : 0;
    if (!path_search_run(paths))
        return false;
    if (!paths->found ||
        (general->keeps_leaders && !leaders_would_take(search, word, paths->best.score)))
        return true;
    struct path path = {.gems = paths->best.gems, .score = paths->best.score};
    if (query_wants(&search->query, WANT_PATHS)) {
        path = paths->best;
        if (!path_keep(&path, search->workspace))
            return false;
    }
    if (search->solution->tile_words)
        count_cells(search->solution->tile_words, paths->covered, general->prefix.blocks);
    if (search->solution->tile_starts)
        count_cells(search->solution->tile_starts, general->starts.found, general->prefix.blocks);
    return (general->keeps_leaders ? leaders_add : search_add)(search, word, path);
}

/* `escape` is the symbol that led to the node, if that was half a letter; else SYMBOL_NONE. */
static bool walk_children(struct general *general, uint32_t parent, unsigned escape)
{
    const struct dictionary *dictionary = general->search->dictionary;
    struct prefix_cells *prefix = &general->prefix;
    uint32_t child = dictionary->nodes[parent].first;
    for (uint32_t rest = dictionary->nodes[parent].mask & NODE_CHILDREN; rest;
         rest &= rest - 1, child++) {
        unsigned symbol = (unsigned)__builtin_ctz(rest);
        if (escape == SYMBOL_NONE && dictionary->escapes >> symbol & 1) {
            if (!walk_children(general, child, symbol))
                return false;
            continue;
        }
        general->work += prefix->blocks;
        if (general->work > BLOCKS_BETWEEN_CLOCKS) {
            general->work = 0;
            if (!workspace_has_time(prefix->workspace))
                return false;
        }
        size_t number = escape == SYMBOL_NONE ? dictionary->letter_of_symbols[symbol][SYMBOL_NONE]
                                              : dictionary->letter_of_symbols[escape][symbol];
        if (number == 0 || !prefix_cells_push(prefix, &general->letters[number - 1]))
            continue;
        bool is_word = dictionary->nodes[child].mask & NODE_IS_WORD;
        if ((is_word && !take_word(general, dictionary_word(dictionary, child))) ||
            !walk_children(general, child, SYMBOL_NONE))
            return false;
        prefix_cells_pop(prefix);
    }
    return true;
}

static enum outcome general_search(struct search *search)
{
    const struct query *query = &search->query;
    const struct dictionary *dictionary = search->dictionary;
    /* The words of an earlier dictionary may not be in the leaders' order. */
    struct general general = {
        .search = search, .keeps_leaders = search->top < SIZE_MAX && search->solution->count == 0};
    enum path_goal goal = query_wants(query, WANT_TILES) ? PATHS_COVER : PATHS_BEST;
    if (!prefix_cells_init(&general.prefix, query->board, &search->scoring,
                           size_min(dictionary->depth, query->rules->max_length)) ||
        !prefix_cells_make_table(&general.prefix) ||
        !path_search_init(&general.paths, &general.prefix, goal, query->through))
        return OUTCOME_HALTED;
    general.paths.takes_more_swaps = !query_wants(query, WANT_PATHS);
    if (query_wants(query, WANT_STARTS)) {
        if (!start_cells_init(&general.starts, &general.prefix))
            return OUTCOME_HALTED;
        general.paths.starts = &general.starts;
    }
    for (size_t i = 0; i < dictionary->letter_count; i++)
        general.letters[i] =
            prefix_cells_letter(&general.prefix, dictionary->alphabet[i].code_point);
    return walk_children(&general, 0, SYMBOL_NONE) ? OUTCOME_SOLVED : OUTCOME_HALTED;
}

const struct method general_method = {
    .search = general_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = GAME_RULES,
    .wants = WANT_PATHS | WANT_STARTS,
    .takes_through = true,
};
