/* Walks the trie depth first, and keeps for each node on the way the list of all the paths that
 * spell it. So a word's paths are all at hand at once, to choose the best and to count each tile
 * once.
 *
 * Without reuse, a path is only kept from stepping straight back. Whether it crosses itself is
 * checked when it reaches a word. */
#include "daemon/search/large/path_lists.h"

#include "daemon/search/large/list_grid.h"
#include "daemon/search/subtree_bounds.h"

enum {
    STEPS_AT_ONCE = 512,
    /* More steps than these mean a repetitive board, on which the general search does better. Each
     * node that is met allows some more. */
    STEPS_FOR_ANY_BOARD = 1 << 12,
    STEPS_FOR_A_CELL = 8,
    /* Without reuse, that search may have to try most paths too, to find a word's best one or all
     * its tiles. The listing then goes on for so many times as long, up to a limit for each start.
     */
    PATIENCE = 64,
    STEPS_FOR_A_HARD_START = 1 << 13,
};

/* One symbol of a path. */
struct step {
    uint32_t place;
    uint32_t before;   /* the step that it follows; 0 is the empty path */
    uint32_t spelling; /* 0 on a tile that is not unusual */
    uint8_t symbol;
    uint8_t left;      /* how many symbols of the spelling are still to come */
    uint8_t direction; /* by which it came onto its tile */
    bool has_touched;  /* one of the cells that wanted paths touch */
};

struct steps {
    struct step *items;
    size_t count, capacity;
};

/* How many words have been counted for a place, and the last of them. */
struct tile_count {
    uint32_t last_node, words;
};

struct lister {
    const struct search *search;
    struct listed_words *words;
    struct list_grid grid;
    struct subtree_bounds bounds;
    struct steps stack; /* the lists of the nodes on the way, and of their siblings */
    struct steps next;  /* those that follow one list, in no order */
    size_t steps_taken, steps_allowed, most_patient_steps;
    enum outcome outcome; /* once it has failed */

    struct tile_count *tile_counts, *start_counts; /* by place, if the query wants them */
};

/* What may follow a node. */
struct children {
    uint32_t symbols;
    uint8_t reach[SYMBOL_SEVERAL + 1]; /* how many more cells a word can take after each */
};

static bool stop(struct lister *lister, enum outcome outcome)
{
    lister->outcome = outcome;
    return false;
}

static bool reserve(struct lister *lister, struct steps *steps, size_t more)
{
    if (steps->count + more <= steps->capacity)
        return true;
    /* Steps are numbered in 32 bits. A list doubles as it grows, and must leave as much memory
     * again; else the general search, which needs far less, takes over. */
    struct workspace *workspace = lister->search->workspace;
    const size_t spare = workspace->allowance.memory - workspace->position.charged;
    if (steps->count + more > size_min(UINT32_MAX, spare / sizeof *steps->items) / 4)
        return stop(lister, OUTCOME_DECLINED);
    steps->items = workspace_extend(workspace, steps->items, steps->count + more, &steps->capacity,
                                    sizeof *steps->items);
    return steps->items || stop(lister, OUTCOME_HALTED);
}

/* Adds a step to `next` if it can still touch a cell that it must. There is room for it. */
static inline void offer(struct lister *lister, const struct children *children, struct step step,
                         bool is_allowed)
{
    const size_t distance = lister->grid.notes[step.place] & NOTE_DISTANCE;
    step.has_touched |= distance == 0;
    lister->next.items[lister->next.count] = step;
    lister->next.count +=
        (size_t)(is_allowed & (step.has_touched | (distance <= children->reach[step.symbol])));
}

/* Offers a step for each spelling of the tile at `step.place` that can come next. */
static bool enter_unusual(struct lister *lister, const struct children *children, struct step step,
                          size_t later)
{
    const struct list_grid *grid = &lister->grid;
    step.place = list_grid_unwrap(grid, step.place);
    const uint32_t *first = &grid->first_spellings[list_grid_tile(grid, step.place)];
    if (!reserve(lister, &lister->next, first[1] - first[0] + later))
        return false;
    for (step.spelling = first[0]; step.spelling < first[1]; step.spelling++) {
        const struct spelling *spelling = &grid->spellings[step.spelling];
        step.symbol = spelling->symbols[0];
        step.left = (uint8_t)(spelling->count - 1);
        offer(lister, children, step,
              children->symbols >> step.symbol & 1 && (!spelling->only_first || step.before == 0));
    }
    return true;
}

/* `next` has room for this step and `later` more. */
static inline bool enter(struct lister *lister, const struct children *children, struct step step,
                         bool is_allowed, size_t later)
{
    if (UNLIKELY(lister->grid.notes[step.place] & NOTE_UNUSUAL))
        return !is_allowed || enter_unusual(lister, children, step, later);
    step.symbol = lister->grid.grid.symbols[step.place];
    offer(lister, children, step, is_allowed);
    return true;
}

/* Takes the next symbol of a tile that has more. Returns whether a further tile may follow instead.
 */
static bool go_on_in_tile(struct lister *lister, const struct children *children, uint32_t number)
{
    struct step step = lister->stack.items[number];
    const struct spelling *spelling = &lister->grid.spellings[step.spelling];
    if (step.left == 0)
        return !spelling->only_last;
    step.symbol = spelling->symbols[spelling->count - step.left--];
    step.before = number;
    offer(lister, children, step, children->symbols >> step.symbol & 1);
    return false;
}

/* Adds to `next` all that follows some steps. The first loop only looks at neighbours, and has no
 * branches on what it finds. */
static bool follow_some(struct lister *lister, const struct children *children, size_t first,
                        size_t end)
{
    const struct grid *grid = &lister->grid.grid;
    const uint32_t wanted = children->symbols | UINT32_C(1) << SYMBOL_SEVERAL;
    const size_t directions = DIRECTIONS + (grid->onward[STAY] >> STAY);
    uint16_t moves[STEPS_AT_ONCE * NEIGHBOURS_MAX + 1];
    size_t count = 0;
    if (!reserve(lister, &lister->next, (end - first) * NEIGHBOURS_MAX + 1))
        return false;
    for (size_t i = first; i < end; i++) {
        const struct step *step = &lister->stack.items[i];
        if (UNLIKELY(step->spelling) && !go_on_in_tile(lister, children, (uint32_t)i))
            continue;
#pragma GCC unroll 9
        for (size_t direction = 0; direction < NEIGHBOURS_MAX; direction++) {
            if (direction == STAY && directions == DIRECTIONS)
                break;
            moves[count] = (uint16_t)((i - first) << 4 | direction);
            count +=
                wanted >> grid->symbols[(uint32_t)(step->place + grid->offsets[direction])] & 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t before = (uint32_t)first + (moves[i] >> 4);
        const uint8_t direction = moves[i] & 15;
        const struct step *from = &lister->stack.items[before];
        const struct step step = {.place = from->place + grid->offsets[direction],
                                  .before = before,
                                  .direction = direction,
                                  .has_touched = from->has_touched};
        if (!enter(lister, children, step, grid->onward[from->direction] >> direction & 1,
                   count - i))
            return false;
    }
    return true;
}

static bool spend_steps(struct lister *lister, size_t count)
{
    const size_t before = lister->steps_taken;
    lister->steps_taken += count;
    if (lister->steps_taken > lister->steps_allowed &&
        lister->steps_taken >
            size_min(PATIENCE * lister->steps_allowed, lister->most_patient_steps))
        return stop(lister, OUTCOME_DECLINED);
    return before / STEPS_AT_ONCE == lister->steps_taken / STEPS_AT_ONCE ||
           workspace_has_time(lister->search->workspace) || stop(lister, OUTCOME_HALTED);
}

/* Writes the steps that end each of a path's tiles, from the last. Returns their number, or 0 if
 * the path does not count. */
static inline size_t list_tiles(const struct lister *lister, uint32_t number, uint32_t *numbers,
                                uint32_t *places)
{
    const struct step *steps = lister->stack.items;
    size_t count = 0;
    if (!steps[number].has_touched || steps[number].left)
        return 0;
    for (; number; number = steps[number].before) {
        numbers[count] = number;
        places[count] = steps[number].place;
        count += steps[number].left == 0;
    }
    return lister->search->query.rules->reuse == REUSE_NEVER && grid_path_crosses(places, count)
               ? 0
               : count;
}

static const struct spelling *spelling_of(const struct lister *lister, const struct step *step,
                                          uint16_t tile)
{
    const struct list_grid *grid = &lister->grid;
    return &grid->spellings[step->spelling ? step->spelling : grid->first_spellings[tile]];
}

/* Fills `moves` too. */
static struct path score_path(const struct lister *lister, const struct word *word,
                              const uint32_t *numbers, size_t count, struct move *moves)
{
    const struct query *query = &lister->search->query;
    struct tile_score tiles = NO_TILES;
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &lister->stack.items[numbers[count - 1 - i]];
        const uint32_t cell = grid_cell(&lister->grid.grid, step->place);
        const struct spelling *spelling = spelling_of(lister, step, query->board->cells[cell]);
        tile_score_add(&tiles, board_tile_at(query->board, cell), spelling->value);
        moves[i] = (struct move){cell, spelling->letter};
    }
    return (struct path){moves, (uint32_t)count, tiles.gems,
                         scoring_word(query->rules, word->length, tiles.sum, tiles.multiplier)};
}

static bool keep_word(struct lister *lister, const struct word *word, struct path path)
{
    struct workspace *workspace = lister->search->workspace;
    struct listed_words *words = lister->words;
    words->hits = workspace_extend(workspace, words->hits, words->count, &words->capacity,
                                   sizeof *words->hits);
    if (!words->hits ||
        (query_wants(&lister->search->query, WANT_PATHS) && !path_keep(&path, workspace)))
        return stop(lister, OUTCOME_HALTED);
    words->hits[words->count++] = (struct hit){word, path};
    return true;
}

static inline void count_once(struct tile_count *tile, uint32_t node)
{
    tile->words += tile->last_node != node;
    tile->last_node = node;
}

static bool take_word(struct lister *lister, uint32_t node, size_t first, size_t end)
{
    const struct search *search = lister->search;
    const struct word *word = dictionary_word(search->dictionary, node);
    struct move moves[2][TRIE_DEPTH_MAX];
    struct path best = {0};
    if (!search_admits(search, word))
        return true;
    for (size_t number = first; number < end; number++) {
        uint32_t numbers[TRIE_DEPTH_MAX + 1];
        uint32_t places[TRIE_DEPTH_MAX + 1];
        const size_t count = list_tiles(lister, (uint32_t)number, numbers, places);
        for (size_t i = 0; lister->tile_counts && i < count; i++)
            count_once(&lister->tile_counts[places[i]], node);
        if (lister->start_counts && count)
            count_once(&lister->start_counts[places[count - 1]], node);
        if (count == 0 || (best.count && !search->scoring.path_matters))
            continue;
        struct path path = score_path(lister, word, numbers, count, moves[best.moves == moves[0]]);
        if (!best.count || score_beats(path.score, path.gems, best.score, best.gems))
            best = path;
        if (!search->scoring.path_matters && !lister->tile_counts)
            break;
    }
    return !best.count || keep_word(lister, word, best);
}

static struct children children_of(const struct lister *lister, uint32_t node)
{
    const struct node parent = lister->search->dictionary->nodes[node];
    struct children children = {parent.mask & NODE_CHILDREN, {0}};
    size_t child = parent.first;
    for (uint32_t rest = children.symbols; rest && !lister->grid.wants_all; rest &= rest - 1)
        children.reach[__builtin_ctz(rest)] = lister->bounds.nodes[child++].symbols;
    return children;
}

static bool visit(struct lister *lister, uint32_t node, size_t first, size_t end);

/* Sorts `next` onto the stack by symbol, and visits each child that has paths. */
static bool visit_children(struct lister *lister, uint32_t node)
{
    const size_t base = lister->stack.count;
    const size_t count = lister->next.count;
    uint32_t ends[SYMBOL_COUNT] = {0};
    uint32_t present = 0;
    if (!reserve(lister, &lister->stack, count))
        return false;
    const struct step *next = lister->next.items;
    struct step *sorted = lister->stack.items + base;
    for (size_t i = 0; i < count; i++) {
        ends[next[i].symbol]++;
        present |= UINT32_C(1) << next[i].symbol;
    }
    for (uint32_t rest = present, start = 0; rest; rest &= rest - 1) {
        start += ends[__builtin_ctz(rest)];
        ends[__builtin_ctz(rest)] = start - ends[__builtin_ctz(rest)];
    }
    for (size_t i = 0; i < count; i++)
        sorted[ends[next[i].symbol]++] = next[i];
    lister->stack.count += count;
    lister->next.count = 0;

    for (size_t first = base; present; present &= present - 1) {
        const unsigned symbol = (unsigned)__builtin_ctz(present);
        if (!visit(lister, node_child(lister->search->dictionary->nodes[node], symbol), first,
                   base + ends[symbol]))
            return false;
        first = base + ends[symbol];
    }
    lister->stack.count = base;
    return true;
}

/* The node's paths end with the steps from `first` to before `end`. */
static bool visit(struct lister *lister, uint32_t node, size_t first, size_t end)
{
    const struct children children = children_of(lister, node);
    lister->steps_allowed += grid_steps_for_a_node(&lister->grid.grid);
    if (lister->search->dictionary->nodes[node].mask & NODE_IS_WORD &&
        !take_word(lister, node, first, end))
        return false;
    for (size_t count; first < end; first += count) {
        count = size_min(end - first, STEPS_AT_ONCE);
        if (!spend_steps(lister, count) ||
            (children.symbols && !follow_some(lister, &children, first, first + count)))
            return false;
    }
    return !lister->next.count || visit_children(lister, node);
}

/* One first symbol at a time, so that the whole board is never on the stack. */
static bool start_with(struct lister *lister, unsigned symbol)
{
    const struct list_grid *grid = &lister->grid;
    struct children children = children_of(lister, 0);
    children.symbols = UINT32_C(1) << symbol;
    for (int pass = 0; pass < 2; pass++) {
        const uint8_t *symbols = grid->grid.symbols;
        const uint8_t *end = symbols + grid->grid.size;
        for (const uint8_t *at = symbols;
             (at = memchr(at, pass ? SYMBOL_SEVERAL : (int)symbol, (size_t)(end - at))); at++) {
            const struct step step = {.place = (uint32_t)(at - symbols), .direction = NO_DIRECTION};
            if ((grid->notes[step.place] & NOTE_DISTANCE) == NOTE_DISTANCE ||
                list_grid_unwrap(grid, step.place) != step.place)
                continue;
            if (!reserve(lister, &lister->next, 1) || !enter(lister, &children, step, true, 1))
                return false;
        }
    }
    return visit_children(lister, 0);
}

static size_t count_hard_starts(const struct search *search, const struct list_grid *grid)
{
    const bool is_hard = search->query.rules->reuse == REUSE_NEVER &&
                         (search->scoring.path_matters || query_wants(&search->query, WANT_TILES));
    size_t starts = 0;
    for (size_t place = 0; is_hard && place < grid->grid.size; place++)
        starts += (grid->notes[place] & NOTE_DISTANCE) != NOTE_DISTANCE;
    return starts;
}

/* These two do nothing if the solution has no such `totals`. */
static bool start_counts(const struct grid *grid, const uint32_t *totals,
                         struct tile_count **counts)
{
    if (totals)
        *counts = workspace_allocate_zeroed(grid->search->workspace, grid->size, sizeof **counts);
    return !totals || *counts;
}

static void add_counts(const struct grid *grid, uint32_t *totals, const struct tile_count *counts)
{
    for (uint32_t cell = 0; totals && cell < grid->search->query.board->cell_count; cell++)
        totals[cell] += counts[grid_place(grid, cell)].words;
}

enum outcome path_lists_run(const struct search *search, struct listed_words *words)
{
    struct lister lister = {.search = search, .words = words, .stack.count = 1};
    const struct grid *grid = &lister.grid.grid;
    const struct solution *solution = search->solution;
    if (!list_grid_init(&lister.grid, search) ||
        (!lister.grid.wants_all && !subtree_bounds_get(&lister.bounds, search, false)) ||
        !start_counts(grid, solution->tile_words, &lister.tile_counts) ||
        !start_counts(grid, solution->tile_starts, &lister.start_counts))
        return OUTCOME_HALTED;
    lister.steps_allowed = STEPS_FOR_ANY_BOARD + STEPS_FOR_A_CELL * grid->size;
    lister.most_patient_steps = STEPS_FOR_A_HARD_START * count_hard_starts(search, &lister.grid);
    words->is_whole = lister.grid.wants_all || search->query.through != NO_CELL;

    for (uint32_t rest = search->dictionary->nodes[0].mask; rest; rest &= rest - 1)
        if (!start_with(&lister, (unsigned)__builtin_ctz(rest)))
            return lister.outcome;
    add_counts(grid, solution->tile_words, lister.tile_counts);
    add_counts(grid, solution->tile_starts, lister.start_counts);
    return OUTCOME_SOLVED;
}
