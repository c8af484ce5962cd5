#include "daemon/search/general/path_search.h"

/* A word that takes more steps than this is on a repetitive board, where looking ahead pays. */
/* The walk finishes nearly every word of an ordinary board within this. */
enum { PATIENCE = 12 };

/* On a larger board, the fronts would need too much memory. */
enum { FRONT_BLOCKS_MAX = 4096 };

enum { STEPS_BEFORE_LOOKING_AHEAD = 4096, STEPS_BETWEEN_CLOCKS = 1024 };

/* The choice of the tile that ends the first `depth` letters. */
struct frame {
    uint64_t candidates; /* cells on a board of one block; else places in `cells` */
    uint32_t cells[NEIGHBOURS_MAX];
    uint32_t option; /* for the lowest candidate: a face, or after them, any letter */
    size_t depth, swaps;
    struct tile_score tiles; /* of the tiles that follow */
    bool has_passed;         /* they include `through` */
    struct move move;
};

bool path_search_init(struct path_search *paths, struct prefix_cells *prefix, enum path_goal goal,
                      uint32_t through)
{
    struct workspace *workspace = prefix->workspace;
    const bool covers_by_constraints = goal == PATHS_COVER && prefix->blocks == 1;
    goal = covers_by_constraints ? PATHS_BEST : goal;
    *paths = (struct path_search){
        .covers_by_constraints = covers_by_constraints,
        .prefix = prefix,
        .goal = goal == PATHS_BEST && !prefix->scoring->path_matters ? PATHS_ANY : goal,
        .through = through,
        .patience = PATIENCE,
        .frames = workspace_allocate(workspace, prefix->depth_max + 1, sizeof *paths->frames),
        .moves = workspace_allocate(workspace, prefix->depth_max, sizeof *paths->moves),
        .used = workspace_allocate_zeroed(workspace, prefix->blocks, sizeof(uint64_t)),
        .covered = workspace_allocate(workspace, prefix->blocks, sizeof(uint64_t)),
        .uncovered = workspace_allocate(workspace, prefix->blocks, sizeof(uint64_t)),
    };
    for (size_t cell = 0; prefix->blocks == 1 && cell < prefix->board->cell_count; cell++)
        prefix_cells_spread(prefix, &paths->neighbours[cell], &(uint64_t){UINT64_C(1) << cell});
    return paths->frames && paths->moves && paths->used && paths->covered && paths->uncovered;
}

static void list_candidates(const struct path_search *paths, struct frame *frame, uint32_t after)
{
    const struct prefix_cells *prefix = paths->prefix;
    const uint64_t *ends = prefix_cells_ends(prefix, frame->depth, frame->swaps);
    if (prefix->blocks == 1) {
        frame->candidates = paths->neighbours[after] & ends[0] & ~paths->used[0];
        return;
    }
    frame->candidates = 0;
    for (size_t i = board_neighbours(prefix->board, prefix->rules, after, frame->cells); i-- > 0;)
        if (cellset_has(ends, frame->cells[i]) && !cellset_has(paths->used, frame->cells[i]))
            frame->candidates |= UINT64_C(1) << i;
}

/* Tries one option of a tile. If it fits, fills in what is left for the frame before. */
static inline bool try_option(const struct prefix_cells *prefix, struct frame *frame,
                              const struct tile *tile, uint32_t option)
{
    struct frame *before = frame + 1;
    size_t length = 1;
    before->swaps = frame->swaps;
    frame->move.letter = 0;
    if (!tile->traits) {
        /* Most tiles are just a letter, which is shown or else swapped. */
        const uint32_t letter = prefix->word[frame->depth - 1];
        frame->option = UINT32_MAX; /* it has no other */
        frame->move.letter = tile->faces[0].letters[0] == letter ? 0 : letter;
        if (frame->move.letter && before->swaps-- == 0)
            return false;
    } else if (option < tile->face_count) {
        const struct face *face = &tile->faces[option];
        if (!prefix_cells_face_ends(prefix, face, frame->depth))
            return false;
        length = face->length;
    } else {
        if (!(tile->traits & TRAIT_WILD) &&
            (before->swaps-- == 0 || prefix_cells_tile_shows(prefix, tile, frame->depth)))
            return false;
        frame->move.letter = prefix->levels[frame->depth].last.letter;
    }
    before->depth = frame->depth - length;
    uint64_t letters = prefix->levels[frame->depth].value - prefix->levels[before->depth].value;
    before->tiles = frame->tiles;
    tile_score_add(&before->tiles, tile, scoring_tile(tile, letters));
    return cellset_has(prefix_cells_entries(prefix, before->depth, before->swaps),
                       frame->move.cell);
}

static inline bool choose_next(const struct prefix_cells *prefix, struct frame *frame)
{
    for (; frame->candidates; frame->candidates &= frame->candidates - 1, frame->option = 0) {
        uint32_t lowest = (uint32_t)__builtin_ctzll(frame->candidates);
        frame->move.cell = prefix->blocks == 1 ? lowest : frame->cells[lowest];
        const struct tile *tile = board_tile_at(prefix->board, frame->move.cell);
        while (frame->option <= tile->face_count)
            if (try_option(prefix, frame, tile, frame->option++))
                return true;
    }
    return false;
}

/* Whether a path is the first of `least_score`, or else better than the best. */
static inline bool is_wanted(const struct path_search *paths, uint64_t score, uint32_t gems)
{
    return paths->found ? score_beats(score, gems, paths->best.score, paths->best.gems)
                        : score >= paths->least_score;
}

/* Whether a path that ends so can be. */
static inline bool can_beat_best(const struct path_search *paths, const struct frame *rest)
{
    const struct prefix_cells *prefix = paths->prefix;
    if (!prefix->scoring->path_matters || (!paths->found && !paths->least_score))
        return !paths->found;
    struct tile_score most =
        tile_score_join(rest->tiles, prefix->levels[rest->depth].bounds[rest->swaps]);
    uint64_t score = scoring_word(prefix->rules, prefix->depth, most.sum,
                                  size_min(most.multiplier, prefix->all_multipliers));
    return is_wanted(paths, score, (uint32_t)size_min(most.gems, prefix->all_gems));
}

/* Whether the unused cells that can still be reached are enough, and include a first tile. */
static bool has_room(const struct path_search *paths, const struct frame *rest, uint32_t after)
{
    const struct prefix_cells *prefix = paths->prefix;
    uint64_t usable = 0;
    uint64_t firsts = 0;
    for (size_t depth = 1; depth <= rest->depth; depth++) {
        usable |= prefix_cells_ends(prefix, depth, rest->swaps)[0];
        firsts = depth <= prefix->longest_face ? usable : firsts;
    }
    usable &= ~paths->used[0] & ~(UINT64_C(1) << after);
    uint64_t reached = paths->neighbours[after] & usable;
    for (uint64_t edge = reached; edge;) {
        uint64_t fresh = paths->neighbours[__builtin_ctzll(edge)] & usable & ~reached;
        reached |= fresh;
        edge = (edge & (edge - 1)) | fresh;
    }
    return reached & firsts &&
           (size_t)__builtin_popcountll(reached) * prefix->longest_face >= rest->depth;
}

static bool can_cover_more(const struct path_search *paths, const struct frame *rest,
                           uint32_t after)
{
    return paths->goal == PATHS_COVER &&
           (cellset_meets(paths->uncovered, paths->uncovered, paths->prefix->blocks) ||
            (paths->starts &&
             start_cells_may_lead_to(paths->starts, after, rest->depth, rest->swaps, paths->used)));
}

static bool is_promising(const struct path_search *paths, const struct frame *rest, uint32_t after)
{
    const struct prefix_cells *prefix = paths->prefix;
    if (!rest->has_passed && rest->depth < paths->through_depth)
        return false;
    bool can_be_best = can_beat_best(paths, rest);
    if (paths->is_guided) {
        const struct path_end end = {after, rest->depth, rest->swaps, rest->tiles,
                                     rest->has_passed};
        struct path bound;
        if (!score_fronts_bound(paths->fronts, &end, &bound))
            return false;
        can_be_best &= is_wanted(paths, bound.score, bound.gems);
    }
    if (!can_be_best && paths->goal != PATHS_ALL && !can_cover_more(paths, rest, after))
        return false;
    return paths->steps - paths->steps_at_start < STEPS_BEFORE_LOOKING_AHEAD ||
           prefix->blocks > 1 || prefix->rules->reuse != REUSE_NEVER ||
           has_room(paths, rest, after);
}

/* The frames up to `count` make a whole path. */
static bool take_path(struct path_search *paths, size_t count)
{
    const struct prefix_cells *prefix = paths->prefix;
    const struct frame *whole = &paths->frames[count];
    uint64_t score =
        scoring_word(prefix->rules, prefix->depth, whole->tiles.sum, whole->tiles.multiplier);
    if (score < paths->least_score)
        return true;
    for (size_t i = 0; paths->goal == PATHS_COVER && i < count; i++) {
        cellset_add(paths->covered, paths->frames[i].move.cell);
        cellset_remove(paths->uncovered, paths->frames[i].move.cell);
    }
    if (paths->starts && paths->goal == PATHS_COVER)
        start_cells_add(paths->starts, paths->frames[count - 1].move.cell);
    if (paths->found && paths->goal != PATHS_ALL &&
        !score_beats(score, whole->tiles.gems, paths->best.score, paths->best.gems))
        return true;
    for (size_t i = 0; i < count; i++)
        paths->moves[i] = paths->frames[count - 1 - i].move;
    paths->best = (struct path){paths->moves, (uint32_t)count, whole->tiles.gems, score};
    paths->found = true;
    paths->is_done = paths->goal == PATHS_ANY;
    if (paths->goal != PATHS_ALL)
        return true;
    paths->is_done = paths->all->total == paths->most_paths;
    return ranked_paths_offer(paths->all, &paths->best);
}

/* Searches the paths that end on `last`. The stack is explicit since a word can be very long. */
static bool search_from(struct path_search *paths, uint32_t last, size_t swaps)
{
    const struct prefix_cells *prefix = paths->prefix;
    struct frame *frame = paths->frames;
    *frame = (struct frame){.candidates = UINT64_C(1) << (prefix->blocks == 1 ? last : 0),
                            .cells = {last},
                            .depth = prefix->depth,
                            .swaps = swaps,
                            .tiles = NO_TILES,
                            .has_passed = paths->through == NO_CELL};
    for (;;) {
        if (++paths->steps % STEPS_BETWEEN_CLOCKS == 0 && !workspace_has_time(prefix->workspace))
            return false;
        if (paths->is_done || paths->steps > paths->last_step || !choose_next(prefix, frame)) {
            if (frame == paths->frames)
                return true;
            cellset_remove(paths->used, (--frame)->move.cell);
            continue;
        }
        struct frame *rest = frame + 1;
        uint32_t cell = frame->move.cell;
        rest->has_passed = frame->has_passed || cell == paths->through;
        if (rest->depth == 0) {
            if (rest->has_passed && !take_path(paths, (size_t)(rest - paths->frames)))
                return false;
        } else if (is_promising(paths, rest, cell)) {
            if (prefix->rules->reuse == REUSE_NEVER)
                cellset_add(paths->used, cell);
            rest->option = 0;
            list_candidates(paths, rest, cell);
            frame = rest;
        }
    }
}

static void start_run(struct path_search *paths)
{
    const struct prefix_cells *prefix = paths->prefix;
    paths->found = paths->is_done = paths->is_guided = false;
    paths->steps_at_start = paths->steps;
    paths->through_depth = 1;
    while (paths->through != NO_CELL && paths->through_depth <= prefix->depth &&
           !cellset_has(prefix_cells_ends(prefix, paths->through_depth, prefix->layers - 1),
                        paths->through))
        paths->through_depth++;
    if (paths->goal != PATHS_COVER)
        return;
    if (paths->starts)
        start_cells_reset(paths->starts);
    memset(paths->covered, 0, prefix->blocks * sizeof(uint64_t));
    memset(paths->uncovered, 0, prefix->blocks * sizeof(uint64_t));
    for (size_t depth = 1; depth <= prefix->depth; depth++)
        cellset_add_common(paths->uncovered, prefix_cells_ends(prefix, depth, prefix->layers - 1),
                           prefix->open, prefix->blocks);
}

/* How many steps the walk may take before a search that is surer, but dearer, takes over. */
static size_t most_steps(const struct path_search *paths)
{
    const struct prefix_cells *prefix = paths->prefix;
    if (paths->goal == PATHS_ALL || prefix->blocks > FRONT_BLOCKS_MAX)
        return SIZE_MAX / 2;
    /* With reuse the fronts give the answer, and on a small board cost no more than the walk. */
    const bool prefers_fronts = prefix->rules->reuse != REUSE_NEVER && paths->goal == PATHS_BEST;
    return paths->patience * prefix->depth * (prefers_fronts ? prefix->blocks / 4 : prefix->blocks);
}

static bool start_fronts(struct path_search *paths)
{
    if (!paths->fronts)
        paths->fronts = score_fronts_new(paths->prefix, paths->through);
    return paths->fronts;
}

/* Gives up on the cells that no path could have, even with reuse. */
static bool narrow_cover(struct path_search *paths)
{
    if (!paths->word_cells)
        paths->word_cells = word_cells_new(paths->prefix);
    if (!paths->word_cells)
        return false;
    word_cells_find(paths->word_cells);
    for (size_t i = 0; i < paths->prefix->blocks; i++) {
        paths->uncovered[i] &= paths->word_cells->cells[i];
        if (paths->starts)
            paths->starts->open[i] &= paths->word_cells->starts[i];
    }
    return true;
}

static bool take_from_fronts(struct path_search *paths)
{
    const size_t set_bytes = paths->prefix->blocks * sizeof(uint64_t);
    if (!start_fronts(paths) || !score_fronts_best(paths->fronts, paths->least_score,
                                                   paths->goal == PATHS_ANY, &paths->best))
        return false;
    paths->found = paths->best.count > 0;
    paths->is_done = true;
    if (paths->goal == PATHS_COVER)
        memcpy(paths->covered, paths->word_cells->cells, set_bytes);
    if (paths->goal == PATHS_COVER && paths->starts)
        memcpy(paths->starts->found, paths->word_cells->starts, set_bytes);
    return true;
}

static bool start_constraints(struct path_search *paths)
{
    if (!paths->constraints && prefix_cells_make_table(paths->prefix))
        paths->constraints = constraint_search_new(paths->prefix, paths->through);
    return paths->constraints;
}

static bool take_from_constraints(struct path_search *paths, size_t swaps)
{
    if (!paths->found)
        paths->best.count = 0;
    if (!start_constraints(paths) ||
        !constraint_search_best(paths->constraints, swaps, paths->least_score,
                                paths->goal == PATHS_ANY, &paths->best))
        return false;
    paths->found = paths->best.count > 0;
    paths->is_done = paths->found && paths->goal == PATHS_ANY;
    return true;
}

/* The fronts know more than the prefix cells only about scores and `through`. */
static bool start_guidance(struct path_search *paths)
{
    paths->last_step = SIZE_MAX;
    paths->is_guided = paths->through != NO_CELL ||
                       (paths->goal != PATHS_ANY && paths->prefix->scoring->path_matters);
    return !paths->is_guided || (start_fronts(paths) && score_fronts_follow(paths->fronts));
}

/* Searches the paths with at most so many swaps. */
static bool search_layer(struct path_search *paths, size_t swaps)
{
    const struct prefix_cells *prefix = paths->prefix;
    const uint64_t *ends = prefix_cells_ends(prefix, prefix->depth, swaps);
    const struct frame whole = {.depth = prefix->depth, .swaps = swaps, .tiles = NO_TILES};
    for (uint32_t cell = 0; !paths->is_done && cellset_next(ends, prefix->blocks, &cell); cell++) {
        if (paths->goal == PATHS_BEST && !can_beat_best(paths, &whole))
            break;
        if (paths->steps < paths->last_step && !search_from(paths, cell, swaps))
            return false;
        if (paths->steps < paths->last_step || paths->is_done)
            continue;

        if (paths->goal == PATHS_COVER && !narrow_cover(paths))
            return false;
        if (prefix->rules->reuse == REUSE_NEVER && prefix->blocks == 1)
            return take_from_constraints(paths, swaps);
        if (prefix->rules->reuse != REUSE_NEVER &&
            (paths->goal != PATHS_COVER || paths->through == NO_CELL))
            return take_from_fronts(paths);
        if (!start_guidance(paths) || !search_from(paths, cell, swaps))
            return false;
    }
    return true;
}

bool path_search_run(struct path_search *paths)
{
    const struct prefix_cells *prefix = paths->prefix;
    start_run(paths);
    paths->last_step = paths->steps + most_steps(paths);
    if (paths->through_depth > prefix->depth)
        return true;
    if (paths->least_score && !prefix->scoring->path_matters &&
        scoring_word(prefix->rules, prefix->depth, prefix->levels[prefix->depth].value, 1) <
            paths->least_score)
        return true;
    /* Fewer swaps are tried first, so that they win a tie. */
    size_t swaps = paths->goal == PATHS_ALL || paths->takes_more_swaps ? prefix->layers - 1 : 0;
    for (; swaps < prefix->layers; swaps++)
        if (!search_layer(paths, swaps))
            return false;
    uint64_t starts;
    return !paths->found || !paths->covers_by_constraints ||
           (start_constraints(paths) &&
            constraint_search_cover(paths->constraints, paths->covered,
                                    paths->starts ? paths->starts->found : &starts));
}
