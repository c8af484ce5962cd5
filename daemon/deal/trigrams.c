#include "daemon/deal/trigrams.h"

enum { SYMBOL_BITS = 5, TRIGRAM_COUNT = 1 << 3 * SYMBOL_BITS };
_Static_assert(SYMBOL_NONE < 1 << SYMBOL_BITS, "a symbol must fit in its bits");

/* A word counts for two fifths of one that is a letter shorter, so long ones count for nothing. */
enum { ROOT_WEIGHT = 1 << 17 };

enum { WORTH_MAX = 4095, PATHS_THROUGH_A_CELL = 3 * NEIGHBOURS_MAX * NEIGHBOURS_MAX / 2 };

struct adjacent_cells {
    uint32_t count;
    uint32_t cells[NEIGHBOURS_MAX];
};

/* They depend only on the dictionary, so they are kept between requests. */
struct kept_worths {
    uint64_t serial;
    uint16_t worths[TRIGRAM_COUNT];
};

/* A trigram and its reverse have one number. */
static inline uint16_t trigram_of(uint32_t first, uint32_t middle, uint32_t last)
{
    const uint32_t low = first < last ? first : last;
    return (uint16_t)((middle << SYMBOL_BITS | low) << SYMBOL_BITS | (first ^ last ^ low));
}

/* Adds the words below a node to the sums of their trigrams, and returns their weight. */
static uint64_t weigh_words(const struct node *nodes, struct node node, uint32_t weight,
                            uint32_t first, uint32_t middle, uint64_t *sums)
{
    uint64_t total = node.mask & NODE_IS_WORD ? weight : 0;
    const struct node *child = &nodes[node.first];
    for (uint32_t rest = node.mask & NODE_CHILDREN; rest && weight > 2; rest &= rest - 1) {
        const uint32_t last = (uint32_t)__builtin_ctz(rest);
        const uint64_t below = weigh_words(nodes, *child++, weight * 2 / 5, middle, last, sums);
        if (first != SYMBOL_NONE)
            sums[trigram_of(first, middle, last)] += below;
        total += below;
    }
    return total;
}

static const uint16_t *get_worths(const struct dictionary *dictionary, struct workspace *workspace)
{
    struct kept_worths *kept = workspace_scratch(workspace, SCRATCH_TRIGRAMS, sizeof *kept);
    if (!kept || kept->serial == dictionary->serial)
        return kept ? kept->worths : NULL;
    uint64_t *sums = workspace_allocate_zeroed(workspace, TRIGRAM_COUNT, sizeof *sums);
    if (!sums)
        return NULL;
    weigh_words(dictionary->nodes, dictionary->nodes[0], ROOT_WEIGHT, SYMBOL_NONE, SYMBOL_NONE,
                sums);
    uint64_t most = 1;
    for (size_t i = 0; i < TRIGRAM_COUNT; i++)
        most = sums[i] > most ? sums[i] : most;
    for (size_t i = 0; i < TRIGRAM_COUNT; i++)
        kept->worths[i] = (uint16_t)(sums[i] * WORTH_MAX / most);
    kept->serial = dictionary->serial;
    return kept->worths;
}

/* Every path starts as the trigram of no letters. */
static void list_neighbours(struct trigrams *trigrams, uint32_t cell)
{
    const struct tray *tray = trigrams->tray;
    struct adjacent_cells *around = &trigrams->neighbours[cell];
    uint32_t cells[NEIGHBOURS_MAX];
    around->count = 0;
    for (size_t i = board_neighbours(&tray->board, tray->rules, cell, cells); i--;)
        if (cells[i] != cell)
            around->cells[around->count++] = cells[i];
    trigrams->symbols[cell] = SYMBOL_NONE;
    trigrams->counts[trigram_of(SYMBOL_NONE, SYMBOL_NONE, SYMBOL_NONE)] +=
        around->count * (around->count - 1) / 2;
}

bool trigrams_init(struct trigrams *trigrams, const struct tray *tray)
{
    const struct dictionary *dictionary = tray->lexicon->base;
    const struct board *board = &tray->board;
    struct workspace *workspace = board->workspace;
    const size_t tile_count = TILE_BUILT_IN + board->tile_count;
    *trigrams = (struct trigrams){.tray = tray, .worths = get_worths(dictionary, workspace)};
    trigrams->counts = workspace_allocate_zeroed(workspace, TRIGRAM_COUNT, sizeof(uint32_t));
    trigrams->tile_symbols = workspace_allocate(workspace, tile_count, 1);
    trigrams->symbols = workspace_allocate(workspace, board->cell_count, 1);
    trigrams->neighbours =
        workspace_allocate(workspace, board->cell_count, sizeof *trigrams->neighbours);
    if (workspace->halt)
        return false;
    for (size_t number = 0; number < tile_count; number++) {
        const struct tile *tile = board_tile(board, number);
        const struct letter *letter =
            tile->face_count ? dictionary_letter(dictionary, tile->faces[0].letters[0]) : NULL;
        trigrams->tile_symbols[number] = letter ? letter->symbols[0] : SYMBOL_NONE;
    }
    for (uint32_t cell = 0; cell < board->cell_count; cell++)
        list_neighbours(trigrams, cell);
    return true;
}

/* What a trigram's next path adds, when the board has `count` of them. */
static inline int32_t path_worth(const struct trigrams *trigrams, uint32_t trigram, uint32_t count)
{
    static const uint8_t shares[] = {128, 70, 38, 21, 12, 7, 5, 4};
    return trigrams->worths[trigram] * shares[size_min(count, COUNT_OF(shares) - 1)];
}

/* The paths that some new tiles change, each as the trigram that it was and the one that it is. */
struct changed_paths {
    struct {
        uint16_t old, new;
    } paths[2 * PATHS_THROUGH_A_CELL];
    size_t count;
};

/* Looks at a cell's tile, and lists the paths that it changes. */
static void see_cell(struct trigrams *trigrams, size_t cell, struct changed_paths *changed)
{
    const uint8_t *symbols = trigrams->symbols;
    const uint32_t old = symbols[cell];
    const uint32_t new = trigrams->tile_symbols[trigrams->tray->board.cells[cell]];
    const struct adjacent_cells *around = &trigrams->neighbours[cell];
    size_t count = changed->count;
    for (size_t i = 0; new != old &&i < around->count; i++) {
        const uint32_t next = symbols[around->cells[i]];
        for (size_t j = 0; j < i; j++, count++) { /* the paths with the cell in the middle */
            const uint32_t other = symbols[around->cells[j]];
            changed->paths[count].old = trigram_of(other, old, next);
            changed->paths[count].new = trigram_of(other, new, next);
        }
        const struct adjacent_cells *beyond = &trigrams->neighbours[around->cells[i]];
        for (size_t j = 0; j < beyond->count; j++) { /* and those that start there */
            const uint32_t last = symbols[beyond->cells[j]];
            changed->paths[count].old = trigram_of(old, next, last);
            changed->paths[count].new = trigram_of(new, next, last);
            count += beyond->cells[j] != cell;
        }
    }
    changed->count = count;
    trigrams->symbols[cell] = (uint8_t) new;
}

/* Returns how much the paths add to the guess. */
static int64_t count_paths(const struct trigrams *trigrams, const struct changed_paths *changed)
{
    uint32_t *counts = trigrams->counts;
    int64_t gain = 0;
    for (size_t i = 0; i < changed->count; i++) {
        gain -= path_worth(trigrams, changed->paths[i].old, --counts[changed->paths[i].old]);
        gain += path_worth(trigrams, changed->paths[i].new, counts[changed->paths[i].new]++);
    }
    return gain;
}

int64_t trigrams_guess(struct trigrams *trigrams, const size_t cells[2])
{
    const uint8_t seen[2] = {trigrams->symbols[cells[0]], trigrams->symbols[cells[1]]};
    struct changed_paths changed;
    changed.count = 0;
    see_cell(trigrams, cells[0], &changed);
    see_cell(trigrams, cells[1], &changed);
    const int64_t gain = count_paths(trigrams, &changed);
    for (size_t i = 0; i < changed.count; i++) {
        trigrams->counts[changed.paths[i].old]++;
        trigrams->counts[changed.paths[i].new]--;
    }
    trigrams->symbols[cells[0]] = seen[0];
    trigrams->symbols[cells[1]] = seen[1];
    return gain;
}

int64_t trigrams_update(struct trigrams *trigrams, size_t cell)
{
    struct changed_paths changed;
    changed.count = 0;
    see_cell(trigrams, cell, &changed);
    return count_paths(trigrams, &changed);
}

int64_t trigrams_update_all(struct trigrams *trigrams)
{
    int64_t gain = 0;
    for (size_t cell = 0; cell < trigrams->tray->board.cell_count; cell++)
        gain += trigrams_update(trigrams, cell);
    return gain;
}
