#include "daemon/search/general/constraint_search.h"

#include "daemon/search/bits.h"
#include "daemon/search/general/domains.h"

enum { STEPS_BETWEEN_CLOCKS = 64 };
enum { PROBE_STEPS_MIN = 64, PROBE_STEPS_FIRST = 800, PROBE_STEPS_MAX = 3000 };

struct constraint_search {
    const struct prefix_cells *prefix;
    struct reading reading;
    uint64_t through; /* as a set */
    uint64_t marked;  /* the cells that score otherwise than by their letters, wildcards aside */
    const struct tile *tiles[64];
    uint64_t *stack; /* the domains, and a copy of them for each choice that is being tried */
    uint64_t path[TRIE_DEPTH_MAX]; /* the last that was found, as settled domains */
    size_t steps;
    size_t probe_steps; /* that the next probe may take */
    bool is_halted, is_done;

    uint64_t covered, starts;

    uint64_t least_score;
    bool takes_any;
    struct path best;
    struct move moves[64];
};

/* Either the tile lies on one of these cells, or it does not. With no cells, nothing is left to
 * choose. */
struct choice {
    size_t tile;
    uint64_t cells;
};

static size_t count_cells(uint64_t cells)
{
    return count_bits((uint32_t)cells) + count_bits((uint32_t)(cells >> 32));
}

static bool has_time(struct constraint_search *search)
{
    if (++search->steps % STEPS_BETWEEN_CLOCKS == 0 &&
        !workspace_has_time(search->prefix->workspace))
        search->is_halted = search->is_done = true;
    return !search->is_halted;
}

static bool narrow(struct constraint_search *search, uint64_t *domains)
{
    return has_time(search) && domains_narrow(&search->reading, domains);
}

/* The copy is next on the stack. */
static uint64_t *copy_of(const struct constraint_search *search, uint64_t *domains)
{
    const size_t count = search->reading.count;
    return memcpy(domains + count, domains, count * sizeof *domains);
}

/* Returns a copy of the domains in which the choice is made. */
static uint64_t *take(const struct constraint_search *search, uint64_t *domains,
                      struct choice choice)
{
    uint64_t *copy = copy_of(search, domains);
    copy[choice.tile] = choice.cells;
    return copy;
}

/* Chooses one of `cells` for the tile with the smallest domain. */
static struct choice choose_among(const struct reading *reading, const uint64_t *domains,
                                  uint64_t cells, bool must_be_unswapped)
{
    struct choice choice = {0};
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < reading->count; i++) {
        const uint64_t open =
            domains[i] & cells & (must_be_unswapped ? reading->parts[i].unswapped : UINT64_MAX);
        if (open && !domain_is_settled(domains[i]) && count_cells(domains[i]) < fewest) {
            fewest = count_cells(domains[i]);
            choice = (struct choice){i, open};
        }
    }
    return choice;
}

/* A required cell is placed first. Next come the cells that show the word's own letters: they have
 * few places, and once those are settled, narrowing can count the wildcards and swaps between. */
static struct choice choose_by_constraint(const struct constraint_search *search,
                                          const uint64_t *domains)
{
    const struct reading *reading = &search->reading;
    uint64_t missing = reading->required;
    for (size_t i = 0; missing && i < reading->count; i++)
        missing &= domain_is_settled(domains[i]) ? ~domains[i] : UINT64_MAX;
    struct choice choice = missing ? choose_among(reading, domains, missing, false)
                                   : choose_among(reading, domains, ~search->prefix->wild[0], true);
    if (!choice.cells)
        choice = choose_among(reading, domains, UINT64_MAX, false);
    /* A cover needs fewer paths if each goes where none has been. */
    if (choice.cells & ~search->covered)
        choice.cells &= ~search->covered;
    choice.cells &= -choice.cells;
    return choice;
}

/* Long probes pay where wildcards lie in small pockets, and are wasted in open fields of them. So
 * their length follows how they have fared on this board. */
static enum probe_result probe(struct constraint_search *search, const uint64_t *domains,
                               size_t first)
{
    const size_t steps = search->probe_steps;
    const enum probe_result result =
        domains_probe(&search->reading, domains, first, steps, search->path);
    if (result == PROBE_NONE)
        search->probe_steps = size_min(steps + steps / 32, PROBE_STEPS_MAX);
    else if (result == PROBE_UNSURE)
        search->probe_steps = size_max(steps - steps / 16, PROBE_STEPS_MIN);
    return result;
}

static bool find_path(struct constraint_search *search, uint64_t *domains);

/* Looks for any path that makes a choice of one cell. It leaves the domains as they are. */
static bool find_path_with(struct constraint_search *search, uint64_t *domains,
                           struct choice choice)
{
    uint64_t *taken = take(search, domains, choice);
    const enum probe_result result = probe(search, taken, choice.tile);
    return result == PROBE_UNSURE ? narrow(search, taken) && find_path(search, taken)
                                  : result == PROBE_FOUND;
}

/* Looks for any path within narrowed domains, and leaves out of them the choices that fail. */
static bool find_path(struct constraint_search *search, uint64_t *domains)
{
    for (struct choice choice; (choice = choose_by_constraint(search, domains)).cells;) {
        if (find_path_with(search, domains, choice))
            return true;
        domains[choice.tile] &= ~choice.cells;
        if (!narrow(search, domains))
            return false;
    }
    memcpy(search->path, domains, search->reading.count * sizeof *domains);
    return true;
}

/* Covers the path that was found, and every path that differs from it in one tile. */
static void cover_path(struct constraint_search *search, const uint64_t *domains)
{
    const struct reading *reading = &search->reading;
    const uint64_t *path = search->path;
    uint64_t used = 0;
    size_t swaps = 0;
    for (size_t i = 0; i < reading->count; i++) {
        used |= path[i];
        swaps += !(path[i] & reading->parts[i].unswapped);
    }
    search->covered |= used;
    search->starts |= path[0];
    for (size_t i = 0; i < reading->count; i++) {
        uint64_t others = domains[i] & (reading->may_reuse ? UINT64_MAX : ~used);
        if (path[i] & search->through)
            continue;
        if (swaps == reading->swaps && path[i] & reading->parts[i].unswapped)
            others &= reading->parts[i].unswapped;
        if (i > 0)
            others &= neighbour_table_spread(reading->neighbours, path[i - 1]);
        if (i + 1 < reading->count)
            others &= neighbour_table_spread(reading->neighbours, path[i + 1]);
        search->covered |= others;
        search->starts |= i == 0 ? others : 0;
    }
}

static uint64_t all_cells(const struct reading *reading, const uint64_t *domains)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < reading->count; i++)
        cells |= domains[i];
    return cells;
}

/* Asks for a path from a new start until there is none, and then for one through each cell that is
 * still in doubt. */
static void cover_reading(struct constraint_search *search, uint64_t *domains)
{
    struct reading *reading = &search->reading;
    if (reading->may_reuse && !search->through) { /* then narrowing has left no doubt */
        search->starts |= domains[0];
        search->covered |= all_cells(reading, domains);
        return;
    }
    for (uint64_t doubtful; (doubtful = domains[0] & ~search->starts);) {
        const uint64_t cell = doubtful & -doubtful;
        if (find_path_with(search, domains, (struct choice){0, cell})) {
            cover_path(search, domains);
        } else {
            domains[0] &= ~cell;
            if (!narrow(search, domains))
                return;
        }
    }
    for (uint64_t doubtful; (doubtful = all_cells(reading, domains) & ~search->covered);) {
        const uint64_t cell = doubtful & -doubtful;
        reading->required = search->through | cell;
        const bool is_found = find_path(search, copy_of(search, domains));
        reading->required = search->through;
        if (is_found) {
            cover_path(search, domains);
            continue;
        }
        for (size_t i = 0; i < reading->count; i++)
            domains[i] &= ~cell;
        if (!narrow(search, domains))
            return;
    }
}

/* A bound that is being added up, tile by tile. */
struct bound {
    struct tile_score by_tiles; /* if each tile has its best cell */
    struct tile_score by_cells; /* if each scarce cell serves just the tile that gains most by it */
    uint64_t seen;              /* the scarce cells that it includes */
    uint64_t gains[64];         /* of those */

    struct choice choice; /* the most valuable that is still open */
    uint64_t worth;
};

static void offer_choice(struct bound *bound, struct choice choice, uint64_t worth)
{
    if (worth > bound->worth) {
        bound->worth = worth;
        bound->choice = choice;
    }
}

/* A cell is scarce if it is marked, or is the only plain one that the tile can have. */
static void bound_tile(const struct constraint_search *search, struct bound *bound, size_t place,
                       uint64_t domain)
{
    const uint64_t value = search->reading.parts[place].value;
    const uint64_t plain = domain & ~search->marked & ~search->prefix->wild[0];
    const uint64_t common = domain_is_settled(plain) ? 0 : plain;
    const uint64_t base = common ? value : 0;
    struct tile_score most = {base, 1, 0};
    bound->by_cells.sum += base;
    if (common != domain)
        offer_choice(bound, (struct choice){place, common}, base);
    for (uint64_t rest = (domain & search->marked) | (plain ^ common); rest; rest &= rest - 1) {
        const size_t cell = lowest_bit(rest);
        const struct tile *tile = search->tiles[cell];
        struct tile_score own = NO_TILES;
        tile_score_add(&own, tile, scoring_tile(tile, value));
        tile_score_raise(&most, own);
        if (!(bound->seen >> cell & 1)) {
            bound->seen |= rest & -rest;
            bound->gains[cell] = 0;
            tile_score_add(&bound->by_cells, tile, 0);
        }
        const uint64_t gain = size_max(own.sum, base + bound->gains[cell]) - base;
        bound->by_cells.sum += gain - bound->gains[cell];
        bound->gains[cell] = gain;
        /* Word marks are placed first, since they are worth most. */
        if (!domain_is_settled(domain))
            offer_choice(bound, (struct choice){place, rest & -rest},
                         ((own.multiplier - 1) << 48) + own.sum + own.gems);
    }
    bound->by_tiles = tile_score_join(bound->by_tiles, most);
}

/* Gives the most that a path within the domains can score, and what to choose next. With nothing
 * to choose, all those paths score the same. */
static struct tile_score bound_score(const struct constraint_search *search,
                                     const uint64_t *domains, struct choice *choice)
{
    struct bound bound; /* too large to zero for each step */
    bound.by_tiles = bound.by_cells = NO_TILES;
    bound.seen = bound.worth = 0;
    bound.choice = (struct choice){0};
    for (size_t i = 0; i < search->reading.count; i++)
        bound_tile(search, &bound, i, domains[i]);
    *choice = bound.choice;
    return (struct tile_score){size_min(bound.by_tiles.sum, bound.by_cells.sum),
                               size_min(bound.by_tiles.multiplier, bound.by_cells.multiplier),
                               (uint32_t)size_min(bound.by_tiles.gems, bound.by_cells.gems)};
}

static bool is_wanted(const struct constraint_search *search, struct tile_score tiles)
{
    const struct prefix_cells *prefix = search->prefix;
    const uint64_t score = scoring_word(prefix->rules, prefix->depth, tiles.sum, tiles.multiplier);
    return score >= search->least_score &&
           (!search->best.count ||
            score_beats(score, tiles.gems, search->best.score, search->best.gems));
}

/* Keeps the path that was found, if it is the best so far. */
static void offer_path(struct constraint_search *search)
{
    const struct prefix_cells *prefix = search->prefix;
    const struct reading *reading = &search->reading;
    struct tile_score tiles = NO_TILES;
    for (size_t i = 0; i < reading->count; i++) {
        const struct tile *tile = search->tiles[lowest_bit(search->path[i])];
        tile_score_add(&tiles, tile, scoring_tile(tile, reading->parts[i].value));
    }
    if (!is_wanted(search, tiles))
        return;
    for (size_t i = 0, start = 0; i < reading->count; start = reading->parts[i++].end) {
        const uint32_t cell = (uint32_t)lowest_bit(search->path[i]);
        const size_t end = reading->parts[i].end;
        const bool is_shown =
            end > start + 1 || prefix_cells_tile_shows(prefix, search->tiles[cell], end);
        search->moves[i] = (struct move){cell, is_shown ? 0 : prefix->word[start]};
    }
    search->best =
        (struct path){search->moves, (uint32_t)reading->count, tiles.gems,
                      scoring_word(prefix->rules, prefix->depth, tiles.sum, tiles.multiplier)};
    search->is_done = search->takes_any;
}

/* Branch and bound within narrowed domains, which it uses up. */
static void improve(struct constraint_search *search, uint64_t *domains)
{
    struct choice choice;
    for (struct tile_score most; is_wanted(search, most = bound_score(search, domains, &choice));) {
        if (!choice.cells) {
            if (find_path(search, domains))
                offer_path(search);
            return;
        }
        uint64_t *taken = take(search, domains, choice);
        if (narrow(search, taken))
            improve(search, taken);
        domains[choice.tile] &= ~choice.cells;
        if (!is_wanted(search, most) || !narrow(search, domains))
            return;
    }
}

/* That there is no path at all is quickest shown with no regard to the score. */
static void best_of_reading(struct constraint_search *search, uint64_t *domains)
{
    if (!search->best.count && !search->least_score) {
        if (!find_path(search, domains))
            return;
        offer_path(search);
    }
    if (!search->is_done)
        improve(search, domains);
}

/* The cells with a face for the letters from `start` to `end`, or a wildcard. */
static uint64_t cells_spelling(const struct prefix_cells *prefix, size_t start, size_t end)
{
    const uint64_t *plain = prefix->levels[end].last.on_board->cells;
    uint64_t cells = end - start == 1 ? prefix->wild[0] | (plain ? plain[0] : 0) : 0;
    for (size_t i = 0; i < prefix->pattern_count; i++) {
        const struct pattern *pattern = &prefix->patterns[i];
        if (pattern->face->length == end - start &&
            prefix_cells_face_ends(prefix, pattern->face, end))
            cells |= pattern->cells[0];
    }
    return cells;
}

typedef void reading_task(struct constraint_search *search, uint64_t *domains);

/* Does the task for each reading that has these first `count` parts, with its narrowed domains. */
static void read_on(struct constraint_search *search, size_t count, reading_task *task)
{
    const struct prefix_cells *prefix = search->prefix;
    struct reading *reading = &search->reading;
    const size_t start = count ? reading->parts[count - 1].end : 0;
    if (start == prefix->depth) {
        reading->count = count;
        uint64_t *domains = copy_of(search, search->stack);
        if (narrow(search, domains))
            task(search, domains);
        return;
    }
    if (!reading->may_reuse && count == prefix->board->cell_count)
        return;
    for (size_t end = size_min(start + prefix->longest_face, prefix->depth);
         end > start && !search->is_done && has_time(search); end--) {
        const uint64_t unswapped = cells_spelling(prefix, start, end);
        reading->parts[count] =
            (struct part){unswapped, prefix->levels[end].value - prefix->levels[start].value, end};
        search->stack[count] = prefix_cells_ends(prefix, end, reading->swaps)[0] &
                               (end - start == 1 && reading->swaps ? UINT64_MAX : unswapped);
        if (search->stack[count])
            read_on(search, count + 1, task);
    }
}

static bool for_each_reading(struct constraint_search *search, size_t swaps, reading_task *task)
{
    search->reading.swaps = swaps;
    search->covered = search->starts = 0;
    search->is_done = false;
    read_on(search, 0, task);
    return !search->is_halted;
}

bool constraint_search_best(struct constraint_search *search, size_t swaps, uint64_t least_score,
                            bool takes_any, struct path *best)
{
    assert(!search->reading.may_reuse);
    search->least_score = least_score;
    search->takes_any = takes_any;
    search->best = *best;
    const bool ok = for_each_reading(search, swaps, best_of_reading);
    *best = search->best;
    return ok;
}

bool constraint_search_cover(struct constraint_search *search, uint64_t *covered, uint64_t *starts)
{
    assert(search->prefix->depth <= TRIE_DEPTH_MAX);
    const bool ok = for_each_reading(search, search->prefix->rules->swaps, cover_reading);
    *covered = search->covered;
    *starts = search->starts;
    return ok;
}

/* A letter mark does nothing where letters have no value. */
static bool is_marked(const struct tile *tile, const struct scoring *scoring)
{
    return tile->traits & (TRAIT_OWN_VALUE | TRAIT_GEM) || tile->word_multiplier > 1 ||
           (scoring->value_count && scoring_tile(tile, 1) > 1);
}

struct constraint_search *constraint_search_new(const struct prefix_cells *prefix, uint32_t through)
{
    /* Each choice that is being tried has settled a domain, or left it only its plain cells. */
    const size_t tiles = size_min(prefix->depth_max, TRIE_DEPTH_MAX);
    uint64_t *stack = workspace_allocate(prefix->workspace, (2 * tiles + 3) * tiles, sizeof *stack);
    struct constraint_search *search =
        workspace_allocate_zeroed(prefix->workspace, 1, sizeof *search);
    assert(prefix->neighbours);
    if (!stack || !search)
        return NULL;
    search->prefix = prefix;
    search->stack = stack;
    search->probe_steps = PROBE_STEPS_FIRST;
    search->reading.neighbours = prefix->neighbours;
    search->reading.may_reuse = prefix->rules->reuse != REUSE_NEVER;
    search->reading.required = search->through = through == NO_CELL ? 0 : UINT64_C(1) << through;
    for (size_t cell = 0; cell < prefix->board->cell_count; cell++) {
        search->tiles[cell] = board_tile_at(prefix->board, cell);
        if (is_marked(search->tiles[cell], prefix->scoring))
            search->marked |= UINT64_C(1) << cell;
    }
    return search;
}
