#include "daemon/fit/anneal.h"

#include "daemon/fit/settle.h"
#include "daemon/fit/vet.h"
#include "daemon/tray/affinity.h"

/* What a word costs when the board lacks it. */
enum { COST_NEAR = 2, COST_FAR = 3, COST_LOST = 4, COST_UNWANTED = 3 };

/* A word's cost is multiplied by its weight. That grows while the word is missing and slowly fades,
 * so that no local minimum lasts. A change that adds TEMPERATURE to the sum is taken one time in
 * two. */
enum { LEAST_WEIGHT = 16, TEMPERATURE = 5, CHANGES_BEFORE_GROWTH = 20, GROWTHS_BEFORE_FADING = 64 };

enum { UNWANTED_MAX = 256, CHANGE_TICKS = 4, TRACE_MOVES_MAX = 2000 };

/* A word that must be on the board, or one to avoid that an earlier board had. */
struct goal {
    struct puzzle_word *word;
    bool is_unwanted;
    uint32_t cost, weight;
};

struct annealer {
    struct puzzle *puzzle;
    uint64_t (*around)[256]; /* for each byte of a set of cells, their neighbours */
    size_t bytes;
    uint64_t open;
    bool may_reuse;
    uint32_t free[ANNEAL_CELLS_MAX];
    uint64_t *holders; /* for each piece, the cells that show it */

    struct goal *goals;
    size_t goal_count, blocks;
    uint64_t *users; /* for each piece, a set of goals in `blocks` numbers */
    uint64_t *unmet; /* such a set too */
    size_t unmet_count;
    struct recosting {
        uint32_t goal, cost;
    } * changes;
};

static inline uint64_t spread(const struct annealer *annealer, uint64_t cells)
{
    uint64_t(*around)[256] = annealer->around;
    uint64_t next = around[0][cells & 255] | around[1][cells >> 8 & 255];
    if (annealer->bytes > 2)
        next |= around[2][cells >> 16 & 255] | around[3][cells >> 24 & 255];
    if (annealer->bytes > 4)
        next |= around[4][cells >> 32 & 255] | around[5][cells >> 40 & 255] |
                around[6][cells >> 48 & 255] | around[7][cells >> 56];
    return next;
}

/* A search for a true path, backwards through the cells where each prefix can end. */
struct tracing {
    const struct annealer *annealer;
    struct puzzle_word *word;
    size_t length, moves;
    uint64_t ends[WORD_LETTERS_MAX];
};

static bool trace_back(struct tracing *tracing, size_t place, uint64_t choices, uint64_t unused)
{
    const struct annealer *annealer = tracing->annealer;
    for (choices &= tracing->ends[place] & unused; choices; choices &= choices - 1) {
        const uint32_t cell = (uint32_t)__builtin_ctzll(choices);
        const uint64_t bit = UINT64_C(1) << cell;
        if (++tracing->moves > TRACE_MOVES_MAX)
            return false;
        tracing->word->path[place] = cell;
        if (place ? trace_back(tracing, place - 1, annealer->around[cell / 8][1U << cell % 8],
                               annealer->may_reuse ? unused : unused & ~bit)
                  : !tracing->word->must_span ||
                        puzzle_path_spans(annealer->puzzle, tracing->word->path, tracing->length))
            return true;
    }
    return false;
}

/* Leaves the path in the word if it costs nothing. */
static uint32_t cost_split(struct annealer *annealer, struct puzzle_word *word,
                           const struct split *split)
{
    struct tracing tracing;
    uint64_t exact = tracing.ends[0] = annealer->holders[split->pieces[0]];
    uint64_t one_off = annealer->open;
    uint64_t two_off = annealer->open;
    for (size_t i = 1; i < split->length; i++) {
        const uint64_t holders = annealer->holders[split->pieces[i]];
        const uint64_t after_exact = spread(annealer, exact);
        const uint64_t after_one_off = spread(annealer, one_off);
        two_off = (spread(annealer, two_off) & holders) | after_one_off;
        one_off = (after_one_off & holders) | after_exact;
        tracing.ends[i] = exact = after_exact & holders;
    }
    annealer->puzzle->ticks += 1 + split->length / 2;
    if (!exact)
        return one_off ? COST_NEAR : (two_off ? COST_FAR : COST_LOST);
    tracing.annealer = annealer;
    tracing.word = word;
    tracing.length = split->length;
    tracing.moves = 0;
    const bool is_there = trace_back(&tracing, split->length - 1, UINT64_MAX, UINT64_MAX);
    annealer->puzzle->ticks += tracing.moves / 2;
    word->laid = split;
    return is_there ? 0 : COST_NEAR;
}

static uint32_t cost_goal(struct annealer *annealer, const struct goal *goal)
{
    uint32_t least = COST_LOST;
    for (size_t i = 0; least && i < goal->word->split_count; i++) {
        const uint32_t cost = cost_split(annealer, goal->word, &goal->word->splits[i]);
        least = cost < least ? cost : least;
    }
    if (goal->is_unwanted)
        return least ? 0 : COST_UNWANTED;
    return least;
}

static void set_cost(struct annealer *annealer, size_t number, uint32_t cost)
{
    struct goal *goal = &annealer->goals[number];
    if (!goal->cost != !cost) {
        annealer->unmet[number / 64] ^= UINT64_C(1) << number % 64;
        annealer->unmet_count = cost ? annealer->unmet_count + 1 : annealer->unmet_count - 1;
    }
    goal->cost = cost;
}

static void add_goal(struct annealer *annealer, struct puzzle_word *word, bool is_unwanted)
{
    const size_t number = annealer->goal_count++;
    annealer->goals[number] = (struct goal){word, is_unwanted, 0, LEAST_WEIGHT};
    for (const struct split *split = word->splits; split < word->splits + word->split_count;
         split++)
        for (size_t i = 0; i < split->length; i++)
            annealer->users[split->pieces[i] * annealer->blocks + number / 64] |= UINT64_C(1)
                                                                                  << number % 64;
}

/* Adds a cell to the holders of each piece of a tile, or takes it away. */
static inline void toggle(struct annealer *annealer, uint32_t cell, uint16_t tile)
{
    struct puzzle *puzzle = annealer->puzzle;
    const uint32_t own = tile == TILE_UNSET ? NO_PIECE : puzzle->piece_of[tile];
    if (own < SEVERAL_PIECES)
        annealer->holders[own] ^= UINT64_C(1) << cell;
    for (uint32_t piece = 0; own == SEVERAL_PIECES && piece < puzzle->piece_count;
         piece++, puzzle->ticks++)
        annealer->holders[piece] ^= (uint64_t)puzzle_tile_has_piece(puzzle, tile, piece) << cell;
}

static inline void put(struct annealer *annealer, uint32_t cell, uint16_t tile)
{
    toggle(annealer, cell, annealer->puzzle->cells[cell]);
    toggle(annealer, cell, annealer->puzzle->cells[cell] = tile);
    vet_show_cell(annealer->puzzle, cell, true);
}

/* One block of the set of goals that a tile matters to. */
static inline uint64_t users_of(const struct annealer *annealer, uint16_t tile, size_t block)
{
    const uint32_t piece = tile == TILE_UNSET ? NO_PIECE : annealer->puzzle->piece_of[tile];
    if (piece != SEVERAL_PIECES)
        return piece == NO_PIECE ? 0 : annealer->users[piece * annealer->blocks + block];
    const size_t rest = annealer->goal_count - size_min(annealer->goal_count, block * 64);
    return rest >= 64 ? UINT64_MAX : (UINT64_C(1) << rest) - 1;
}

/* Lists the new costs after two tiles have moved, unless they rise by more than `slack` in all. The
 * unmet goals go first. The others can only get worse, so most changes are refused after a few. */
static bool recost(struct annealer *annealer, const uint16_t tiles[2], int64_t slack, size_t *count)
{
    *count = 0;
    for (int is_met = 0; is_met <= 1; is_met++) {
        for (size_t block = 0; block * 64 < annealer->goal_count; block++) {
            uint64_t set =
                (users_of(annealer, tiles[0], block) | users_of(annealer, tiles[1], block)) &
                (is_met ? ~annealer->unmet[block] : annealer->unmet[block]);
            for (; set; set &= set - 1) {
                if (is_met && slack < 0)
                    return false;
                const uint32_t number = (uint32_t)(block * 64) + (uint32_t)__builtin_ctzll(set);
                const struct goal *goal = &annealer->goals[number];
                const uint32_t cost = cost_goal(annealer, goal);
                slack -= ((int64_t)cost - goal->cost) * goal->weight;
                annealer->changes[(*count)++] = (struct recosting){number, cost};
            }
        }
    }
    return slack >= 0;
}

/* A piece of some word, or now and then a blank, which spells no unwanted word and takes no die. */
static uint16_t draw_tile(const struct annealer *annealer)
{
    const struct puzzle *puzzle = annealer->puzzle;
    const size_t number = puzzle_below(puzzle, puzzle->word_count + 1);
    if (number == puzzle->word_count)
        return TILE_UNSET;
    const struct puzzle_word *word = &puzzle->words[number];
    const struct split *split = &word->splits[puzzle_below(puzzle, word->split_count)];
    return puzzle->pieces[split->pieces[puzzle_below(puzzle, split->length)]].tile;
}

/* Two changes in three exchange tiles, and the third writes a new one. */
static void try_change(struct annealer *annealer)
{
    struct puzzle *puzzle = annealer->puzzle;
    const uint32_t cell = annealer->free[puzzle_below(puzzle, puzzle->free_count)];
    const uint32_t other =
        puzzle_below(puzzle, 3) ? annealer->free[puzzle_below(puzzle, puzzle->free_count)] : cell;
    const uint16_t tiles[2] = {puzzle->cells[cell],
                               other == cell ? draw_tile(annealer) : puzzle->cells[other]};
    if (tiles[0] == tiles[1])
        return;
    put(annealer, other, tiles[0]);
    put(annealer, cell, tiles[1]);
    const uint64_t luck = 64 * LOGARITHM_ONE - rough_logarithm(random_next(puzzle->random) | 1);
    size_t count = 0;
    if (recost(annealer, tiles, (int64_t)(TEMPERATURE * luck / LOGARITHM_ONE), &count) &&
        (other != cell || settle_dice(puzzle)) && vet_exchange(puzzle, cell, other)) {
        for (size_t i = 0; i < count; i++)
            set_cost(annealer, annealer->changes[i].goal, annealer->changes[i].cost);
        return;
    }
    put(annealer, other, tiles[1]);
    put(annealer, cell, tiles[0]);
}

static void reweigh(struct annealer *annealer, bool fades)
{
    for (struct goal *goal = annealer->goals; goal < annealer->goals + annealer->goal_count;
         goal++) {
        goal->weight += goal->cost > 0;
        goal->weight -= fades ? (goal->weight - LEAST_WEIGHT + 7) / 8 : 0;
    }
    annealer->puzzle->ticks += annealer->goal_count / 8;
}

static void cost_all(struct annealer *annealer)
{
    for (size_t i = 0; i < annealer->goal_count; i++)
        set_cost(annealer, i, cost_goal(annealer, &annealer->goals[i]));
}

/* From now on a word to avoid costs something too. */
static bool add_unwanted(struct annealer *annealer, const struct word *avoided)
{
    struct puzzle *puzzle = annealer->puzzle;
    struct puzzle_word *word = workspace_allocate_zeroed(puzzle->workspace, 1, sizeof *word);
    struct word_forms forms = {0};
    letters_normalize(puzzle->tray->board.folding, word_spelling(avoided), &forms);
    const bool ok = word && puzzle_read_word(puzzle, buffer_span(&forms.key), word);
    word_forms_free(&forms);
    if (ok)
        add_goal(annealer, word, true);
    return ok;
}

static bool settle(struct annealer *annealer)
{
    struct puzzle *puzzle = annealer->puzzle;
    struct clash clash;
    uint64_t needed = 0;
    cost_all(annealer); /* refused changes have left their paths in the words */
    for (const struct puzzle_word *word = puzzle->words; word < puzzle->words + puzzle->word_count;
         word++)
        for (size_t i = 0; i < word->laid->length; i++)
            needed |= UINT64_C(1) << word->path[i];
    for (size_t i = 0; i < puzzle->free_count; i++)
        if (!(needed >> annealer->free[i] & 1))
            put(annealer, annealer->free[i], TILE_UNSET);
    if (settle_board(puzzle, &clash))
        return true;
    if (clash.word && annealer->goal_count < puzzle->word_count + UNWANTED_MAX &&
        add_unwanted(annealer, clash.word))
        cost_all(annealer);
    if (annealer->unmet_count == 0) {
        const uint32_t any = annealer->free[puzzle_below(puzzle, puzzle->free_count)];
        put(annealer, clash.cell_count ? clash.cells[0] : any, TILE_UNSET);
        cost_all(annealer);
    }
    return false;
}

static void add_cell(struct annealer *annealer, uint32_t cell)
{
    const struct neighbours *neighbours = &annealer->puzzle->neighbours[cell];
    uint64_t around = 0;
    for (size_t i = 0; i < neighbours->count; i++)
        around |= UINT64_C(1) << neighbours->cells[i];
    for (unsigned byte = 0; byte < 256; byte++)
        annealer->around[cell / 8][byte] |= byte >> cell % 8 & 1 ? around : 0;
    annealer->open |= UINT64_C(1) << cell;
    toggle(annealer, cell, annealer->puzzle->cells[cell]);
}

static bool prepare(struct annealer *annealer)
{
    struct puzzle *puzzle = annealer->puzzle;
    struct workspace *workspace = puzzle->workspace;
    const size_t capacity = puzzle->word_count + UNWANTED_MAX;
    annealer->bytes = (puzzle->tray->board.cell_count + 7) / 8;
    annealer->may_reuse = puzzle->tray->rules->reuse != REUSE_NEVER;
    annealer->blocks = (capacity + 63) / 64;
    annealer->around =
        workspace_allocate_zeroed(workspace, ANNEAL_CELLS_MAX / 8, sizeof *annealer->around);
    annealer->holders = workspace_allocate_zeroed(workspace, puzzle->piece_count, sizeof(uint64_t));
    annealer->users = workspace_allocate_zeroed(workspace, puzzle->piece_count * annealer->blocks,
                                                sizeof(uint64_t));
    annealer->unmet = workspace_allocate_zeroed(workspace, annealer->blocks, sizeof(uint64_t));
    annealer->goals = workspace_allocate(workspace, capacity, sizeof *annealer->goals);
    annealer->changes = workspace_allocate(workspace, capacity, sizeof *annealer->changes);
    if (!annealer->around || !annealer->holders || !annealer->users || !annealer->unmet ||
        !annealer->goals || !annealer->changes)
        return false;
    for (size_t i = 0, count = 0; i < puzzle->open_count; i++) {
        add_cell(annealer, puzzle->open[i]);
        if (puzzle_is_free(puzzle, puzzle->open[i]))
            annealer->free[count++] = puzzle->open[i];
    }
    for (size_t i = 0; i < puzzle->word_count; i++)
        add_goal(annealer, &puzzle->words[i], false);
    cost_all(annealer);
    return true;
}

bool anneal_words(struct puzzle *puzzle)
{
    struct annealer annealer = {.puzzle = puzzle};
    assert(puzzle->tray->board.cell_count <= ANNEAL_CELLS_MAX && puzzle->free_count > 0);
    if (!settle_dice(puzzle))
        puzzle_clear(puzzle);
    if (!prepare(&annealer))
        return false;
    vet_start(puzzle);
    for (size_t count = 1; puzzle_spend(puzzle, CHANGE_TICKS + annealer.goal_count / 64); count++) {
        if (count % CHANGES_BEFORE_GROWTH == 0)
            reweigh(&annealer, count / CHANGES_BEFORE_GROWTH % GROWTHS_BEFORE_FADING == 0);
        if (annealer.unmet_count)
            try_change(&annealer);
        else if (settle(&annealer))
            return true;
    }
    return false;
}
