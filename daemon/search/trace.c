#include "daemon/search/trace.h"

/* A word that takes more steps than this is on a repetitive board, where looking ahead pays. */
enum { STEPS_BEFORE_LOOKING_AHEAD = 4096, STEPS_BETWEEN_CLOCKS = 1024 };

/* The choice of the tile that ends the first `depth` letters. */
struct frame {
    uint64_t candidates; /* cells on a board of one block; else places in `cells` */
    uint32_t cells[NEIGHBOURS_MAX];
    uint32_t option; /* for the lowest candidate: a face, or after them, any letter */
    size_t depth, swaps;
    uint64_t sum, multiplier; /* of the tiles that follow */
    bool has_passed;          /* they include `through` */
    struct move move;
};

bool path_keep(struct path *path, struct workspace *workspace)
{
    struct move *moves = workspace_allocate(workspace, path->count, sizeof *moves);
    if (moves)
        path->moves = memcpy(moves, path->moves, path->count * sizeof *moves);
    return moves;
}

bool tracer_init(struct tracer *tracer, struct lattice *lattice, enum trace_goal goal,
                 uint32_t through)
{
    struct workspace *workspace = lattice->workspace;
    *tracer = (struct tracer){
        .lattice = lattice,
        .goal = goal == TRACE_BEST && !lattice->scoring->path_matters ? TRACE_ANY : goal,
        .through = through,
        .frames = workspace_allocate(workspace, lattice->depth_max + 1, sizeof *tracer->frames),
        .moves = workspace_allocate(workspace, lattice->depth_max, sizeof *tracer->moves),
        .used = workspace_allocate_zeroed(workspace, lattice->blocks, sizeof(uint64_t)),
        .covered = workspace_allocate(workspace, lattice->blocks, sizeof(uint64_t)),
        .uncovered = workspace_allocate(workspace, lattice->blocks, sizeof(uint64_t)),
    };
    for (size_t cell = 0; lattice->blocks == 1 && cell < lattice->board->cell_count; cell++)
        lattice_spread(lattice, &tracer->neighbours[cell], &(uint64_t){UINT64_C(1) << cell});
    return tracer->frames && tracer->moves && tracer->used && tracer->covered && tracer->uncovered;
}

static void list_candidates(const struct tracer *tracer, struct frame *frame, uint32_t after)
{
    const struct lattice *lattice = tracer->lattice;
    const uint64_t *ends = lattice_ends(lattice, frame->depth, frame->swaps);
    if (lattice->blocks == 1) {
        frame->candidates = tracer->neighbours[after] & ends[0] & ~tracer->used[0];
        return;
    }
    frame->candidates = 0;
    for (size_t i = board_neighbours(lattice->board, lattice->rules, after, frame->cells); i-- > 0;)
        if (cellset_has(ends, frame->cells[i]) && !cellset_has(tracer->used, frame->cells[i]))
            frame->candidates |= UINT64_C(1) << i;
}

static bool shows_letter(const struct lattice *lattice, const struct tile *tile, size_t depth)
{
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        if (face->length == 1 && (!face->only_last || depth == lattice->depth) &&
            lattice_face_fits(lattice, face, depth))
            return true;
    return false;
}

/* Tries one option of a tile. If it fits, fills in what is left for the frame before. */
static inline bool try_option(const struct lattice *lattice, struct frame *frame,
                              const struct tile *tile, uint32_t option)
{
    struct frame *before = frame + 1;
    size_t length = 1;
    before->swaps = frame->swaps;
    frame->move.letter = 0;
    if (option < tile->face_count) {
        const struct face *face = &tile->faces[option];
        if (!lattice_face_fits(lattice, face, frame->depth) ||
            (face->only_last && frame->depth != lattice->depth))
            return false;
        length = face->length;
    } else {
        if (!(tile->traits & TRAIT_WILD) &&
            (before->swaps-- == 0 || shows_letter(lattice, tile, frame->depth)))
            return false;
        frame->move.letter = lattice->levels[frame->depth].last.letter;
    }
    before->depth = frame->depth - length;
    uint64_t letters = lattice->levels[frame->depth].value - lattice->levels[before->depth].value;
    before->sum = frame->sum + scoring_tile(tile, letters);
    before->multiplier = score_multiply(frame->multiplier, tile->word_multiplier);
    return cellset_has(lattice_entries(lattice, before->depth, before->swaps), frame->move.cell);
}

static inline bool choose_next(const struct lattice *lattice, struct frame *frame)
{
    for (; frame->candidates; frame->candidates &= frame->candidates - 1, frame->option = 0) {
        uint32_t lowest = (uint32_t)__builtin_ctzll(frame->candidates);
        frame->move.cell = lattice->blocks == 1 ? lowest : frame->cells[lowest];
        const struct tile *tile = board_tile_at(lattice->board, frame->move.cell);
        while (frame->option <= tile->face_count)
            if (try_option(lattice, frame, tile, frame->option++))
                return true;
    }
    return false;
}

static inline bool can_beat_best(const struct tracer *tracer, const struct frame *rest)
{
    const struct lattice *lattice = tracer->lattice;
    if (!lattice->scoring->path_matters)
        return false;
    const struct bound *bound = &lattice->levels[rest->depth].bounds[rest->swaps];
    uint64_t multiplier = score_multiply(rest->multiplier, bound->multiplier);
    if (multiplier > lattice->all_multipliers)
        multiplier = lattice->all_multipliers;
    return scoring_word(lattice->rules, lattice->depth, rest->sum + bound->sum, multiplier) >
           tracer->best.score;
}

/* Whether the unused cells that can still be reached are enough, and include a first tile. */
static bool has_room(const struct tracer *tracer, const struct frame *rest, uint32_t after)
{
    const struct lattice *lattice = tracer->lattice;
    uint64_t usable = 0;
    uint64_t firsts = 0;
    for (size_t depth = 1; depth <= rest->depth; depth++) {
        usable |= lattice_ends(lattice, depth, rest->swaps)[0];
        firsts = depth <= lattice->longest_face ? usable : firsts;
    }
    usable &= ~tracer->used[0] & ~(UINT64_C(1) << after);
    uint64_t reached = tracer->neighbours[after] & usable;
    for (uint64_t edge = reached; edge;) {
        uint64_t fresh = tracer->neighbours[__builtin_ctzll(edge)] & usable & ~reached;
        reached |= fresh;
        edge = (edge & (edge - 1)) | fresh;
    }
    return reached & firsts &&
           (size_t)__builtin_popcountll(reached) * lattice->longest_face >= rest->depth;
}

static bool is_promising(const struct tracer *tracer, const struct frame *rest, uint32_t after)
{
    const struct lattice *lattice = tracer->lattice;
    if (!rest->has_passed && rest->depth < tracer->through_depth)
        return false;
    if (tracer->found && tracer->goal != TRACE_ALL && !can_beat_best(tracer, rest) &&
        (tracer->goal != TRACE_COVER ||
         !cellset_meets(tracer->uncovered, tracer->uncovered, lattice->blocks)))
        return false;
    return tracer->steps - tracer->steps_at_start < STEPS_BEFORE_LOOKING_AHEAD ||
           lattice->blocks > 1 || lattice->rules->reuse != REUSE_NEVER ||
           has_room(tracer, rest, after);
}

/* The frames up to `count` make a whole path. */
static bool take_path(struct tracer *tracer, size_t count)
{
    const struct lattice *lattice = tracer->lattice;
    const struct frame *whole = &tracer->frames[count];
    uint64_t score = scoring_word(lattice->rules, lattice->depth, whole->sum, whole->multiplier);
    for (size_t i = 0; tracer->goal == TRACE_COVER && i < count; i++) {
        cellset_add(tracer->covered, tracer->frames[i].move.cell);
        cellset_remove(tracer->uncovered, tracer->frames[i].move.cell);
    }
    if (tracer->found && score <= tracer->best.score && tracer->goal != TRACE_ALL)
        return true;
    for (size_t i = 0; i < count; i++)
        tracer->moves[i] = tracer->frames[count - 1 - i].move;
    tracer->best = (struct path){tracer->moves, count, score};
    tracer->found = true;
    tracer->is_done = tracer->goal == TRACE_ANY;
    if (tracer->goal != TRACE_ALL)
        return true;
    tracer->all = workspace_extend(lattice->workspace, tracer->all, tracer->all_count,
                                   &tracer->all_capacity, sizeof *tracer->all);
    if (!tracer->all)
        return false;
    tracer->all[tracer->all_count] = tracer->best;
    return path_keep(&tracer->all[tracer->all_count++], lattice->workspace);
}

/* Searches the paths that end on `last`. The stack is explicit since a word can be very long. */
static bool trace_from(struct tracer *tracer, uint32_t last, size_t swaps)
{
    const struct lattice *lattice = tracer->lattice;
    struct frame *frame = tracer->frames;
    *frame = (struct frame){.candidates = UINT64_C(1) << (lattice->blocks == 1 ? last : 0),
                            .cells = {last},
                            .depth = lattice->depth,
                            .swaps = swaps,
                            .multiplier = 1,
                            .has_passed = tracer->through == NO_CELL};
    for (;;) {
        if (++tracer->steps % STEPS_BETWEEN_CLOCKS == 0 && !workspace_has_time(lattice->workspace))
            return false;
        if (tracer->is_done || !choose_next(lattice, frame)) {
            if (frame == tracer->frames)
                return true;
            cellset_remove(tracer->used, (--frame)->move.cell);
            continue;
        }
        struct frame *rest = frame + 1;
        uint32_t cell = frame->move.cell;
        rest->has_passed = frame->has_passed || cell == tracer->through;
        if (rest->depth == 0) {
            if (rest->has_passed && !take_path(tracer, (size_t)(rest - tracer->frames)))
                return false;
        } else if (is_promising(tracer, rest, cell)) {
            if (lattice->rules->reuse == REUSE_NEVER)
                cellset_add(tracer->used, cell);
            rest->option = 0;
            list_candidates(tracer, rest, cell);
            frame = rest;
        }
    }
}

static void start_run(struct tracer *tracer)
{
    const struct lattice *lattice = tracer->lattice;
    tracer->found = tracer->is_done = false;
    tracer->steps_at_start = tracer->steps;
    tracer->through_depth = 1;
    while (tracer->through != NO_CELL && tracer->through_depth <= lattice->depth &&
           !cellset_has(lattice_ends(lattice, tracer->through_depth, lattice->layers - 1),
                        tracer->through))
        tracer->through_depth++;
    if (tracer->goal != TRACE_COVER)
        return;
    memset(tracer->covered, 0, lattice->blocks * sizeof(uint64_t));
    memset(tracer->uncovered, 0, lattice->blocks * sizeof(uint64_t));
    for (size_t depth = 1; depth <= lattice->depth; depth++)
        cellset_add_common(tracer->uncovered, lattice_ends(lattice, depth, lattice->layers - 1),
                           lattice->open, lattice->blocks);
}

bool tracer_run(struct tracer *tracer)
{
    const struct lattice *lattice = tracer->lattice;
    start_run(tracer);
    if (tracer->through_depth > lattice->depth)
        return true;
    /* Fewer swaps are tried first, so that they win a tie. */
    size_t swaps = tracer->goal == TRACE_ALL ? lattice->layers - 1 : 0;
    for (; swaps < lattice->layers; swaps++) {
        const uint64_t *ends = lattice_ends(lattice, lattice->depth, swaps);
        const struct frame whole = {.depth = lattice->depth, .swaps = swaps, .multiplier = 1};
        for (uint32_t cell = 0; !tracer->is_done && cellset_next(ends, lattice->blocks, &cell);
             cell++) {
            if (tracer->goal == TRACE_BEST && tracer->found && !can_beat_best(tracer, &whole))
                break;
            if (!trace_from(tracer, cell, swaps))
                return false;
        }
    }
    return true;
}
