/* Nearly every line ends within three letters, and spells no word. So a sieve follows many lines at
 * once, without a branch, and passes on only those that reach a new word or a tile that is more
 * than one symbol. line_walk.c then does all that the rules ask with them. */
#include "daemon/search/straight/straight.h"

#include "daemon/search/straight/harvest.h"

enum { BATCH = 1024, SYMBOL_SPECIAL = SYMBOL_NONE + 1 };

/* A line in the sieve. */
struct lead {
    uint32_t start; /* its first place in the grid */
    uint32_t node;
};

struct sieve {
    struct harvest harvest;
    const struct search *search;
    uint8_t *grid; /* the board's symbols, with a border */
    size_t width;
    struct lead firsts[BATCH], leads[BATCH];
    uint32_t passed[2 * BATCH];
};

static uint8_t symbol_of(const struct dictionary *dictionary, const struct tile *tile)
{
    if (tile->traits & (TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG))
        return SYMBOL_SPECIAL;
    const struct letter *letter = dictionary_letter(dictionary, tile->faces[0].letters[0]);
    if (!letter)
        return SYMBOL_NONE;
    return letter->symbols[1] == SYMBOL_NONE ? letter->symbols[0] : SYMBOL_SPECIAL;
}

/* A line that wraps goes on past the border, which the sieve leaves to the walk. */
static bool make_grid(struct sieve *sieve)
{
    const struct search *search = sieve->search;
    const struct board *board = search->query.board;
    const size_t tile_count = TILE_BUILT_IN + board->tile_count;
    sieve->width = board->columns + 2;
    sieve->grid = workspace_allocate(search->workspace, board->rows + 2, sieve->width);
    uint8_t *symbols = workspace_allocate(search->workspace, tile_count, 1);
    if (!sieve->grid || !symbols)
        return false;
    for (size_t tile = 0; tile < tile_count; tile++)
        symbols[tile] = symbol_of(search->dictionary, board_tile(board, tile));
    memset(sieve->grid, search->query.rules->wrap ? SYMBOL_SPECIAL : SYMBOL_NONE,
           (board->rows + 2) * sieve->width);
    for (size_t row = 0; row < board->rows; row++) {
        const uint16_t *cells = board->cells + row * board->columns;
        uint8_t *places = sieve->grid + (row + 1) * sieve->width + 1;
        for (size_t column = 0; column < board->columns; column++)
            places[column] = symbols[cells[column]];
    }
    return true;
}

/* Takes each lead one step further, to the symbol `ahead` of its start. Returns how many go on. */
static inline size_t sift(struct sieve *sieve, const struct lead *leads, size_t count,
                          ptrdiff_t ahead, bool is_long_enough, size_t *passed_count)
{
    const struct node *const nodes = sieve->search->dictionary->nodes;
    const uint32_t *const settled = sieve->harvest.settled;
    const uint8_t *const grid = sieve->grid;
    size_t passed = *passed_count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const struct lead lead = leads[i];
        const struct node node = nodes[lead.node];
        const unsigned symbol = grid[lead.start + ahead];
        const uint32_t is_settled = settled[lead.node / 32] >> lead.node % 32;
        const uint32_t passes =
            (node.mask >> 31 & is_long_enough & ~is_settled) | (symbol == SYMBOL_SPECIAL);
        sieve->passed[passed] = lead.start;
        passed += passes;
        sieve->leads[kept] = (struct lead){lead.start, node_child(node, symbol)};
        kept += node.mask >> symbol & ~passes & 1;
    }
    *passed_count = passed;
    return kept;
}

/* Searches every line that starts on `count` places of the grid. */
static bool search_places(struct sieve *sieve, size_t first, size_t count)
{
    const struct rules *rules = sieve->search->query.rules;
    struct line_walk *walk = &sieve->harvest.walk;
    size_t always_passed = 0;
    for (size_t i = 0; i < count; i++)
        sieve->firsts[i] = (struct lead){(uint32_t)(first + i), 0};
    count = sift(sieve, sieve->firsts, count, 0, false, &always_passed);
    memcpy(sieve->firsts, sieve->leads, count * sizeof *sieve->firsts);
    for (size_t ray = 0; ray < walk->ray_count; ray++) {
        const ptrdiff_t step =
            walk->rays[ray].down * (ptrdiff_t)sieve->width + walk->rays[ray].right;
        size_t passed = always_passed;
        size_t left = count;
        for (size_t length = 1; left && length <= rules->max_length; length++)
            left = sift(sieve, length == 1 ? sieve->firsts : sieve->leads, left,
                        step * (ptrdiff_t)length, length >= rules->min_length, &passed);
        for (size_t i = 0; i < passed; i++) {
            const size_t row = sieve->passed[i] / sieve->width - 1;
            const size_t column = sieve->passed[i] % sieve->width - 1;
            if (column < sieve->width - 2 &&
                !line_walk_run(walk, (uint32_t)(row * (sieve->width - 2) + column), ray))
                return false;
        }
    }
    return workspace_has_time(sieve->search->workspace);
}

static enum outcome straight_search(struct search *search)
{
    if (!search->query.rules->directions)
        return OUTCOME_DECLINED;
    struct sieve *sieve = workspace_allocate(search->workspace, 1, sizeof *sieve);
    if (!sieve)
        return OUTCOME_HALTED;
    sieve->search = search;
    bool ok = make_grid(sieve) && harvest_init(&sieve->harvest, search);
    const size_t end = (search->query.board->rows + 1) * sieve->width;
    for (size_t first = sieve->width; ok && first < end; first += BATCH)
        ok = search_places(sieve, first, size_min(end - first, BATCH));
    return ok && harvest_finish(&sieve->harvest) ? OUTCOME_SOLVED : OUTCOME_HALTED;
}

/* rules_check has seen to it that no tile is reused or swapped. */
const struct method straight_method = {
    .search = straight_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = LINE_RULES,
    .wants = WANT_PATHS | WANT_STARTS,
    .takes_through = true,
};
