#include "daemon/proof/prove.h"

#include "daemon/proof/class_split.h"
#include "daemon/proof/tree_merging.h"
#include "daemon/proof/tree_reading.h"
#include "daemon/search/search.h"

enum { PAUSE_LEVELS = 2 }; /* a pause at a later level would leave more trees to be made again */

struct class_search {
    struct proof *proof;
    const struct problem *problem;
    const struct board_class *class;
    struct workspace *workspace;
    struct levels levels;
    struct symmetries symmetries; /* of the class */
    struct position position;
    struct bound_tree tree;
    uint64_t pause_at;
    uint32_t put_off; /* letters of the first level that are left to trees of their own, as a set */

    uint64_t settled; /* what the words on the decided cells are worth, which the tree lacks */
    uint64_t unit;    /* of the tree's bounds */
    int target;       /* in those */
};

/* The tree, once the letters of the earlier levels are decided. */
struct branch {
    int bound;
    int16_t bounds[FREE_CELLS_MAX];         /* of the choices */
    struct choice *choices[FREE_CELLS_MAX]; /* by level */
};

/* Stands where a branch has no choice. It has no sums to make, so nothing writes to it. */
static struct choice no_choice;

static uint64_t greatest_divisor(uint64_t a, uint64_t b)
{
    return b ? greatest_divisor(b, a % b) : a;
}

/* It rounds up. */
static int16_t in_units(const struct class_search *search, uint64_t merit)
{
    return (int16_t)size_min(merit / search->unit + (merit % search->unit != 0), BOUND_MAX);
}

static uint64_t lacking(const struct class_search *search)
{
    return search->proof->target - size_min(search->settled, search->proof->target);
}

/* Bounds are small numbers, so large scores are counted in larger units. Every word's worth is
 * rounded up, so a board that reaches the target also reaches the rounded target. */
static void choose_unit(struct class_search *search)
{
    uint64_t divisor = 0;
    for (size_t length = 1; length <= WORD_LETTERS_MAX; length++)
        divisor = greatest_divisor(divisor, problem_worth(search->problem, length));
    divisor = size_max(divisor, 1);
    search->unit = (lacking(search) / divisor / (BOUND_MAX * 3 / 4) + 1) * divisor;
    search->target = in_units(search, lacking(search));
    for (size_t length = 1; length <= WORD_LETTERS_MAX; length++)
        search->tree.worths[length] = in_units(search, problem_worth(search->problem, length));
}

static bool solve(const struct class_search *search, unsigned wants, struct solution *solution)
{
    const struct problem *problem = search->problem;
    const struct query query = {problem->lexicon, problem->board, problem->rules, wants, NO_CELL};
    return search_solve(&query, search->workspace, solution);
}

static const struct sum *build_tree(struct class_search *search)
{
    struct solution settled;
    struct placements placements = {0};
    if (!solve(search, WANT_WORDS, &settled))
        return NULL;
    search->settled = problem_merit(search->problem, &settled);
    choose_unit(search);
    /* Sorting needs as much again, and the nodes some more. */
    search->proof->store->limit = search->proof->memory * 2 / 5;
    if (!placements_list(&placements, search->problem, &search->levels, &settled,
                         search->proof->store))
        return NULL;
    search->proof->store->limit = search->proof->memory;
    return tree_read_root(&search->tree, &placements, search->levels.count);
}

/* Scores the board at the search's position, which has a letter for every level. */
static bool try_board(struct class_search *search)
{
    const struct problem *problem = search->problem;
    const struct levels *levels = &search->levels;
    struct proof *proof = search->proof;
    struct filling board = {0};
    for (size_t place = 0; place < problem->free_count; place++)
        board.letters[place] = search->class->cells[place].letters[0];
    for (size_t i = 0; i < levels->count; i++)
        board.letters[levels->at[i].place] =
            levels->at[i].set->letters[search->position.letters[i]];
    problem_fill(problem, &board);

    const struct workspace_position start = search->workspace->position;
    struct solution solution;
    const bool ok = workspace_has_time(search->workspace) && solve(search, WANT_TOTALS, &solution);
    workspace_rewind(search->workspace, start);
    if (!ok || problem_merit(problem, &solution) < proof->target)
        return ok;
    proof->best = size_max(proof->best, problem_merit(problem, &solution));
    if (proof->raises_target) {
        proof->target = proof->best + 1;
        search->target = in_units(search, lacking(search));
    }
    if (proof->take_board(proof->context, &board, &solution))
        return true;
    search->position.letters[search->position.depth]++; /* it stops, but this board is done */
    return false;
}

static void stand_at(struct class_search *search, size_t level, size_t letter)
{
    search->position.depth = level;
    search->position.letters[level] = letter;
}

/* For a class so small that a tree would not pay. */
static bool try_boards(struct class_search *search, size_t level)
{
    if (level == search->levels.count)
        return try_board(search);
    for (size_t letter = 0; letter < search->levels.at[level].set->count; letter++) {
        stand_at(search, level, letter);
        if (!try_boards(search, level + 1))
            return false;
    }
    return true;
}

static void set_bound(struct branch *branch, size_t level, int16_t bound)
{
    branch->bound += bound - branch->bounds[level];
    branch->bounds[level] = bound;
}

/* What merging a sum into a branch adds to its bound. `bounds` gets those of the choices that this
 * changes. */
static int gain_with(const struct branch *branch, const struct sum *sum,
                     int16_t bounds[FREE_CELLS_MAX])
{
    struct choice *const *added = sum->choices;
    int gain = sum->worth;
    for (uint32_t left = sum->levels; left; left &= left - 1, added++) {
        const size_t level = lowest_bit(left);
        bounds[level] = bounds_highest_sum(&branch->choices[level]->bounds, &(*added)->bounds);
        gain += bounds[level] - branch->bounds[level];
    }
    return gain;
}

/* The bound from which two sums are worth merging ahead of need. The more levels are still to come,
 * the more branches share the gain. The figures measured best on 3x4 and 4x4. */
static int16_t worth_tightening(const struct class_search *search, size_t depth)
{
    static const int16_t shares[FREE_CELLS_MAX] = {[8] = 13, 20, 30, 52, 100, 200, 300, 300};
    const size_t to_come = search->levels.count - depth;
    assert(to_come < FREE_CELLS_MAX);
    const int share = shares[to_come];
    return (int16_t)(share ? search->target / share + 1 : 0);
}

/* Merges a sum into a branch, unless that is ruled out on the way. */
static bool merge_with(struct class_search *search, size_t depth, struct branch *branch,
                       const struct sum *sum)
{
    struct bound_tree *tree = &search->tree;
    const int16_t least = worth_tightening(search, depth);
    struct choice *const *added = sum->choices;
    tree_forget(tree, depth);
    for (uint32_t left = sum->levels; left && branch->bound >= search->target; left &= left - 1) {
        const size_t level = lowest_bit(left);
        struct choice *choice = *added++;
        if (branch->choices[level] != &no_choice)
            choice =
                tree_merge(tree, &tree->at_depth[depth], depth, branch->choices[level], choice);
        if (UNLIKELY(!choice))
            return false;
        branch->choices[level] = choice;
        if (!least || level == depth)
            continue;
        if (!tree_tighten(tree, choice, least))
            return false;
        set_bound(branch, level, bounds_highest(&choice->bounds));
    }
    return true;
}

/* A tree that is made with a cell decided counts fewer words twice, and so has lower bounds. That
 * repays making it where the search would be long, and many words have the cell's letter. The
 * figures measured best on 3x4 and 4x4. */
static bool deserves_own_tree(const struct class_search *search, size_t letter,
                              const struct branch *branch)
{
    enum { LEVELS_MIN = 10, TIMES_TARGET = 4 };
    return search->levels.count >= LEVELS_MIN && branch->bound >= search->target * TIMES_TARGET &&
           !problem_letter_is_rare(search->problem, search->levels.at[0].set->letters[letter], 0);
}

static bool try_letters(struct class_search *search, size_t level, const struct branch *branch);

static bool try_letter(struct class_search *search, size_t level, const struct branch *branch,
                       size_t digit)
{
    static const struct sum no_sum;
    if (level + 1 == search->levels.count)
        return try_board(search);
    if (!tree_has_time(&search->tree) || (level < PAUSE_LEVELS && clock_now() >= search->pause_at))
        return false;
    const struct choice *choice = branch->choices[level];
    const struct sum *sum = choice->digits >> digit & 1 ? choice_slot(choice, digit)->sum : &no_sum;
    struct branch next = *branch;
    set_bound(&next, level, 0);
    next.bound += gain_with(branch, sum, next.bounds);
    if (level == 0 && deserves_own_tree(search, digit - 1, &next)) {
        /* Nothing is ruled out: these boards come back as a piece. */
        search->put_off |= UINT32_C(1) << (digit - 1);
        return true;
    }
    if (next.bound >= search->target && !merge_with(search, level + 1, &next, sum))
        return false;
    return next.bound < search->target || try_letters(search, level + 1, &next);
}

/* Merging is the costly part. So a letter is first tried with the sum of a choice's older parent
 * alone, which is often known, and the mere bound of the newer. That rules out many. `rest` has the
 * bounds of what was merged into the branch's choice after this one. */
static bool sift_letters(struct class_search *search, const struct branch *branch,
                         const struct choice *choice, const union bounds *rest, uint32_t *hopeful)
{
    struct choice *older = choice->merged[0];
    if (!older || !*hopeful)
        return true;
    const union bounds newer = bounds_add(rest, &choice->merged[1]->bounds);
    const uint32_t unknown = *hopeful & older->digits & ~(uint32_t)older->known;
    uint32_t kept = unknown;
    if (!sift_letters(search, branch, older, &newer, &kept))
        return false;
    *hopeful &= ~unknown | kept;
    const uint32_t shared = *hopeful & older->digits & choice->merged[1]->digits;
    if (!tree_make_sums(&search->tree, older, shared))
        return false;
    for (uint32_t left = shared; left; left &= left - 1) {
        const size_t digit = lowest_bit(left);
        int16_t unused[FREE_CELLS_MAX];
        const int bound = branch->bound - branch->bounds[choice->level] + newer.of[digit] +
                          gain_with(branch, choice_slot(older, digit)->sum, unused);
        *hopeful &= ~((uint32_t)(bound < search->target) << digit);
    }
    return true;
}

static bool try_letters(struct class_search *search, size_t level, const struct branch *branch)
{
    struct choice *choice = branch->choices[level];
    const int others = branch->bound - branch->bounds[level];
    uint32_t hopeful = 0;
    for (size_t digit = 1; digit <= search->levels.at[level].set->count; digit++)
        hopeful |= (uint32_t)(others + choice->bounds.of[digit] >= search->target) << digit;
    for (uint32_t left = search->symmetries.count ? hopeful : 0; left; left &= left - 1) {
        stand_at(search, level, lowest_bit(left) - 1);
        if (symmetries_lead_back(&search->symmetries, search->position.letters, level + 1))
            hopeful ^= left & -left;
    }
    stand_at(search, level, 0);
    if (level + 1 < search->levels.count &&
        !(sift_letters(search, branch, choice, &no_choice.bounds, &hopeful) &&
          tree_make_sums(&search->tree, choice, hopeful)))
        return false;
    for (; hopeful; hopeful &= hopeful - 1) {
        stand_at(search, level, lowest_bit(hopeful) - 1);
        if (!try_letter(search, level, branch, lowest_bit(hopeful)))
            return false;
    }
    return true;
}

static bool make_root(struct class_search *search, struct branch *root)
{
    const uint64_t start = clock_now();
    const struct sum *sum = build_tree(search);
    if (!sum)
        return false;
    /* After a pause, part of the tree is made again. */
    search->pause_at = size_max(search->proof->pause_at, clock_now() + 4 * (clock_now() - start));
    *root = (struct branch){.bound = sum->worth};
    struct choice *const *choices = sum->choices;
    for (size_t level = 0; level < FREE_CELLS_MAX; level++) {
        root->choices[level] = sum->levels >> level & 1 ? *choices++ : &no_choice;
        set_bound(root, level, bounds_highest(&root->choices[level]->bounds));
    }
    return true;
}

static void start_search(struct class_search *search, struct proof *proof,
                         const struct board_class *class)
{
    store_reset(proof->store);
    *search = (struct class_search){.proof = proof,
                                    .problem = proof->problem,
                                    .class = class,
                                    .workspace = proof->store->workspace,
                                    .tree.store = proof->store,
                                    .unit = 1};
    class_lay_out(class, proof->problem, &search->levels);
    symmetries_of_class(&search->symmetries, proof->symmetries, proof->problem, class,
                        &search->levels);
}

bool prove_class(struct proof *proof, const struct board_class *class)
{
    struct workspace *workspace = proof->store->workspace;
    struct class_search search;
    struct branch root;
    start_search(&search, proof, class);
    const struct levels *levels = &search.levels;
    proof->rest = workspace_allocate(workspace, 2 * (size_t)CUT_PIECES_MAX, sizeof *proof->rest);
    proof->rest_count = 0;
    if (!proof->rest)
        return false;
    const bool is_over = levels->count <= BUCKET_LEVELS
                             ? try_boards(&search, 0)
                             : !class_is_too_wide(levels) && make_root(&search, &root) &&
                                   try_letters(&search, 0, &root);
    if (!is_over && (levels->count == 0 || workspace->halt == HALT_SCORE))
        return workspace->halt == HALT_NONE;
    const bool has_begun = search.position.depth || search.position.letters[0];
    if (!is_over)
        proof->rest_count = has_begun ? class_cut_at(class, levels, &search.position, proof->rest)
                                      : class_divide(class, proof->problem, levels, proof->rest);
    /* These come before the position, so they are in none of those pieces. */
    proof->rest_count +=
        class_single_out(class, levels, search.put_off, proof->rest + proof->rest_count);
    return true;
}

bool prove_bound(struct proof *proof, const struct board_class *class, uint64_t *bound)
{
    struct class_search search;
    struct branch root;
    start_search(&search, proof, class);
    if (!make_root(&search, &root))
        return false;
    *bound = root.bound >= BOUND_MAX
                 ? UINT64_MAX
                 : score_add(search.settled, score_multiply((uint64_t)root.bound, search.unit));
    return true;
}
