/* Branch and bound over the trie. A subtree is left out if no word in it could score enough to join
 * the leaders, or if its prefix is not even on the loose board. The few words that are left go to
 * the general search's exact test.
 *
 * The walk is depth first, so that good words are found early and raise the bar. But it takes a
 * batch of prefixes a level down at a time, in loops with no branches, as the small search does. */
#include "daemon/search/best/best.h"

#include "daemon/search/best/loose_board.h"
#include "daemon/search/best/subtree_bounds.h"
#include "daemon/search/general/finder.h"
#include "daemon/search/leaders.h"

enum { BATCH = 128, WILDCARDS_FOR_PRUNING = 2, SMALL_CELLS = 128 };

struct prefix {
    uint64_t stock;      /* of the letters that it has not used */
    uint32_t value;      /* the most that its letters are worth, without marks */
    uint32_t top_letter; /* and the best of them */
    uint32_t node;
    const struct loose_letter *letter; /* its last */
    uint8_t before;                    /* its place in the batch before, less that letter */
    uint8_t length;
    uint8_t shortfall; /* its letters that no tile is left for */
    uint8_t escape;    /* the symbol that led here, if it was half a letter; else SYMBOL_NONE */
};

/* Some prefixes with the same number of symbols. */
struct batch {
    struct prefix prefixes[BATCH];
    uint64_t entries[BATCH][STAND_INS_MAX + 1]; /* the cells that can come next, by the stand-ins */
    struct branch {
        uint32_t children, first;
        uint32_t place;
    } branches[BATCH + 1]; /* the prefixes that have children */
    size_t branch_count;
};

struct best_search {
    struct search *search;
    struct loose_board loose;
    struct subtree_bounds bounds;
    struct finder finder;

    /* What each symbol spells, after each escape and then alone. Half a letter is `nothing`. */
    const struct loose_letter *letters[SYMBOL_NONE + 1][SYMBOL_COUNT];
    struct loose_letter nothing;

    /* To join the leaders, a word of up to each length needs letters worth this much with their
     * marks. */
    uint64_t least_sums[2 * TRIE_DEPTH_MAX + 1];
    uint64_t least_score;
};

/* The least sum with which a word of this length scores enough, or else UINT64_MAX. */
static uint64_t least_sum_for(const struct best_search *best, size_t length)
{
    const struct rules *rules = best->search->query.rules;
    if (length < rules->min_length || length > rules->max_length)
        return UINT64_MAX;
    if (best->least_score <= rules->length_bonus.at[length])
        return 0;
    const uint64_t factor = score_multiply(best->loose.multiplier, rules->length_factor.at[length]);
    if (factor == 0)
        return UINT64_MAX;
    /* A score stops at UINT64_MAX / 1000 before its bonus. */
    const uint64_t needed =
        score_multiply(best->least_score - rules->length_bonus.at[length], 1000);
    const uint64_t sum = (needed - 1) / factor + 1;
    return sum - size_min(sum, rules->points.at[length] + best->loose.own_values);
}

static void raise_bar(struct best_search *best)
{
    const size_t longest = 2 * (size_t)best->search->dictionary->depth;
    best->least_score = leaders_least_score(best->search);
    best->least_sums[0] = UINT64_MAX;
    for (size_t length = 1; length <= longest; length++)
        best->least_sums[length] =
            size_min(best->least_sums[length - 1], least_sum_for(best, length));
}

static bool test_word(struct best_search *best, const struct batch *batch,
                      const struct prefix *last)
{
    struct search *search = best->search;
    const struct word *word = dictionary_word(search->dictionary, last->node);
    const size_t length = last->length;
    const uint64_t most =
        last->value + best->loose.extra_letters * last->top_letter + best->loose.own_values;
    if (!search_admits(search, word) ||
        !leaders_would_take(
            search, word, scoring_word(search->query.rules, length, most, best->loose.multiplier)))
        return true;

    const struct loose_letter *letters[WORD_LETTERS_MAX];
    assert(length > 0 && length <= WORD_LETTERS_MAX);
    for (const struct prefix *prefix = last; prefix->length;
         prefix = &(--batch)->prefixes[prefix->before])
        if (prefix->letter != &best->nothing)
            letters[prefix->length - 1] = prefix->letter;
    uint64_t bound = 0;
    if (!loose_board_bound(&best->loose, letters, length, last->value, &bound) ||
        !leaders_would_take(search, word, bound))
        return true;

    uint32_t code_points[WORD_LETTERS_MAX];
    for (size_t i = 0; i < length; i++)
        code_points[i] = letters[i]->code_point;
    struct path_search *paths = &best->finder.paths;
    paths->least_score = best->least_score;
    if (!finder_run_letters(&best->finder, code_points, length))
        return false;
    struct path path = paths->best;
    if (!paths->found || !leaders_would_take(search, word, path.score))
        return true;
    if (!path_keep(&path, search->workspace) || !leaders_add(search, word, path))
        return false;
    if (leaders_least_score(search) > best->least_score)
        raise_bar(best);
    return true;
}

/* Takes children off the branches, from `*taken` on, and lists those that are worth following in
 * the next batch until that is full. Returns their number. */
static size_t expand(const struct best_search *best, struct batch *batch, size_t *taken)
{
    const struct loose_board *loose = &best->loose;
    const struct node *nodes = best->search->dictionary->nodes;
    const struct subtree_bound *bounds = best->bounds.nodes;
    const uint64_t unit = best->bounds.unit;
    const uint64_t stand_in_value = best->search->query.rules->swaps ? UINT64_MAX : 0;
    const uint64_t stand_in_cells = loose->stand_ins ? loose->stand_in_cells : 0;
    const size_t most = loose->stand_ins;
    const size_t fewer = most - (most > 0);
    struct prefix *const next = batch[1].prefixes;
    struct branch *branch = &batch->branches[*taken];
    size_t count = 0;
    for (const struct branch *end = batch->branches + batch->branch_count;
         branch < end && count < BATCH;) {
        const struct prefix *prefix = &batch->prefixes[branch->place];
        const uint64_t *entries = batch->entries[branch->place];
        const unsigned symbol = (unsigned)__builtin_ctz(branch->children);
        const uint32_t child = branch->first++;
        const struct loose_letter *letter = best->letters[prefix->escape][symbol];
        const struct subtree_bound rest = bounds[child];
        __builtin_prefetch(&nodes[child]);

        /* A letter that only a wildcard can spell is worth nothing. */
        const bool is_near = entries[most] & letter->cells;
        const bool is_shown = is_near & !!(prefix->stock & letter->in_stock);
        const uint64_t value = letter->value & (stand_in_value | -(uint64_t)is_shown);
        const bool is_half = letter == &best->nothing;
        const struct prefix longer = {prefix->stock - (letter->one & -(uint64_t)is_shown),
                                      (uint32_t)(prefix->value + value),
                                      (uint32_t)size_max(prefix->top_letter, value),
                                      child,
                                      letter,
                                      (uint8_t)branch->place,
                                      (uint8_t)(prefix->length + !is_half),
                                      (uint8_t)(prefix->shortfall + !is_shown),
                                      is_half ? (uint8_t)symbol : SYMBOL_NONE};
        const uint64_t sum =
            longer.value + rest.value * unit +
            loose->extra_letters * size_max(longer.top_letter, rest.top_letter * unit);
        /* After half a letter, that letter's value is neither in the prefix nor in the rest. */
        const bool may_score = is_half | (sum >= best->least_sums[longer.length + rest.symbols]);
        next[count] = longer;
        count += (size_t)((is_near | !!(entries[fewer] & stand_in_cells)) &
                          (longer.shortfall <= most) & may_score);
        branch->children &= branch->children - 1;
        branch += !branch->children;
    }
    *taken = (size_t)(branch - batch->branches);
    return count;
}

/* Finds where the batch's prefixes can go on. Lists in `words` those that are words which may score
 * enough, and returns their number. */
static size_t visit(const struct best_search *best, struct batch *batch, size_t count,
                    uint8_t *words)
{
    const struct loose_board *loose = &best->loose;
    const struct node *nodes = best->search->dictionary->nodes;
    size_t word_count = 0;
    size_t branch_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct prefix *prefix = &batch->prefixes[i];
        const struct node node = nodes[prefix->node];
        const uint64_t *before = batch[-1].entries[prefix->before];
        __builtin_prefetch(&best->bounds.nodes[node.first]);
        if (UNLIKELY(prefix->letter == &best->nothing))
            memcpy(batch->entries[i], before, sizeof batch->entries[i]);
        else
            loose_board_step(loose, before, prefix->letter, batch->entries[i]);
        words[word_count] = (uint8_t)i;
        word_count +=
            node.mask >> 31 & (prefix->value + loose->extra_letters * prefix->top_letter >=
                               best->least_sums[prefix->length]);
        batch->branches[branch_count] =
            (struct branch){node.mask & NODE_CHILDREN, node.first, (uint32_t)i};
        branch_count += (node.mask & NODE_CHILDREN) != 0;
    }
    batch->branch_count = branch_count;
    return word_count;
}

static bool walk_below(struct best_search *best, struct batch *batch)
{
    for (size_t taken = 0; taken < batch->branch_count;) {
        uint8_t words[BATCH] = {0};
        const size_t word_count = visit(best, batch + 1, expand(best, batch, &taken), words);
        if (!workspace_has_time(best->search->workspace))
            return false;
        /* Longer words tend to score more, and so go first. */
        if (!walk_below(best, batch + 1))
            return false;
        for (size_t i = 0; i < word_count; i++)
            __builtin_prefetch(
                dictionary_word(best->search->dictionary, batch[1].prefixes[words[i]].node));
        for (size_t i = 0; i < word_count; i++)
            if (batch[1].prefixes[words[i]].length <= WORD_LETTERS_MAX &&
                !test_word(best, batch + 1, &batch[1].prefixes[words[i]]))
                return false;
    }
    return true;
}

static void list_letters(struct best_search *best)
{
    const struct dictionary *dictionary = best->search->dictionary;
    best->nothing = (struct loose_letter){.cells = UINT64_MAX, .in_stock = UINT64_MAX};

    /* Only a damaged dictionary has a symbol that is no letter, and any letter will do for it. */
    for (size_t escape = 0; escape <= SYMBOL_NONE; escape++) {
        for (size_t symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
            const size_t number = escape == SYMBOL_NONE
                                      ? dictionary->letter_of_symbols[symbol][SYMBOL_NONE]
                                      : dictionary->letter_of_symbols[escape][symbol];
            best->letters[escape][symbol] = &best->loose.letters[number - (number > 0)];
            if (escape == SYMBOL_NONE && dictionary->escapes >> symbol & 1)
                best->letters[escape][symbol] = &best->nothing;
        }
    }
}

static bool is_worth_pruning(const struct search *search)
{
    const struct board *board = search->query.board;
    const struct rules *rules = search->query.rules;
    /* Where the loose board is a single cell, it rules out no word for missing `through`. */
    const size_t most_cells = search->query.through == NO_CELL ? SMALL_CELLS : LOOSE_CELLS_MAX;
    return (rules->swaps || (board->cell_count <= most_cells &&
                             board_count_traits(board, TRAIT_WILD) >= WILDCARDS_FOR_PRUNING)) &&
           (rules->reuse == REUSE_NEVER || !(search->traits & (TRAIT_MARKED | TRAIT_OWN_VALUE)));
}

static enum outcome best_search(struct search *search)
{
    const struct query *query = &search->query;
    const struct dictionary *dictionary = search->dictionary;
    assert(search->top > 0);
    if (!is_worth_pruning(search))
        return OUTCOME_DECLINED;
    struct best_search *best = workspace_allocate(search->workspace, 1, sizeof *best);
    struct batch *root = workspace_scratch(search->workspace, SCRATCH_PATH_TREE,
                                           (dictionary->depth + 1) * sizeof *root);
    if (!best || !root || !subtree_bounds_get(&best->bounds, search) ||
        !finder_init(&best->finder, query->board, query->rules,
                     size_min(dictionary->depth, query->rules->max_length), PATHS_BEST) ||
        !prefix_cells_make_table(&best->finder.prefix))
        return OUTCOME_HALTED;
    if (dictionary->letter_count == 0)
        return OUTCOME_SOLVED;
    best->search = search;
    best->finder.paths.through = query->through;
    loose_board_init(&best->loose, search);
    list_letters(best);
    raise_bar(best);

    root->prefixes[0] = (struct prefix){.stock = best->loose.stock, .escape = SYMBOL_NONE};
    loose_board_start(&best->loose, root->entries[0]);
    root->branches[0] = (struct branch){dictionary->nodes[0].mask, dictionary->nodes[0].first, 0};
    root->branch_count = dictionary->nodes[0].mask != 0;
    return walk_below(best, root) ? OUTCOME_SOLVED : OUTCOME_HALTED;
}

const struct method best_method = {
    .search = best_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = WORD_RULES | MOVE_RULES | RULE_BIT(KEY_SWAPS),
    .wants = WANT_PATHS,
    .takes_through = true,
};
