#include "daemon/referee/path_word.h"

#include "daemon/referee/step.h"

#include <stdlib.h>

enum { NODES_BETWEEN_CLOCKS = 1024 };

/* The start of a word, which the tiles so far can spell. */
struct prefix {
    uint32_t node;
    uint64_t sum; /* of the tiles' values */
};

struct prefixes {
    struct prefix *items;
    size_t count, capacity;
};

enum standing { STANDING_NONE, STANDING_BANNED, STANDING_BONUS, STANDING_COUNTS };

struct walk {
    const struct query *query;
    const struct scoring *scoring;
    const struct path *path;
    struct workspace *workspace;
    const struct dictionary *dictionary; /* the layer that is being walked */
    struct prefixes now, next;
    size_t nodes;

    struct path_word *best;
    enum standing standing; /* these two are the best word's */
    uint64_t score;
};

static bool has_time(struct walk *walk)
{
    return ++walk->nodes % NODES_BETWEEN_CLOCKS || workspace_has_time(walk->workspace);
}

static bool add_next(struct walk *walk, struct prefix prefix)
{
    struct prefixes *next = &walk->next;
    if (next->count == next->capacity)
        next->items = workspace_extend(walk->workspace, next->items, next->count, &next->capacity,
                                       sizeof *next->items);
    if (!next->items)
        return false;
    next->items[next->count++] = prefix;
    return true;
}

static bool follow_face(struct walk *walk, const struct choice *choice)
{
    const struct node *nodes = walk->dictionary->nodes;
    uint8_t symbols[FACE_SYMBOLS_MAX];
    const size_t count = face_symbols(choice->face, walk->dictionary, symbols);
    for (size_t i = 0; count && i < walk->now.count; i++) {
        struct prefix prefix = walk->now.items[i];
        size_t matched = 0;
        while (matched < count && nodes[prefix.node].mask >> symbols[matched] & 1)
            prefix.node = node_child(nodes[prefix.node], symbols[matched++]);
        prefix.sum += choice->value;
        if (!has_time(walk) || (matched == count && !add_next(walk, prefix)))
            return false;
    }
    return true;
}

/* Goes on by each letter. `escapes` are the symbols that are only half of one. */
static bool follow_any(struct walk *walk, struct prefix from, uint32_t escapes)
{
    const struct node node = walk->dictionary->nodes[from.node];
    from.node = node.first;
    for (uint32_t rest = node.mask & NODE_CHILDREN; rest; rest &= rest - 1, from.node++)
        if (!(escapes & rest & -rest ? follow_any(walk, from, 0) : add_next(walk, from)))
            return false;
    return has_time(walk);
}

static int by_node_and_best_first(const void *left, const void *right)
{
    const struct prefix *a = left;
    const struct prefix *b = right;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return (a->sum < b->sum) - (a->sum > b->sum);
}

/* Tiles such as (a|aa) spell the same letters in many ways, of which only the best matters. */
static void merge_prefixes(struct prefixes *prefixes)
{
    size_t kept = 1;
    qsort(prefixes->items, prefixes->count, sizeof *prefixes->items, by_node_and_best_first);
    for (size_t i = 1; i < prefixes->count; i++)
        if (prefixes->items[i].node != prefixes->items[kept - 1].node)
            prefixes->items[kept++] = prefixes->items[i];
    prefixes->count = kept;
}

static bool follow_step(struct walk *walk, const struct step *step)
{
    const struct tile *tile = step->tile;
    for (size_t i = 0; tile->traits & TRAIT_WILD && i < walk->now.count; i++) {
        struct prefix prefix = walk->now.items[i];
        prefix.sum += scoring_tile(tile, 0);
        if (!follow_any(walk, prefix, walk->dictionary->escapes))
            return false;
    }
    for (size_t i = 0; i < step->choice_count; i++)
        if (!follow_face(walk, &step->choices[i]))
            return false;
    if (tile->traits & TRAIT_EITHER && walk->next.count > 1)
        merge_prefixes(&walk->next);
    return true;
}

/* A word that a change has replaced is banned, unless another layer offers it again. */
static enum standing standing_of(const struct query *query, const struct word *word)
{
    if (word->length < query->rules->min_length || word->length > query->rules->max_length)
        return STANDING_NONE;
    if (!lexicon_hides(query->lexicon, word))
        return STANDING_COUNTS;
    return lexicon_replaces(query->lexicon, word) ? STANDING_BANNED : STANDING_BONUS;
}

static void offer_word(struct walk *walk, struct prefix prefix, uint64_t multiplier)
{
    const struct word *word = dictionary_word(walk->dictionary, prefix.node);
    const enum standing standing = standing_of(walk->query, word);
    const uint64_t score = scoring_word(walk->query->rules, word->length, prefix.sum, multiplier);
    if (standing == STANDING_NONE || standing < walk->standing)
        return;
    if (standing > walk->standing || score > walk->score ||
        (score == walk->score && word_compare(word, walk->best->word) < 0)) {
        walk->best->word = word;
        walk->standing = standing;
        walk->score = score;
    }
}

/* Sets `is_prefix` if a word below the node is not hidden. */
static bool look_below(struct walk *walk, uint32_t parent)
{
    const struct dictionary *dictionary = walk->dictionary;
    const struct lexicon *lexicon = walk->query->lexicon;
    const struct node node = dictionary->nodes[parent];
    const uint32_t end = node_child(node, SYMBOL_COUNT);
    bool *is_prefix = &walk->best->is_prefix;
    for (uint32_t child = node.first; child < end && !*is_prefix; child++) {
        *is_prefix = !lexicon_hides_some(lexicon) ||
                     (dictionary->nodes[child].mask & NODE_IS_WORD &&
                      !lexicon_hides(lexicon, dictionary_word(dictionary, child)));
        if (!*is_prefix && !look_below(walk, child))
            return false;
    }
    return has_time(walk);
}

static void advance(struct walk *walk)
{
    const struct prefixes done = walk->now;
    walk->now = walk->next;
    walk->next = (struct prefixes){done.items, 0, done.capacity};
}

static bool walk_layer(struct walk *walk)
{
    const struct path *path = walk->path;
    uint64_t multiplier = 1;
    if (!add_next(walk, (struct prefix){0}))
        return false;
    advance(walk);
    for (size_t at = 0; at < path->count && walk->now.count; at++) {
        struct step step;
        step_init(&step, walk->query->board, walk->scoring, path, at);
        multiplier = score_multiply(multiplier, step.tile->word_multiplier);
        if (!follow_step(walk, &step))
            return false;
        advance(walk);
    }
    for (size_t i = 0; i < walk->now.count; i++) {
        const struct prefix prefix = walk->now.items[i];
        if (walk->dictionary->nodes[prefix.node].mask & NODE_IS_WORD)
            offer_word(walk, prefix, multiplier);
        if (!look_below(walk, prefix.node))
            return false;
    }
    return true;
}

bool path_word_choose(const struct query *query, const struct scoring *scoring,
                      const struct path *path, struct path_word *best)
{
    struct walk walk = {query, scoring, path, query->board->workspace, .best = best};
    *best = (struct path_word){0};
    for (size_t i = 0; (walk.dictionary = lexicon_layer(query->lexicon, i)); i++)
        if (!walk_layer(&walk))
            return false;
    return true;
}
